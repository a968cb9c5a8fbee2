#include "grid/rectangle.h"

#include "image/map.h"

#include <glib.h>

enum {
    LEAST_STEP = 12,    // in levels: more than a codec's noise on a flat colour
    LEAST_SIDE_PX = 96, // no game's picture is smaller
    OVERRUN_PX = 24,    // for which a line must not go on past a corner
    MOST_LINES = 160,   // on one side; more are a texture
};

// Of a side. Corners may be round, and the game may have the frame's colour in places.
static const double DRAWN_SHARE = 0.8;

// The boundary before a column or a row.
struct line {
    int place_px, length_px;
    int *steps; // how many of its first so many pixels differ from those across it
};

struct side {
    struct line lines[MOST_LINES]; // the nearest first
    int count;
};

static bool steps_at(const struct picture *picture, enum axis across, int place_px, int along_px)
{
    struct point after =
        across == AXIS_X ? (struct point){place_px, along_px} : (struct point){along_px, place_px};
    struct point before = {after.x - (across == AXIS_X), after.y - (across == AXIS_Y)};
    return pixel_distance(picture, before, picture, after) >= LEAST_STEP;
}

// Beyond the picture, nothing is.
static bool is_drawn(const struct line *line, int start_px, int end_px)
{
    return line->steps[MIN(end_px, line->length_px)] - line->steps[MAX(start_px, 0)] >=
           DRAWN_SHARE * (end_px - start_px);
}

static bool joins(const struct line *line, const struct line *first, const struct line *last)
{
    return is_drawn(line, first->place_px, last->place_px) &&
           !is_drawn(line, first->place_px - OVERRUN_PX, first->place_px) &&
           !is_drawn(line, last->place_px, last->place_px + OVERRUN_PX);
}

// The lines that pass all of `inside` on one side: before it for a `direction` of -1.
static struct side find_side(const struct picture *picture, struct box inside, enum axis across,
                             int direction)
{
    if (across == AXIS_Y)
        inside = (struct box){inside.y, inside.x, inside.height, inside.width};
    int end_px = across == AXIS_X ? picture->width : picture->height;
    int length_px = across == AXIS_X ? picture->height : picture->width;
    struct side side = {0};
    for (int place_px = direction < 0 ? inside.x : inside.x + inside.width;
         place_px > 0 && place_px < end_px && side.count < MOST_LINES; place_px += direction) {
        int steps = 0;
        for (int along_px = inside.y; along_px < inside.y + inside.height; along_px++)
            steps += steps_at(picture, across, place_px, along_px);
        if (steps < DRAWN_SHARE * inside.height)
            continue;
        struct line line = {place_px, length_px, g_new0(int, length_px + 1)};
        for (int along_px = 0; along_px < length_px; along_px++)
            line.steps[along_px + 1] =
                line.steps[along_px] + steps_at(picture, across, place_px, along_px);
        side.lines[side.count++] = line;
    }
    return side;
}

static void side_free(struct side *side)
{
    for (int i = 0; i < side->count; i++)
        g_free(side->lines[i].steps);
}

// Replaces `best` by any larger rectangle that these two lines are the left and right of.
static void close_between(const struct line *left, const struct line *right,
                          const struct side *tops, const struct side *bottoms, int64_t most_area,
                          struct box *best)
{
    for (const struct line *top = tops->lines; top < tops->lines + tops->count; top++) {
        if (!joins(top, left, right))
            continue;
        for (const struct line *bottom = bottoms->lines; bottom < bottoms->lines + bottoms->count;
             bottom++) {
            struct box box = {left->place_px, top->place_px, right->place_px - left->place_px,
                              bottom->place_px - top->place_px};
            if (MIN(box.width, box.height) >= LEAST_SIDE_PX && box_area(box) > box_area(*best) &&
                box_area(box) <= most_area && joins(bottom, left, right) &&
                joins(left, top, bottom) && joins(right, top, bottom))
                *best = box;
        }
    }
}

struct box rectangle_find(const struct picture *picture, struct box inside)
{
    int64_t most_area = box_area(picture_box(picture)) / 2;
    inside = box_overlap(inside, picture_box(picture));
    if (box_is_empty(inside) || box_area(inside) > most_area)
        return (struct box){0};
    struct side lefts = find_side(picture, inside, AXIS_X, -1);
    struct side rights = find_side(picture, inside, AXIS_X, 1);
    struct side tops = find_side(picture, inside, AXIS_Y, -1);
    struct side bottoms = find_side(picture, inside, AXIS_Y, 1);
    struct box best = {0};
    for (int left = 0; left < lefts.count; left++)
        for (int right = 0; right < rights.count; right++)
            close_between(&lefts.lines[left], &rights.lines[right], &tops, &bottoms, most_area,
                          &best);
    side_free(&lefts);
    side_free(&rights);
    side_free(&tops);
    side_free(&bottoms);
    return best;
}
