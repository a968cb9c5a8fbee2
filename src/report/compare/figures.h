// The figures by which jumps are compared, each with its doubt.
#pragma once

#include "report/compare/comparison.h"

// In the order of the table.
enum figure {
    FIGURE_FOOT_HEIGHT,
    FIGURE_FOOT_TIME,
    FIGURE_ARTICLE_GRAVITY,
    FIGURE_ARTICLE_VELOCITY,
    FIGURE_HEIGHT, // from here, the rule's
    FIGURE_TIME,
    FIGURE_AIR_TIME,
    FIGURE_TAKEOFF_SPEED,
    FIGURE_PARTS, // plus an enum part
    FIGURE_SHORTEST = FIGURE_PARTS + PART_COUNT,
    FIGURE_SPEED_X,
    FIGURE_DISTANCE,
    FIGURE_TOP_SPEED, // this and the rest are the whole game's
    FIGURE_RUN_SPEED,
    FIGURE_HANDLING, // plus an enum handling
    FIGURE_COUNT = FIGURE_HANDLING + HANDLING_COUNT,
};

// A jump cannot be called the same while one of these is in much doubt.
static inline bool figure_is_decisive(enum figure figure)
{
    return figure == FIGURE_TAKEOFF_SPEED || figure == FIGURE_PARTS + PART_LAUNCH ||
           figure == FIGURE_PARTS + PART_GRAVITY_RISE;
}

enum dimension {
    DIMENSION_NONE,
    DIMENSION_LENGTH,
    DIMENSION_TIME,
    DIMENSION_SPEED,
    DIMENSION_GRAVITY
};

static inline bool dimension_has_length(enum dimension dimension)
{
    return dimension != DIMENSION_NONE && dimension != DIMENSION_TIME;
}

struct reading {
    double value; // in the comparison's unit and seconds; NAN where the jump has no such figure
    double doubt; // either way
    double saved; // as report.json has it
    enum dimension dimension;
    double low, high; // the 95% interval; NAN where the figure has none
};

struct reading figure_read(const struct compared_jump *jump, enum figure figure);

// A release's value is a speed, a factor or a gravity, and each has a column of its own.
static const struct {
    const char *name;
    enum release release; // one kind with that unit
} RELEASE_COLUMNS[] = {{"cut_speed", RELEASE_CAP},
                       {"cut_factor", RELEASE_SCALE_ONCE},
                       {"cut_gravity", RELEASE_GRAVITY_TO_APEX}};

// The release's value, if it has the unit of this kind.
struct reading release_read(const struct compared_jump *jump, enum release like);

// Whether it is fitted, and so comes with an interval.
bool figure_has_interval(enum figure figure);

// Its field in report.json.
const char *figure_key(enum figure figure);
// Its column in the CSV, which has no unit in it.
const char *figure_column(enum figure figure);
// In lower case.
const char *figure_label(enum figure figure);

// Such as "tiles/s²", or "" for DIMENSION_NONE.
struct numeral dimension_unit(enum dimension dimension, struct ruler ruler);
