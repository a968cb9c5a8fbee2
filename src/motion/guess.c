#include "motion/guess.h"

#include <glib.h>
#include <math.h>

static const double LEAST_VALUE = 1e-4;

enum part guess_source(const struct guess *guess, enum part part)
{
    if (guess->has[part])
        return part;
    bool as_fall = part == PART_GRAVITY_FALL ||
                   (part == PART_GRAVITY_APEX && guess->has[PART_APEX_SPEED]) ||
                   (part == PART_CUT && cut_changes_gravity(guess->cut));
    if (!as_fall)
        return PART_COUNT;
    return guess->has[PART_GRAVITY_FALL] ? PART_GRAVITY_FALL : PART_GRAVITY_RISE;
}

static double value_of(const struct guess *guess, enum part part)
{
    enum part source = guess_source(guess, part);
    if (source == PART_COUNT)
        return 0;
    bool may_be_zero = source == PART_CUT && !cut_changes_gravity(guess->cut);
    return fmax(guess->value[source], may_be_zero ? 0 : LEAST_VALUE);
}

struct rule guess_rule(const struct guess *guess)
{
    const double longest_hold_ticks = 1e6;
    bool scales = guess->cut == CUT_SCALE_ONCE || guess->cut == CUT_SCALE_EACH_TICK;
    return (struct rule){
        .launch = value_of(guess, PART_LAUNCH),
        .gravity_rise = value_of(guess, PART_GRAVITY_RISE),
        .gravity_fall = value_of(guess, PART_GRAVITY_FALL),
        .terminal = value_of(guess, PART_TERMINAL),
        .apex_speed = value_of(guess, PART_APEX_SPEED),
        .gravity_apex = value_of(guess, PART_GRAVITY_APEX),
        .hold_ticks = (int)lround(fmin(value_of(guess, PART_HOLD), longest_hold_ticks)),
        .cut = guess->cut,
        .cut_value = fmin(value_of(guess, PART_CUT), scales ? 1 : INFINITY),
    };
}

int guess_free_parts(const struct guess *guess)
{
    int count = 0;
    for (int part = 0; part < PART_COUNT; part++)
        count += guess->has[part];
    return guess->launch_only ? 1 : count;
}

bool guess_has_switch(const struct guess *guess)
{
    return guess->has[PART_GRAVITY_FALL] || guess->has[PART_APEX_SPEED] || guess->has[PART_HOLD] ||
           guess->cut == CUT_GRAVITY_TO_APEX;
}

// `above` where `excess` is well over 0, `below` where it is well under, and a mix within `width`.
static double blend(double above, double below, double excess, double width)
{
    double share = excess / width + 0.5;
    return below + (above - below) * CLAMP(share, 0, 1);
}

static double blurred_gravity(const struct rule *rule, double speed, bool released, double blur)
{
    if (released && rule->cut == CUT_GRAVITY_TO_LANDING)
        return rule->cut_value;
    if (released && rule->cut == CUT_CAP && speed > rule->cut_value)
        speed = rule->cut_value;
    double rising = rule->gravity_rise;
    double falling = rule->gravity_fall;
    if (rule->apex_speed > 0) {
        rising = blend(rising, rule->gravity_apex, speed - rule->apex_speed, blur * rising);
        falling = blend(falling, rule->gravity_apex, -speed - rule->apex_speed,
                        blur * rule->gravity_apex);
    }
    if (released && rule->cut == CUT_GRAVITY_TO_APEX)
        rising = rule->cut_value;
    return blend(rising, falling, speed, blur * rising);
}

static void blurred_step(const struct rule *rule, double hold_ticks, double blur,
                         struct flight *flight, bool held)
{
    bool released = flight->released || (!held && rule->cut != CUT_NONE);
    double gravity = blurred_gravity(rule, flight->speed, released, blur);
    if (!released && flight->tick < hold_ticks)
        gravity *= MAX(flight->tick + 1 - hold_ticks, 0);
    struct rule plain = {
        .launch = rule->launch,
        .gravity_rise = gravity,
        .gravity_fall = gravity,
        .terminal = rule->terminal,
        .cut = rule->cut,
        .cut_value = cut_changes_gravity(rule->cut) ? gravity : rule->cut_value,
    };
    rule_step(&plain, flight, held);
}

// Where gravity acts before the first move, the briefest tap already feels the stronger one.
static struct rule rule_for_release(const struct guess *guess, int release_tick)
{
    struct rule rule = guess_rule(guess);
    if (release_tick == 1 && cut_changes_gravity(rule.cut))
        rule.launch -= rule.cut_value - rule.gravity_rise;
    return rule;
}

struct apex guess_apex(const struct guess *guess, int release_tick)
{
    struct rule rule = rule_for_release(guess, release_tick);
    struct flight flight = {0};
    struct apex apex;
    rule_step(&rule, &flight, true);
    do {
        apex = (struct apex){flight.tick, flight.height_px};
        rule_step(&rule, &flight, release_tick == HELD || flight.tick + 1 < release_tick);
    } while (flight.speed > 0 && flight.tick < LONGEST_FLIGHT_STEPS);
    return apex;
}

void guess_fly(const struct guess *guess, int release_tick, double blur, int ticks,
               double *heights_px)
{
    struct rule rule = rule_for_release(guess, release_tick);
    double hold_ticks = value_of(guess, PART_HOLD);
    struct flight flight = {0};
    heights_px[0] = 0;
    for (int tick = 1; tick <= ticks; tick++) {
        bool held = release_tick == HELD || tick < release_tick;
        if (blur > 0)
            blurred_step(&rule, hold_ticks, blur, &flight, held);
        else
            rule_step(&rule, &flight, held);
        heights_px[tick] = flight.height_px;
    }
}
