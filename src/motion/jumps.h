// What can be read off the pictures for one flight, with no rule: frames, height and distance.
#pragma once

#include "events/arcs.h"
#include "motion/analysis.h"

// Fills in all but the kind and what a model gives. `next` is the following arc, or NULL.
struct jump jump_measure(const struct trace *trace, const struct arc *arc, const struct arc *next,
                         double first_level_px);

// Once its rule, if it has one, has replayed it.
void jump_find_flaws(const struct trace *trace, const struct arc *arc, struct jump *jump);

// The levels at which the player first stands.
struct first_stand {
    double foot_px, body_px;
};
struct first_stand jumps_first_stand(const struct trace *trace, struct arcs arcs);

// `speed` is the mean of a jump's rise.
struct climb jumps_highest_climb(const struct trace *trace, struct arcs arcs, double speed);
