// From the game's pixels and ticks to an engine's units and seconds.
#pragma once

#include "export/dialect.h"
#include "export/retime.h"

struct scale {
    const struct dialect *dialect;
    double rate, tile_size;
    double units_per_px;
    const char *unit; // as in struct export_target
};

struct scale scale_of(struct export_target target, double tile_px);

// A part of a rule that is in the engine's steps already. A hold becomes the time without gravity
// that follows the first step.
double scale_value(const struct scale *scale, const struct rule *rule, enum part part);

// For template_fill, with the values that every template may use.
GHashTable *scale_new_values(const struct scale *scale);
void scale_set_table(const struct scale *scale, const struct rule *rule, GHashTable *values);

// What the code does when it runs, which is how a user checks it: "4.00 tiles (64.0 px) in 0.44 s".
void scale_append_arc(GString *text, const struct scale *scale, const struct stepped_rule *stepped);
// Further lines of a comment, with the units and the rate.
void scale_append_units(GString *text, const struct scale *scale);
