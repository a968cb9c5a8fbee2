// A point says nothing of a sprite's size. That shows only when the sprite moves.
#include "detect/methods.h"

#include <math.h>
#include <stdlib.h>

enum {
    CLEAR_FRAMES = 40, // how long the sprite is given to get out of its own way
    GUESS_REACH_PX = 8,
    NEAR_PX = 2,
    AROUND_PX = 2 * NEAR_PX + 1,
    AROUND_CHANGE_LEVELS = 12,
    STRIDE_FRAMES = 4,
    LEAST_STRIDE_PX = 3,
};

struct point_search {
    int at_frame;
    struct point place;    // in the world
    struct picture around; // what was around it in that frame
    struct picture around_now;
    bool changed;

    struct departure arrival;
    struct departure departure; // the best so far; its box is empty while there is none
    double merit;               // 0 for one from before that frame
    int leaver;                 // the id of its mover
    int found_frame;
};

static double distance_px(struct box a, struct box b)
{
    return hypot(box_middle_x(a) - box_middle_x(b), box_middle_y(a) - box_middle_y(b));
}

static void take_neighbourhood(const struct point_search *search, const struct frame_pair *pair,
                               struct picture *around)
{
    picture_crop(pair->after,
                 (struct point){search->place.x - pair->camera.x - NEAR_PX,
                                search->place.y - pair->camera.y - NEAR_PX},
                 around);
}

// Something that merely passes by leaves the spot as it was.
static bool neighbourhood_changed(struct point_search *search, const struct frame_pair *pair)
{
    take_neighbourhood(search, pair, &search->around_now);
    int sum = 0;
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        for (int y = 0; y < AROUND_PX; y++)
            for (int x = 0; x < AROUND_PX; x++)
                sum += abs(picture_row(&search->around, plane, y)[x] -
                           picture_row(&search->around_now, plane, y)[x]);
    return sum > AROUND_CHANGE_LEVELS * AROUND_PX * AROUND_PX;
}

static bool covers(const struct point_search *search, const struct mover *mover, int frame)
{
    return box_holds(box_grown(mover_box(mover, frame), NEAR_PX, NEAR_PX), search->place.x,
                     search->place.y);
}

// Whether the mover gets under way after `frame`, and has left that place by `now`.
static bool departs(const struct mover *mover, int frame, int now)
{
    if (frame + 1 < mover->first_frame || frame + 1 + STRIDE_FRAMES > now)
        return false;
    struct box start = mover_box(mover, frame + 1);
    struct box end = mover_box(mover, now);
    return distance_px(start, mover_box(mover, frame + 2)) > 0 &&
           distance_px(start, mover_box(mover, frame + 1 + STRIDE_FRAMES)) >= LEAST_STRIDE_PX &&
           2 * distance_px(start, end) >= MIN(end.width, end.height);
}

// Of the things that leave the spot, the steadiest is taken, when it is furthest away.
static void look_for_departure(struct point_search *search, const struct watch *watch,
                               const struct mover *mover)
{
    int now = watch->pair.frame;
    for (int frame = MAX(search->at_frame, now - CLEAR_FRAMES); frame < now; frame++) {
        if (!covers(search, mover, frame + 1) || !departs(mover, frame, now))
            continue;
        // One that came to the spot since then is not what the user pointed at.
        struct box earlier = mover_box(mover, MAX(search->at_frame + 1, frame - CLEAR_FRAMES));
        if (box_is_empty(box_overlap(earlier, mover_box(mover, frame + 1))))
            return;
        struct box box = mover_box(mover, now);
        double clearance =
            distance_px(mover_box(mover, frame + 1), box) / MAX(box.width, box.height);
        double merit = fmin(clearance, 2) * MIN(1 + mover->steady_frames, CLEAR_FRAMES / 2) *
                       (mover->own_frames > 0 ? 2 : 1);
        if (merit > search->merit) {
            search->found_frame = search->merit > 0 ? search->found_frame : frame;
            search->merit = merit;
            search->leaver = mover->id;
            search->departure = watch_departure(watch, mover, frame, now);
        }
        return;
    }
}

// Notes how the thing at the point came there, for when it never leaves.
static void begin_search(struct point_search *search, const struct watch *watch)
{
    const struct frame_pair *pair = &watch->pair;
    search->place.x += pair->camera.x;
    search->place.y += pair->camera.y;
    take_neighbourhood(search, pair, &search->around);
    for (int i = 0; i < watch->movers.count; i++) {
        const struct mover *mover = &watch->movers.items[i];
        if (!mover_is_solid(mover) || !covers(search, mover, pair->frame))
            continue;
        for (int frame = pair->frame; frame >= watch->first_frame; frame--) {
            if (departs(mover, frame, pair->frame)) {
                search->departure = search->arrival =
                    watch_departure(watch, mover, frame, pair->frame);
                return;
            }
        }
    }
}

// Until something leaves the spot, the player is likely to be standing about there.
static struct box guess_box(const struct point_search *search, const struct watch *watch)
{
    if (watch->pair.frame < search->at_frame || search->merit > 0 || search->changed)
        return (struct box){0};
    int reach_px = GUESS_REACH_PX * coarseness(watch->pictures[0].height);
    struct point camera = watch->pair.camera;
    return box_grown((struct box){search->place.x - camera.x, search->place.y - camera.y, 0, 0},
                     reach_px, reach_px);
}

static void look_at_neighbourhood(struct point_search *search, const struct watch *watch)
{
    search->changed = neighbourhood_changed(search, &watch->pair);
    for (int i = 0; i < watch->movers.count && search->changed; i++)
        look_for_departure(search, watch, &watch->movers.items[i]);

    // If the spot is as it was while the thing that left is still away, that was a passer-by.
    const struct mover *leaver = movers_find(&watch->movers, search->leaver);
    if (leaver && !search->changed && !covers(search, leaver, watch->pair.frame)) {
        search->departure = search->arrival;
        search->merit = 0;
        search->leaver = 0;
    }
}

struct point_search *point_search_new(int at_frame, struct point point)
{
    struct point_search *search = g_new(struct point_search, 1);
    *search = (struct point_search){at_frame, point, picture_new(AROUND_PX, AROUND_PX),
                                    .around_now = picture_new(AROUND_PX, AROUND_PX)};
    return search;
}

void point_search_free(struct point_search *search)
{
    picture_free(&search->around);
    picture_free(&search->around_now);
    g_free(search);
}

bool point_search_step(struct point_search *search, const struct watch *watch, struct box *player)
{
    if (watch->pair.frame == search->at_frame)
        begin_search(search, watch);
    if (watch->pair.frame > search->at_frame)
        look_at_neighbourhood(search, watch);
    *player = guess_box(search, watch);
    return search->merit == 0 || watch->pair.frame < search->found_frame + CLEAR_FRAMES;
}

bool point_search_choose(const struct point_search *search, struct watch *watch,
                         struct choice *choice, struct failure *failure)
{
    *choice = (struct choice){CHOICE_POINT, .candidates = {{search->departure.frame, .score = 1}}};
    if (box_is_empty(search->departure.box))
        return fail_with(failure, STATUS_NOTHING,
                         "nothing moves away from the --foot point in frame %d; check the point "
                         "and --at with `jumpscope frame`, or give a box with --sprite",
                         search->at_frame);
    choice->count = watch_tighten(watch, &search->departure, &choice->candidates[0].box, failure);
    return choice->count > 0;
}
