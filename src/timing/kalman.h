// A Kalman filter for movement along one axis: a nearly constant acceleration, broken now and then
// by an impulse. It knows no rule. It tells how likely a position is after a given time, so that
// every clock is judged by one measure. A cost, in all of this folder, is a negative natural
// logarithm of a probability.
#pragma once

#include "timing/series.h"

// A changed picture is seldom the same tick, but an overlay, a tear or a blend can make it so.
static const double CHANGED_REPEAT_COST = 1;

struct kalman {
    double px, speed, acceleration; // in pixels and seconds, y down
    double pp, pv, pa, vv, va, aa;  // their covariance
    double elapsed_s;               // since the last position
};

// Lets time pass.
void kalman_predict(struct kalman *filter, const struct series *series, double elapsed_s);

// Takes in a sample that was seen, at a moment that is in doubt by `time_sigma_s`. Returns its
// cost.
double kalman_update(struct kalman *filter, const struct series *series,
                     const struct sample *sample, int axis, const struct noise *noise,
                     double time_sigma_s);

// Allows for a change of acceleration about now.
void kalman_forget_acceleration(struct kalman *filter, const struct series *series);

// Puts the player at rest.
void kalman_rest(struct kalman *filter, double px, double noise_px);

// One filter for each axis. Starts zeroed.
struct player_filter {
    struct kalman axes[AXIS_COUNT];
};

// Lets `elapsed_s` pass, takes in the sample, and returns its cost.
double player_filter_follow(struct player_filter *filter, const struct series *series,
                            const struct sample *sample, const struct noise *noise,
                            double elapsed_s);
