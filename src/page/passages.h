// Chooses the stretches of a clip that the stepper offers, so that a page stays small.
#pragma once

#include "base/track.h"
#include "motion/analysis.h"

enum { NO_JUMP = -1, MOST_PASSAGES = 120, MOST_PASSAGE_FRAMES = 400 };

// A jump with a few frames on either side, or frames outside every jump that deserve a look.
struct passage {
    int jump;        // index into the analysis, or NO_JUMP
    int first, last; // indices into the track's observations
    bool shortened;  // it went on for longer than MOST_PASSAGE_FRAMES
};

struct passages {
    struct passage items[MOST_PASSAGES]; // the most telling first
    int count;
    int jumps_left_out, doubts_left_out;
};

struct passages passages_choose(const struct track *track, const struct analysis *analysis);

static inline bool observation_is_doubtful(const struct observation *observation)
{
    return !observation->left_out &&
           (observation->sighting != SIGHTING_SEEN || observation->camera_in_doubt);
}
