#include "refocus.h"

#include "track/span.h"

static const double STANDING_S = 0.15; // each way
// The level outruns a backdrop that scrolls a quarter as fast by this many of the backdrop's steps.
static const double BACKDROP_SLIDE = 3;
static const double LOOSEST_BOX_SIZES = 2.5; // of the sprite that was found in it
enum { LEAST_STANDING_FRAMES = 6 };

// How far the camera, or the foot in the world, goes up or down around a frame.
static double reach_px(const struct track *track, int frame, double reach_s, bool of_foot)
{
    struct span span = span_around(track, frame - track->observations[0].frame, reach_s, 1);
    double least = INFINITY;
    double most = -INFINITY;
    for (int i = span.first; i <= span.last; i++) {
        const struct observation *at = &track->observations[i];
        if (of_foot && at->sighting != SIGHTING_SEEN)
            continue;
        least = fmin(least, at->camera_y + (of_foot ? at->foot_y : 0));
        most = fmax(most, at->camera_y + (of_foot ? at->foot_y : 0));
    }
    return most - least;
}

static bool stands(const struct track *track, const struct observation *at, double slack_px)
{
    return reach_px(track, at->frame, STANDING_S, true) <= 1 + at->box.height / 16.0 + slack_px;
}

// If the camera holds to a backdrop, a standing foot seems to slide for as long as the view moves.
static bool may_stand(const struct track *track, const struct observation *at)
{
    return stands(track, at, BACKDROP_SLIDE * reach_px(track, at->frame, STANDING_S, false));
}

static int last_frame_of(const struct jump *jump)
{
    return MAX(jump->landing_frame, jump->apex_frame);
}

bool reseed_on_ground(const struct track *track, const struct analysis *analysis,
                      struct track_request *request)
{
    int first_frame = track->observations[0].frame;
    const struct observation *seed = &track->observations[request->seed_frame - first_frame];
    if (stands(track, seed, 0) || reach_px(track, seed->frame, INFINITY, false) <= 1)
        return false;
    const struct observation *best = NULL;
    int longest = LEAST_STANDING_FRAMES;
    for (int i = 0, since = first_frame; i < analysis->jump_count; i++) {
        const struct jump *jump = &analysis->jumps[i];
        const struct observation *middle =
            &track->observations[(since + jump->takeoff_frame) / 2 - first_frame];
        if (jump->takeoff_frame - since > longest && middle->sighting == SIGHTING_SEEN &&
            may_stand(track, middle) && jump->cause == CAUSE_GROUND && jump->model != NO_MODEL) {
            longest = jump->takeoff_frame - since;
            best = middle;
        }
        since = last_frame_of(jump);
    }
    if (!best)
        return false;
    request->seed_frame = best->frame;
    request->seed_box = box_grown(best->box, 1, 1);
    return true;
}

bool reseed_narrower(const struct track *track, struct track_request *request)
{
    const struct observation *seed =
        &track->observations[request->seed_frame - track->observations[0].frame];
    struct box *box = &request->seed_box;
    if (seed->sighting != SIGHTING_SEEN ||
        box->width <= LOOSEST_BOX_SIZES * MAX(seed->box.width, seed->box.height))
        return false;
    // Its height stays, since that tells whether only a part of the player was found.
    struct box narrow =
        box_overlap(*box, (struct box){seed->box.x - 1, box->y, seed->box.width + 2, box->height});
    if (box_is_empty(narrow))
        return false;
    *box = narrow;
    return true;
}
