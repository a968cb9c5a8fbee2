#include "positions/direction.h"

#include <math.h>

// A parabola has a lean of 0.1. A swing that leans by more has a rest in it, on a step or a lift.
static const double PARABOLA_LEAN = 0.1;
static const double PLAIN_SHARE = 0.25; // of that

// From -0.5 to 0.5: how far towards the greater y a swing has its speed, and its time.
struct lean {
    double speed, time;
};

static struct lean lean_of(struct height_path path, struct swing swing)
{
    const struct height_sample *samples = path.samples;
    double middle = (samples[swing.first].y + samples[swing.last].y) / 2;
    struct lean lean = {0};
    double squares = 0;
    for (int i = swing.first; i < swing.last; i++) {
        double place = ((samples[i].y + samples[i + 1].y) / 2 - middle) / swing.length;
        double square = pow(samples[i + 1].y - samples[i].y, 2);
        lean.speed += place * square;
        lean.time += place / (swing.last - swing.first);
        squares += square;
    }
    lean.speed = CLAMP(lean.speed / squares, -PARABOLA_LEAN, PARABOLA_LEAN);
    return lean;
}

struct direction direction_of(struct height_path path, double usual_swing)
{
    g_autoptr(GArray) swings = height_path_swings(path, height_path_noise(path));
    struct lean sum = {0};
    double plain = 0;
    for (guint i = 0; i < swings->len; i++) {
        struct swing swing = g_array_index(swings, struct swing, i);
        struct lean lean = lean_of(path, swing);
        double weight = fmin(swing.length, usual_swing);
        sum = (struct lean){sum.speed + weight * lean.speed, sum.time + weight * lean.time};
        plain += weight * PLAIN_SHARE * PARABOLA_LEAN;
    }
    // Under gravity, each rise and each fall is fastest at its bottom. A jump at constant speeds
    // turns at once at its top, and rests on the ground.
    double bottom = fabs(sum.speed) > plain ? sum.speed : sum.time;
    return (struct direction){bottom<0, fabs(bottom)> plain};
}
