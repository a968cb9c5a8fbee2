#include "cli/keys.h"

#include <string.h>

enum column { COLUMN_STICK, COLUMN_RUN, COLUMN_BUTTON, COLUMN_COUNT };
static const char *const COLUMN_NAMES[COLUMN_COUNT] = {"stick", "run", "button"};
static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
enum { ABSENT = -1 };

struct reader {
    const char *at;
    char separator;
    int row; // as a spreadsheet counts them
};

// The cells of the next row, without quotes or the spaces around them.
static GPtrArray *read_row(struct reader *reader)
{
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) cell = g_string_new(NULL);
    reader->row++;
    for (bool quoted = false;; reader->at++) {
        char character = *reader->at;
        bool ends_row = !character || (!quoted && (character == '\n' || character == '\r'));
        if (ends_row || (!quoted && character == reader->separator)) {
            g_ptr_array_add(cells, g_strstrip(g_strdup(cell->str)));
            g_string_truncate(cell, 0);
        } else if (character == '"') {
            quoted = !quoted;
        } else {
            g_string_append_c(cell, character);
        }
        if (ends_row)
            break;
    }
    reader->at += g_str_has_prefix(reader->at, "\r\n") ? 2 : *reader->at != 0;
    return cells;
}

static bool is_empty(const GPtrArray *cells)
{
    for (guint i = 0; i < cells->len; i++)
        if (*(const char *)cells->pdata[i])
            return false;
    return true;
}

// NULL at the end.
static GPtrArray *read_filled_row(struct reader *reader)
{
    while (*reader->at) {
        g_autoptr(GPtrArray) cells = read_row(reader);
        if (!is_empty(cells))
            return g_steal_pointer(&cells);
    }
    return NULL;
}

static bool find_columns(const GPtrArray *header, int *places, struct failure *failure)
{
    bool found = false;
    for (enum column column = 0; column < COLUMN_COUNT; column++) {
        places[column] = ABSENT;
        for (guint i = 0; header && i < header->len; i++) {
            if (g_ascii_strcasecmp(header->pdata[i], COLUMN_NAMES[column]) != 0)
                continue;
            if (places[column] != ABSENT)
                return fail_with(failure, STATUS_FILE, "has two columns called %s; keep one",
                                 COLUMN_NAMES[column]);
            places[column] = (int)i;
            found = true;
        }
    }
    return found || fail_with(failure, STATUS_FILE,
                              "has no header with a column called stick, run or button; start it "
                              "with the line stick,run,button");
}

// An empty cell is 0. Spreadsheets write 1 as 1.0, 1,0 or TRUE as well.
static bool read_cell(const char *text, enum column column, int *value)
{
    g_autofree char *plain = g_strdelimit(g_ascii_strdown(text, -1), ",", '.');
    char *end = NULL;
    double number = g_ascii_strtod(plain, &end);
    bool flag =
        column != COLUMN_STICK && (g_str_equal(plain, "true") || g_str_equal(plain, "false"));
    *value = flag ? *plain == 't' : (number > 0) - (number < 0);
    return flag || (!*end && number == *value && (column == COLUMN_STICK || *value >= 0));
}

static bool read_keys(const GPtrArray *cells, const int *places, int row, struct keys *keys,
                      struct failure *failure)
{
    int values[COLUMN_COUNT] = {0};
    for (enum column column = 0; column < COLUMN_COUNT; column++) {
        bool given = places[column] != ABSENT && (guint)places[column] < cells->len;
        if (given && !read_cell(cells->pdata[places[column]], column, &values[column]))
            return fail_with(
                failure, STATUS_FILE, "has '%.40s' in row %d, column %d (%s); write %s there",
                (const char *)cells->pdata[places[column]], row, places[column] + 1,
                COLUMN_NAMES[column], column == COLUMN_STICK ? "-1, 0 or 1" : "0 or 1");
    }
    *keys = (struct keys){values[COLUMN_STICK], values[COLUMN_RUN], values[COLUMN_BUTTON]};
    return true;
}

bool keys_parse(const char *bytes, size_t size, GArray *list, struct failure *failure)
{
    if (memchr(bytes, 0, size))
        return fail_with(failure, STATUS_FILE, "is not plain text; save it as CSV in UTF-8");
    g_autofree char *text = g_strndup(bytes, size);
    struct reader reader = {
        text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0), ',', 0};
    // The first separator in the header is the file's.
    const char *header_text = reader.at + strspn(reader.at, " \r\n");
    char first = header_text[strcspn(header_text, ",;\t\r\n")];
    reader.separator = first == ';' || first == '\t' ? first : (char)',';
    g_autoptr(GPtrArray) header = read_filled_row(&reader);
    int places[COLUMN_COUNT] = {0};
    if (!find_columns(header, places, failure))
        return false;
    for (;;) {
        g_autoptr(GPtrArray) cells = read_filled_row(&reader);
        struct keys keys;
        if (!cells)
            return true;
        while (cells->len > header->len && !*(const char *)cells->pdata[cells->len - 1])
            g_ptr_array_set_size(cells, (int)cells->len - 1);
        if (cells->len > header->len)
            return fail_with(failure, STATUS_FILE,
                             "has %u cells in row %d, but %u in its header; give each a column",
                             cells->len, reader.row, header->len);
        if (!read_keys(cells, places, reader.row, &keys, failure))
            return false;
        g_array_append_val(list, keys);
    }
}
