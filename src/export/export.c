#include "export/export.h"

#include "base/asset.h"
#include "export/scale.h"
#include "export/template.h"
#include "movement/character.h"

#include <math.h>

enum { FEWEST_STEPS_TO_APEX = 2 };

// A double jump borrows the first jump's gravity when its own is within this share of it.
static const double SAME_GRAVITY = 0.03;

// The jump as the engine will run it.
struct stepped_jump {
    struct scale scale;
    struct stepped_rule first, second;
    bool has_double, double_gravity;
};

int export_default_model(const struct model *models, int count)
{
    for (int i = 0; i < count; i++)
        if (models[i].kind != MODEL_DOUBLE)
            return i;
    return 0;
}

struct export_jump export_jump_of(const char *source, const struct model *models, int count,
                                  int index, double tick_rate, double tile_px)
{
    struct export_jump jump = {
        .source = source, .tick_rate = tick_rate, .tile_px = tile_px, .rule = models[index].rule};
    for (int i = 0; i < count && !jump.has_double; i++) {
        if (models[i].kind == MODEL_DOUBLE && models[index].kind != MODEL_DOUBLE &&
            retime_lands(&models[i].rule)) {
            jump.has_double = model_recurs(&models[i]);
            jump.has_lone_double = !jump.has_double;
            jump.double_rule = models[i].rule;
        }
    }
    return jump;
}

struct export_target export_target_for(struct export_target target, struct yardsticks yardsticks)
{
    struct ruler own = source_ruler(yardsticks);
    bool in_px = g_str_equal(own.symbol, "px");
    if (target.tile_size > 0 || (in_px && dialect_of(target.engine)->world_units))
        return target;
    target.tile_size = yardsticks.tile_px / own.px;
    target.unit = in_px ? NULL : own.symbol;
    return target;
}

bool export_check(const struct export_jump *jump, struct export_target target,
                  struct failure *failure)
{
    double rate = scale_of(target, jump->tile_px).rate;
    struct summary arc = rule_summary(&jump->rule, HELD);
    double steps_per_tick = rate / jump->tick_rate;
    if (jump->source && !retime_lands(&jump->rule))
        return fail_with(failure, STATUS_NOTHING,
                         "this rule's jump never comes down; pick another with --model, or record "
                         "whole jumps from level ground");
    if (arc.ticks_to_apex * steps_per_tick < FEWEST_STEPS_TO_APEX)
        return fail_with(failure, STATUS_USAGE,
                         "at %g steps a second the rise would take under %d steps; raise --rate",
                         rate, FEWEST_STEPS_TO_APEX);
    if (arc.air_ticks * fmax(steps_per_tick, 1) >= MOST_AIR_TICKS)
        return fail_with(failure, STATUS_USAGE,
                         "at %g steps a second the jump would take over %d steps; lower --rate",
                         rate, MOST_AIR_TICKS);
    return true;
}

static struct stepped_jump stepped_jump_of(const struct export_jump *jump,
                                           struct export_target target)
{
    struct stepped_jump stepped = {.scale = scale_of(target, jump->tile_px),
                                   .has_double = jump->has_double};
    double ticks_per_step = jump->tick_rate / stepped.scale.rate;
    stepped.first = retime_rule(&jump->rule, ticks_per_step);
    if (jump->has_double) {
        const struct rule *second = &jump->double_rule;
        stepped.double_gravity =
            fabs(second->gravity_rise / jump->rule.gravity_rise - 1) > SAME_GRAVITY ||
            fabs(second->gravity_fall / jump->rule.gravity_fall - 1) > SAME_GRAVITY;
        stepped.second =
            retime_second_jump(&stepped.first, second, stepped.double_gravity, ticks_per_step);
    }
    return stepped;
}

// The conditions of the templates.
static void set_parts(GHashTable *values, const struct stepped_jump *stepped)
{
    const struct rule *rule = &stepped->first.rule;
    bool release = rule->release != RELEASE_NONE;
    bool hold = rule->hold_ticks > 1 || stepped->second.rule.hold_ticks > 1;
    bool fall = rule->gravity_fall != rule->gravity_rise;
    bool apex = rule->apex_speed > 0;
    bool release_gravity = release_changes_gravity(rule->release);
    bool thrust = rule->thrust > 0;
    bool table = rule->table_ticks > 0;
    bool pull = hold || thrust || rule->drag > 0;
    bool takeoff_state = release || hold || thrust || table;
    bool gravity_state = release_gravity || stepped->double_gravity;
    const struct condition parts[] = {
        {"cut", release},
        {parameter_of(PART_RELEASE, rule->release)->key, rule_has_value(rule, PART_RELEASE)},
        {"scale", rule->release == RELEASE_SCALE_ONCE || rule->release == RELEASE_SCALE_EACH_TICK},
        {"release_gravity", release_gravity},
        {"trim", stepped->first.release_trim != 0},
        {"hold", hold},
        {"thrust", thrust},
        {"lasts", rule->thrust_lasts},
        {"drag", rule->drag > 0},
        {"pull", pull}, // more than gravity changes the speed
        {"fall", fall},
        {"apex", apex},
        {"terminal", rule->terminal > 0},
        {"double", stepped->has_double},
        {"double_gravity", stepped->double_gravity},
        {"parabola", !fall && !apex && !pull && !table},
        {"gravities", fall || apex || gravity_state}, // there are several
        {"gravity_state", gravity_state},             // the speed alone does not choose among them
        {"takeoff_state", takeoff_state},
        {"state", takeoff_state || stepped->has_double},
    };
    template_set_conditions(values, parts, G_N_ELEMENTS(parts));
}

// Free with g_free.
static char *remark_on(const struct rule *rule, enum part part)
{
    const struct parameter *parameter = parameter_of(part, rule->release);
    if (part == PART_DRAG)
        return g_strdup("slows it by this times its speed, each second");
    if (part == PART_GRAVITY_RISE && rule_is_steady(rule))
        return g_strdup("only there to turn the jump round at once");
    return parameter->kind ? g_strconcat("letting go ", parameter->remark, NULL)
                           : g_strdup(parameter->remark);
}

static char *constants_text(const struct stepped_jump *stepped, GHashTable *parts)
{
    const struct rule *rule = &stepped->first.rule;
    bool hold = g_hash_table_contains(parts, "hold");
    GString *text = g_string_new(NULL);
    for (enum part part = 0; part < PART_COUNT; part++) {
        const struct parameter *parameter = parameter_of(part, rule->release);
        bool lone = part == PART_GRAVITY_RISE && !rule_has_value(rule, PART_GRAVITY_FALL);
        g_autofree char *remark = remark_on(rule, part);
        if (part == PART_HOLD ? hold : rule_has_value(rule, part))
            dialect_append_constant(text, stepped->scale.dialect,
                                    lone ? "GRAVITY" : parameter->constant,
                                    scale_value(&stepped->scale, rule, part), remark);
    }
    if (stepped->first.release_trim != 0)
        dialect_append_constant(text, stepped->scale.dialect, "RELEASE_TRIM",
                                stepped->first.release_trim * stepped->scale.units_per_px *
                                    stepped->scale.rate,
                                "keeps short jumps true at this rate");
    const bool own[PART_COUNT] = {[PART_LAUNCH] = true,
                                  [PART_HOLD] = hold,
                                  [PART_THRUST_TICKS] = rule->thrust > 0,
                                  [PART_GRAVITY_RISE] = stepped->double_gravity,
                                  [PART_GRAVITY_FALL] = stepped->double_gravity};
    for (enum part part = 0; part < PART_COUNT && stepped->has_double; part++) {
        g_autofree char *name =
            g_strconcat("DOUBLE_", parameter_of(part, rule->release)->constant, NULL);
        if (own[part])
            dialect_append_constant(text, stepped->scale.dialect, name,
                                    scale_value(&stepped->scale, &stepped->second.rule, part),
                                    NULL);
    }
    return g_string_free(text, FALSE);
}

static char *heading_text(const struct stepped_jump *stepped, const struct export_jump *jump)
{
    const char *source = jump->source;
    const struct dialect *dialect = stepped->scale.dialect;
    g_autofree char *name = source ? dialect_comment_text(source, MOST_NAME_CHARACTERS) : NULL;
    GString *text = g_string_new(dialect->comment);
    if (name)
        g_string_append_printf(text, " The jump in %s, as jumpscope measured it: up ", name);
    else
        g_string_append(text, " A jump designed with jumpscope: up ");
    scale_append_arc(text, &stepped->scale, &stepped->first);
    if (stepped->has_double) {
        g_string_append_printf(text, ".\n%s A double jump adds ", dialect->comment);
        scale_append_arc(text, &stepped->scale, &stepped->second);
    }
    if (jump->has_lone_double)
        g_string_append_printf(text, ".\n%s A double jump was seen only once, and is left out",
                               dialect->comment);
    if (source && stepped->first.rule.release == RELEASE_NONE)
        g_string_append_printf(text, ".\n%s No short jump was seen, so letting go changes nothing",
                               dialect->comment);
    g_string_append_c(text, '.');
    dialect_append_grade(text, dialect, jump->grade);
    scale_append_units(text, &stepped->scale);
    return g_string_free(text, FALSE);
}

char *export_code(const struct export_jump *jump, struct export_target target)
{
    struct stepped_jump stepped = stepped_jump_of(jump, target);
    const struct rule *rule = &stepped.first.rule;
    double speed = stepped.scale.units_per_px * stepped.scale.rate;
    g_autoptr(GHashTable) values = scale_new_values(&stepped.scale);
    set_parts(values, &stepped);
    if (rule->table_ticks > 0)
        scale_set_table(&stepped.scale, rule, values);
    g_hash_table_insert(values, "constants", constants_text(&stepped, values));
    g_hash_table_insert(values, "heading", heading_text(&stepped, jump));
    g_hash_table_insert(values, "gravity",
                        g_strdup_printf("%g", rule->gravity_rise * speed * stepped.scale.rate));
    // Box2D applies gravity before it moves a body, even in the step of the impulse.
    g_hash_table_insert(values, "impulse",
                        g_strdup_printf("%g", (rule->launch + rule->gravity_rise) * speed));
    retime_free(&stepped.first);
    return template_fill(asset_text(stepped.scale.dialect->template), values);
}
