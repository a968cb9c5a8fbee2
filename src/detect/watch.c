#include "detect/watch.h"

#include <math.h>

enum { STANDING_MARGIN_FRAMES = 2, SIZE_SLACK_PX = 2 };

struct watch *watch_new(struct game_frames *game_frames, int first_frame)
{
    const struct grid *grid = &game_frames_info(game_frames)->grid;
    struct watch *watch = g_new0(struct watch, 1);
    watch->game_frames = game_frames;
    watch->first_frame = first_frame;
    watch->pictures[0] = picture_new(grid->width, grid->height);
    watch->pictures[1] = picture_new(grid->width, grid->height);
    watch->blob_finder = blob_finder_new(grid->width, grid->height);
    return watch;
}

void watch_free(struct watch *watch)
{
    picture_free(&watch->pictures[0]);
    picture_free(&watch->pictures[1]);
    blob_finder_free(watch->blob_finder);
    g_free(watch);
}

static struct box box_on_screen(const struct watch *watch, struct box world_box, int frame)
{
    struct point camera = watch->cameras[frame % TRAIL_FRAMES];
    return box_moved(world_box, -camera.x, -camera.y);
}

struct box watch_locate(const struct watch *watch, int id)
{
    const struct mover *mover = movers_find(&watch->movers, id);
    int frame = watch->pair.frame;
    return mover ? box_on_screen(watch, mover_box(mover, frame), frame) : (struct box){0};
}

void watch_step(struct watch *watch, const struct viewed_frame *viewed)
{
    struct frame_pair *pair = &watch->pair;
    const struct flow *flow = viewed->flow;
    struct point camera = watch->cameras[viewed->frame % TRAIL_FRAMES] = view_rounded(viewed->view);
    struct point step = {camera.x - pair->camera.x, camera.y - pair->camera.y};
    *pair = (struct frame_pair){viewed->frame, pair->after, viewed->picture,
                                camera,        step,        flow && flow->change == 0};
    watch->time_s = viewed->time_s;
    watch->blobs.count = 0;
    if (!flow || flow->cut) {
        watch->movers.count = 0;
        return;
    }
    if (!pair->repeated)
        blobs_find(watch->blob_finder, pair->before, pair->after, flow, viewed->step,
                   &watch->blobs);
    movers_update(&watch->movers, pair, &watch->blobs);
}

// The mover's blob in frame `at`, less the rows that it has gained on top since `frame`.
static struct box before_rising(const struct mover *mover, int frame, int at, int last_frame)
{
    struct box first = mover_box(mover, MIN(frame + 1, last_frame));
    struct box box = mover_box(mover, MIN(at, last_frame));
    struct box next = mover_box(mover, MIN(at + 1, last_frame));
    // A rising blob's bottom is that of the frame before. Tucked legs lift it more than the head.
    int foot_rise_px = MAX(first.y + first.height, box.y + box.height) - (next.y + next.height);
    int rise_px = CLAMP(MIN(foot_rise_px, (box.y - next.y) * (at - frame)), 0, box.height / 3);
    return (struct box){box.x, box.y + rise_px, box.width, box.height - rise_px};
}

// The size that a third of the mover's blobs stay within. Other things swell a blob more often
// than they hide it.
static struct point usual_size(const struct mover *mover, int from, int to)
{
    struct point size = {INT_MAX, INT_MAX};
    for (int at = from; at <= to; at++) {
        struct box box = mover_box(mover, at);
        struct point within = {0, 0};
        for (int other = from; other <= to; other++) {
            within.x += mover_box(mover, other).width <= box.width;
            within.y += mover_box(mover, other).height <= box.height;
        }
        size.x = 3 * within.x > to - from ? MIN(size.x, box.width) : size.x;
        size.y = 3 * within.y > to - from ? MIN(size.y, box.height) : size.y;
    }
    return size;
}

// A first small step may change only part of a sprite, so the second is taken in too.
static struct box box_leaving(const struct mover *mover, int frame, int last_frame)
{
    return box_around_both(before_rising(mover, frame, frame + 1, last_frame),
                           before_rising(mover, frame, frame + 2, last_frame));
}

// A runner is within the columns of the blob before as well, and is as tall as it is in flight.
static struct box trimmed(struct box box, const struct mover *mover, int frame, struct point size)
{
    struct box before = mover_box(mover, frame);
    struct box columns = box_overlap(box, (struct box){before.x, box.y, before.width, box.height});
    if (mover->seen[frame % TRAIL_FRAMES] && 5 * columns.width >= 4 * size.x)
        box = columns;
    int missing_px = MAX(size.y - box.height, 0);
    return (struct box){box.x, box.y - missing_px, box.width, box.height + missing_px};
}

static bool has_size(struct box box, struct point size)
{
    return box.width <= size.x * 3 / 2 + SIZE_SLACK_PX &&
           box.height <= size.y * 3 / 2 + SIZE_SLACK_PX && 4 * box.width >= 3 * size.x &&
           4 * box.height >= 3 * size.y;
}

// Whether the mover was in `box` a little before `frame` too, and leaves it straight up.
static bool stood_in(const struct mover *mover, struct box box, int frame, int last_frame)
{
    struct box earlier = mover_box(mover, frame - STANDING_MARGIN_FRAMES);
    double drift_px = box_middle_x(mover_box(mover, frame + 1)) -
                      box_middle_x(mover_box(mover, MIN(frame + 3, last_frame)));
    return fabs(drift_px) <= 1 && 10 * box_area(box_overlap(earlier, box)) >= 9 * box_area(earlier);
}

struct departure watch_departure(const struct watch *watch, const struct mover *mover, int frame,
                                 int clear_frame)
{
    // A clean sight of it on its way is better than one at the start with something else in it.
    struct point size = usual_size(mover, frame + 1, clear_frame);
    int delay = 0;
    while (frame + delay + 2 < clear_frame &&
           !has_size(box_leaving(mover, frame + delay, clear_frame), size))
        delay++;
    frame += delay;
    struct box box = trimmed(box_leaving(mover, frame, clear_frame), mover, frame, size);
    if (delay == 0 && frame - STANDING_MARGIN_FRAMES >= watch->first_frame &&
        stood_in(mover, box, frame, clear_frame)) {
        frame -= STANDING_MARGIN_FRAMES;
        box = box_around_both(box, mover_box(mover, frame));
    }
    struct point from = watch->cameras[frame % TRAIL_FRAMES];
    struct point to = watch->cameras[clear_frame % TRAIL_FRAMES];
    return (struct departure){
        .frame = frame,
        .delayed = delay > 0,
        .usual_size = size,
        .box = box_overlap(box_on_screen(watch, box, frame), picture_box(&watch->pictures[0])),
        .clear_frame = clear_frame,
        .clear_shift = {from.x - to.x, from.y - to.y},
        .clear_box = box_on_screen(watch, mover_box(mover, clear_frame), clear_frame),
    };
}

bool watch_tighten(struct watch *watch, const struct departure *departure, struct box *box,
                   struct failure *failure)
{
    struct picture *pictures = watch->pictures;
    double time_s;
    *box = departure->box;
    enum read_result result =
        game_frames_read(watch->game_frames, departure->frame, &pictures[0], &time_s, failure);
    if (result == READ_PICTURE)
        result = game_frames_read(watch->game_frames, departure->clear_frame, &pictures[1], &time_s,
                                  failure);
    if (result != READ_PICTURE)
        return result == READ_END;
    struct box tight = blob_tighten(&pictures[0], *box, &pictures[1], departure->clear_shift,
                                    departure->clear_box);
    if (!box_is_empty(tight))
        *box = box_overlap(box_grown(tight, 1, 1), picture_box(&pictures[0]));
    return true;
}
