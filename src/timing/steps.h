// How far the player moved in each frame. Speed changes little from tick to tick, so a step that is
// twice its neighbours took two ticks, and none at all between two long ones took none.
#pragma once

#include "base/track.h"

struct step {
    bool known;
    bool new_pose;     // which may move the body by a pixel or two
    double x_px, y_px; // in the world, since the frame before
    double slack_px;   // what rounding, noise and a change of pose can add
};

// One for each observation. Free with g_free.
struct step *steps_of(const struct track *track);

// How many are longer than their slack.
int steps_count_moves(const struct step *steps, int count);

bool step_is_still(struct step step);
double step_length_px(struct step step);
struct step step_per_tick(struct step step, int ticks);

// How far a step of `ticks` lies outside the speeds before and after it, beyond its slack.
double step_misfit_px(struct step step, int ticks, struct step speed_before,
                      struct step speed_after);

// The least-squares parabola through the heights that some steps lead to. y is down.
struct parabola {
    bool known;                              // all of the steps are
    double first_speed, last_speed, gravity; // in pixels and ticks
    double residual_px2, travel_px;
};
struct parabola steps_parabola(const struct step *steps, const int *passed, int count);
