#include "track/pass.h"

#include "camera/debug.h"
#include "track/footing.h"
#include "track/wait.h"

static const double FIRST_REVIEW_S = 10;

struct tracking {
    const struct passes *passes;
    struct track_request request;
    struct window *window;
    struct seed seed;
    struct tracker *tracker;
    struct tile_finder *tiles;
    struct footing footing;
    int frames_left; // negative when unknown
};

// Adds the window's pictures on one side of the seed, as far as a cut, to `pictures`.
static int place_pictures(const struct tracking *tracking, const struct decoded_frame *seed,
                          int direction, int most, struct placed_picture *pictures)
{
    struct walk walk = walk_new(seed, direction);
    int count = 0;
    for (; count < most; count++) {
        const struct decoded_frame *next = window_get(tracking->window, walk.now.frame + direction);
        if (!next)
            break;
        walk_step(&walk, next, tracking->request.seed_box);
        if (walk.now.flow->cut)
            break;
        pictures[count] = (struct placed_picture){&next->picture, view_rounded(walk.now.view)};
    }
    walk_free(&walk);
    return count;
}

static void track_frame(struct tracking *tracking, struct walk *walk,
                        const struct decoded_frame *next)
{
    struct debug_log *debug = tracking->passes->debug;
    debug_log_lap(debug, "waiting for frames");
    walk_step(walk, next, tracker_player(tracking->tracker));
    const struct viewed_frame *viewed = &walk->now;
    camera_debug(debug, viewed);
    debug_log_lap(debug, "camera");
    tracker_step(tracking->tracker, viewed);
    debug_log_lap(debug, "track");

    tile_finder_offer(tracking->tiles, viewed->picture, viewed->view.x, viewed->view.y);
    debug_log_lap(debug, "tiles");
    progress_count_frame(tracking->passes->progress, --tracking->frames_left);
}

static bool track_forwards(struct tracking *tracking, struct walk *walk, struct failure *failure)
{
    double start_s = walk->now.time_s;
    double review_s = tracking->request.review.go_on ? FIRST_REVIEW_S : INFINITY;
    for (;;) {
        window_keep_from(tracking->window, walk->now.frame + 1 - tracker_lag(tracking->tracker));
        const struct decoded_frame *next = window_get(tracking->window, walk->now.frame + 1);
        if (!next)
            break;
        track_frame(tracking, walk, next);
        if (walk->now.time_s - start_s < review_s)
            continue;
        review_s = 2 * (walk->now.time_s - start_s);
        if (!tracker_review(tracking->tracker))
            break;
    }
    tracker_catch_up(tracking->tracker);
    debug_log_lap(tracking->passes->debug, "track");
    return window_stop(tracking->window, failure);
}

// Video decodes only forwards, so this reads a windowful at a time and walks back through it.
static bool track_backwards(struct tracking *tracking, struct walk *walk, struct failure *failure)
{
    int first_frame = tracking->request.first_frame;
    tracker_turn_back(tracking->tracker);
    for (int last = walk->now.frame - 1; last >= first_frame;) {
        // A window's first frame has no flow, so it waits for the next windowful.
        int start = MAX(last + 1 - window_capacity(tracking->window), first_frame);
        int first = start == first_frame ? start : start + 1;
        if (!game_frames_keep_before(tracking->passes->game_frames, first_frame, start, last + 1,
                                     failure))
            return false;
        window_start(tracking->window, start, last);
        bool whole = window_get(tracking->window, last) != NULL;
        for (; whole && last >= first; last--)
            track_frame(tracking, walk, window_get(tracking->window, last));
        tracker_catch_up(tracking->tracker);
        debug_log_lap(tracking->passes->debug, "track");
        if (!window_stop(tracking->window, failure))
            return false;
        if (!whole)
            return fail_with(failure, STATUS_FILE,
                             "frame %d could not be read a second time. The file may be damaged; "
                             "start after it with --from.",
                             last);
    }
    return true;
}

// Fills the window around the seed frame, and finds the player in its box.
static bool find_seed(struct tracking *tracking, struct failure *failure)
{
    const struct track_request *request = &tracking->request;
    int capacity = window_capacity(tracking->window);
    int before = MIN(request->seed_frame - request->first_frame, capacity / 3);
    if (!game_frames_keep_before(tracking->passes->game_frames, request->first_frame,
                                 request->seed_frame - before, request->seed_frame, failure))
        return false;
    window_start(tracking->window, request->seed_frame - before, request->last_frame);
    const struct decoded_frame *start = window_get(tracking->window, request->seed_frame);
    if (!start)
        return window_stop(tracking->window, failure) &&
               fail_with(failure, STATUS_USAGE,
                         "the video ends before frame %d. Give an earlier --at.",
                         request->seed_frame);

    g_autofree struct placed_picture *nearby = g_new(struct placed_picture, capacity);
    int count = place_pictures(tracking, start, 1, capacity - before - 1, nearby);
    count += place_pictures(tracking, start, -1, before, nearby + count);
    seed_free(&tracking->seed);
    tracking->seed =
        seed_find((struct placed_picture){&start->picture, {0}}, request->seed_box, nearby, count);
    return !box_is_empty(tracking->seed.box) ||
           fail_with(
               failure, STATUS_NOTHING,
               "there is no sprite in the box in frame %d, only background. Read a box around "
               "the player off `jumpscope frame --at %d`.",
               start->frame, start->frame);
}

// Moves the seed on to where a player that waits in its box begins to move.
static bool find_telling_seed(struct tracking *tracking, struct failure *failure)
{
    struct track_request *request = &tracking->request;
    struct window *window = tracking->window;
    if (!find_seed(tracking, failure))
        return false;
    if (tracking->seed.leaves)
        return true;
    request->seed_frame = wait_for_departure(window, window_get(window, request->seed_frame),
                                             request->seed_box, window_capacity(window) / 2);
    return window_stop(window, failure) && find_seed(tracking, failure);
}

// Leaves the window at the seed frame, which may have moved.
static bool find_footing(struct tracking *tracking, struct failure *failure)
{
    struct track_request *request = &tracking->request;
    struct window *window = tracking->window;
    struct footing footing = tracking->footing =
        footing_find(window, window_get(window, request->seed_frame), &tracking->seed);
    if (footing.frame == request->seed_frame && window_get(window, footing.frame))
        return true;
    if (footing.frame != request->seed_frame) {
        const struct grid *grid = &game_frames_info(tracking->passes->game_frames)->grid;
        request->seed_frame = footing.frame;
        request->seed_box = box_overlap(footing.box, (struct box){0, 0, grid->width, grid->height});
    }
    return window_stop(window, failure) && find_seed(tracking, failure);
}

static struct walk start_walk(const struct decoded_frame *start, int direction,
                              struct footing footing)
{
    struct walk walk = walk_new(start, direction);
    if (!footing.stands)
        camera_doubt_footing(walk.camera);
    if (!box_is_empty(footing.landed))
        camera_mark_ground(walk.camera, footing.landed);
    return walk;
}

static bool track_both_ways(struct tracking *tracking, struct track *track, struct failure *failure)
{
    const struct decoded_frame *start = window_get(tracking->window, tracking->request.seed_frame);
    struct walk forwards = start_walk(start, 1, tracking->footing);
    struct walk backwards = start_walk(start, -1, tracking->footing);
    tracking->tracker = tracker_new(&tracking->request, &forwards.now, &tracking->seed,
                                    window_capacity(tracking->window) / 2);
    debug_log_lap(tracking->passes->debug, "seed");
    bool done = track_forwards(tracking, &forwards, failure) &&
                track_backwards(tracking, &backwards, failure);
    if (done)
        *track = tracker_finish(tracking->tracker, tracking->passes->notes);
    tracker_free(tracking->tracker);
    walk_free(&forwards);
    walk_free(&backwards);
    return done;
}

bool pass_track(const struct passes *passes, const struct track_request *request,
                struct tile_finder *tiles, struct track *track, struct failure *failure)
{
    int last = MIN(game_frames_info(passes->game_frames)->frames_expected - 1, request->last_frame);
    struct tracking tracking = {passes, *request,
                                window_new(passes->game_frames, LONG_WINDOW_FRAMES), .tiles = tiles,
                                .frames_left = last - request->first_frame};
    bool done = find_telling_seed(&tracking, failure) && find_footing(&tracking, failure) &&
                track_both_ways(&tracking, track, failure);
    done = window_stop(tracking.window, failure) && done;
    seed_free(&tracking.seed);
    window_free(tracking.window);
    debug_log_lap(passes->debug, "track");
    return done;
}
