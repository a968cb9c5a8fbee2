#include "export/export.h"

#include "base/asset.h"
#include "base/words.h"
#include "export/dialect.h"
#include "export/retime.h"
#include "export/template.h"

#include <math.h>

enum { FEWEST_STEPS_TO_APEX = 2 };

// A double jump borrows the first jump's gravity when its own is within this share of it.
static const double SAME_GRAVITY = 0.03;
// How far down Godot 3 looks for the floor that a body was on.
static const double SNAP_TILES = 0.5;

// The jump as the engine will run it.
struct controller {
    const struct dialect *dialect;
    double rate, tile_size;
    double units_per_px;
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
            jump.has_double = true;
            jump.double_rule = models[i].rule;
        }
    }
    return jump;
}

static double target_rate(struct export_target target)
{
    return target.rate > 0 ? target.rate : engine_info(target.engine)->default_rate;
}

bool export_check(const struct export_jump *jump, struct export_target target,
                  struct failure *failure)
{
    double rate = target_rate(target);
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

static struct controller controller_of(const struct export_jump *jump, struct export_target target)
{
    struct controller controller = {.dialect = dialect_of(target.engine),
                                    .rate = target_rate(target),
                                    .tile_size = target.tile_size,
                                    .has_double = jump->has_double};
    if (controller.tile_size <= 0)
        controller.tile_size = controller.dialect->world_units ? 1 : jump->tile_px;
    controller.units_per_px = controller.tile_size / jump->tile_px;
    double ticks_per_step = jump->tick_rate / controller.rate;
    controller.first = retime_rule(&jump->rule, ticks_per_step);
    if (jump->has_double) {
        const struct rule *second = &jump->double_rule;
        controller.double_gravity =
            fabs(second->gravity_rise / jump->rule.gravity_rise - 1) > SAME_GRAVITY ||
            fabs(second->gravity_fall / jump->rule.gravity_fall - 1) > SAME_GRAVITY;
        controller.second = retime_second_jump(&controller.first, second, controller.double_gravity,
                                               ticks_per_step);
    }
    return controller;
}

// The conditions of the templates.
static void set_parts(GHashTable *values, const struct controller *controller)
{
    const struct rule *rule = &controller->first.rule;
    bool release = rule->release != RELEASE_NONE;
    bool hold = rule->hold_ticks > 1 || controller->second.rule.hold_ticks > 1;
    bool fall = rule->gravity_fall != rule->gravity_rise;
    bool apex = rule->apex_speed > 0;
    bool release_gravity = release_changes_gravity(rule->release);
    bool thrust = rule->thrust > 0;
    bool table = rule->table_ticks > 0;
    bool pull = hold || thrust || rule->drag > 0;
    bool takeoff_state = release || hold || thrust || table;
    bool gravity_state = release_gravity || controller->double_gravity;
    const struct {
        char *name;
        bool present;
    } parts[] = {
        {"cut", release},
        {(char *)parameter_of(PART_RELEASE, rule->release)->key,
         rule_has_value(rule, PART_RELEASE)},
        {"scale", rule->release == RELEASE_SCALE_ONCE || rule->release == RELEASE_SCALE_EACH_TICK},
        {"release_gravity", release_gravity},
        {"trim", controller->first.release_trim != 0},
        {"hold", hold},
        {"thrust", thrust},
        {"drag", rule->drag > 0},
        {"pull", pull}, // more than gravity changes the speed
        {"fall", fall},
        {"apex", apex},
        {"terminal", rule->terminal > 0},
        {"double", controller->has_double},
        {"double_gravity", controller->double_gravity},
        {"parabola", !fall && !apex && !pull && !table},
        {"gravities", fall || apex || gravity_state}, // there are several
        {"gravity_state", gravity_state},             // the speed alone does not choose among them
        {"takeoff_state", takeoff_state},
        {"state", takeoff_state || controller->has_double},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i].present)
            g_hash_table_insert(values, parts[i].name, g_strdup(""));
}

static void append_constant(GString *text, const struct dialect *dialect, const char *name,
                            double value, const char *remark)
{
    g_autofree char *line = dialect_constant(dialect, name, value);
    g_string_append_printf(text, "%s%s", text->len ? "\n" : "", line);
    if (remark)
        g_string_append_printf(text, "%s %s", dialect->remark, remark);
}

// A hold is exported as the time without gravity that follows the first step.
static double engine_value(const struct controller *controller, const struct rule *rule,
                           enum part part)
{
    if (part == PART_HOLD)
        return fmax(rule->hold_ticks - 1, 0) / controller->rate;
    if (part == PART_THRUST_TICKS)
        return rule->thrust_ticks / controller->rate;
    if (part == PART_DRAG)
        return rule->drag * controller->rate;
    return rule->values[part] * unit_factor(parameter_of(part, rule->release)->unit,
                                            controller->units_per_px, controller->rate);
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

static char *constants_text(const struct controller *controller, GHashTable *parts)
{
    const struct rule *rule = &controller->first.rule;
    bool hold = g_hash_table_contains(parts, "hold");
    GString *text = g_string_new(NULL);
    for (enum part part = 0; part < PART_COUNT; part++) {
        const struct parameter *parameter = parameter_of(part, rule->release);
        bool lone = part == PART_GRAVITY_RISE && !rule_has_value(rule, PART_GRAVITY_FALL);
        g_autofree char *remark = remark_on(rule, part);
        if (part == PART_HOLD ? hold : rule_has_value(rule, part))
            append_constant(text, controller->dialect, lone ? "GRAVITY" : parameter->constant,
                            engine_value(controller, rule, part), remark);
    }
    if (controller->first.release_trim != 0)
        append_constant(text, controller->dialect, "RELEASE_TRIM",
                        controller->first.release_trim * controller->units_per_px *
                            controller->rate,
                        "keeps short jumps true at this rate");
    const bool own[PART_COUNT] = {[PART_LAUNCH] = true,
                                  [PART_HOLD] = hold,
                                  [PART_THRUST_TICKS] = rule->thrust > 0,
                                  [PART_GRAVITY_RISE] = controller->double_gravity,
                                  [PART_GRAVITY_FALL] = controller->double_gravity};
    for (enum part part = 0; part < PART_COUNT && controller->has_double; part++) {
        g_autofree char *name =
            g_strconcat("DOUBLE_", parameter_of(part, rule->release)->constant, NULL);
        if (own[part])
            append_constant(text, controller->dialect, name,
                            engine_value(controller, &controller->second.rule, part), NULL);
    }
    return g_string_free(text, FALSE);
}

static void set_table(GHashTable *values, const struct controller *controller)
{
    const struct rule *rule = &controller->first.rule;
    g_autofree double *speeds = g_new(double, rule->table_ticks);
    for (int row = 0; row < rule->table_ticks; row++)
        speeds[row] = (rule->table_px[row] - (row ? rule->table_px[row - 1] : 0)) *
                      controller->units_per_px * controller->rate;
    g_hash_table_insert(values, "table",
                        dialect_rows(controller->dialect, speeds, rule->table_ticks));
    g_hash_table_insert(values, "rows", g_strdup_printf("%d", rule->table_ticks));
}

// What the code does when it runs, which is how a user checks it.
static void append_arc(GString *text, const struct controller *controller,
                       const struct stepped_rule *stepped)
{
    struct summary arc = retime_arc(stepped, MOST_AIR_TICKS);
    double height = arc.height_px * controller->units_per_px;
    g_string_append_printf(text, "%.2f tiles", height / controller->tile_size);
    if (!controller->dialect->world_units)
        g_string_append_printf(text, " (%.1f px)", height);
    g_string_append_printf(text, " in %.2f s", arc.ticks_to_apex / controller->rate);
}

static char *heading_text(const struct controller *controller, const char *source)
{
    const struct dialect *dialect = controller->dialect;
    g_autofree char *name = source ? dialect_comment_text(source) : NULL;
    GString *text = g_string_new(dialect->comment);
    if (name)
        g_string_append_printf(text, " The jump in %s, as jumpscope measured it: up ", name);
    else
        g_string_append(text, " A jump designed with jumpscope: up ");
    append_arc(text, controller, &controller->first);
    if (controller->has_double) {
        g_string_append_printf(text, ".\n%s A double jump adds ", dialect->comment);
        append_arc(text, controller, &controller->second);
    }
    if (source && controller->first.rule.release == RELEASE_NONE)
        g_string_append_printf(text, ".\n%s No short jump was seen, so letting go changes nothing",
                               dialect->comment);
    if (dialect->world_units)
        g_string_append_printf(text, ".\n%s Units and seconds, y up, %g unit%s to a tile.",
                               dialect->comment, controller->tile_size,
                               plural(controller->tile_size));
    else
        g_string_append_printf(text, ".\n%s Pixels and seconds, y down, %g px to a tile.",
                               dialect->comment, controller->tile_size);
    if (dialect->rate_setting)
        g_string_append_printf(text, "\n%s For %g physics steps a second (%s).", dialect->comment,
                               controller->rate, dialect->rate_setting);
    return g_string_free(text, FALSE);
}

char *export_code(const struct export_jump *jump, struct export_target target)
{
    struct controller controller = controller_of(jump, target);
    const struct rule *rule = &controller.first.rule;
    double speed = controller.units_per_px * controller.rate;
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    set_parts(values, &controller);
    if (rule->table_ticks > 0)
        set_table(values, &controller);
    g_hash_table_insert(values, "constants", constants_text(&controller, values));
    g_hash_table_insert(values, "heading", heading_text(&controller, jump->source));
    g_hash_table_insert(values, "rate", dialect_number(controller.dialect, controller.rate));
    g_hash_table_insert(values, "snap", g_strdup_printf("%g", controller.tile_size * SNAP_TILES));
    g_hash_table_insert(values, "gravity",
                        g_strdup_printf("%g", rule->gravity_rise * speed * controller.rate));
    // Box2D applies gravity before it moves a body, even in the step of the impulse.
    g_hash_table_insert(values, "impulse",
                        g_strdup_printf("%g", (rule->launch + rule->gravity_rise) * speed));
    retime_free(&controller.first);
    return template_fill(asset_text(controller.dialect->template), values);
}
