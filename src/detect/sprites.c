#include "detect/sprites.h"

#include <stdlib.h>

static const double SAME_COLOURS = 0.55; // as the intersection of two histograms
static const double SAME_SIZE = 1.1;     // as a size_gap: three times the area
static const double NEXT_SHAPE_S = 0.45; // within which two shapes may be of one flight
static const double LEVEL_SUPPORT = 0.2; // of a shape that stayed on one level, as walkers do

// A new one takes the place of the least supported.
static struct sprite *identify(struct sprites *sprites, const struct shape *shape,
                               const float *colours)
{
    struct sprite *best = NULL;
    struct sprite *weakest = sprites->items;
    double best_shared = SAME_COLOURS;
    for (int i = 0; i < sprites->count; i++) {
        struct sprite *sprite = &sprites->items[i];
        weakest = sprite->support < weakest->support ? sprite : weakest;
        if (size_gap(shape_size(shape), shape_size(shape_set_best(&sprite->shapes))) > SAME_SIZE)
            continue;
        double shared = histogram_intersection(colours, sprite->colours);
        if (shared > best_shared) {
            best = sprite;
            best_shared = shared;
        }
    }
    if (!best) {
        best = sprites->count < MOST_SPRITES ? &sprites->items[sprites->count++] : weakest;
        *best = (struct sprite){.latest = {.frame = -1, .time_s = -INFINITY}};
    }
    return best;
}

// A status bar rises with the camera too, but a camera keeps its player central.
static bool flies(const struct shape *before, const struct shape *after)
{
    int least_px = after->box.height / 4;
    return after->time_s - before->time_s < NEXT_SHAPE_S &&
           abs(after->place.y - before->place.y) > least_px &&
           (after->central ||
            point_gap_px(box_middle(after->box), box_middle(before->box)) > least_px);
}

static void add_shape(struct sprite *sprite, struct shape shape, const float *colours)
{
    float weight = 1 / (float)(sprite->shapes.count + 1);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        sprite->colours[bin] += weight * (colours[bin] - sprite->colours[bin]);
    bool again = shape.frame == sprite->latest.frame; // a crowd of one kind counts once
    shape.flying = again ? sprite->latest.flying : flies(&sprite->latest, &shape);
    shape_set_add(&sprite->shapes, &shape);
    if (again)
        return;
    sprite->support += shape.clarity * (shape.flying ? 1 : LEVEL_SUPPORT);
    sprite->latest = shape;
}

void sprites_update(struct sprites *sprites, const struct shapes *shapes)
{
    for (int i = 0; i < shapes->count; i++)
        add_shape(identify(sprites, &shapes->items[i], shapes->colours[i]), shapes->items[i],
                  shapes->colours[i]);
}

static int by_falling_support(const void *a, const void *b)
{
    double difference = ((const struct sprite *)b)->support - ((const struct sprite *)a)->support;
    return (difference > 0) - (difference < 0);
}

void sprites_rank(struct sprites *sprites)
{
    qsort(sprites->items, sprites->count, sizeof *sprites->items, by_falling_support);
}
