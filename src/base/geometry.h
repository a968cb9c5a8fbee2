// Whole-pixel points and boxes. y points down.
#pragma once

#include <glib.h>
#include <math.h>
#include <stdbool.h>

struct point {
    int x, y;
};

enum axis { AXIS_X, AXIS_Y, AXIS_COUNT };

struct box {
    int x, y, width, height;
};

static inline struct point point_moved(struct point point, struct point by)
{
    return (struct point){point.x + by.x, point.y + by.y};
}

static inline float point_gap_px(struct point a, struct point b)
{
    return hypotf((float)(a.x - b.x), (float)(a.y - b.y));
}

static inline bool box_is_empty(struct box box)
{
    return box.width <= 0 || box.height <= 0;
}

static inline int box_area(struct box box)
{
    return box.width * box.height;
}

static inline bool box_holds(struct box box, int x, int y)
{
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

static inline struct box box_grown(struct box box, int by_x, int by_y)
{
    return (struct box){box.x - by_x, box.y - by_y, box.width + 2 * by_x, box.height + 2 * by_y};
}

static inline struct box box_moved(struct box box, int by_x, int by_y)
{
    return (struct box){box.x + by_x, box.y + by_y, box.width, box.height};
}

static inline struct box box_scaled(struct box box, int by)
{
    return (struct box){box.x * by, box.y * by, box.width * by, box.height * by};
}

// Has no width or no height where the two do not meet.
static inline struct box box_overlap(struct box a, struct box b)
{
    int x = MAX(a.x, b.x);
    int y = MAX(a.y, b.y);
    int right = MIN(a.x + a.width, b.x + b.width);
    int bottom = MIN(a.y + a.height, b.y + b.height);
    return (struct box){x, y, MAX(right - x, 0), MAX(bottom - y, 0)};
}

static inline bool box_contains(struct box outer, struct box inner)
{
    struct box shared = box_overlap(outer, inner);
    return shared.width == inner.width && shared.height == inner.height;
}

static inline struct point box_middle(struct box box)
{
    return (struct point){box.x + box.width / 2, box.y + box.height / 2};
}

// The longer side.
static inline int box_size(struct box box)
{
    return MAX(box.width, box.height);
}

// The middle three fifths each way.
static inline struct box box_core(struct box box)
{
    return box_grown(box, -box.width / 5, -box.height / 5);
}

static inline struct box box_around_both(struct box a, struct box b)
{
    if (box_is_empty(a) || box_is_empty(b))
        return box_is_empty(a) ? b : a;
    int x = MIN(a.x, b.x);
    int y = MIN(a.y, b.y);
    return (struct box){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                        MAX(a.y + a.height, b.y + b.height) - y};
}
