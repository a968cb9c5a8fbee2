#include "export/template.h"

static bool all_hold(const char *conditions, GHashTable *values)
{
    g_auto(GStrv) words = g_strsplit(conditions, " ", -1);
    for (char **word = words; *word; word++) {
        bool negated = **word == '!';
        if (**word && g_hash_table_contains(values, *word + negated) == negated)
            return false;
    }
    return true;
}

static gboolean put_value(const GMatchInfo *match, GString *result, gpointer values)
{
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_string_append(result, g_hash_table_lookup(values, name));
    return FALSE;
}

char *template_fill(const char *template, GHashTable *values)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(template, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        g_auto(GStrv) halves = g_strsplit(*line, "|", 2);
        if (all_hold(halves[0], values))
            g_string_append_printf(kept, "%s\n", halves[1]);
    }
    g_autoptr(GRegex) blank = g_regex_new("\\{\\{(\\w+)\\}\\}", 0, 0, NULL);
    return g_regex_replace_eval(blank, kept->str, -1, 0, 0, put_value, values, NULL);
}

void template_set_conditions(GHashTable *values, const struct condition *conditions, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (conditions[i].holds)
            g_hash_table_insert(values, (char *)conditions[i].name, g_strdup(""));
}
