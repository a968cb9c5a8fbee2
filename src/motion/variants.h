// The hypotheses one step away from a fit's: with a part more, a part less, or another release.
#pragma once

#include "motion/fit.h"

enum { MOST_VARIANTS = 36 };

struct variant {
    struct hypothesis hypothesis;
    bool realigns; // it explains the jumps by other releases, so those are found before its values
};

struct variants {
    struct variant items[MOST_VARIANTS];
    int count;
};

// The parts that a rule can do without. Some take another with them.
static const enum part OPTIONAL_PARTS[] = {PART_GRAVITY_FALL, PART_TERMINAL, PART_APEX_SPEED,
                                           PART_HOLD,         PART_THRUST,   PART_DRAG,
                                           PART_RELEASE};

// False if the fit has no such part.
bool variant_without(const struct fit *fit, enum part part, struct variant *variant);
struct variants variants_of_flight(const struct fit_context *context, const struct fit *fit);
// Every kind of release, each with the value that explains most of the pool.
struct variants variants_of_release(const struct fit_context *context, const struct fit *fit);
// The fit with the variant's hypothesis in place of its own, as fit_settle leaves it.
struct fit variant_settled(const struct fit_context *context, struct fit fit,
                           const struct variant *variant, double score_to_beat);
