// Takes for the tests of the grade, and what to expect of them.
#pragma once

#include "motion/take.h"

static const struct rule PLAIN = {.launch = 5, .gravity_rise = 0.25, .gravity_fall = 0.25};

// Three jumps. Returns the takeoff of the last, which is followed by half a second of standing.
int jump_thrice(struct take *take);
void set_sighting(struct take *take, enum sighting sighting, int first, int count);
void expect_good(struct take *take);
// `code` is NULL where no warning is due.
void expect_grade(struct take *take, enum grade_level level, const char *code, const char *advice);
