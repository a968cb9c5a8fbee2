// A rule for steps of another length than the game's ticks, so that it still makes the same jump.
#pragma once

#include "motion/rule.h"

// What the exported code does. Pixels and steps.
struct stepped_rule {
    struct rule rule;    // its hold_ticks is 0
    double hold_steps;   // without gravity, after the first; may end within a step
    double release_trim; // taken off a rising speed on release, before the rule's own cut
};

struct stepped_arc {
    double height_px;
    int steps_to_apex;
    int air_steps; // back to the level of takeoff; MOST_AIR_STEPS for a jump that never lands
};

enum { MOST_AIR_STEPS = 20000 };

// The game's own jump, with the button held.
struct stepped_arc retime_game_arc(const struct rule *rule);
// A rule that was fitted to scraps of jumps may not.
bool retime_lands(const struct rule *rule);

// The button is down for the first `held_steps`.
struct stepped_arc retime_arc(const struct stepped_rule *stepped, int held_steps);

struct stepped_rule retime_rule(const struct rule *rule, double ticks_per_step);

// A second jump that is as high as `second`, and shares all that it can with `first`. It has its
// own launch and hold, and with `own_gravity` its own rising and falling gravity.
struct stepped_rule retime_second_jump(const struct stepped_rule *first, const struct rule *second,
                                       bool own_gravity, double ticks_per_step);
