#include "motion/rule.h"

#include <math.h>

static double gravity_at(const struct rule *rule, double speed, bool released)
{
    bool rising = speed > 0;
    if (released && rule->cut == CUT_GRAVITY_TO_LANDING)
        return rule->cut_value;
    if (released && rule->cut == CUT_GRAVITY_TO_APEX && rising)
        return rule->cut_value;
    if (fabs(speed) < rule->apex_speed)
        return rule->gravity_apex;
    return rising ? rule->gravity_rise : rule->gravity_fall;
}

static double next_speed(const struct rule *rule, double speed, bool released, bool just_released)
{
    if (released && rule->cut == CUT_CAP && speed > rule->cut_value)
        speed = rule->cut_value;
    speed -= gravity_at(rule, speed, released);
    bool scaled = (just_released && rule->cut == CUT_SCALE_ONCE) ||
                  (released && rule->cut == CUT_SCALE_EACH_TICK);
    if (scaled && speed > 0)
        speed *= rule->cut_value;
    return rule->terminal > 0 && speed < -rule->terminal ? -rule->terminal : speed;
}

void rule_step(const struct rule *rule, struct flight *flight, bool held)
{
    if (flight->tick == 0) {
        flight->speed = rule->launch;
    } else {
        bool just_released = !held && !flight->released && rule->cut != CUT_NONE;
        flight->released |= just_released;
        if (flight->released || flight->tick >= rule->hold_ticks)
            flight->speed = next_speed(rule, flight->speed, flight->released, just_released);
    }
    flight->height_px += flight->speed;
    flight->tick++;
}
