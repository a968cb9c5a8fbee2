// What a finished track says about whether its sprite is the player.
#pragma once

#include "detect/conduct.h"
#include "grid/grid.h"
#include "motion/analysis.h"

// Of an appraisal's score. One clean jump before a still camera scores 0.22.
static const double LEAST_APPRAISAL = 0.06, WEAK_APPRAISAL = 0.12, PLAIN_APPRAISAL = 0.25;

struct appraisal {
    struct conduct conduct;
    double score; // 0 to 1
};

struct appraisal appraise(const struct track *track, const struct analysis *analysis,
                          const struct grid *grid);

// NULL unless the sprite was seen in that frame.
const struct observation *seen_at(const struct track *track, int frame);

// Of all frames. Like the next, it needs a track that is not empty.
double seen_share(const struct track *track);

// The one of median size, or NULL if the sprite was never seen.
const struct observation *usual_sighting(const struct track *track);

// Whether two tracks are of parts of one sprite, or of a sprite and what it carries.
bool move_together(const struct track *a, const struct track *b);
