#include "export/script.h"

double script_rate(struct export_target target)
{
    return target.rate > 0 ? target.rate : engine_info(target.engine)->default_rate;
}

double script_tile_size(struct export_target target, double tile_px)
{
    if (target.tile_size > 0)
        return target.tile_size;
    return dialect_of(target.engine)->world_units ? 1 : tile_px;
}

struct script script_new(struct export_target target, double tile_px, double tick_rate,
                         const char *subject)
{
    struct script script = {.dialect = dialect_of(target.engine),
                            .rate = script_rate(target),
                            .tile_size = script_tile_size(target, tile_px),
                            .tile_px = tile_px,
                            .tick_rate = tick_rate,
                            .heading = g_string_new(NULL),
                            .values = template_new_values()};
    template_take(script.values, script.dialect->info.name, g_strdup(""));
    template_take(script.values, "subject", g_strdup(subject));
    template_take(script.values, "Subject", dialect_spell(PASCAL_CASE, subject));
    template_take(script.values, "SUBJECT", dialect_spell(UPPER_CASE, subject));
    script_set_number(&script, "rate", script.rate);
    const char *usual_unit = script.dialect->world_units ? "units" : "pixels";
    g_autofree char *remark =
        g_strconcat("one tile of your game, in ", target.unit ? target.unit : usual_unit, NULL);
    const char *name = script.dialect->tile_setting;
    script_add_setting(&script, name ? name : "tile_size", script.tile_size, remark);
    return script;
}

void script_say(struct script *script, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    dialect_append_comment(script->heading, script->dialect, words);
}

void script_say_if_tile_assumed(struct script *script, bool assumed)
{
    if (assumed)
        script_say(script, "Doubt: %s", TILE_ASSUMED_WORDS);
}

void script_say_if_double_left_out(struct script *script, int times_seen)
{
    if (times_seen > 0)
        script_say(script,
                   "A double jump is left out, as %s. Record a few from rest, each at the top of a "
                   "full jump.",
                   times_seen == 1 ? "it was seen only once" : "no rule follows two of those seen");
}

void script_take_field(struct script *script, const char *word, const char *field, char *text)
{
    g_autofree char *name = g_strconcat(word, ".", field, NULL);
    template_take(script->values, name, text);
}

void script_add_setting(struct script *script, const char *name, double value, const char *remark)
{
    g_autofree char *spelt = dialect_spell(script->dialect->spelling, name);
    template_add_word(script->values, "settings", spelt);
    script_take_field(script, spelt, "value", dialect_number(script->dialect, value));
    script_take_field(script, spelt, "remark", g_strdup(remark));
    if (script->next_group)
        script_take_field(script, spelt, "group", g_strdup(script->next_group));
    script->next_group = NULL;
}

char *script_setting(const struct script *script, const char *name)
{
    const char *owner = script->dialect->setting_owner;
    g_autofree char *spelt = dialect_spell(script->dialect->spelling, name);
    return g_strconcat(owner ? owner : "", spelt, NULL);
}

void script_set_number(struct script *script, const char *name, double value)
{
    template_take(script->values, name, dialect_number(script->dialect, value));
}

char *script_finish(struct script *script)
{
    if (script->dialect->rate_setting)
        script_say(script, "For %g physics steps a second (%s).", script->rate,
                   script->dialect->rate_setting);
    template_take(script->values, "heading", g_strchug(g_strdup(script->heading->str)));
    g_autofree char *template = dialect_template(script->dialect);
    char *code = template_fill(template, script->values);
    g_string_free(script->heading, TRUE);
    g_hash_table_unref(script->values);
    return code;
}
