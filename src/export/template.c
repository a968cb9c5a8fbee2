#include "export/template.h"

#include <string.h>

GHashTable *template_new_values(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void template_take(GHashTable *values, const char *name, char *text)
{
    g_hash_table_insert(values, g_strdup(name), text);
}

void template_add_word(GHashTable *values, const char *list, const char *word)
{
    const char *before = g_hash_table_lookup(values, list);
    template_take(values, list, before ? g_strconcat(before, " ", word, NULL) : g_strdup(word));
}

void template_set_conditions(GHashTable *values, const struct condition *conditions, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (conditions[i].holds)
            template_take(values, conditions[i].name, g_strdup(""));
}

static bool any_holds(const char *choices, GHashTable *values)
{
    g_auto(GStrv) names = g_strsplit(choices, "/", -1);
    for (char **name = names; *name; name++) {
        bool negated = **name == '!';
        if (g_hash_table_contains(values, *name + negated) != negated)
            return true;
    }
    return false;
}

static bool all_hold(const char *conditions, GHashTable *values)
{
    g_auto(GStrv) words = g_strsplit(conditions, " ", -1);
    for (char **word = words; *word; word++)
        if (**word && **word != '*' && !any_holds(*word, values))
            return false;
    return true;
}

static void keep_line(GString *kept, const char *line, GHashTable *values)
{
    g_auto(GStrv) halves = g_strsplit(line, "|", 2);
    if (all_hold(halves[0], values))
        g_string_append_printf(kept, "%s\n", halves[1]);
}

// Returns how many lines belong to the list.
static int keep_repeated(GString *kept, char *const *lines, GHashTable *values)
{
    g_autofree char *mark = g_strndup(lines[0], strcspn(lines[0], " |"));
    int count = 1;
    while (lines[count] && g_str_has_prefix(lines[count], mark))
        count++;
    const char *list = g_hash_table_lookup(values, mark + 1);
    g_auto(GStrv) words = g_strsplit(list ? list : "", " ", -1);
    for (char **word = words; *word; word++) {
        for (int i = 0; i < count; i++) {
            g_autoptr(GString) line = g_string_new(lines[i]);
            g_string_replace(line, "$", *word, 0);
            keep_line(kept, line->str, values);
        }
    }
    return count;
}

static gboolean put_value(const GMatchInfo *match, GString *result, gpointer values)
{
    g_autofree char *inside = g_match_info_fetch(match, 1);
    g_auto(GStrv) halves = g_strsplit(inside, "?", 2);
    if (!halves[1])
        g_string_append(result, g_hash_table_lookup(values, inside));
    else if (all_hold(halves[0], values))
        g_string_append(result, halves[1]);
    return FALSE;
}

char *template_fill(const char *template, GHashTable *values)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(template, "\n", -1);
    for (char **line = lines; *line && **line;) {
        if (**line == '*')
            line += keep_repeated(kept, line, values);
        else
            keep_line(kept, *line++, values);
    }
    g_autoptr(GRegex) blank = g_regex_new("\\{\\{([^{}]+)\\}\\}", 0, 0, NULL);
    return g_regex_replace_eval(blank, kept->str, -1, 0, 0, put_value, values, NULL);
}
