#include "base/csv.h"

#include <math.h>
#include <string.h>

enum { MOST_TITLE_ROWS = 200 };
static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
static const char MINUS_SIGN[] = "\xE2\x88\x92"; // as Java writes it in some languages

// NULL for what is not text.
static char *text_of(const char *bytes, size_t size)
{
    if (size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0))
        return g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, NULL);
    return memchr(bytes, 0, size) ? NULL : g_strndup(bytes, size);
}

static void end_cell(GPtrArray *cells, GString *cell, char separator)
{
    // A run of spaces is one separator.
    if (separator != ' ' || cell->len > 0)
        g_ptr_array_add(cells, g_strstrip(g_strdup(cell->str)));
    g_string_truncate(cell, 0);
}

// Moves `at` past the row. A quote counts only at the start of a cell, so that a stray one in a
// title takes no more than its own line.
static GPtrArray *read_row(const char **at, char separator)
{
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) cell = g_string_new(NULL);
    const char *next = *at;
    for (bool quoted = false; *next && (quoted || (*next != '\n' && *next != '\r')); next++) {
        if (quoted && next[0] == '"' && next[1] == '"')
            g_string_append_c(cell, *next++);
        else if (*next == '"' && (quoted || strspn(cell->str, " ") == cell->len))
            quoted = !quoted;
        else if (!quoted && *next == separator)
            end_cell(cells, cell, separator);
        else
            g_string_append_c(cell, *next);
    }
    end_cell(cells, cell, separator);
    while (cells->len > 0 && !*(const char *)cells->pdata[cells->len - 1])
        g_ptr_array_set_size(cells, (int)cells->len - 1);
    *at = next + (next[0] == '\r' && next[1] == '\n' ? 2 : *next != 0);
    return cells;
}

static bool starts_with_number(const char *line)
{
    return g_ascii_isdigit(line[strspn(line, " \t,;\"+-.")]);
}

// With the separator that gives it most cells. Names may hold spaces, so those are the last resort.
static void try_as_header(struct csv *csv, const char *line, int row, csv_header_test *is_header,
                          const void *context)
{
    guint most = 0;
    for (const char *separator = ",;\t "; *separator; separator++) {
        const char *after = line + strspn(line, "#");
        g_autoptr(GPtrArray) cells = read_row(&after, *separator);
        if (cells->len <= most || (*separator == ' ' && most > 0) || !is_header(cells, context))
            continue;
        most = cells->len;
        g_clear_pointer(&csv->header, g_ptr_array_unref);
        csv->header = g_steal_pointer(&cells);
        csv->separator = *separator;
        csv->at = after;
        csv->row = row;
    }
}

bool csv_open(struct csv *csv, const char *bytes, size_t size, csv_header_test *is_header,
              const void *context, struct failure *failure)
{
    *csv = (struct csv){.text = text_of(bytes, size)};
    if (!csv->text)
        return fail_with(failure, STATUS_FILE, "is not plain text; save it as CSV in UTF-8");
    const char *line =
        csv->text + (g_str_has_prefix(csv->text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    // A title may name the columns too, so the header is the last such line above the numbers.
    for (int row = 1; *line && row <= MOST_TITLE_ROWS; row++) {
        if (csv->header && starts_with_number(line))
            break;
        try_as_header(csv, line, row, is_header, context);
        line += strcspn(line, "\r\n");
        line += line[0] == '\r' && line[1] == '\n' ? 2 : *line != 0;
    }
    return true;
}

void csv_close(struct csv *csv)
{
    g_clear_pointer(&csv->header, g_ptr_array_unref);
    g_clear_pointer(&csv->cells, g_ptr_array_unref);
    g_clear_pointer(&csv->text, g_free);
}

// A spreadsheet's errors, such as #REF! and #N/A, start as a comment does.
static bool is_comment(const char *cell)
{
    return *cell == '#' && !g_regex_match_simple("^#([A-Z/0]+[!?]|N/A)$", cell, G_REGEX_RAW, 0);
}

enum csv_result csv_next(struct csv *csv, struct failure *failure)
{
    do {
        if (!*csv->at)
            return CSV_END;
        g_clear_pointer(&csv->cells, g_ptr_array_unref);
        csv->cells = read_row(&csv->at, csv->separator);
        csv->row++;
    } while (csv->cells->len == 0 || is_comment(csv_cell(csv, 0)));
    if (csv->cells->len <= csv->header->len)
        return CSV_ROW;
    fail_with(failure, STATUS_FILE, "has %u cells in row %d, but %u in its header; %s",
              csv->cells->len, csv->row, csv->header->len,
              csv->separator == ','
                  ? "give each a column, and with decimal commas put semicolons between the cells"
                  : "give each a column");
    return CSV_FAILED;
}

const char *csv_cell(const struct csv *csv, int column)
{
    return column >= 0 && (guint)column < csv->cells->len ? csv->cells->pdata[column] : "";
}

bool csv_number(const char *cell, double *number)
{
    static const char *const NO_VALUE[] = {"",    "-",   "na",   "n/a", "#n/a",
                                           "nan", "nil", "null", "none"};
    *number = NAN;
    for (size_t i = 0; i < G_N_ELEMENTS(NO_VALUE) && !g_ascii_isdigit(*cell); i++)
        if (g_ascii_strcasecmp(cell, NO_VALUE[i]) == 0)
            return true;
    g_autoptr(GString) plain = g_string_new(cell);
    g_string_replace(plain, MINUS_SIGN, "-", 0);
    // Of a point and a comma, the first groups the thousands.
    const char *point = strchr(cell, '.');
    const char *comma = strchr(cell, ',');
    if (point && comma)
        g_string_replace(plain, point < comma ? "." : ",", "", 0);
    char *end = NULL;
    *number = g_ascii_strtod(g_strdelimit(plain->str, ",", '.'), &end);
    return !*end && isfinite(*number);
}
