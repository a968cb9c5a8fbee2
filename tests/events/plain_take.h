// A take of a game with one gravity and one jump, in which tests let other things happen.
#pragma once

#include "motion/take.h"

extern const struct rule PLAIN;
enum { PLAIN_HEIGHT_PX = 53 };

// The take of a TAKE_TEST, which now holds two full jumps.
struct take *after_two_jumps(void **state);
// Checks that only the plain rule is found. Returns the jump that takes off in that frame.
const struct jump *expect_plain_rule(struct take *take, int takeoff_frame);
int count_kind(const struct analysis *analysis, enum jump_kind kind);
