// A rule for steps of another length than the game's ticks, so that it still makes the same jump.
#pragma once

#include "motion/rule.h"

// What the exported code does. Pixels and steps.
struct stepped_rule {
    struct rule rule;    // its hold may end within a step
    double release_trim; // taken off a rising speed on release, before the rule's own release
    double *table_px;    // that the rule points to, or NULL
};

// A rule that was fitted to scraps of jumps may not.
bool retime_lands(const struct rule *rule);

// The button is down for the first `held_steps`.
struct summary retime_arc(const struct stepped_rule *stepped, int held_steps);

// A rule with a table gets one of its own, which retime_free frees.
struct stepped_rule retime_rule(const struct rule *rule, double ticks_per_step);
void retime_free(struct stepped_rule *stepped);

// A second jump that is as high as `second`, and shares all that it can with `first`. It has its
// own launch and hold, and with `own_gravity` its own rising and falling gravity. It has no
// table, and the first's thrust or none.
struct stepped_rule retime_second_jump(const struct stepped_rule *first, const struct rule *second,
                                       bool own_gravity, double ticks_per_step);
