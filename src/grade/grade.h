// How far a report can be trusted, in one word.
#pragma once

#include "base/notes.h"
#include "motion/analysis.h"

enum grade_level {
    GRADE_POOR,  // do not use the figures yet
    GRADE_ROUGH, // about right; the intervals say how far off
    GRADE_GOOD,  // use the height, launch and gravities as they are
    GRADE_COUNT,
};
extern const char *const grade_names[GRADE_COUNT];

// Each text is one or more whole sentences.
struct grade {
    enum grade_level level;
    char *reason;
    char *advice; // the one thing that would raise it; NULL when it is good
};

struct grade grade_of(const struct analysis *analysis, const struct notes *notes);
void grade_free(struct grade *grade);
