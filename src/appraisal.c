#include "appraisal.h"

#include <stdlib.h>

static const double FOLLOW_S = 0.4;       // over which a sprite's way is compared with the camera's
static const double REST_S = 0.08;        // on one level, before a jump or after it
static const double STRAIGHTNESS = 0.6;   // a camera that gains less of its way is only shaking
static const double STANDING_SHARE = 0.1; // of its time: even a speedrunner's is more
static const double BACKDROP_CORRELATION = 0.8;

// Factors on a jump's quality, and on the score.
static const double UNRESTED = 0.2, UNEXPLAINED = 0.5, RESTLESS = 0.2;

enum { PARTS_REACH = 3 }; // in sprite sizes

const struct observation *seen_at(const struct track *track, int frame)
{
    int index = track->count > 0 ? frame - track->observations[0].frame : -1;
    if (index < 0 || index >= track->count || track->observations[index].sighting != SIGHTING_SEEN)
        return NULL;
    return &track->observations[index];
}

static double seen_share_of(const struct track *track, int first_frame, int last_frame)
{
    int seen = 0;
    for (int frame = first_frame; frame <= last_frame; frame++)
        seen += seen_at(track, frame) != NULL;
    return (double)seen / (last_frame - first_frame + 1);
}

double seen_share(const struct track *track)
{
    int first = track->observations[0].frame;
    return seen_share_of(track, first, first + track->count - 1);
}

static int frames_in(const struct track *track, double seconds)
{
    double length_s = track->observations[track->count - 1].time_s - track->observations[0].time_s;
    double frames = length_s > 0 ? round(seconds * (track->count - 1) / length_s) : 1;
    return (int)CLAMP(frames, 1, track->count);
}

static double foot_drop_px(const struct observation *from, const struct observation *to)
{
    return to->foot_y + to->camera_y - from->foot_y - from->camera_y;
}

static double level_slack_px(const struct observation *observation)
{
    return 1 + observation->box.height / 10.0;
}

// Whether the foot stays on one level for so many frames on, or back.
static bool rests(const struct track *track, int frame, int frames)
{
    const struct observation *start = seen_at(track, frame);
    for (int step = 1; step <= abs(frames); step++) {
        const struct observation *next = seen_at(track, frame + (frames > 0 ? step : -step));
        if (!start || !next || fabs(foot_drop_px(start, next)) > level_slack_px(start))
            return false;
    }
    return true;
}

// A pattern that drifts or bounces about never stands, whatever arcs it draws.
static double standing_factor(const struct track *track)
{
    int rest_frames = frames_in(track, 2 * REST_S);
    int standing = 0;
    for (int i = 0; i < track->count; i++)
        standing += rests(track, track->observations[i].frame, rest_frames);
    return CLAMP(standing / (STANDING_SHARE * track->count), RESTLESS, 1);
}

// Whether it moves along an axis only as a layer behind the level does: against the camera, by a
// steady share of its way.
static bool slides_like_backdrop(const struct track *track, enum axis axis)
{
    int span = frames_in(track, FOLLOW_S);
    double moves = 0;
    double scrolls = 0;
    double products = 0;
    for (int i = span; i < track->count; i++) {
        const struct observation *from = seen_at(track, track->observations[i].frame - span);
        const struct observation *to = seen_at(track, track->observations[i].frame);
        if (!from || !to)
            continue;
        bool across = axis == AXIS_X;
        double move_px = across ? to->body_x - from->body_x : to->body_y - from->body_y;
        double scroll_px = across ? to->camera_x - from->camera_x : to->camera_y - from->camera_y;
        moves += move_px * move_px;
        scrolls += scroll_px * scroll_px;
        products += move_px * scroll_px;
    }
    return -products > BACKDROP_CORRELATION * sqrt(moves * scrolls);
}

// A rise in the world that is the camera's alone. A camera does not outrun its player, and if it
// keeps pace then it keeps the player central, where no status bar is.
static bool is_camera_work(const struct track *track, const struct jump *jump, struct box screen,
                           bool slides)
{
    const struct observation *takeoff = seen_at(track, jump->takeoff_frame);
    const struct observation *apex = takeoff + (jump->apex_frame - jump->takeoff_frame);
    double rise_px = jump->height_px + apex->camera_y - takeoff->camera_y; // on screen
    bool held =
        !slides && box_holds(box_core(screen), screen.width / 2, box_middle(takeoff->box).y);
    return rise_px < (held ? -jump->height_px : jump->height_px) / 4;
}

// 1 for a jump that is seen to leave a level or reach one, and clears the sprite's own height.
static double jump_quality(const struct track *track, const struct jump *jump)
{
    const struct observation *takeoff = seen_at(track, jump->takeoff_frame);
    if (!takeoff || jump->kind == JUMP_FALL || jump->apex_frame < jump->takeoff_frame ||
        !(jump->height_px > 0))
        return 0;
    int rest_frames = frames_in(track, REST_S);
    bool rested = rests(track, jump->takeoff_frame, -rest_frames) ||
                  rests(track, jump->landing_frame, rest_frames);
    bool explained = jump->model != NO_MODEL && !(jump->replay_max_error_px > jump->height_px / 4);
    double reach = fmin(jump->height_px / takeoff->box.height, 1);
    return reach * reach * seen_share_of(track, jump->takeoff_frame, jump->apex_frame) *
           (rested ? 1 : UNRESTED) * (explained ? 1 : UNEXPLAINED);
}

// A camera that follows someone keeps its direction and takes its time, where a shake does neither.
static bool camera_pans(const struct observation *from, const struct observation *to)
{
    double way_px = 0;
    double longest_px = 0;
    for (const struct observation *at = from + 1; at <= to; at++) {
        if (at->cut)
            return false;
        double step_px = hypot(at->camera_x - at[-1].camera_x, at->camera_y - at[-1].camera_y);
        way_px += step_px;
        longest_px = fmax(longest_px, step_px);
    }
    return STRAIGHTNESS * way_px > longest_px &&
           hypot(to->camera_x - from->camera_x, to->camera_y - from->camera_y) >
               STRAIGHTNESS * way_px;
}

static void add_scrolls(struct conduct *conduct, const struct track *track, struct box screen)
{
    int span = frames_in(track, FOLLOW_S);
    for (int i = span; i < track->count; i++) {
        const struct observation *from = seen_at(track, track->observations[i].frame - span);
        const struct observation *to = seen_at(track, track->observations[i].frame);
        if (!from || !to || !camera_pans(from, to))
            continue;
        struct point scroll = {(int)lround(to->camera_x - from->camera_x),
                               (int)lround(to->camera_y - from->camera_y)};
        struct point move = {(int)lround(to->body_x - from->body_x),
                             (int)lround(to->body_y - from->body_y)};
        conduct_add_scroll(conduct, scroll, point_moved(move, scroll), span, screen);
    }
}

struct appraisal appraise(const struct track *track, const struct analysis *analysis,
                          const struct grid *grid)
{
    struct conduct conduct = {0};
    if (track->count == 0)
        return (struct appraisal){conduct, 0};
    struct box screen = {0, 0, grid->width, grid->height};
    // A cloud may drift sideways by itself.
    bool slides = slides_like_backdrop(track, AXIS_X) || slides_like_backdrop(track, AXIS_Y);
    for (int i = 0; i < analysis->jump_count; i++) {
        const struct jump *jump = &analysis->jumps[i];
        struct rise rise = {jump->takeoff_frame, jump->apex_frame, jump->height_px,
                            jump_quality(track, jump)};
        if (rise.quality > 0 && !is_camera_work(track, jump, screen, slides))
            conduct_add_rise(&conduct, rise, seen_at(track, jump->takeoff_frame)->box, screen);
    }
    add_scrolls(&conduct, track, screen);
    // A player is in view most of the time, where enemies and sparks come and go.
    return (struct appraisal){conduct,
                              conduct_score(&conduct) * seen_share(track) * standing_factor(track)};
}

static int by_area(const void *a, const void *b)
{
    const struct observation *one = *(const struct observation *const *)a;
    const struct observation *other = *(const struct observation *const *)b;
    int difference = box_area(one->box) - box_area(other->box);
    return difference ? difference : one->frame - other->frame;
}

const struct observation *usual_sighting(const struct track *track)
{
    g_autoptr(GPtrArray) seen = g_ptr_array_new();
    for (int i = 0; i < track->count; i++)
        if (track->observations[i].sighting == SIGHTING_SEEN)
            g_ptr_array_add(seen, &track->observations[i]);
    g_ptr_array_sort(seen, by_area);
    return seen->len > 0 ? seen->pdata[seen->len / 2] : NULL;
}

// They stay close, and keep their distance while they rise and fall.
bool move_together(const struct track *a, const struct track *b)
{
    int span = frames_in(a, REST_S);
    int votes = 0;
    for (int i = 0; i < a->count; i++) {
        int frame = a->observations[i].frame;
        const struct observation *one[] = {seen_at(a, frame), seen_at(a, frame + span)};
        const struct observation *other[] = {seen_at(b, frame), seen_at(b, frame + span)};
        if (!one[0] || !one[1] || !other[0] || !other[1])
            continue;
        double fall_px = one[1]->body_y + one[1]->camera_y - one[0]->body_y - one[0]->camera_y;
        double slip_px = one[1]->body_y - other[1]->body_y - one[0]->body_y + other[0]->body_y;
        int size_px = MAX(box_size(one[0]->box), box_size(other[0]->box));
        bool near = point_gap_px(box_middle(one[0]->box), box_middle(other[0]->box)) <
                    PARTS_REACH * size_px;
        if (fabs(fall_px) > size_px / 8.0)
            votes += near && fabs(slip_px) < fabs(fall_px) / 2 ? 1 : -1;
    }
    return votes > 0;
}
