// A point says nothing of a sprite's size. That shows only when the sprite moves.
#include "detect/methods.h"
#include "detect/watch.h"

#include <math.h>
#include <stdlib.h>

enum {
    RUN_UP_FRAMES = 100, // watched before the point's frame, in case nothing moves after it
    CLEAR_FRAMES = 40,   // how long the sprite is given to get out of its own way
    GUESS_REACH_PX = 8,
    NEAR_PX = 2,
    SPOT_PX = 2 * NEAR_PX + 1,
    SPOT_CHANGE_LEVELS = 12,
    STRIDE_FRAMES = 4,
    LEAST_STRIDE_PX = 3,
};

struct vigil {
    int at_frame;
    struct point place;  // in the world
    struct picture spot; // what was around it in that frame
    struct picture spot_now;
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

static void take_spot(const struct vigil *vigil, const struct glance *glance, struct picture *spot)
{
    picture_crop(glance->after,
                 (struct point){vigil->place.x - glance->camera.x - NEAR_PX,
                                vigil->place.y - glance->camera.y - NEAR_PX},
                 spot);
}

// Something that merely passes by leaves the spot as it was.
static bool spot_has_changed(struct vigil *vigil, const struct glance *glance)
{
    take_spot(vigil, glance, &vigil->spot_now);
    int sum = 0;
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        for (int y = 0; y < SPOT_PX; y++)
            for (int x = 0; x < SPOT_PX; x++)
                sum += abs(picture_row(&vigil->spot, plane, y)[x] -
                           picture_row(&vigil->spot_now, plane, y)[x]);
    return sum > SPOT_CHANGE_LEVELS * SPOT_PX * SPOT_PX;
}

static bool covers(const struct vigil *vigil, const struct mover *mover, int frame)
{
    return box_holds(box_grown(mover_box(mover, frame), NEAR_PX, NEAR_PX), vigil->place.x,
                     vigil->place.y);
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
static void look_for_departure(struct vigil *vigil, const struct watch *watch,
                               const struct mover *mover)
{
    int now = watch->glance.frame;
    for (int frame = MAX(vigil->at_frame, now - CLEAR_FRAMES); frame < now; frame++) {
        if (!covers(vigil, mover, frame + 1) || !departs(mover, frame, now))
            continue;
        // One that came to the spot since then is not what the user pointed at.
        struct box earlier = mover_box(mover, MAX(vigil->at_frame + 1, frame - CLEAR_FRAMES));
        if (box_is_empty(box_overlap(earlier, mover_box(mover, frame + 1))))
            return;
        struct box box = mover_box(mover, now);
        double clearance =
            distance_px(mover_box(mover, frame + 1), box) / MAX(box.width, box.height);
        double merit = fmin(clearance, 2) * MIN(1 + mover->steady_frames, CLEAR_FRAMES / 2) *
                       (mover->own_frames > 0 ? 2 : 1);
        if (merit > vigil->merit) {
            vigil->found_frame = vigil->merit > 0 ? vigil->found_frame : frame;
            vigil->merit = merit;
            vigil->leaver = mover->id;
            vigil->departure = watch_departure(watch, mover, frame, now);
        }
        return;
    }
}

// Notes how the thing at the point came there, for when it never leaves.
static void begin_vigil(struct vigil *vigil, const struct watch *watch)
{
    const struct glance *glance = &watch->glance;
    vigil->place.x += glance->camera.x;
    vigil->place.y += glance->camera.y;
    take_spot(vigil, glance, &vigil->spot);
    for (int i = 0; i < watch->movers.count; i++) {
        const struct mover *mover = &watch->movers.items[i];
        if (!mover_is_solid(mover) || !covers(vigil, mover, glance->frame))
            continue;
        for (int frame = glance->frame; frame >= watch->first_frame; frame--) {
            if (departs(mover, frame, glance->frame)) {
                vigil->departure = vigil->arrival =
                    watch_departure(watch, mover, frame, glance->frame);
                return;
            }
        }
    }
}

// Until something leaves the spot, the player is likely to be standing about there.
static struct box guess_box(const struct vigil *vigil, const struct watch *watch)
{
    if (watch->glance.frame < vigil->at_frame || vigil->merit > 0 || vigil->changed)
        return (struct box){0};
    int reach_px = GUESS_REACH_PX * coarseness(watch->pictures[0].height);
    struct point camera = watch->glance.camera;
    return box_grown((struct box){vigil->place.x - camera.x, vigil->place.y - camera.y, 0, 0},
                     reach_px, reach_px);
}

static void look_at_spot(struct vigil *vigil, const struct watch *watch)
{
    vigil->changed = spot_has_changed(vigil, &watch->glance);
    for (int i = 0; i < watch->movers.count && vigil->changed; i++)
        look_for_departure(vigil, watch, &watch->movers.items[i]);

    // If the spot is as it was while the thing that left is still away, that was a passer-by.
    const struct mover *leaver = movers_find(&watch->movers, vigil->leaver);
    if (leaver && !vigil->changed && !covers(vigil, leaver, watch->glance.frame)) {
        vigil->departure = vigil->arrival;
        vigil->merit = 0;
        vigil->leaver = 0;
    }
}

static bool keep_vigil(const struct search *search, struct watch *watch, struct vigil *vigil,
                       struct failure *failure)
{
    const struct glance *glance = &watch->glance;
    while (vigil->merit == 0 || glance->frame < vigil->found_frame + CLEAR_FRAMES) {
        enum read_result result = watch_next(watch, guess_box(vigil, watch), failure);
        if (result != READ_PICTURE)
            return result == READ_END;
        if (glance->frame == vigil->at_frame)
            begin_vigil(vigil, watch);
        if (glance->frame > vigil->at_frame)
            look_at_spot(vigil, watch);
        progress_tell(search->progress, "Finding the player", glance->frame,
                      game_frames_info(search->game_frames)->frames_expected);
    }
    return true;
}

bool choose_by_point(const struct search *search, struct point point, struct choice *choice,
                     struct failure *failure)
{
    int first_frame = MAX(search->at_frame - RUN_UP_FRAMES, search->first_frame);
    struct watch *watch = watch_new(search->game_frames, first_frame, search->last_frame);
    struct vigil vigil = {.at_frame = search->at_frame,
                          .place = point,
                          .spot = picture_new(SPOT_PX, SPOT_PX),
                          .spot_now = picture_new(SPOT_PX, SPOT_PX)};
    *choice = (struct choice){.method = CHOICE_POINT, .candidates = {{.score = 1}}};
    bool done = keep_vigil(search, watch, &vigil, failure);
    if (done && box_is_empty(vigil.departure.box))
        done = fail_with(failure, STATUS_NOTHING,
                         "nothing moves away from the --foot point in frame %d; check the point "
                         "and --at with `jumpscope frame`, or give a box with --sprite",
                         search->at_frame);
    done = done && watch_tighten(watch, &vigil.departure, &choice->candidates[0].box, failure);
    choice->candidates[0].frame = vigil.departure.frame;
    choice->count = done;
    picture_free(&vigil.spot);
    picture_free(&vigil.spot_now);
    watch_free(watch);
    return done;
}
