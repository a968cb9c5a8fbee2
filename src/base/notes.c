#include "base/notes.h"

enum { MOST_STRETCHES_NAMED = 6 };

G_GNUC_PRINTF(3, 0)
static void add(struct note_list *list, const char *code, const char *format, va_list arguments)
{
    list->items = g_renew(struct note, list->items, list->count + 1);
    list->items[list->count++] = (struct note){code, g_strdup_vprintf(format, arguments)};
}

void notes_warn(struct notes *notes, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(&notes->warnings, code, format, arguments);
    va_end(arguments);
}

void notes_remark(struct notes *notes, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(&notes->remarks, code, format, arguments);
    va_end(arguments);
}

static void free_list(struct note_list *list)
{
    for (int i = 0; i < list->count; i++)
        g_free(list->items[i].message);
    g_free(list->items);
    *list = (struct note_list){0};
}

bool notes_has(const struct note_list *notes, const char *code)
{
    for (int i = 0; i < notes->count; i++)
        if (g_str_equal(notes->items[i].code, code))
            return true;
    return false;
}

void notes_append(struct notes *notes, const struct notes *more)
{
    for (int i = 0; i < more->warnings.count; i++)
        notes_warn(notes, more->warnings.items[i].code, "%s", more->warnings.items[i].message);
    for (int i = 0; i < more->remarks.count; i++)
        notes_remark(notes, more->remarks.items[i].code, "%s", more->remarks.items[i].message);
}

void notes_free(struct notes *notes)
{
    free_list(&notes->warnings);
    free_list(&notes->remarks);
}

char *notes_name_frames(const int *frames, int count)
{
    GString *text = g_string_new(count == 1 ? "frame " : "frames ");
    int stretches = 0;
    for (int first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && frames[last + 1] <= frames[last] + 1)
            last++;
        if (++stretches > MOST_STRETCHES_NAMED)
            continue;
        g_string_append_printf(text, "%s%d", stretches > 1 ? ", " : "", frames[first]);
        if (frames[last] > frames[first])
            g_string_append_printf(text, "-%d", frames[last]);
    }
    int more = stretches - MOST_STRETCHES_NAMED;
    if (more > 0)
        g_string_append_printf(text, " and %d more stretch%s", more, more == 1 ? "" : "es");
    return g_string_free(text, FALSE);
}

char *notes_name_frames_within(const GArray *list, int first, int last)
{
    guint start = 0;
    while (start < list->len && g_array_index(list, int, start) < first)
        start++;
    guint end = start;
    while (end < list->len && g_array_index(list, int, end) <= last)
        end++;
    if (end == start)
        return NULL;
    return notes_name_frames(&g_array_index(list, int, start), (int)(end - start));
}

static void shorten(struct note_list *list, int count)
{
    while (list->count > count)
        g_free(list->items[--list->count].message);
}

void notes_rewind(struct notes *notes, const struct notes *earlier)
{
    shorten(&notes->warnings, earlier->warnings.count);
    shorten(&notes->remarks, earlier->remarks.count);
}
