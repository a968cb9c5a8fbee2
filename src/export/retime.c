// rule_resample gives each constant in closed form. What remains is that a change of gravity must
// now fall on a step, and a small grid search makes up for that.
#include "export/retime.h"

#include <glib.h>
#include <math.h>

enum {
    SCAN_REACH = 12, // values tried on either side
    SCAN_ROUNDS = 4,
    APEX_SPEED_REACH = 6,
    MOST_RELEASES_TRIED = 24,
    SECOND_JUMP_ROUNDS = 4, // a launch may have to stand in for a thrust or a table
};

// Relative. Covers printing a constant to six digits and running it in single precision.
static const double ROUNDING = 2e-5;
static const double CLOSE_ENOUGH_PX = 0.02;
// Short jumps must be this far off to earn a changed constant, or a constant of their own.
static const double WORTH_TUNING_PX = 0.1;
static const double WORTH_TRIMMING_PX = 0.5;

// A rule that is being made to match the game's.
struct match {
    struct stepped_rule stepped;
    struct stepped_rule game;
    struct summary game_arc;
    double ticks_per_step;
};

struct summary retime_arc(const struct stepped_rule *stepped, int held_steps)
{
    struct summary arc = {0};
    struct flight flight = {0};
    do {
        bool held = flight.tick < held_steps;
        if (!held && !flight.released && flight.speed > 0)
            flight.speed -= stepped->release_trim;
        rule_step(&stepped->rule, &flight, held);
        if (flight.height_px > arc.height_px * (1 + ROUNDING))
            arc = (struct summary){flight.height_px, flight.tick, 0};
    } while (flight.height_px > 0 && flight.tick < MOST_AIR_TICKS);
    arc.air_ticks = flight.tick;
    return arc;
}

bool retime_lands(const struct rule *rule)
{
    return rule_summary(rule, HELD).air_ticks < MOST_AIR_TICKS;
}

static struct match match_new(const struct rule *measured, double ticks_per_step)
{
    const struct rule fine = rule_in_steps(measured);
    const struct rule *rule = &fine;
    ticks_per_step *= rule_steps_per_tick(measured);
    struct rule stepped = rule_resample(rule, ticks_per_step);
    // A release ends a thrust half a step before it shows, not half a tick. With the thrust's own
    // end moved alike, one change of the launch makes up for both.
    if (rule->thrust_lasts && rule->release == RELEASE_HOLD)
        stepped.thrust_ticks =
            fmax((rule->thrust_ticks + 1 - ticks_per_step) / ticks_per_step, 0.5);
    return (struct match){
        {.rule = stepped}, {.rule = *rule}, rule_summary(rule, HELD), ticks_per_step};
}

static double table_height_px(const struct rule *rule, double ticks)
{
    int row = MIN((int)ticks, rule->table_ticks - 1);
    double before_px = row > 0 ? rule->table_px[row - 1] : 0;
    return before_px + (rule->table_px[row] - before_px) * (ticks - row);
}

// By linear interpolation, then stretched by as much as the steps miss the top.
static void resample_table(struct match *match)
{
    const struct rule *game = &match->game.rule;
    double steps = floor(game->table_ticks / match->ticks_per_step * (1 + ROUNDING));
    int rows = (int)CLAMP(steps, 1, MOST_AIR_TICKS);
    double *table_px = match->stepped.table_px = g_new(double, rows);
    for (int row = 0; row < rows; row++)
        table_px[row] = table_height_px(game, (row + 1) * match->ticks_per_step);
    struct rule *rule = &match->stepped.rule;
    rule->table_px = table_px;
    rule->table_ticks = rows;
    rule->hold_ticks = rule->thrust = rule->thrust_ticks = 0; // the table has them in it
    double top_px = rule_summary(rule, HELD).height_px;
    for (int row = 0; row < rows && top_px > 0; row++)
        table_px[row] *= match->game_arc.height_px / top_px;
    rule->launch = table_px[0];
}

// Moves `*knob`, a part of the match, by up to `reach` to where the error is least. It scans,
// because the error leaps where a change of gravity moves to another step.
static void tune(struct match *match, double *knob, double reach,
                 double (*error_px)(const struct match *))
{
    double best = *knob;
    double least = error_px(match);
    for (int round = 0; round < SCAN_ROUNDS && least > CLOSE_ENOUGH_PX; round++) {
        double centre = best;
        reach /= SCAN_REACH;
        for (int i = -SCAN_REACH; i <= SCAN_REACH; i++) {
            *knob = centre + i * reach;
            double error = error_px(match);
            if (error < least) {
                least = error;
                best = *knob;
            }
        }
    }
    *knob = best;
}

// The worse of two roundings, so that a launch on the edge of a leap does not look good.
static double height_error_px(const struct match *match)
{
    double worst = 0;
    for (int side = -1; side <= 1; side += 2) {
        struct stepped_rule rounded = match->stepped;
        rounded.rule.launch *= 1 + side * ROUNDING;
        double height_px = retime_arc(&rounded, MOST_AIR_TICKS).height_px;
        worst = fmax(worst, fabs(height_px - match->game_arc.height_px));
    }
    return worst;
}

static void tune_launch(struct match *match)
{
    double *launch = &match->stepped.rule.launch;
    tune(match, launch, *launch / 4, height_error_px);
}

// Height matters most, then the time to the apex, then that in the air.
static double arc_mismatch(const struct match *match)
{
    struct summary arc = retime_arc(&match->stepped, MOST_AIR_TICKS);
    double apex_ticks = arc.ticks_to_apex * match->ticks_per_step - match->game_arc.ticks_to_apex;
    double air_ticks = arc.air_ticks * match->ticks_per_step - match->game_arc.air_ticks;
    return 8 * height_error_px(match) + 4 * apex_ticks * apex_ticks + fabs(air_ticks);
}

// Tries the change of gravity up to a step sooner and later.
static void tune_apex_speed(struct match *match)
{
    const struct match start = *match;
    const struct rule *rule = &start.stepped.rule;
    double reach =
        fmin(rule->gravity_rise * fmax(1, 1 / start.ticks_per_step), rule->apex_speed / 2);
    double least = INFINITY;
    for (int i = 0; i <= 2 * APEX_SPEED_REACH; i++) {
        int offset = i % 2 ? (i + 1) / 2 : -i / 2; // nearest first
        struct match trial = start;
        trial.stepped.rule.apex_speed += reach * offset / APEX_SPEED_REACH;
        tune_launch(&trial);
        double mismatch = arc_mismatch(&trial) + (double)abs(offset) / APEX_SPEED_REACH;
        if (mismatch < least) {
            least = mismatch;
            *match = trial;
        }
    }
}

// A press that ends between two ticks goes to a height between theirs.
static double game_height_px(const struct match *match, double held_ticks)
{
    int whole = (int)held_ticks;
    double lower = retime_arc(&match->game, whole).height_px;
    double upper = retime_arc(&match->game, whole + 1).height_px;
    return lower + (upper - lower) * (held_ticks - whole);
}

static double short_jump_error_px(const struct match *match)
{
    double steps_per_tick = 1 / match->ticks_per_step;
    int last = (int)fmin(match->game_arc.ticks_to_apex * steps_per_tick, MOST_AIR_TICKS);
    double worst = 0;
    for (int held = (int)ceil(steps_per_tick); held <= last;
         held += 1 + last / MOST_RELEASES_TRIED) {
        double wanted_px = game_height_px(match, held * match->ticks_per_step);
        worst = fmax(worst, fabs(retime_arc(&match->stepped, held).height_px - wanted_px));
    }
    return worst;
}

static void tune_release(struct match *match)
{
    struct rule *rule = &match->stepped.rule;
    double error_px = short_jump_error_px(match);
    if (error_px < WORTH_TUNING_PX)
        return;
    if (rule->release == RELEASE_CAP) {
        tune(match, &rule->release_value, rule->release_value / 4, short_jump_error_px);
    } else if (rule->release == RELEASE_SCALE_ONCE || rule->release == RELEASE_SCALE_EACH_TICK) {
        double room = fmin(rule->release_value, 1 - rule->release_value);
        tune(match, &rule->release_value, room / 2, short_jump_error_px);
    } else if (error_px > WORTH_TRIMMING_PX) {
        // A new gravity sets in half a step before the release shows, not half a tick.
        tune(match, &match->stepped.release_trim, rule->launch / 2, short_jump_error_px);
    }
}

// Fixed-point constants often meet a threshold exactly. In an engine's floats, rounding would then
// choose the gravity, so this moves the two apart on the side where the game has them.
static void break_ties(struct stepped_rule *stepped)
{
    struct rule *rule = &stepped->rule;
    double margin = rule->launch * ROUNDING;
    struct flight flight = {0};
    do {
        rule_step(rule, &flight, true);
        double speed = fabs(flight.speed);
        if (rule->apex_speed > 0 && fabs(speed - rule->apex_speed) < margin)
            rule->apex_speed += speed < rule->apex_speed ? 2 * margin : -2 * margin;
        if (rule->apex_speed == 0 && rule->gravity_rise != rule->gravity_fall && speed < margin)
            rule->launch += flight.speed > 0 ? 2 * margin : -2 * margin;
    } while (flight.height_px > 0 && flight.tick < MOST_AIR_TICKS);
}

struct stepped_rule retime_rule(const struct rule *rule, double ticks_per_step)
{
    struct match match = match_new(rule, ticks_per_step);
    bool same_rate = fabs(match.ticks_per_step - 1) <= ROUNDING;
    if (rule->table_ticks > 0)
        resample_table(&match);
    else if (!same_rate && rule->apex_speed > 0)
        tune_apex_speed(&match);
    else if (!same_rate)
        tune_launch(&match);
    if (!same_rate && rule->release != RELEASE_NONE)
        tune_release(&match);
    break_ties(&match.stepped);
    return match.stepped;
}

void retime_free(struct stepped_rule *stepped)
{
    g_free(stepped->table_px);
    *stepped = (struct stepped_rule){0};
}

struct stepped_rule retime_second_jump(const struct stepped_rule *first, const struct rule *second,
                                       bool own_gravity, double ticks_per_step)
{
    struct match match = match_new(second, ticks_per_step);
    struct stepped_rule own = match.stepped;
    match.stepped = (struct stepped_rule){.rule = first->rule, .release_trim = first->release_trim};
    match.stepped.rule.table_ticks = 0;
    if (second->thrust == 0)
        match.stepped.rule.thrust_ticks = 0;
    match.stepped.rule.launch = own.rule.launch;
    match.stepped.rule.hold_ticks = own.rule.hold_ticks;
    if (own_gravity) {
        match.stepped.rule.gravity_rise = own.rule.gravity_rise;
        match.stepped.rule.gravity_fall = own.rule.gravity_fall;
    }
    for (int round = 0; round < SECOND_JUMP_ROUNDS; round++)
        tune_launch(&match);
    return match.stepped;
}
