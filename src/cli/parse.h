// What a user types, read whole or refused, the same in every locale.
//
// A refusal has STATUS_USAGE, says what was expected, and leaves the result alone. It does not
// repeat the text: the caller knows which option that came from.
#pragma once

#include "base/failure.h"
#include "base/geometry.h"
#include "base/position.h"

enum {
    PARSE_MOST_PX = 16384,
    PARSE_MOST_RATE = 1000,
    PARSE_MOST_SCALE = 64,
    PARSE_MOST_SECONDS = 24 * 60 * 60,
    PARSE_MOST_FRAME = PARSE_MOST_SECONDS * PARSE_MOST_RATE,
};

// A finite decimal such as -2, 0.44 or 1e3, from `least` to `most`.
bool parse_number(const char *text, double least, double most, double *number,
                  struct failure *failure);
bool parse_integer(const char *text, int least, int most, int *integer, struct failure *failure);
// Per second: 59.94 or 60000/1001.
bool parse_rate(const char *text, double *rate, struct failure *failure);
// A frame (120), seconds (2.5s) or a clock time (1:02.5 or 1:00:02).
bool parse_position(const char *text, struct position *position, struct failure *failure);
// X,Y,W,H
bool parse_box(const char *text, struct box *box, struct failure *failure);
// X,Y, which may be fractional.
bool parse_point(const char *text, double *x, double *y, struct failure *failure);
// POS=X,Y
bool parse_fix(const char *text, struct position *at, double *x, double *y,
               struct failure *failure);
// S or SX,SY
bool parse_scale(const char *text, double *scale_x, double *scale_y, struct failure *failure);
