#include "motion/rule.h"

#include "motion/parameters.h"

#include <glib.h>
#include <math.h>

// A level top starts at its first tick, and a landing is one, whatever the last bits say.
static const double ROUNDING = 2e-5;

// `above` where `excess` is over 0 and `below` elsewhere, but a mix within `width` of that.
static double blend(double above, double below, double excess, double width)
{
    if (2 * fabs(excess) >= width)
        return excess > 0 ? above : below;
    return below + (above - below) * (excess / width + 0.5);
}

static double gravity_at(const struct rule *rule, double speed, bool released, double blur_ticks)
{
    if (released && rule->release == RELEASE_GRAVITY_TO_LANDING)
        return rule->release_value;
    double rising = rule->gravity_rise;
    double falling = rule->gravity_fall;
    if (rule->apex_speed > 0) {
        double apex = rule->gravity_apex;
        rising = blend(apex, rising, rule->apex_speed - speed, blur_ticks * rising);
        falling = blend(apex, falling, rule->apex_speed + speed, blur_ticks * apex);
    }
    if (released && rule->release == RELEASE_GRAVITY_TO_APEX)
        rising = rule->release_value;
    return blend(rising, falling, speed, blur_ticks * rising);
}

static double next_speed(const struct rule *rule, const struct flight *flight, bool just_released,
                         double blur_ticks)
{
    double speed = flight->speed;
    if (flight->released && rule->release == RELEASE_CAP)
        speed = MIN(speed, rule->release_value);
    double weighed = flight->released ? 1 : CLAMP(flight->tick + 1 - rule->hold_ticks, 0, 1);
    speed -= weighed * gravity_at(rule, speed, flight->released, blur_ticks);
    bool scaled = (just_released && rule->release == RELEASE_SCALE_ONCE) ||
                  (flight->released && rule->release == RELEASE_SCALE_EACH_TICK);
    if (scaled && speed > 0)
        speed *= rule->release_value;
    return rule->terminal > 0 ? MAX(speed, -rule->terminal) : speed;
}

void rule_step_blurred(const struct rule *rule, struct flight *flight, bool held, double blur_ticks)
{
    if (flight->tick == 0) {
        flight->speed = rule->launch;
    } else {
        bool just_released = !held && !flight->released && rule->release != RELEASE_NONE;
        flight->released |= just_released;
        flight->speed = next_speed(rule, flight, just_released, blur_ticks);
    }
    flight->height_px += flight->speed;
    flight->tick++;
}

void rule_step(const struct rule *rule, struct flight *flight, bool held)
{
    rule_step_blurred(rule, flight, held, 0);
}

struct summary rule_summary(const struct rule *rule, int release_tick)
{
    struct summary summary = {0};
    struct flight flight = {0};
    do {
        rule_step(rule, &flight, release_tick == HELD || flight.tick + 1 < release_tick);
        if (flight.height_px > summary.height_px * (1 + ROUNDING))
            summary = (struct summary){flight.height_px, flight.tick, 0};
    } while (flight.height_px > ROUNDING * summary.height_px && flight.tick < MOST_AIR_TICKS);
    summary.air_ticks = flight.tick;
    return summary;
}

// A game's positions lie on a smooth path, and its speeds are that path's at the middle of each
// tick. Sampling the same path at other times gives each constant in closed form.
struct rule rule_resample(const struct rule *rule, double ticks_per_step)
{
    struct rule stepped = *rule;
    double earlier_ticks = (1 - ticks_per_step) / 2; // the middle of a step, before a tick's
    double *value = &stepped.release_value;
    if (rule->hold_ticks > 1)
        stepped.hold_ticks = 1 + fmax(rule->hold_ticks - 1 + earlier_ticks, 0) / ticks_per_step;
    else
        stepped.launch += rule->gravity_rise * earlier_ticks;
    if (rule->release == RELEASE_CAP && *value > rule->gravity_rise)
        *value -= rule->gravity_rise * earlier_ticks;
    if (rule->release == RELEASE_SCALE_EACH_TICK)
        *value /= *value + ticks_per_step * (1 - *value); // coasts just as far
    for (enum part part = 0; part < PART_COUNT; part++)
        stepped.values[part] *=
            unit_factor(parameter_of(part, rule->release)->unit, 1, ticks_per_step);
    return stepped;
}
