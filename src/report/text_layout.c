#include "report/text_layout.h"

#include "base/words.h"

#include <string.h>

enum { LINE_WIDTH = 80, COLUMN_GAP = 2 };

static int width_up_to(const char *text, const char *end)
{
    int width = 0;
    for (; text < end; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    return width;
}

int text_width(const char *text)
{
    return width_up_to(text, text + strlen(text));
}

// The end of the word that starts here, with the next one if this is an option.
static const char *end_of_word(const char *word)
{
    const char *end = word + strcspn(word, " ");
    if (g_str_has_prefix(word, "--") && *end)
        end += 1 + strcspn(end + 1, " ");
    return end;
}

void text_paragraph(GString *text, const char *lead, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *words = words_printable(raw);

    int indent = text_width(lead);
    int column = indent;
    g_string_append(text, lead);
    for (const char *word = words; *word; word += strspn(word, " ")) {
        const char *end = end_of_word(word);
        int width = width_up_to(word, end);
        if (column > indent && column + 1 + width > LINE_WIDTH) {
            g_string_append_printf(text, "\n%*s", indent, "");
            column = indent;
        } else if (column > indent) {
            g_string_append_c(text, ' ');
            column++;
        }
        g_string_append_len(text, word, end - word);
        column += width;
        word = end;
    }
    g_string_append_c(text, '\n');
}

// 0 for a column with nothing below its heading.
static int column_width(const GPtrArray *rows, guint column)
{
    int width = 0;
    for (guint i = rows->len; i-- > 0;) {
        char **cells = rows->pdata[i];
        if (column < g_strv_length(cells) && (i > 0 || width > 0))
            width = MAX(width, text_width(cells[column]));
    }
    return width;
}

static void add_row(GString *text, const char *alignment, const int *widths, char **cells)
{
    int owed = 0; // spaces, written only once something follows them
    for (int i = 0; alignment[i] && cells[i]; i++) {
        if (widths[i] == 0)
            continue;
        int padding = widths[i] - text_width(cells[i]);
        owed += COLUMN_GAP + (alignment[i] == 'r' ? padding : 0);
        if (*cells[i]) {
            g_string_append_printf(text, "%*s%s", owed, "", cells[i]);
            owed = 0;
        }
        owed += alignment[i] == 'r' ? 0 : padding;
    }
    g_string_append_c(text, '\n');
}

// The end of the block that starts at this column. It has one at least.
static int end_of_block(const int *widths, int count, int first, int most_width)
{
    int end = first;
    for (int width = COLUMN_GAP + widths[0]; end < count; end++) {
        width += widths[end] > 0 ? COLUMN_GAP + widths[end] : 0;
        if (width > most_width && end > first)
            break;
    }
    return end;
}

static void add_table(GString *text, const char *alignment, const char *rows, int most_width)
{
    g_auto(GStrv) lines = g_strsplit(rows, "\n", -1);
    g_autoptr(GPtrArray) table = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (char **line = lines; *line && **line; line++)
        g_ptr_array_add(table, g_strsplit(*line, "\t", -1));
    int count = (int)strlen(alignment);
    g_autofree int *widths = g_new0(int, count);
    g_autofree int *shown_widths = g_new0(int, count);
    for (int column = 0; column < count; column++)
        widths[column] = column_width(table, column);
    for (int first = 1; first < count;) {
        int end = end_of_block(widths, count, first, most_width);
        for (int column = 0; column < count; column++)
            shown_widths[column] =
                column == 0 || (column >= first && column < end) ? widths[column] : 0;
        g_string_append(text, first > 1 ? "\n" : "");
        for (guint i = 0; i < table->len; i++)
            add_row(text, alignment, shown_widths, table->pdata[i]);
        first = end;
    }
}

void text_table(GString *text, const char *alignment, const char *rows)
{
    add_table(text, alignment, rows, G_MAXINT);
}

void text_table_in_blocks(GString *text, const char *alignment, const char *rows)
{
    add_table(text, alignment, rows, LINE_WIDTH);
}
