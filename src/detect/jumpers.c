#include "detect/jumpers.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FOLLOW_FRAMES = 8, LIVELY_FRAMES = 3, SURROUND_PX = 6 };

static const double SAME_COLOURS = 0.55;
static const double SAME_SIZE = 0.5;
static const double SAME_PLACE = 0.5;

// Each is a factor on a score.
static const double LIFELESS = 0.3;
static const double DELAYED = 0.6;

// The colours in the box, less those that are as common around it.
static void measure_colours(const struct picture *picture, struct box box, float *colours)
{
    float excess[HISTOGRAM_BINS] = {0};
    struct box around = box_overlap(box_grown(box, SURROUND_PX, SURROUND_PX), picture_box(picture));
    box = box_overlap(box, around);
    histogram_add(excess, picture, box, (struct box){0}, 1 / (float)(box_area(box) + 1));
    histogram_add(excess, picture, around, box, -1 / (float)(box_area(around) - box_area(box) + 1));
    histogram_blur(excess, colours);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        colours[bin] = MAX(colours[bin], 0);
    float sum = histogram_sum(colours) + FLT_EPSILON;
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        colours[bin] /= sum;
}

// 0 when they cannot be one thing.
static double resemblance(const struct jumper *a, const struct jumper *b)
{
    double shared = histogram_intersection(a->colours, b->colours);
    double width = (double)MIN(a->size_px.x, b->size_px.x) / MAX(a->size_px.x, b->size_px.x);
    double height = (double)MIN(a->size_px.y, b->size_px.y) / MAX(a->size_px.y, b->size_px.y);
    return shared >= SAME_COLOURS && fmin(width, height) >= SAME_SIZE ? shared : 0;
}

// Movers change hands when they cross, so looks count for more than the id does.
static struct jumper *identify(struct jumpers *jumpers, const struct jumper *seen,
                               const struct rise *rise, double time_s)
{
    struct jumper *best = NULL;
    double best_likeness = 0;
    for (int i = 0; i < jumpers->count; i++) {
        struct jumper *jumper = &jumpers->items[i];
        bool here = jumper->moved_frame > rise->apex_frame &&
                    2 * box_area(box_overlap(jumper->place, seen->place)) >
                        MIN(box_area(jumper->place), box_area(seen->place));
        bool same_mover = jumper->mover == seen->mover;
        bool elsewhere = !here && jumper->moved_frame > rise->apex_frame;
        double likeness =
            elsewhere ? 0 : resemblance(jumper, seen) + (here || same_mover) * SAME_COLOURS;
        if (likeness > best_likeness) {
            best = jumper;
            best_likeness = likeness;
        }
        if (same_mover)
            jumper->mover = 0;
    }
    if (!best) {
        jumpers->count = MIN(jumpers->count + 1, MOST_JUMPERS);
        best = &jumpers->items[jumpers->count - 1];
        *best = *seen;
        best->first_rise_s = time_s;
    }
    best->mover = seen->mover;
    return best;
}

static struct point way(struct point from, struct point to)
{
    return (struct point){to.x - from.x, to.y - from.y};
}

static void note_following(struct jumper *jumper, const struct watch *watch,
                           const struct mover *mover, int frame)
{
    int from = frame - FOLLOW_FRAMES;
    if (from < mover->first_frame)
        return;
    conduct_add_scroll(
        &jumper->conduct,
        way(watch->cameras[from % TRAIL_FRAMES], watch->cameras[frame % TRAIL_FRAMES]),
        way(box_middle(mover_box(mover, from)), box_middle(mover_box(mover, frame))), FOLLOW_FRAMES,
        picture_box(watch->pair.after));
}

static void note_rise(struct jumpers *jumpers, const struct watch *watch, const struct mover *mover,
                      const struct rise *rise)
{
    const struct frame_pair *pair = &watch->pair;
    struct box box = box_moved(mover_box(mover, pair->frame), -pair->camera.x, -pair->camera.y);
    struct jumper seen = {.mover = mover->id,
                          .moved_frame = pair->frame,
                          .place = mover_box(mover, pair->frame),
                          .size_px = {box.width, box.height}};
    measure_colours(pair->after, box, seen.colours);
    bool watched = false;
    for (int i = 0; i < jumpers->count; i++)
        watched |= jumpers->items[i].mover == mover->id;

    struct jumper *jumper = identify(jumpers, &seen, rise, watch->time_s);
    for (int at = MAX(pair->frame - TRAIL_FRAMES / 2, mover->first_frame);
         !watched && at < pair->frame; at++)
        note_following(jumper, watch, mover, at);
    int slot = jumper->conduct.rise_count % KEPT_RISES;
    jumper->own_frames = MAX(jumper->own_frames, mover->own_frames);

    // The frame before the last level one is safely on the ground.
    int frame = MAX(rise->takeoff_frame - 1, watch->first_frame);
    struct departure departure = watch_departure(watch, mover, frame, rise->apex_frame);
    conduct_add_rise(&jumper->conduct, *rise, departure.box, picture_box(pair->after));
    jumper->takeoffs[slot] = departure;
    if (jumper_best_takeoff(jumper) == &jumper->takeoffs[slot]) {
        jumper->size_px = seen.size_px;
        memcpy(jumper->colours, seen.colours, sizeof seen.colours);
    }
}

// A good jump, high enough to clear its own takeoff, from a box of the size of the thing in flight.
static double takeoff_quality(const struct jumper *jumper, int index)
{
    const struct departure *takeoff = &jumper->takeoffs[index];
    if (box_is_empty(takeoff->box))
        return 0;
    struct point size = {takeoff->box.width, takeoff->box.height};
    double agreement = 0;
    for (int i = 0; i < MIN(jumper->conduct.rise_count, KEPT_RISES); i++)
        agreement += exp(-2 * size_gap(size, jumper->takeoffs[i].usual_size));
    double clearance = fmin(jumper->conduct.rises[index].height_px / (1.5 * size.y), 1);
    return sqrt(jumper->conduct.rises[index].quality) * agreement * clearance *
           (takeoff->delayed ? DELAYED : 1) / pow(size.x * size.y, 0.25);
}

const struct departure *jumper_best_takeoff(const struct jumper *jumper)
{
    int best = 0;
    for (int i = 1; i < MIN(jumper->conduct.rise_count, KEPT_RISES); i++)
        if (takeoff_quality(jumper, i) > takeoff_quality(jumper, best))
            best = i;
    return &jumper->takeoffs[best];
}

double jumper_score(const struct jumper *jumper)
{
    // Scraps of a backdrop stir only when the camera does.
    double life = LIFELESS + (1 - LIFELESS) * fmin((double)jumper->own_frames / LIVELY_FRAMES, 1);
    return life * conduct_score(&jumper->conduct);
}

static int by_falling_score(const void *a, const void *b)
{
    double difference = jumper_score(b) - jumper_score(a);
    return (difference > 0) - (difference < 0);
}

void jumpers_update(struct jumpers *jumpers, const struct watch *watch)
{
    int frame = watch->pair.frame;
    for (int i = 0; i < jumpers->count; i++) {
        struct jumper *jumper = &jumpers->items[i];
        const struct mover *mover = movers_find(&watch->movers, jumper->mover);
        if (mover) {
            jumper->moved_frame = mover->moved_frame;
            jumper->place = mover_box(mover, frame);
            jumper->own_frames = MAX(jumper->own_frames, mover->own_frames);
            note_following(jumper, watch, mover, frame);
        }
    }
    for (int i = 0; i < watch->movers.count; i++) {
        const struct mover *mover = &watch->movers.items[i];
        struct rise rise;
        if (mover->moved_frame == frame && rise_find(mover, &watch->pair, &rise)) {
            note_rise(jumpers, watch, mover, &rise);
        }
    }
    qsort(jumpers->items, jumpers->count, sizeof *jumpers->items, by_falling_score);
}

void jumpers_offer(struct jumpers *jumpers, const struct watch *watch, const struct shape *shape)
{
    struct point middle = box_middle(shape->box);
    struct box box = box_moved(shape->box, shape->place.x - middle.x, shape->place.y - middle.y);
    for (int i = 0; i < jumpers->count && watch->pair.frame - shape->frame < TRAIL_FRAMES; i++) {
        const struct mover *mover = movers_find(&watch->movers, jumpers->items[i].mover);
        if (mover && mover->first_frame <= shape->frame &&
            box_likeness(mover_box(mover, shape->frame), box) > SAME_PLACE)
            shape_set_add(&jumpers->items[i].shapes, shape);
    }
}
