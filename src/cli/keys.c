#include "cli/keys.h"

#include "base/csv.h"

enum column { COLUMN_STICK, COLUMN_RUN, COLUMN_BUTTON, COLUMN_COUNT };
static const char *const COLUMN_NAMES[COLUMN_COUNT] = {"stick", "run", "button"};
static const char OTHER_BUTTON_NAME[] = "jump";

static int find_column(const GPtrArray *header, const char *name, int from)
{
    for (int i = from; i < (int)header->len; i++)
        if (g_ascii_strcasecmp(header->pdata[i], name) == 0)
            return i;
    return CSV_NO_COLUMN;
}

static int place_of(const GPtrArray *header, enum column column)
{
    int place = find_column(header, COLUMN_NAMES[column], 0);
    return place == CSV_NO_COLUMN && column == COLUMN_BUTTON
               ? find_column(header, OTHER_BUTTON_NAME, 0)
               : place;
}

// An empty cell is 0. Spreadsheets write 1 as 1.0, 1,0 or TRUE as well.
static bool read_cell(const char *text, enum column column, int *value)
{
    bool on = g_ascii_strcasecmp(text, "true") == 0;
    *value = on;
    if (on || g_ascii_strcasecmp(text, "false") == 0)
        return column != COLUMN_STICK;
    double number = 0;
    if (*text && !csv_number(text, &number))
        return false;
    *value = (number > 0) - (number < 0);
    return number == *value && (column == COLUMN_STICK || *value >= 0);
}

// A row of keys may have a note such as "run" beside them.
static bool is_header(const GPtrArray *cells, const void *context G_GNUC_UNUSED)
{
    int value = 0;
    for (guint i = 0; i < cells->len; i++)
        if (*(const char *)cells->pdata[i] && (read_cell(cells->pdata[i], COLUMN_STICK, &value) ||
                                               read_cell(cells->pdata[i], COLUMN_BUTTON, &value)))
            return false;
    for (enum column column = 0; column < COLUMN_COUNT; column++)
        if (place_of(cells, column) != CSV_NO_COLUMN)
            return true;
    return false;
}

static bool find_columns(const GPtrArray *header, int *places, struct failure *failure)
{
    if (!header)
        return fail_with(failure, STATUS_FILE,
                         "has no header with a column called stick, run or button; start it with "
                         "the line stick,run,button");
    for (enum column column = 0; column < COLUMN_COUNT; column++) {
        int place = places[column] = place_of(header, column);
        if (place != CSV_NO_COLUMN &&
            find_column(header, header->pdata[place], place + 1) != CSV_NO_COLUMN)
            return fail_with(failure, STATUS_FILE, "has two columns called %s; keep one",
                             (const char *)header->pdata[place]);
    }
    return true;
}

static void remark_on_columns(const GPtrArray *header, const int *places, GString *remark)
{
    int ignored = 0;
    for (int i = 0; i < (int)header->len; i++) {
        if (i == places[COLUMN_STICK] || i == places[COLUMN_RUN] || i == places[COLUMN_BUTTON])
            continue;
        const char *name = header->pdata[i];
        g_string_append(remark, ignored++ ? ", " : "has columns that are ignored: ");
        if (*name)
            g_string_append_printf(remark, "'%s'", name);
        else
            g_string_append_printf(remark, "column %d", i + 1);
    }
    if (ignored)
        g_string_append(remark, "; the keys are called stick, run and button");
    if (places[COLUMN_BUTTON] != find_column(header, COLUMN_NAMES[COLUMN_BUTTON], 0))
        g_string_append_printf(remark, "%shas no column 'button', so '%s' stands for it",
                               ignored ? ". It " : "", OTHER_BUTTON_NAME);
}

static bool read_keys(const struct csv *csv, const int *places, GArray *list,
                      struct failure *failure)
{
    int values[COLUMN_COUNT] = {0};
    for (enum column column = 0; column < COLUMN_COUNT; column++) {
        const char *cell = csv_cell(csv, places[column]);
        if (!read_cell(cell, column, &values[column]))
            return fail_with(failure, STATUS_FILE,
                             "has '%.40s' in row %d, column %d (%s); write %s there", cell,
                             csv->row, places[column] + 1, COLUMN_NAMES[column],
                             column == COLUMN_STICK ? "-1, 0 or 1" : "0 or 1");
    }
    struct keys keys = {values[COLUMN_STICK], values[COLUMN_RUN], values[COLUMN_BUTTON]};
    g_array_append_val(list, keys);
    return true;
}

static bool read_table(struct csv *csv, GArray *list, GString *remark, struct failure *failure)
{
    int places[COLUMN_COUNT] = {0};
    if (!find_columns(csv->header, places, failure))
        return false;
    remark_on_columns(csv->header, places, remark);
    enum csv_result result;
    while ((result = csv_next(csv, failure)) == CSV_ROW)
        if (!read_keys(csv, places, list, failure))
            return false;
    return result == CSV_END;
}

bool keys_parse(const char *bytes, size_t size, GArray *list, GString *remark,
                struct failure *failure)
{
    struct csv csv;
    bool read = csv_open(&csv, bytes, size, is_header, NULL, failure) &&
                read_table(&csv, list, remark, failure);
    csv_close(&csv);
    return read;
}
