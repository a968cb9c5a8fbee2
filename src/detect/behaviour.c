#include "detect/behaviour.h"

#include <float.h>

static const double FOLLOW_S = 0.4;        // over which a thing's way is compared with the camera's
static const double WORST_ROUGHNESS = 0.2; // RMS error of an arc, as a share of its height
static const double GOOD_ARC = 0.3;
static const double SMALLEST_PLAYER = 0.05; // of the screen's height
static const double TELLING_SCROLL = 0.17;  // likewise
static const double RHYTHM_SLACK_S = 0.04;

// Each is a factor on the score.
static const double UNFOLLOWED = 0.15;
static const double UNPROVEN = 0.7; // nothing shows whether it is steered
static const double AT_EDGE = 0.25;

// The shape at which the way down from `top` ends, forwards or backwards.
static int find_foot_of_arc(const struct shape *shapes, int count, int top, int step)
{
    int low = top;
    for (int i = top + step; i >= 0 && i < count; i += step) {
        double slack_px = 1 + shapes[top].box.height / 10.0;
        double drop_px = shape_y(&shapes[i]) - shape_y(&shapes[low]);
        bool under_way = shape_y(&shapes[low]) - shape_y(&shapes[top]) > 3 * slack_px;
        if (drop_px > slack_px)
            low = i;
        else if (drop_px < -slack_px || under_way ||
                 fabs(shapes[i].time_s - shapes[low].time_s) > FOLLOW_S)
            break;
    }
    return low;
}

// 1 when the way from `top` to `end` speeds up as a thrown thing's does, and 0 when it is ragged.
// The true top and end lie anywhere within half a step of those shapes.
static double smoothness(const struct shape *top, const struct shape *end, double end_s)
{
    int steps = (int)ABS(end - top);
    double height_px = shape_y(end) - shape_y(top);
    double sum = 0;
    for (const struct shape *at = MIN(top, end) + 1; at < MAX(top, end); at++) {
        double gone = (at->time_s - top->time_s) / (end_s - top->time_s);
        double share = (shape_y(at) - shape_y(top)) / height_px;
        double least = pow(fmax(gone - 0.5 / steps, 0), 2);
        double most = pow(gone + 0.5 / steps, 2);
        sum += pow(share - CLAMP(share, least, most), 2);
    }
    return steps < 2 ? 0.5 : fmax(0, 1 - sqrt(sum / (steps - 1)) / WORST_ROUGHNESS);
}

// A rise in the world that is the camera's alone. A camera does not outrun its player, and if it
// keeps pace then it keeps the player central, where no status bar is.
static bool is_camera_work(const struct shape *start, const struct shape *top, struct box screen)
{
    double height_px = shape_y(start) - shape_y(top);
    double on_screen_px = height_px + top->camera.y - start->camera.y;
    bool held = box_holds(box_core(screen), box_middle(start->box).x, box_middle(start->box).y);
    return on_screen_px < (held ? -height_px : height_px) / 4;
}

// A recorder may hold one picture for the whole of the rest before a jump.
static double takeoff_s(const struct shape *start)
{
    return fmax(start->time_s, start[1].time_s - 2 * (start[2].time_s - start[1].time_s));
}

// 1 for a clear, smooth arc of a thing that is as large as a player and clears its own height.
static double arc_quality(const struct shape *start, const struct shape *top,
                          const struct shape *end, struct box screen)
{
    double clarity = 0;
    for (const struct shape *at = start; at <= end; at++)
        clarity += at->clarity / (double)(end - start + 1);
    double rise_px = shape_y(start) - shape_y(top);
    double reach = fmin(fmax(rise_px, shape_y(end) - shape_y(top)) / top->box.height, 1);
    double size = fmin(sqrt(box_area(top->box)) / (SMALLEST_PLAYER * screen.height), 1);
    return clarity * reach * size * size *
           sqrt(smoothness(top, start, takeoff_s(start)) * smoothness(top, end, end->time_s)) *
           fmin(4 * rise_px / top->box.height, 1);
}

// The vertex of the parabola through a shape and its lower neighbours.
static double time_of_top(const struct shape *top)
{
    double before_px = shape_y(top - 1) - shape_y(top);
    double after_px = shape_y(top + 1) - shape_y(top);
    return top->time_s +
           (top[1].time_s - top[-1].time_s) * (before_px - after_px) / (before_px + after_px) / 4;
}

// Two shapes back, since the lowest two may lie on either side of the turn.
static bool comes_down_to(const struct shape *start)
{
    return shape_y(start) - shape_y(start - 2) > start->box.height / 2.0 &&
           takeoff_s(start) - start[-2].time_s <= FOLLOW_S;
}

static void add_arcs(struct behaviour *behaviour, const struct shape *shapes, int count,
                     struct box screen)
{
    for (int top = 1; top + 1 < count; top++) {
        if (shape_y(&shapes[top]) > shape_y(&shapes[top - 1]) ||
            shape_y(&shapes[top]) >= shape_y(&shapes[top + 1]))
            continue;
        int start = find_foot_of_arc(shapes, count, top, -1);
        int end = find_foot_of_arc(shapes, count, top, 1);
        if (start == top || end == top || is_camera_work(&shapes[start], &shapes[top], screen))
            continue;
        double quality = arc_quality(&shapes[start], &shapes[top], &shapes[end], screen);
        behaviour->jumps += quality;
        if (start >= 2 &&
            shape_y(&shapes[start]) - shape_y(&shapes[top]) > shapes[top].box.height / 2.0)
            ++*(comes_down_to(&shapes[start]) ? &behaviour->bounce_count : &behaviour->push_count);
        if (quality >= GOOD_ARC)
            behaviour->arcs[behaviour->arc_count++ % KEPT_ARCS] = (struct seen_arc){
                time_of_top(&shapes[top]),
                fmax(shape_y(&shapes[start]), shape_y(&shapes[end])) - shape_y(&shapes[top]),
                box_moved(shapes[top].box, shapes[top].camera.x, shapes[top].camera.y)};
        top = end;
    }
}

// Over some time, so that a shake and a box that wobbles even out. Going the other way is no worse
// than staying, since a camera that lags still rises as its player comes down.
static void add_scroll(struct behaviour *behaviour, const struct shape *from,
                       const struct shape *to, struct box screen)
{
    struct point scroll = {to->camera.x - from->camera.x, to->camera.y - from->camera.y};
    double scroll_px = hypot(scroll.x, scroll.y);
    if (scroll_px == 0)
        return;
    double along_px =
        ((shape_x(to) - shape_x(from)) * scroll.x + (shape_y(to) - shape_y(from)) * scroll.y) /
        scroll_px;
    behaviour->scroll += scroll_px / screen.height;
    behaviour->followed += CLAMP(along_px, 0, scroll_px) / screen.height;
}

void behaviour_add(struct behaviour *behaviour, const struct shape *shapes, int count,
                   struct box screen)
{
    add_arcs(behaviour, shapes, count, screen);
    for (int from = 0, to = 1; to < count; to++) {
        double seen_s = shapes[to].clarity * (shapes[to].time_s - shapes[to - 1].time_s);
        struct point middle = box_middle(shapes[to].box);
        behaviour->seen_s += seen_s;
        behaviour->off_centre += seen_s * hypot(2.0 * middle.x / screen.width - 1,
                                                (double)middle.y / screen.height - 0.5);
        if (shapes[to].time_s - shapes[from].time_s >= FOLLOW_S) {
            add_scroll(behaviour, &shapes[from], &shapes[to], screen);
            from = to;
        }
    }
}

// Whether all its jumps come a whole number of intervals apart. Some may have gone unseen.
static bool keeps_time(const struct behaviour *behaviour)
{
    double gaps_s[KEPT_ARCS];
    int count = 0;
    double interval_s = INFINITY;
    for (int i = MAX(behaviour->arc_count - KEPT_ARCS, 0) + 1; i < behaviour->arc_count; i++) {
        gaps_s[count] =
            behaviour->arcs[i % KEPT_ARCS].top_s - behaviour->arcs[(i - 1) % KEPT_ARCS].top_s;
        interval_s = fmin(interval_s, gaps_s[count++]);
    }
    for (int i = 0; i < count; i++)
        if (fabs(remainder(gaps_s[i], interval_s)) > RHYTHM_SLACK_S * gaps_s[i] / interval_s)
            return false;
    return count > 2;
}

static bool varies_height(const struct behaviour *behaviour)
{
    double lowest_px = INFINITY;
    double highest_px = 0;
    for (int i = 0; i < MIN(behaviour->arc_count, KEPT_ARCS); i++) {
        lowest_px = fmin(lowest_px, behaviour->arcs[i].height_px);
        highest_px = fmax(highest_px, behaviour->arcs[i].height_px);
    }
    return 3 * lowest_px < 2 * highest_px;
}

static double followed_share(const struct behaviour *behaviour)
{
    return behaviour->followed / fmax(behaviour->scroll, DBL_EPSILON);
}

static bool only_bounces(const struct behaviour *behaviour)
{
    return behaviour->bounce_count > 1 && behaviour->push_count == 0;
}

bool behaviour_is_steered(const struct behaviour *behaviour)
{
    return (varies_height(behaviour) && !only_bounces(behaviour)) ||
           (behaviour->scroll > TELLING_SCROLL && followed_share(behaviour) > 0.5);
}

bool behaviour_is_mechanical(const struct behaviour *behaviour)
{
    return !behaviour_is_steered(behaviour) && (keeps_time(behaviour) || only_bounces(behaviour));
}

static bool retraces(const struct seen_arc *arc, const struct seen_arc *earlier)
{
    double lag_s = arc->top_s - earlier->top_s;
    int reach_px = box_size(earlier->top);
    return lag_s > SHAPE_PITCH_S && lag_s < 2 * FOLLOW_S &&
           !box_is_empty(box_overlap(box_grown(earlier->top, reach_px, reach_px), arc->top));
}

bool behaviour_follows(const struct behaviour *behaviour, const struct behaviour *leader)
{
    int count = MIN(behaviour->arc_count, KEPT_ARCS);
    int leader_count = MIN(leader->arc_count, KEPT_ARCS);
    int lead = 0; // less the times that it went first
    for (const struct seen_arc *own = behaviour->arcs; own < behaviour->arcs + count; own++)
        for (const struct seen_arc *other = leader->arcs; other < leader->arcs + leader_count;
             other++)
            lead += retraces(own, other) - retraces(other, own);
    return lead > 1 && 2 * lead > count;
}

double behaviour_score(const struct behaviour *behaviour)
{
    double presence = behaviour->seen_s / (behaviour->seen_s + 1);
    // Whatever moves about may be a player whose jumps were missed.
    double jumps = behaviour->jumps + presence / 10;
    // Status bars and lighting go with the camera too, but a camera keeps its player central.
    double off_centre = behaviour->off_centre / fmax(behaviour->seen_s, DBL_EPSILON);
    double followed = fmin(3 * followed_share(behaviour) / 2, 1) *
                      (AT_EDGE + (1 - AT_EDGE) * exp(-pow(2 * off_centre, 2)));
    double shown = fmin(behaviour->scroll / TELLING_SCROLL, 1);
    double camera = shown * (UNFOLLOWED + (1 - UNFOLLOWED) * followed) + (1 - shown) * UNPROVEN;
    double variety = (behaviour_is_steered(behaviour) ? 1 : UNPROVEN) *
                     (behaviour_is_mechanical(behaviour) ? UNPROVEN : 1);
    return jumps / (jumps + 1) * sqrt(presence) * camera * variety;
}
