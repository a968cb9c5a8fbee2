// A parabola in time that is fitted point by point, and knows its own doubt (recursive least
// squares with a normal prior).
#pragma once

enum term { TERM_HEIGHT, TERM_SPEED, TERM_GRAVITY, TERM_COUNT };

struct normal {
    double mean, variance;
};

struct parabola {
    double origin_ticks;      // the moment at which it has that height and speed
    double terms[TERM_COUNT]; // pixels and ticks; gravity is positive when it bends down
    double covariance[TERM_COUNT][TERM_COUNT];
};

struct parabola parabola_new(double origin_ticks, const struct normal priors[TERM_COUNT]);
struct normal parabola_height(const struct parabola *parabola, double time_ticks);
struct normal parabola_speed(const struct parabola *parabola, double time_ticks);
void parabola_add(struct parabola *parabola, double time_ticks, struct normal height_px);

// The moment between the two given at which `after` overtakes `before`, or the nearer of them.
double parabola_crossing(const struct parabola *before, const struct parabola *after,
                         double earliest_ticks, double latest_ticks);
