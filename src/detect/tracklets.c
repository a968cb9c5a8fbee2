#include "detect/tracklets.h"

#include <string.h>

enum { MOST_TRACKLETS = 400 };

static const double TURN_SCREENS_S = 1.5; // the change of speed at a takeoff or a landing
static const double LEAST_FIT = 0.3;

static void tracklet_free(void *tracklet)
{
    g_array_unref(((struct tracklet *)tracklet)->shapes);
    g_free(tracklet);
}

GPtrArray *tracklets_new(void)
{
    return g_ptr_array_new_with_free_func(tracklet_free);
}

static double likeness(const struct tracklet *tracklet, const float *colours, double width_px,
                       double height_px)
{
    double shared = 0;
    for (int bin = 0; bin < SHAPE_BINS; bin++)
        shared += MIN(tracklet->colours[bin], colours[bin]);
    double gap = hypot(log(tracklet->width_px / width_px), log(tracklet->height_px / height_px));
    return shared * exp(-gap * gap);
}

double tracklet_likeness(const struct tracklet *a, const struct tracklet *b)
{
    return likeness(a, b->colours, b->width_px, b->height_px);
}

static bool is_open(const struct tracklet *tracklet, const struct shape *shape)
{
    const struct shape *last = tracklet_last(tracklet);
    return last->scene == shape->scene && shape->time_s - last->time_s <= LONGEST_GAP_S;
}

// 0 to 1: how well a shape carries a tracklet on, by its place and its looks.
static double fit_of(const struct tracklet *tracklet, const struct shapes *shapes, int index,
                     struct box screen)
{
    const struct shape *shape = &shapes->items[index];
    const struct shape *last = tracklet_last(tracklet);
    if (!is_open(tracklet, shape) || last->frame == shape->frame)
        return 0;
    const struct shape *before = tracklet->shapes->len > 1 ? last - 1 : last;
    double gap_s = shape->time_s - last->time_s;
    double ahead = before == last ? 0 : fmin(gap_s / (last->time_s - before->time_s), 2);
    double miss_px =
        hypot(shape_x(shape) - shape_x(last) - ahead * (shape_x(last) - shape_x(before)),
              shape_y(shape) - shape_y(last) - ahead * (shape_y(last) - shape_y(before)));
    double reach_px =
        box_size(last->box) / 2.0 + TURN_SCREENS_S * screen.height * fmin(gap_s, LONGEST_GAP_S / 2);
    double near = exp(-pow(miss_px / reach_px, 2) - gap_s);
    if (near < LEAST_FIT)
        return 0;
    return near * likeness(tracklet, shapes->colours[index], shape->box.width, shape->box.height);
}

static void extend(struct tracklet *tracklet, const struct shapes *shapes, int index)
{
    g_array_append_vals(tracklet->shapes, &shapes->items[index], 1);
    struct shape *shape = &g_array_index(tracklet->shapes, struct shape, tracklet->shapes->len - 1);
    // One that is unlike those before has something else in it, or is something else.
    if (tracklet->shapes->len > 1)
        shape->clarity *=
            likeness(tracklet, shapes->colours[index], shape->box.width, shape->box.height);
    tracklet->clarity += shape->clarity;
    double weight = shape->clarity / tracklet->clarity;
    tracklet->width_px += weight * (shape->box.width - tracklet->width_px);
    tracklet->height_px += weight * (shape->box.height - tracklet->height_px);
    for (int bin = 0; bin < SHAPE_BINS; bin++)
        tracklet->colours[bin] +=
            (float)weight * (shapes->colours[index][bin] - tracklet->colours[bin]);
}

// Joins the tracklet and the free shape that fit best, if any do. Of two tracklets on one thing,
// the clearer goes on.
static bool link_best(GPtrArray *tracklets, const struct shapes *shapes, bool *taken,
                      struct box screen)
{
    struct tracklet *best = NULL;
    int best_index = 0;
    double best_merit = 0;
    for (guint i = 0; i < tracklets->len; i++)
        for (int index = 0; index < shapes->count; index++) {
            struct tracklet *tracklet = tracklets->pdata[i];
            double fit = taken[index] ? 0 : fit_of(tracklet, shapes, index, screen);
            double merit = fit * sqrt(fmin(tracklet->clarity, 2) * shapes->items[index].clarity);
            if (fit >= LEAST_FIT && merit > best_merit) {
                best = tracklet;
                best_index = index;
                best_merit = merit;
            }
        }
    if (best) {
        extend(best, shapes, best_index);
        taken[best_index] = true;
    }
    return best != NULL;
}

static void forget_faintest(GPtrArray *tracklets, const struct shape *now)
{
    guint faintest = 0;
    double least = INFINITY;
    for (guint i = 0; i < tracklets->len; i++) {
        const struct tracklet *tracklet = tracklets->pdata[i];
        if (tracklet->clarity < least && !is_open(tracklet, now)) {
            faintest = i;
            least = tracklet->clarity;
        }
    }
    g_ptr_array_remove_index(tracklets, faintest);
}

void tracklets_add(GPtrArray *tracklets, const struct shapes *shapes, struct box screen)
{
    bool taken[MOST_SHAPES] = {0};
    while (link_best(tracklets, shapes, taken, screen))
        continue;
    for (int i = 0; i < shapes->count; i++) {
        if (taken[i])
            continue;
        if (tracklets->len == MOST_TRACKLETS)
            forget_faintest(tracklets, &shapes->items[i]);
        struct tracklet *tracklet = g_new0(struct tracklet, 1);
        tracklet->shapes = g_array_new(FALSE, FALSE, sizeof(struct shape));
        extend(tracklet, shapes, i);
        g_ptr_array_add(tracklets, tracklet);
    }
}
