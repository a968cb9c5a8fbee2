#include "export/export.h"

#include "export/jumps.h"
#include "movement/character.h"

#include <math.h>

enum { FEWEST_STEPS_TO_APEX = 2 };

// A double jump borrows the first jump's gravity when its own is within this share of it.
static const double SAME_GRAVITY = 0.03;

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
    double rate = script_rate(target);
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

static void write_heading(struct script *script, const struct export_jump *jump)
{
    if (jump->source) {
        g_autofree char *name = dialect_comment_text(jump->source, MOST_NAME_CHARACTERS);
        script_say(script, "The jump in %s, as jumpscope measured it.", name);
    } else {
        script_say(script, "A jump designed with jumpscope.");
    }
    dialect_append_grade(script->heading, script->dialect, jump->grade);
    script_say_if_tile_assumed(script, jump->tile_assumed);
    script_say_if_double_left_out(script, jump->has_double ? 0 : jump->doubles_seen);
    if (jump->source && jump->rule.release == RELEASE_NONE)
        script_say(script, "No short jump was measured, so letting go changes nothing.");
}

char *export_code(const struct export_jump *jump, struct export_target target)
{
    struct script script = script_new(target, jump->tile_px, jump->tick_rate, "jump");
    write_heading(&script, jump);
    double ticks_per_step = jump->tick_rate / script.rate;
    struct named_jump jumps[2] = {{"jump", .stepped = retime_rule(&jump->rule, ticks_per_step)}};
    if (jump->has_double) {
        const struct rule *second = &jump->double_rule;
        bool own_gravity =
            fabs(second->gravity_rise / jump->rule.gravity_rise - 1) > SAME_GRAVITY ||
            fabs(second->gravity_fall / jump->rule.gravity_fall - 1) > SAME_GRAVITY;
        jumps[1] = (struct named_jump){
            "double_jump",
            .stepped = retime_second_jump(&jumps[0].stepped, second, own_gravity, ticks_per_step)};
    }
    jumps_write(&script, jumps, 1 + jump->has_double);
    retime_free(&jumps[0].stepped);
    return script_finish(&script);
}
