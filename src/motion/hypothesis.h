// A rule while it is being fitted: which parts it has, and a value for each.
#pragma once

#include "motion/parameters.h"

// A gravity that is not a part of its own is borrowed: the falling one from the rising one, and
// those of the apex and of a release from the falling one.
struct hypothesis {
    bool has[PART_COUNT];
    double value[PART_COUNT];
    enum release release;
    bool steady;            // constant speeds up and down, and no gravity of its own
    bool thrust_lasts;      // as in struct rule
    bool inherited;         // the parts are those of another jump of the same game
    bool fixed[PART_COUNT]; // and so are these values
    const double *table_px; // as in struct rule
    int table_ticks;
};

struct rule hypothesis_rule(const struct hypothesis *hypothesis);
// The part whose value stands for `part`, or PART_COUNT if the rule has no such thing.
enum part hypothesis_source(const struct hypothesis *hypothesis, enum part part);
static inline bool hypothesis_is_free(const struct hypothesis *hypothesis, enum part part)
{
    return hypothesis->has[part] && !hypothesis->fixed[part];
}
bool hypothesis_has_same_parts(const struct hypothesis *a, const struct hypothesis *b);
// Whether gravity changes at some speed or tick, so that flights jump as the values change.
bool hypothesis_has_switch(const struct hypothesis *hypothesis);

enum { LONGEST_FLIGHT_STEPS = 1000 };

// Fills heights_px[0] to heights_px[ticks]. While it is blurred, a hold may end within a tick.
void hypothesis_fly(const struct hypothesis *hypothesis, int release_tick, double blur, int ticks,
                    double *heights_px);

struct apex {
    int step; // the last that rises
    double height_px;
};
struct apex hypothesis_apex(const struct hypothesis *hypothesis, int release_tick);
// Whether its rise is other than a parabola.
bool hypothesis_shapes_rise(const struct hypothesis *hypothesis);
