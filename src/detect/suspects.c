#include "detect/suspects.h"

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
static const double HALF_SURE_HOPS = 1.2;
static const double TELLING_SCROLL_PX = 40;
static const double CENTRE_SPREAD = 0.5;
static const double GOOD_HOP = 0.4;

// Each is a factor on the score.
static const double UNFOLLOWED = 0.15;
static const double UNPROVEN = 0.7; // nothing shows whether the camera would follow it
static const double AT_EDGE = 0.25;
static const double LIFELESS = 0.3;
static const double DELAYED = 0.6;
static const double ONE_HEIGHT = 0.7;
static const double CLOCKWORK = 0.45;

static int colour_bin(const struct picture *picture, int x, int y)
{
    int blue = CLAMP((picture_row(picture, 1, y)[x] - 44) / 24, 0, 7);
    int red = CLAMP((picture_row(picture, 2, y)[x] - 44) / 24, 0, 7);
    return picture_row(picture, 0, y)[x] / 64 * 64 + blue * 8 + red;
}

// The colours in the box, less those that are as common around it.
static void measure_colours(const struct picture *picture, struct box box, float *colours)
{
    int counts[2][COLOUR_BINS] = {0};
    int totals[2] = {1, 1};
    struct box around = box_overlap(box_grown(box, SURROUND_PX, SURROUND_PX), picture_box(picture));
    for (int y = around.y; y < around.y + around.height; y++) {
        for (int x = around.x; x < around.x + around.width; x++) {
            counts[box_holds(box, x, y)][colour_bin(picture, x, y)]++;
            totals[box_holds(box, x, y)]++;
        }
    }
    float sum = FLT_EPSILON;
    for (int bin = 0; bin < COLOUR_BINS; bin++) {
        colours[bin] = fmaxf(0, (float)counts[1][bin] / (float)totals[1] -
                                    (float)counts[0][bin] / (float)totals[0]);
        sum += colours[bin];
    }
    for (int bin = 0; bin < COLOUR_BINS; bin++)
        colours[bin] /= sum;
}

static double shared_colours(const float *a, const float *b)
{
    double shared = 0;
    for (int bin = 0; bin < COLOUR_BINS; bin++)
        shared += fminf(a[bin], b[bin]);
    return shared;
}

// Its mover may have gone off with something that it met.
static bool is_still_itself(const struct suspect *suspect, const struct glance *glance)
{
    float colours[COLOUR_BINS];
    measure_colours(glance->after, box_moved(suspect->place, -glance->camera.x, -glance->camera.y),
                    colours);
    return shared_colours(colours, suspect->colours) >= SAME_COLOURS / 2;
}

// 0 when they cannot be one thing.
static double resemblance(const struct suspect *a, const struct suspect *b)
{
    double shared = shared_colours(a->colours, b->colours);
    double width = (double)MIN(a->size_px.x, b->size_px.x) / MAX(a->size_px.x, b->size_px.x);
    double height = (double)MIN(a->size_px.y, b->size_px.y) / MAX(a->size_px.y, b->size_px.y);
    return shared >= SAME_COLOURS && fmin(width, height) >= SAME_SIZE ? shared : 0;
}

// Movers change hands when they cross, so looks count for more than the id does.
static struct suspect *identify(struct suspects *suspects, const struct suspect *seen,
                                const struct hop *hop, const struct glance *glance)
{
    struct suspect *best = NULL;
    double best_likeness = 0;
    for (int i = 0; i < suspects->count; i++) {
        struct suspect *suspect = &suspects->items[i];
        bool here = suspect->moved_frame > hop->apex_frame &&
                    2 * box_area(box_overlap(suspect->place, seen->place)) >
                        MIN(box_area(suspect->place), box_area(seen->place));
        bool same_mover = suspect->mover == seen->mover;
        bool elsewhere =
            !here && suspect->moved_frame > hop->apex_frame && is_still_itself(suspect, glance);
        double likeness =
            elsewhere ? 0 : resemblance(suspect, seen) + (here || same_mover) * SAME_COLOURS;
        if (likeness > best_likeness) {
            best = suspect;
            best_likeness = likeness;
        }
        if (same_mover)
            suspect->mover = 0;
    }
    if (!best) {
        suspects->count = MIN(suspects->count + 1, MOST_SUSPECTS);
        best = &suspects->items[suspects->count - 1];
        *best = *seen;
        best->first_hop_frame = hop->takeoff_frame;
    }
    best->mover = seen->mover;
    return best;
}

// Over a few frames at a time, so that a camera that lags and a blob that wobbles both even out.
static void note_following(struct suspect *suspect, const struct watch *watch,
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
    int unit_px = coarseness(watch->glance.after->height);
    suspect->scroll_px += scroll_px / FOLLOW_FRAMES / unit_px;
    suspect->followed_px += CLAMP(along_px, -scroll_px, scroll_px) / FOLLOW_FRAMES / unit_px;
}

static void note_hop(struct suspects *suspects, const struct watch *watch,
                     const struct mover *mover, const struct hop *hop)
{
    const struct glance *glance = &watch->glance;
    struct box box =
        box_moved(mover_box(mover, glance->frame), -glance->camera.x, -glance->camera.y);
    struct suspect seen = {.mover = mover->id,
                           .moved_frame = glance->frame,
                           .place = mover_box(mover, glance->frame),
                           .size_px = {box.width, box.height}};
    measure_colours(glance->after, box, seen.colours);
    bool watched = false;
    for (int i = 0; i < suspects->count; i++)
        watched |= suspects->items[i].mover == mover->id;

    struct suspect *suspect = identify(suspects, &seen, hop, glance);
    for (int at = MAX(glance->frame - TRAIL_FRAMES / 2, mover->first_frame);
         !watched && at < glance->frame; at++)
        note_following(suspect, watch, mover, at);
    int slot = suspect->hop_count++ % KEPT_HOPS;
    suspect->hops[slot] = *hop;
    suspect->own_frames = MAX(suspect->own_frames, mover->own_frames);
    suspect->hop_quality += hop->quality;

    // The frame before the last level one is safely on the ground.
    int frame = MAX(hop->takeoff_frame - 1, watch->first_frame);
    struct departure departure = watch_departure(watch, mover, frame, hop->apex_frame);
    double from_middle_x = fabs(2 * box_middle_x(departure.box) / glance->after->width - 1);
    double from_middle_y = fabs(2 * box_middle_y(departure.box) / glance->after->height - 1);
    suspect->off_centre += hop->quality * hypot(from_middle_x, from_middle_y / 2);

    suspect->takeoffs[slot] = departure;
    if (suspect_best_takeoff(suspect) == &suspect->takeoffs[slot]) {
        suspect->size_px = seen.size_px;
        memcpy(suspect->colours, seen.colours, sizeof seen.colours);
    }
}

static double size_gap(struct point a, struct point b)
{
    return fabs(log((double)a.x / b.x)) + fabs(log((double)a.y / b.y));
}

// A good jump, high enough to clear its own takeoff, from a box of the size of the thing in flight.
static double takeoff_quality(const struct suspect *suspect, int index)
{
    const struct departure *takeoff = &suspect->takeoffs[index];
    if (box_is_empty(takeoff->box))
        return 0;
    struct point size = {takeoff->box.width, takeoff->box.height};
    double agreement = 0;
    for (int i = 0; i < MIN(suspect->hop_count, KEPT_HOPS); i++)
        agreement += exp(-2 * size_gap(size, suspect->takeoffs[i].usual_size));
    double clearance = fmin(suspect->hops[index].height_px / (1.5 * size.y), 1);
    return sqrt(suspect->hops[index].quality) * agreement * clearance *
           (takeoff->delayed ? DELAYED : 1) / pow(size.x * size.y, 0.25);
}

const struct departure *suspect_best_takeoff(const struct suspect *suspect)
{
    int best = 0;
    for (int i = 1; i < MIN(suspect->hop_count, KEPT_HOPS); i++)
        if (takeoff_quality(suspect, i) > takeoff_quality(suspect, best))
            best = i;
    return &suspect->takeoffs[best];
}

// Whether all its jumps come a whole number of beats apart. Some may have gone unseen.
static bool keeps_time(const struct suspect *suspect)
{
    int first = MAX(suspect->hop_count - KEPT_HOPS, 0);
    int gaps[KEPT_HOPS];
    int count = 0;
    int beat = INT_MAX;
    for (int i = first + 1; i < suspect->hop_count; i++, count++) {
        gaps[count] = suspect->hops[i % KEPT_HOPS].takeoff_frame -
                      suspect->hops[(i - 1) % KEPT_HOPS].takeoff_frame;
        beat = MIN(beat, MAX(gaps[count], 1));
    }
    for (int i = 0; i < count; i++)
        if (fabs(remainder(gaps[i], beat)) > BEAT_SLACK_FRAMES)
            return false;
    return count >= LEAST_BEATS;
}

static bool varies_height(const struct suspect *suspect)
{
    double lowest = INFINITY;
    double highest = 0;
    for (int i = 0; i < MIN(suspect->hop_count, KEPT_HOPS); i++) {
        if (suspect->hops[i].quality >= GOOD_HOP) {
            lowest = fmin(lowest, suspect->hops[i].height_px);
            highest = fmax(highest, suspect->hops[i].height_px);
        }
    }
    return highest - lowest > fmax(TELLING_HEIGHT_PX, highest / 4);
}

static double variety(const struct suspect *suspect)
{
    if (varies_height(suspect))
        return 1;
    return keeps_time(suspect) ? CLOCKWORK : ONE_HEIGHT;
}

static double followed_share(const struct suspect *suspect)
{
    return CLAMP(suspect->followed_px / fmax(suspect->scroll_px, 1), 0, 1);
}

double suspect_score(const struct suspect *suspect)
{
    double jumping = suspect->hop_quality / (suspect->hop_quality + HALF_SURE_HOPS);
    // Status bars and lighting go with the camera too, but a camera keeps its player central.
    double off_centre = suspect->off_centre / suspect->hop_quality;
    double followed = fmin(1.5 * followed_share(suspect), 1) *
                      (AT_EDGE + (1 - AT_EDGE) * exp(-pow(off_centre / CENTRE_SPREAD, 2)));
    double shown = fmin(suspect->scroll_px / TELLING_SCROLL_PX, 1);
    double camera = shown * (UNFOLLOWED + (1 - UNFOLLOWED) * followed) + (1 - shown) * UNPROVEN;
    // Scraps of a backdrop stir only when the camera does.
    double life = LIFELESS + (1 - LIFELESS) * fmin((double)suspect->own_frames / LIVELY_FRAMES, 1);
    return jumping * life * camera * variety(suspect);
}

static bool leads_camera(const struct suspect *suspect)
{
    return suspect->scroll_px > TELLING_SCROLL_PX && followed_share(suspect) > 0.5;
}

bool suspect_is_mechanical(const struct suspect *suspect)
{
    return !varies_height(suspect) && keeps_time(suspect) && !leads_camera(suspect);
}

bool suspect_is_steered(const struct suspect *suspect)
{
    return varies_height(suspect) || leads_camera(suspect);
}

static int by_falling_score(const void *a, const void *b)
{
    double difference = suspect_score(b) - suspect_score(a);
    return (difference > 0) - (difference < 0);
}

void suspects_update(struct suspects *suspects, const struct watch *watch)
{
    int frame = watch->glance.frame;
    for (int i = 0; i < suspects->count; i++) {
        struct suspect *suspect = &suspects->items[i];
        const struct mover *mover = movers_find(&watch->movers, suspect->mover);
        if (mover) {
            suspect->moved_frame = mover->moved_frame;
            suspect->place = mover_box(mover, frame);
            suspect->own_frames = MAX(suspect->own_frames, mover->own_frames);
            note_following(suspect, watch, mover, frame);
        }
    }
    for (int i = 0; i < watch->movers.count; i++) {
        const struct mover *mover = &watch->movers.items[i];
        struct hop hop;
        if (mover->moved_frame == frame && hop_find(mover, &watch->glance, &hop)) {
            note_hop(suspects, watch, mover, &hop);
        }
    }
    qsort(suspects->items, suspects->count, sizeof *suspects->items, by_falling_score);
}
