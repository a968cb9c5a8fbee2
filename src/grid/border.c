#include "grid/border.h"

#include <stdlib.h>

enum {
    TOLERANCE = 14, // in levels: a codec's noise on a flat colour
    STRIDE_PX = 4,  // lines are sampled this sparsely
    // Smoothing and ringing reach this far from the game's edge, either way.
    FRINGE_PX = 3,
    CLEAR_OF_FRINGE_PX = 16,
};

// A line with a larger share of other colours is not a part of the border.
static const double STRAY_SHARE = 0.01;
// The share of a side, and of the area, that must differ from the border.
static const double FILLED_SHARE = 0.6;

static bool differs(const struct border *border, const struct picture *picture, int x, int y)
{
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        if (abs(picture_row(picture, plane, y)[x] - border->colour[plane]) > TOLERANCE)
            return true;
    return false;
}

static double filled_share(const struct border *border, const struct picture *picture,
                           struct box box)
{
    int filled = 0;
    int all = 0;
    for (int y = box.y; y < box.y + box.height; y += STRIDE_PX) {
        for (int x = box.x; x < box.x + box.width; x += STRIDE_PX) {
            filled += differs(border, picture, x, y);
            all++;
        }
    }
    return (double)filled / MAX(all, 1);
}

enum side { SIDE_LEFT, SIDE_RIGHT, SIDE_TOP, SIDE_BOTTOM, SIDE_COUNT };

// The line that lies `depth` pixels inside one side of a box.
static struct box line_of(struct box box, enum side side, int depth)
{
    if (side == SIDE_LEFT || side == SIDE_RIGHT)
        return (struct box){side == SIDE_LEFT ? box.x + depth : box.x + box.width - 1 - depth,
                            box.y, 1, box.height};
    return (struct box){box.x, side == SIDE_TOP ? box.y + depth : box.y + box.height - 1 - depth,
                        box.width, 1};
}

static struct box within(const struct picture *picture, const int margins[SIDE_COUNT])
{
    return (struct box){margins[SIDE_LEFT], margins[SIDE_TOP],
                        picture->width - margins[SIDE_LEFT] - margins[SIDE_RIGHT],
                        picture->height - margins[SIDE_TOP] - margins[SIDE_BOTTOM]};
}

static struct border border_like(const struct picture *picture, int x, int y)
{
    struct box whole = picture_box(picture);
    struct border border = {.inside = whole};
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        border.colour[plane] = picture_row(picture, plane, y)[x];

    int margins[SIDE_COUNT] = {0};
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        int depth = side == SIDE_LEFT || side == SIDE_RIGHT ? whole.width : whole.height;
        while (margins[side] < depth &&
               filled_share(&border, picture, line_of(whole, side, margins[side])) <= STRAY_SHARE)
            margins[side]++;
    }
    struct box content = within(picture, margins);
    if (MIN(content.width, content.height) <= FRINGE_PX ||
        filled_share(&border, picture, content) < FILLED_SHARE)
        return border;

    bool straight[SIDE_COUNT];
    int ragged = 0;
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        straight[side] =
            filled_share(&border, picture, line_of(content, side, FRINGE_PX)) >= FILLED_SHARE;
        ragged += !straight[side];
    }
    // Bars are black as a rule. Any other colour is more likely sky or earth, unless it is a frame.
    bool is_frame = ragged == 0 && margins[SIDE_LEFT] > 0 && margins[SIDE_RIGHT] > 0;
    if (ragged > 1 || (border.colour[0] > TOLERANCE && !is_frame))
        return border;
    // Beyond a ragged side, such as a black status bar, only the bar opposite says where the game
    // ends. So too at the top, where even a straight side may be the ground under a black sky.
    for (enum side side = 0; side < SIDE_COUNT; side++)
        if (!straight[side] || side == SIDE_TOP)
            margins[side] = MIN(margins[side], margins[side ^ 1]);
    border.inside = within(picture, margins);
    return border;
}

struct border border_find(const struct picture *picture)
{
    struct border first = border_like(picture, 0, 0);
    if (first.inside.width < picture->width || first.inside.height < picture->height)
        return first;
    return border_like(picture, picture->width - 1, picture->height - 1);
}

bool border_is_crossed(const struct border *border, const struct picture *picture)
{
    // A line just outside the game, which anything that leaves it has to cross.
    struct box ring = box_grown(border->inside, CLEAR_OF_FRINGE_PX, CLEAR_OF_FRINGE_PX);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        struct box line = box_overlap(line_of(ring, side, 0), picture_box(picture));
        if (filled_share(border, picture, line) > STRAY_SHARE)
            return true;
    }
    return false;
}
