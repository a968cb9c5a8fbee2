// A Kalman filter for movement along one axis: a nearly constant acceleration, broken now and then
// by an impulse. It knows no rule. It tells how likely a position is after a given time, so that
// every clock is judged by one measure. A cost, in all of this folder, is a negative natural
// logarithm of a probability.
#pragma once

#include "timing/series.h"

struct kalman {
    double px, speed, acceleration; // in pixels and seconds, y down
    double pp, pv, pa, vv, va, aa;  // their covariance
    double elapsed_s;               // since the last position
};

// One filter for each axis. Starts zeroed.
struct player_filter {
    struct kalman axes[AXIS_COUNT];
};

// Lets `elapsed_s` pass, takes in the sample, whose moment is in doubt by `time_sigma_s`, and
// returns its cost.
double player_filter_follow(struct player_filter *filter, const struct series *series,
                            const struct sample *sample, const struct noise *noise,
                            double elapsed_s, double time_sigma_s);
