#include "detect/jumpers.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FOLLOW_FRAMES = 8,
    LIVELY_FRAMES = 3,
    LEAST_BEATS = 3,
    BEAT_SLACK_FRAMES = 2,
    TELLING_HEIGHT_PX = 5,
    SURROUND_PX = 6
};

static const double SAME_COLOURS = 0.55;
static const double SAME_SIZE = 0.5;
static const double HALF_SURE_RISES = 1.2;
static const double TELLING_SCROLL_PX = 40;
static const double CENTRE_SPREAD = 0.5;
static const double GOOD_RISE = 0.4;

// Each is a factor on the score.
static const double UNFOLLOWED = 0.15;
static const double UNPROVEN = 0.7; // nothing shows whether the camera would follow it
static const double AT_EDGE = 0.25;
static const double LIFELESS = 0.3;
static const double DELAYED = 0.6;
static const double ONE_HEIGHT = 0.7;
static const double CLOCKWORK = 0.45;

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
                               const struct rise *rise)
{
    struct jumper *best = NULL;
    double best_likeness = 0;
    for (int i = 0; i < jumpers->count; i++) {
        struct jumper *jumper = &jumpers->items[i];
        bool here = jumper->moved_frame > rise->apex_frame &&
                    2 * box_area(box_overlap(jumper->place, seen->place)) >
                        MIN(box_area(jumper->place), box_area(seen->place));
        bool same_mover = jumper->mover == seen->mover;
        bool elsewhere =
            !here && jumper->moved_frame > rise->apex_frame;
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
        best->first_rise_frame = rise->takeoff_frame;
    }
    best->mover = seen->mover;
    return best;
}

// Over a few frames at a time, so that a camera that lags and a blob that wobbles both even out.
static void note_following(struct jumper *jumper, const struct watch *watch,
                           const struct mover *mover, int frame)
{
    int from = frame - FOLLOW_FRAMES;
    if (from < mover->first_frame)
        return;
    struct point camera_from = watch->cameras[from % TRAIL_FRAMES];
    struct point camera_to = watch->cameras[frame % TRAIL_FRAMES];
    double scroll_x = camera_to.x - camera_from.x;
    double scroll_y = camera_to.y - camera_from.y;
    double scroll_px = hypot(scroll_x, scroll_y);
    if (scroll_px == 0)
        return;
    double move_x = box_middle_x(mover_box(mover, frame)) - box_middle_x(mover_box(mover, from));
    double move_y = box_middle_y(mover_box(mover, frame)) - box_middle_y(mover_box(mover, from));
    double along_px = (move_x * scroll_x + move_y * scroll_y) / scroll_px;
    int unit_px = coarseness(watch->pair.after->height);
    jumper->scroll_px += scroll_px / FOLLOW_FRAMES / unit_px;
    jumper->followed_px += CLAMP(along_px, -scroll_px, scroll_px) / FOLLOW_FRAMES / unit_px;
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

    struct jumper *jumper = identify(jumpers, &seen, rise);
    for (int at = MAX(pair->frame - TRAIL_FRAMES / 2, mover->first_frame);
         !watched && at < pair->frame; at++)
        note_following(jumper, watch, mover, at);
    int slot = jumper->rise_count++ % KEPT_RISES;
    jumper->rises[slot] = *rise;
    jumper->own_frames = MAX(jumper->own_frames, mover->own_frames);
    jumper->rise_quality += rise->quality;

    // The frame before the last level one is safely on the ground.
    int frame = MAX(rise->takeoff_frame - 1, watch->first_frame);
    struct departure departure = watch_departure(watch, mover, frame, rise->apex_frame);
    double from_middle_x = fabs(2 * box_middle_x(departure.box) / pair->after->width - 1);
    double from_middle_y = fabs(2 * box_middle_y(departure.box) / pair->after->height - 1);
    jumper->off_centre += rise->quality * hypot(from_middle_x, from_middle_y / 2);

    jumper->takeoffs[slot] = departure;
    if (jumper_best_takeoff(jumper) == &jumper->takeoffs[slot]) {
        jumper->size_px = seen.size_px;
        memcpy(jumper->colours, seen.colours, sizeof seen.colours);
    }
}

static double size_gap(struct point a, struct point b)
{
    return fabs(log((double)a.x / b.x)) + fabs(log((double)a.y / b.y));
}

// A good jump, high enough to clear its own takeoff, from a box of the size of the thing in flight.
static double takeoff_quality(const struct jumper *jumper, int index)
{
    const struct departure *takeoff = &jumper->takeoffs[index];
    if (box_is_empty(takeoff->box))
        return 0;
    struct point size = {takeoff->box.width, takeoff->box.height};
    double agreement = 0;
    for (int i = 0; i < MIN(jumper->rise_count, KEPT_RISES); i++)
        agreement += exp(-2 * size_gap(size, jumper->takeoffs[i].usual_size));
    double clearance = fmin(jumper->rises[index].height_px / (1.5 * size.y), 1);
    return sqrt(jumper->rises[index].quality) * agreement * clearance *
           (takeoff->delayed ? DELAYED : 1) / pow(size.x * size.y, 0.25);
}

const struct departure *jumper_best_takeoff(const struct jumper *jumper)
{
    int best = 0;
    for (int i = 1; i < MIN(jumper->rise_count, KEPT_RISES); i++)
        if (takeoff_quality(jumper, i) > takeoff_quality(jumper, best))
            best = i;
    return &jumper->takeoffs[best];
}

// Whether all its jumps come a whole number of beats apart. Some may have gone unseen.
static bool keeps_time(const struct jumper *jumper)
{
    int first = MAX(jumper->rise_count - KEPT_RISES, 0);
    int gaps[KEPT_RISES];
    int count = 0;
    int beat = INT_MAX;
    for (int i = first + 1; i < jumper->rise_count; i++, count++) {
        gaps[count] = jumper->rises[i % KEPT_RISES].takeoff_frame -
                      jumper->rises[(i - 1) % KEPT_RISES].takeoff_frame;
        beat = MIN(beat, MAX(gaps[count], 1));
    }
    for (int i = 0; i < count; i++)
        if (fabs(remainder(gaps[i], beat)) > BEAT_SLACK_FRAMES)
            return false;
    return count >= LEAST_BEATS;
}

static bool varies_height(const struct jumper *jumper)
{
    double lowest = INFINITY;
    double highest = 0;
    for (int i = 0; i < MIN(jumper->rise_count, KEPT_RISES); i++) {
        if (jumper->rises[i].quality >= GOOD_RISE) {
            lowest = fmin(lowest, jumper->rises[i].height_px);
            highest = fmax(highest, jumper->rises[i].height_px);
        }
    }
    return highest - lowest > fmax(TELLING_HEIGHT_PX, highest / 4);
}

static double variety(const struct jumper *jumper)
{
    if (varies_height(jumper))
        return 1;
    return keeps_time(jumper) ? CLOCKWORK : ONE_HEIGHT;
}

static double followed_share(const struct jumper *jumper)
{
    return CLAMP(jumper->followed_px / fmax(jumper->scroll_px, 1), 0, 1);
}

double jumper_score(const struct jumper *jumper)
{
    double jumping = jumper->rise_quality / (jumper->rise_quality + HALF_SURE_RISES);
    // Status bars and lighting go with the camera too, but a camera keeps its player central.
    double off_centre = jumper->off_centre / jumper->rise_quality;
    double followed = fmin(1.5 * followed_share(jumper), 1) *
                      (AT_EDGE + (1 - AT_EDGE) * exp(-pow(off_centre / CENTRE_SPREAD, 2)));
    double shown = fmin(jumper->scroll_px / TELLING_SCROLL_PX, 1);
    double camera = shown * (UNFOLLOWED + (1 - UNFOLLOWED) * followed) + (1 - shown) * UNPROVEN;
    // Scraps of a backdrop stir only when the camera does.
    double life = LIFELESS + (1 - LIFELESS) * fmin((double)jumper->own_frames / LIVELY_FRAMES, 1);
    return jumping * life * camera * variety(jumper);
}

static bool leads_camera(const struct jumper *jumper)
{
    return jumper->scroll_px > TELLING_SCROLL_PX && followed_share(jumper) > 0.5;
}

bool jumper_is_mechanical(const struct jumper *jumper)
{
    return !varies_height(jumper) && keeps_time(jumper) && !leads_camera(jumper);
}

bool jumper_is_steered(const struct jumper *jumper)
{
    return varies_height(jumper) || leads_camera(jumper);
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
