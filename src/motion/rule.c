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

static inline double gravity_at(const struct rule *rule, double speed, bool released,
                                double blur_ticks)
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

static inline double next_speed(const struct rule *rule, const struct flight *flight,
                                bool just_released, double blur_ticks)
{
    double speed = flight->speed;
    if (!flight->released && flight->tick < rule->table_ticks)
        return rule->table_px[flight->tick] - rule->table_px[flight->tick - 1];
    if (flight->released && rule->release == RELEASE_CAP)
        speed = MIN(speed, rule->release_value);
    double weighed = flight->released ? 1 : CLAMP(flight->tick + 1 - rule->hold_ticks, 0, 1);
    double pull = gravity_at(rule, speed, flight->released, blur_ticks) + rule->drag * speed;
    if (!flight->released && speed > 0)
        pull -= rule->thrust * rule_thrust_share(rule, flight->tick);
    speed -= weighed * pull;
    bool scaled = (just_released && rule->release == RELEASE_SCALE_ONCE) ||
                  (flight->released && rule->release == RELEASE_SCALE_EACH_TICK);
    if (scaled && speed > 0)
        speed *= rule->release_value;
    return rule->terminal > 0 ? MAX(speed, -rule->terminal) : speed;
}

static inline void step(const struct rule *rule, struct flight *flight, bool held,
                        double blur_ticks)
{
    if (flight->tick == 0) {
        flight->speed = rule->table_ticks ? rule->table_px[0] : rule->launch;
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
    step(rule, flight, held, 0);
}

void rule_fly(const struct rule *rule, struct flight flight, int release_tick, double blur,
              int last_tick, double *restrict heights_px)
{
    while (flight.tick < last_tick) {
        step(rule, &flight, release_tick == HELD || flight.tick + 1 < release_tick, blur);
        heights_px[flight.tick] = flight.height_px;
    }
}

bool rule_is_steady(const struct rule *rule)
{
    return rule->hold_ticks > 0 && rule->terminal > 0 &&
           rule->gravity_rise > (1 - ROUNDING) * (rule->launch + rule->terminal);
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

// Both speeds stay, the turn still takes one step, and the last step of the rise is cut short so
// that it ends at the top.
static struct rule resample_steady(const struct rule *rule, double ticks_per_step)
{
    struct rule stepped = *rule;
    stepped.launch *= ticks_per_step;
    stepped.terminal *= ticks_per_step;
    double turn = stepped.launch + stepped.terminal;
    stepped.gravity_rise = stepped.gravity_fall = turn;
    stepped.table_ticks = 0;
    double cut_ticks = (ceil(rule->hold_ticks) - rule->hold_ticks) * turn / stepped.launch;
    double steps = fmax((ceil(rule->hold_ticks) - fmin(cut_ticks, 1)) / ticks_per_step, 1);
    double begun = ceil(steps * (1 - ROUNDING));
    stepped.hold_ticks = begun - fmax(begun - steps, 0) * stepped.launch / turn;
    return stepped;
}

// A game's positions lie on a smooth path, and its speeds are that path's at the middle of each
// tick. Sampling the same path at other times gives each constant in closed form.
struct rule rule_resample(const struct rule *rule, double ticks_per_step)
{
    if (rule_is_steady(rule))
        return resample_steady(rule, ticks_per_step);
    struct rule stepped = *rule;
    double earlier_ticks = (1 - ticks_per_step) / 2; // the middle of a step, before a tick's
    double *value = &stepped.release_value;
    if (rule->hold_ticks > 1)
        stepped.hold_ticks = 1 + fmax(rule->hold_ticks - 1 + earlier_ticks, 0) / ticks_per_step;
    else
        stepped.launch +=
            (rule->gravity_rise - rule->thrust + rule->drag * rule->launch) * earlier_ticks;
    if (rule->thrust_lasts) { // it acts from the middle of the first step
        stepped.thrust_ticks = fmax((rule->thrust_ticks + earlier_ticks) / ticks_per_step, 0.5);
    } else if (rule->thrust_ticks >
               0) { // it first acts after one step, and ends at the same moment
        double fade_ticks =
            fmax(rule->thrust_ticks + 1 - ticks_per_step, fmin(rule->thrust_ticks, 1));
        stepped.thrust *= fade_ticks / rule->thrust_ticks;
        stepped.thrust_ticks = fade_ticks / ticks_per_step;
    }
    stepped.drag = 1 - pow(1 - rule->drag, ticks_per_step);
    stepped.table_ticks = 0; // the caller has the room for another
    if (rule->release == RELEASE_CAP && *value > rule->gravity_rise)
        *value -= rule->gravity_rise * earlier_ticks;
    if (rule->release == RELEASE_SCALE_EACH_TICK)
        *value /= *value + ticks_per_step * (1 - *value); // coasts just as far
    for (enum part part = 0; part < PART_COUNT; part++)
        stepped.values[part] *=
            unit_factor(parameter_of(part, rule->release)->unit, 1, ticks_per_step);
    // Gravity and drag keep their balance, which is the speed of a long fall.
    for (enum part part = 0; part < PART_COUNT && rule->drag > 0; part++)
        if (parameter_of(part, rule->release)->unit == UNIT_GRAVITY)
            stepped.values[part] *= stepped.drag / (rule->drag * ticks_per_step);
    return stepped;
}

struct rule rule_in_steps(const struct rule *rule)
{
    if (rule_steps_per_tick(rule) == 1)
        return *rule;
    struct rule fine = rule_resample(rule, 1.0 / rule->steps_per_tick);
    // With a thrust or drag, the way back misses the launch a little. That is linear in the launch.
    struct rule slower = fine;
    slower.launch /= 2;
    double launch = rule_resample(&fine, rule->steps_per_tick).launch;
    double slope = (launch - rule_resample(&slower, rule->steps_per_tick).launch) / slower.launch;
    fine.launch += (rule->launch - launch) / fmax(slope, 1);
    fine.hold_ticks = round(fine.hold_ticks);
    fine.steps_per_tick = 1;
    return fine;
}
