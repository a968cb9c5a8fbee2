#include "export/jumps.h"

#include "motion/parameters.h"

#include <math.h>

// Pixels and steps.
struct apex {
    double height, time;
};

static const struct {
    const char *name, *remark;
} RELEASES[RELEASE_COUNT] = {
    [RELEASE_CAP] = {"release_speed_scale", "letting go caps the rise at this much jump speed"},
    [RELEASE_SCALE_ONCE] = {"release_factor", "letting go scales the rise by this, once"},
    [RELEASE_SCALE_EACH_TICK] = {"release_factor", "letting go scales the rise by this each step"},
    [RELEASE_GRAVITY_TO_APEX] = {"release_gravity_scale", "after letting go, until the apex"},
    [RELEASE_GRAVITY_TO_LANDING] = {"release_gravity_scale", "after letting go"},
};

static double hold_steps(const struct rule *rule)
{
    return fmax(rule->hold_ticks - 1, 0); // after the first, which never has gravity
}

// Whether the path slows from the very takeoff, so that the first step is slower than that.
static bool slows_at_once(const struct rule *rule)
{
    return hold_steps(rule) == 0 && rule->table_ticks == 0;
}

static bool rises_as_parabola(const struct rule *rule)
{
    return slows_at_once(rule) && rule->apex_speed == 0 && rule->thrust == 0 && rule->drag == 0;
}

static double takeoff_speed(const struct rule *rule)
{
    return rule->launch + (slows_at_once(rule) ? rule->gravity_rise / 2 : 0);
}

static double four_digits(double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.4g", value), NULL);
}

// A parabola's own top gives the textbook's formulas. Any other rise has other factors in them,
// which also make up for rounding its height and time.
static struct apex apex_of(const struct script *script, const struct stepped_rule *stepped)
{
    const struct rule *rule = &stepped->rule;
    double time = takeoff_speed(rule) / rule->gravity_rise;
    if (rises_as_parabola(rule))
        return (struct apex){takeoff_speed(rule) * time / 2, time};
    struct summary arc = retime_arc(stepped, MOST_AIR_TICKS);
    return (struct apex){four_digits(arc.height_px / script->tile_px) * script->tile_px,
                         four_digits(arc.ticks_to_apex / script->rate) * script->rate};
}

static double release_setting(const struct rule *rule, const struct rule *usual)
{
    if (usual->release == RELEASE_CAP)
        return rule->release_value / usual->launch;
    return rule->release_value /
           (release_changes_gravity(usual->release) ? usual->gravity_rise : 1);
}

static void write_usual(struct script *script, const struct named_jump *jump, struct apex top)
{
    const struct rule *rule = &jump->stepped.rule;
    script->next_group = "Jump";
    script_add_setting(script, "jump_height", top.height / script->tile_px,
                       jump->seen_once ? "tiles; seen only once" : "tiles");
    script_add_setting(script, "time_to_apex", top.time / script->rate, "seconds");
    script_set_number(script, "measured_time", top.time / script->rate);
    script_set_number(script, "gravity_factor",
                      rule->gravity_rise * top.time * top.time / top.height);
    script_set_number(script, "speed_factor", takeoff_speed(rule) * top.time / top.height);
    if (rule_has_value(rule, PART_GRAVITY_FALL))
        script_add_setting(script, "fall_gravity_scale", rule->gravity_fall / rule->gravity_rise,
                           "against that of the rise");
    if (rule->terminal > 0)
        script_add_setting(script, "max_fall_speed",
                           rule->terminal / script->tile_px * script->rate, "tiles a second");
    if (rule_has_value(rule, PART_RELEASE)) {
        const char *name = RELEASES[rule->release].name;
        script_add_setting(script, name, release_setting(rule, rule),
                           RELEASES[rule->release].remark);
        template_take(script->values, "usual_release", script_setting(script, name));
    }
    if (jump->stepped.release_trim != 0)
        script_add_setting(script, "release_trim", jump->stepped.release_trim / rule->launch,
                           "of the jump speed; keeps taps true at this rate");
}

static void write_table(struct script *script, const struct rule *rule)
{
    g_autofree double *shares = g_new(double, rule->table_ticks);
    for (int row = 0; row < rule->table_ticks; row++)
        shares[row] = (rule->table_px[row] - (row ? rule->table_px[row - 1] : 0)) / rule->launch;
    template_take(script->values, "table",
                  dialect_rows(script->dialect, shares, rule->table_ticks));
    template_take(script->values, "rows", g_strdup_printf("%d", rule->table_ticks));
}

static void write_shape(struct script *script, const struct rule *rule, struct apex top, bool holds)
{
    script->next_group = "Shape (changes the height too)";
    if (holds)
        script_add_setting(script, "hold_share", hold_steps(rule) / top.time,
                           "of the time to the apex, without gravity");
    if (rule->apex_speed > 0) {
        script_add_setting(script, "apex_speed_scale", rule->apex_speed / rule->launch,
                           "below this much jump speed is the apex");
        script_add_setting(script, "apex_gravity_scale", rule->gravity_apex / rule->gravity_rise,
                           "around the apex");
    }
    if (rule->thrust > 0) {
        script_add_setting(script, "thrust_scale", rule->thrust / rule->gravity_rise,
                           "a push up, as a multiple of gravity");
        script_add_setting(script, "thrust_share", rule->thrust_ticks / top.time,
                           rule->thrust_lasts ? "of the time to the apex, for which it lasts"
                                              : "of the time to the apex, over which it fades");
    }
    if (rule->drag > 0)
        script_add_setting(script, "jump_drag", rule->drag * top.time,
                           "speed lost in the time to the apex, as a share");
    if (rule->table_ticks > 0)
        write_table(script, rule);
}

static void add_own(struct script *script, const struct named_jump *jump, const char *ending,
                    double value, const char *remark)
{
    g_autofree char *name = g_strconcat(jump->name, "_", ending, NULL);
    script_add_setting(script, name, value, remark);
}

// Adds the jump to a list, whose lines in a template may use its `.upper`, `.pascal` and `.past`.
static void list_jump(struct script *script, const char *list, const struct named_jump *jump)
{
    g_autofree char *word = dialect_spell(script->dialect->spelling, jump->name);
    template_add_word(script->values, list, word);
    script_take_field(script, word, "upper", dialect_spell(UPPER_CASE, jump->name));
    script_take_field(script, word, "pascal", dialect_spell(PASCAL_CASE, jump->name));
    script_take_field(script, word, "past", g_strdup(jump->is_slower ? "<" : ">="));
}

// Only what sets it apart from the usual jump.
static void write_other(struct script *script, const struct named_jump *jump,
                        const struct rule *usual, struct apex top)
{
    const struct rule *rule = &jump->stepped.rule;
    struct summary arc = retime_arc(&jump->stepped, MOST_AIR_TICKS);
    g_autofree char *remark = g_strdup_printf(
        "%s: up %.2f tiles in %.2f s", jump->seen_once ? "seen only once" : "as measured",
        arc.height_px / script->tile_px, arc.ticks_to_apex / script->rate);
    add_own(script, jump, "speed_scale", rule->launch / usual->launch, remark);
    if (jump->threshold_px_tick > 0) {
        add_own(script, jump, "threshold", script_tiles_s(script, jump->threshold_px_tick),
                jump->is_slower ? "taken below this many tiles a second"
                                : "taken from this many tiles a second");
        list_jump(script, "by_speed", jump);
    }
    if (rule->gravity_rise != usual->gravity_rise || rule->gravity_fall != usual->gravity_fall) {
        add_own(script, jump, "rise_scale", rule->gravity_rise / usual->gravity_rise, "of gravity");
        add_own(script, jump, "fall_scale", rule->gravity_fall / usual->gravity_rise, "of gravity");
        list_jump(script, "own_gravity", jump);
    }
    if (jump->has_own_release && rule_has_value(usual, PART_RELEASE)) {
        add_own(script, jump, "release", release_setting(rule, usual), "in place of the jump's");
        list_jump(script, "own_release", jump);
    }
    if (hold_steps(rule) != hold_steps(usual)) {
        add_own(script, jump, "hold_share", hold_steps(rule) / top.time, "in place of the jump's");
        list_jump(script, "own_hold", jump);
    }
    const struct condition own[] = {
        {jump->name, true}, {"thrustless_double", usual->thrust > 0 && rule->thrust_ticks == 0}};
    template_set_conditions(script->values, own, G_N_ELEMENTS(own));
}

static void set_conditions(GHashTable *values, const struct stepped_rule *usual, bool holds)
{
    const struct rule *rule = &usual->rule;
    bool own_gravity = g_hash_table_contains(values, "own_gravity");
    bool own_release = g_hash_table_contains(values, "own_release");
    bool cut = rule->release != RELEASE_NONE;
    bool fall = rule_has_value(rule, PART_GRAVITY_FALL);
    bool apex = rule->apex_speed > 0;
    bool table = rule->table_ticks > 0;
    bool timed = holds || rule->thrust > 0 || table;
    bool pull = fall || apex || holds || own_gravity || rule->thrust > 0 || rule->drag > 0 ||
                release_changes_gravity(rule->release);
    const struct condition conditions[] = {
        {"cut", cut},
        {parameter_of(PART_RELEASE, rule->release)->key, rule_has_value(rule, PART_RELEASE)},
        {"trim", usual->release_trim != 0},
        {"hold", holds},
        {"thrust", rule->thrust > 0},
        {"lasts", rule->thrust_lasts},
        {"drag", rule->drag > 0},
        {"fall", fall},
        {"apex", apex},
        {"terminal", rule->terminal > 0},
        {"slows_at_once", slows_at_once(rule)},
        {"shaped", !rises_as_parabola(rule)},
        {"parabola", rises_as_parabola(rule) && !fall},
        {"pull", pull},                                           // is more than one gravity
        {"flight", pull || cut || table || rule->terminal > 0},   // takes a function of its own
        {"takeoff", cut || timed},                                // likewise
        {"relative", apex || table || usual->release_trim != 0 || // a flight needs the jump speed
                         rule->release == RELEASE_CAP},
        {"kinds", own_gravity || own_release || g_hash_table_contains(values, "own_hold") ||
                      (table && g_hash_table_contains(values, "by_speed"))},
    };
    template_set_conditions(values, conditions, G_N_ELEMENTS(conditions));
    const char *release = own_release ? "release" : g_hash_table_lookup(values, "usual_release");
    if (release)
        template_take(values, "release", g_strdup(release));
}

void jumps_write(struct script *script, const struct named_jump *jumps, int count)
{
    const struct rule *usual = &jumps[0].stepped.rule;
    struct apex top = apex_of(script, &jumps[0].stepped);
    bool holds = false;
    for (int i = 0; i < count; i++) {
        holds |= hold_steps(&jumps[i].stepped.rule) > 0;
        list_jump(script, "jumps", &jumps[i]);
    }
    write_usual(script, &jumps[0], top);
    write_shape(script, usual, top, holds);
    script->next_group = "Other jumps";
    for (int i = 1; i < count; i++)
        write_other(script, &jumps[i], usual, top);
    set_conditions(script->values, &jumps[0].stepped, holds);
}
