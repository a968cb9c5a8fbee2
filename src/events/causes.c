#include "events/causes.h"

#include "base/numeric.h"
#include "events/walls.h"

// Speeds, in launches.
static const double LEAST_LIFT_SPEED = 0.1;
static const double LEAST_FALL_SPEED = 0.15, FALLING_SPEED = -0.75;
static const double LEAST_GAIN_SPEED = 0.3;
static const double ALIKE_SPEED = 0.2, UNLIKE_SPEED = 0.55;
static const double LEAST_SPRING_SPEED = 1.25; // a run-up adds no more
// Of a high jump from the ground.
static const double LEAST_DOUBLE_SHARE = 0.3, MOST_DOUBLE_SHARE = 1.4;
static const double LONGEST_TOUCH_S = 0.081;

// Log-odds that a push which follows a flight closely was a double jump.
static const double DOUBLE_ODDS = -1.5;
// Players press again near the top and meet enemies lower down, and nothing is landed on in a rise.
static const double AT_TOP_ODDS = 3;
static const double AT_ONCE_ODDS = 1; // one who lands mostly takes a moment to jump again
static const double PAUSE_ODDS = -2;  // though a few double jumps stall first
static const double KNOWN_LEVEL_ODDS = -5;
static const double ALIKE_ODDS = 1, UNLIKE_ODDS = -4; // of its launch to a first jump's
static const double THIRD_JUMP_ODDS = -6;
static const double MOST_CONTACT_ODDS = 3;
// What the flights of a short clip must add up to, for the game to have double jumps.
static const double SHOWN_ODDS = 2.4;
// With few pictures, a brief landing on a ledge near the top of a jump looks like a push there.
static const double OPEN_PLACE_ODDS = 1, SAME_PLACE_SIZES = 0.7;
enum { NEARBY_ARCS = 8 };

struct judge {
    const struct trace *trace;
    const struct habits *habits;
    struct arcs arcs;
    // Of the jumps from rest. The rise is that which a quarter of them reach, or NAN.
    int rested_count;
    double fastest_launch, high_rise_px;
};

static struct judge judge_new(const struct trace *trace, const struct habits *habits,
                              struct arcs arcs)
{
    struct judge judge = {.trace = trace, .habits = habits, .arcs = arcs};
    g_autofree double *rises_px = g_new(double, arcs.count + 1);
    for (int i = 0; i < arcs.count; i++) {
        const struct arc *arc = &arcs.items[i];
        if (arc->cause != CAUSE_GROUND || !arc->rested || arc->faint)
            continue;
        rises_px[judge.rested_count++] = arc_rise_px(arc);
        judge.fastest_launch = fmax(judge.fastest_launch, arc->launch);
    }
    judge.high_rise_px = judge.rested_count ? quantile(rises_px, judge.rested_count, 0.75) : NAN;
    return judge;
}

static enum contact contact_under(const struct trace *trace, const struct arc *arc)
{
    return trace_contact(trace, SIDE_UNDER, arc->rest_start, arc->start);
}

static bool shows_level(const struct trace *trace, const struct arc *arc)
{
    return arc->cause != CAUSE_WALL &&
           (arc->rested ||
            trace_seconds_between(trace, arc->rest_start, arc->start) > LONGEST_TOUCH_S);
}

// The levels on which the player stood around that time are ground. Of those that it may have
// touched before this takeoff, returns the highest, or NAN.
static double known_level_px(const struct judge *judge, int index)
{
    const struct arc *arc = &judge->arcs.items[index];
    double slack_px = 1 + 2 * judge->trace->noise_px;
    double level_px = NAN;
    for (int i = MAX(index - NEARBY_ARCS, 0); i < MIN(index + NEARBY_ARCS, judge->arcs.count);
         i++) {
        const struct arc *other = &judge->arcs.items[i];
        if (i != index && shows_level(judge->trace, other) &&
            other->ground_px <= arc->ground_px + slack_px &&
            other->ground_px >= arc->ground_px - arc->unseen_px - slack_px)
            level_px = fmax(level_px, other->ground_px);
    }
    return level_px;
}

// No ledge lies at a place that the player falls through around that time.
static bool falls_past_takeoff(const struct judge *judge, int index)
{
    const struct trace *trace = judge->trace;
    const struct arc *arc = &judge->arcs.items[index];
    double level_px = arc->ground_px - trace->sprite_height_px / 3;
    int last = judge->arcs.items[MIN(index + NEARBY_ARCS, judge->arcs.count - 1)].end;
    for (int i = judge->arcs.items[MAX(index - NEARBY_ARCS, 0)].start; i < last; i++) {
        const struct trace_point *point = &trace->points[i];
        if (point->body_px > level_px && point[1].body_px <= level_px &&
            fabs(point->x_px - trace->points[arc->start].x_px) <
                SAME_PLACE_SIZES * trace->sprite_height_px)
            return true;
    }
    return false;
}

// Of its launch to the usual one, as a logarithm.
static double unlikeness(const struct judge *judge, const struct arc *arc)
{
    return fabs(log(fmax(arc->launch, 0) / judge->habits->launch));
}

static double double_odds(const struct judge *judge, int index)
{
    const struct trace *trace = judge->trace;
    const struct arc *arc = &judge->arcs.items[index];
    double arrival = arc->arrival_speed / judge->habits->launch;
    double unlike = unlikeness(judge, arc);
    if (arc->launch - fmax(arc->arrival_speed, 0) < LEAST_GAIN_SPEED * judge->habits->launch)
        return -INFINITY; // a nudge, as from a corner
    // After a pause there, the player may as well have landed at the top.
    bool pauses = arc->start - arc->rest_start > 2;
    double odds =
        DOUBLE_ODDS + AT_TOP_ODDS * CLAMP(1 - arrival / FALLING_SPEED, -0.5, pauses ? 0.5 : 1.5);
    // A brief landing may fall between two pictures.
    if (arc->rebound)
        odds += AT_ONCE_ODDS * fmin(trace->tick_rate / LEAST_LOCKED_RATE, 1);
    else if (arrival < -LEAST_FALL_SPEED)
        odds += PAUSE_ODDS *
                (1 + (trace_seconds_between(trace, arc->rest_start, arc->start) > LONGEST_TOUCH_S));
    odds += ALIKE_ODDS +
            UNLIKE_ODDS * CLAMP((unlike - ALIKE_SPEED) / (UNLIKE_SPEED - ALIKE_SPEED), 0, 1);
    odds += isnan(known_level_px(judge, index)) ? 0 : KNOWN_LEVEL_ODDS;
    // What is under the player says nothing of ground that it passed unseen.
    double contact = judge->habits->air_odds[contact_under(trace, arc)];
    // A backdrop that passed for ground all the way up says nothing at the top.
    if (index > 0 && arc[-1].top > arc[-1].start &&
        trace_contact(trace, SIDE_UNDER, arc[-1].start + 1, arc[-1].top) == CONTACT_LEVEL)
        contact = fmax(contact, 0);
    bool is_seen = arc->unseen_px <= trace_tolerance_px(trace);
    return odds + CLAMP(contact, -MOST_CONTACT_ODDS, is_seen ? MOST_CONTACT_ODDS : 0);
}

// Any one may be a mishap, so the game has them only if they recur or are plain.
// Small hops in the air count as taps only in such a game.
static void find_double_jumps(const struct judge *judge)
{
    struct arcs arcs = judge->arcs;
    if (judge->rested_count == 0)
        return; // there is no first jump for them to be the second of
    g_autofree double *odds = g_new(double, arcs.count + 1);
    double open_odds = trace_is_sparse(judge->trace) ? OPEN_PLACE_ODDS : 0;
    double shown = 0;
    for (int i = 0; i < arcs.count; i++) {
        const struct arc *arc = &arcs.items[i];
        double share = arc_rise_px(arc) / judge->high_rise_px;
        odds[i] = arc->cause != CAUSE_GROUND || arc->rested || share > MOST_DOUBLE_SHARE
                      ? -INFINITY
                      : double_odds(judge, i) + (i > 0 && odds[i - 1] > 0 ? THIRD_JUMP_ODDS : 0);
        double place_odds = falls_past_takeoff(judge, i) ? open_odds : -open_odds;
        shown += share < LEAST_DOUBLE_SHARE ? 0 : CLAMP(odds[i] + place_odds, 0, 2 * SHOWN_ODDS);
    }
    if (shown < SHOWN_ODDS * mishap_factor(arcs.count))
        return;
    for (int i = 0; i < arcs.count; i++)
        if (odds[i] > DOUBLE_ODDS / 2)
            arcs.items[i].cause = CAUSE_AIR;
}

// What is beside the player, if it leaves that sideways all at once.
static enum contact kicked_off(const struct trace *trace, const struct arc *arc)
{
    int way = walls_kicked_off(trace, arc->start);
    return way == 0 ? CONTACT_NOTHING
                    : trace_contact(trace, way < 0 ? SIDE_LEFT : SIDE_RIGHT,
                                    trace_reach(trace, arc->start, -1), arc->start);
}

// Some games let the player jump off a wall that it has only brushed.
static void find_wall_jumps(const struct judge *judge)
{
    g_autofree bool *kicks = g_new(bool, judge->arcs.count + 1);
    int count = 0;
    for (int i = 0; i < judge->arcs.count; i++) {
        const struct arc *arc = &judge->arcs.items[i];
        kicks[i] = arc->cause == CAUSE_WALL ||
                   (arc->cause == CAUSE_GROUND && arc->rebound && isnan(known_level_px(judge, i)) &&
                    kicked_off(judge->trace, arc) == CONTACT_LEVEL);
        count += kicks[i];
    }
    for (int i = 0; i < judge->arcs.count && count > mishap_factor(judge->arcs.count); i++)
        if (kicks[i])
            judge->arcs.items[i].cause = CAUSE_WALL;
}

// A spring may stand on a level that the player knows. It throws far higher than any jump from
// rest, and from the first tick: a tap starts as fast as a full jump.
static bool is_thrown(const struct judge *judge, const struct arc *arc)
{
    return judge->rested_count > 1 && arc->launch > LEAST_SPRING_SPEED * judge->fastest_launch &&
           arc_rise_px(arc) > MOST_DOUBLE_SHARE * judge->high_rise_px;
}

// Many games throw a player who dies straight up, and let it fall through the ground.
static bool falls_through(const struct trace *trace, const struct arc *arc)
{
    const struct trace_point *last = &trace->points[arc->end];
    return !arc->lands && arc->ground_px - last->body_px > trace->sprite_height_px / 2 &&
           fabs(last->x_px - trace->points[arc->start].x_px) < trace->sprite_height_px / 4;
}

// Of a flight that is neither a double jump nor off a wall.
static enum cause cause_from_below(const struct judge *judge, int index)
{
    const struct trace *trace = judge->trace;
    struct arc *arc = &judge->arcs.items[index];
    if (kicked_off(trace, arc) == CONTACT_THING || falls_through(trace, arc))
        return CAUSE_KNOCK;
    if (arc->rested)
        return fabs(arc->ground_speed) > LEAST_LIFT_SPEED * judge->habits->launch ? CAUSE_LIFT
                                                                                  : CAUSE_GROUND;
    if (is_thrown(judge, arc))
        return CAUSE_BOUNCE;
    double level_px = known_level_px(judge, index);
    // An enemy throws the player back at once, and at a speed of its own.
    bool is_odd =
        contact_under(trace, arc) == CONTACT_THING || unlikeness(judge, arc) > ALIKE_SPEED;
    if (isnan(level_px))
        return arc->rebound && is_odd ? CAUSE_BOUNCE : CAUSE_GROUND;
    if (arc->unseen_px > 0) {
        arc->ground_sigma_px -= arc->unseen_px / 3;
        arc_set_ground(trace, arc, level_px);
    }
    return CAUSE_GROUND;
}

void causes_judge(const struct trace *trace, const struct habits *habits, struct arcs arcs)
{
    const struct judge judge = judge_new(trace, habits, arcs);
    find_wall_jumps(&judge);
    find_double_jumps(&judge);
    for (int i = 0; i < arcs.count; i++) {
        struct arc *arc = &arcs.items[i];
        if (arc->cause == CAUSE_GROUND)
            arc->cause = cause_from_below(&judge, i);
        if (i > 0 && arc[-1].ending == ENDING_LANDING && arc[-1].end == arc->rest_start &&
            arc->cause >= CAUSE_AIR && arc->cause <= CAUSE_KNOCK && !arc->rested)
            arc[-1].ending = ENDING_LAUNCH;
    }
}
