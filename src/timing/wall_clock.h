// A game that keeps to wall-clock time. Each picture shows the moment of its timestamp, give or
// take a jitter, or repeats the one before.
#pragma once

#include "timing/model.h"

// With the jitter and the noise that suit the series best.
struct clock_model wall_clock_fit(const struct series *series);

// The noise that is left if every picture is on time.
struct noise wall_clock_punctual_noise(const struct series *series);

void wall_clock_follow(const struct series *series, const struct clock_model *model,
                       struct timing *timings);
