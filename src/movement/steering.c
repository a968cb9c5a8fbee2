#include "movement/steering.h"

#include <math.h>

// Drag alone would never arrive.
static const double LEAST_GAP = 0.001;
static const double NEARLY_TOP = 0.9;
enum { MOST_TICKS = 2000 };

const char *const law_names[LAW_COUNT] = {NULL, "instant", "linear", "drag"};
const char *const handling_keys[HANDLING_COUNT] = {"ticks_to_top", "stop_px", "turn_ticks"};
const struct phase_info phase_infos[PHASE_COUNT] = {
    [PHASE_START] = {"start", "start"},
    [PHASE_STOP] = {"stop", "stop"},
    [PHASE_TURN] = {"turn", "turn"},
    [PHASE_AIR_START] = {"air_start", "start in the air"},
    [PHASE_AIR_STOP] = {"air_stop", "stop in the air"},
    [PHASE_AIR_TURN] = {"air_turn", "turn in the air"},
};

struct easing steering_easing(const struct steering *steering, enum phase phase)
{
    if (steering->easings[phase].law == LAW_UNKNOWN && phase >= PHASE_AIR_START)
        phase -= PHASE_AIR_START;
    if (steering->easings[phase].law == LAW_UNKNOWN)
        phase = PHASE_START;
    return steering->easings[phase].law == LAW_UNKNOWN ? (struct easing){.law = LAW_INSTANT}
                                                       : steering->easings[phase];
}

double steering_target(const struct steering *steering, int stick, bool run)
{
    bool runs = run && steering->run_speed.value > 0;
    return stick * (runs ? steering->run_speed : steering->top_speed).value;
}

double steering_step(const struct steering *steering, double speed, double target, bool airborne)
{
    enum phase phase = speed * target < 0           ? PHASE_TURN
                       : fabs(speed) > fabs(target) ? PHASE_STOP
                                                    : PHASE_START;
    struct easing easing = steering_easing(steering, airborne ? phase + PHASE_AIR_START : phase);
    if (phase == PHASE_TURN && easing.law == LAW_LINEAR)
        target = 0; // the start takes over from there
    double gap = fabs(target - speed);
    double change = easing.estimate.value * (easing.law == LAW_DRAG ? gap : 1);
    if (easing.law == LAW_INSTANT || gap - change < LEAST_GAP)
        return target;
    return speed + copysign(change, target - speed);
}

static double handling_of(const struct steering *steering, enum handling handling)
{
    double top = steering->top_speed.value;
    double speed = handling == HANDLING_TICKS_TO_TOP ? 0 : -top;
    double target = handling == HANDLING_STOP_PX ? 0 : top;
    double slid_px = 0;
    int ticks = 0;
    for (; ticks < MOST_TICKS && speed < NEARLY_TOP * target; ticks++) {
        speed = steering_step(steering, speed, target, false);
        slid_px -= speed;
    }
    return handling == HANDLING_STOP_PX ? slid_px : ticks;
}

struct estimate steering_handling(const struct steering *steering, enum handling handling)
{
    const struct easing *easings = steering->easings;
    static const enum phase NEEDED[HANDLING_COUNT] = {PHASE_START, PHASE_STOP, PHASE_TURN};
    bool instant_turn = easings[PHASE_TURN].law == LAW_INSTANT;
    if (easings[NEEDED[handling]].law == LAW_UNKNOWN ||
        (handling == HANDLING_TURN_TICKS && !instant_turn &&
         easings[PHASE_START].law == LAW_UNKNOWN))
        return (struct estimate){.value = NAN};
    struct steering brisk = *steering;
    struct steering sluggish = *steering;
    brisk.top_speed.value = steering->top_speed.low;
    sluggish.top_speed.value = steering->top_speed.high;
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++) {
        brisk.easings[phase].estimate.value = easings[phase].estimate.high;
        sluggish.easings[phase].estimate.value = easings[phase].estimate.low;
        if (easings[phase].longest_ticks > 1)
            sluggish.easings[phase] = (struct easing){
                .law = LAW_LINEAR,
                .estimate.value = steering->top_speed.high / easings[phase].longest_ticks};
    }
    return (struct estimate){.value = handling_of(steering, handling),
                             .low = handling_of(&brisk, handling),
                             .high = handling_of(&sluggish, handling)};
}
