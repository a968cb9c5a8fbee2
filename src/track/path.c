#include "track/path.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_HIDDEN = 4,
    BEAM_WIDTH = MOST_DETECTIONS + MOST_HIDDEN,
    COAST_SIXTIETHS = 6, // a hidden player is taken to keep its speed for this long
    LONG_HIDDEN = 1000,
};

// Costs are in sixtieths of a perfect sighting.
static const float WORTHLESS_QUALITY = 0.3F; // a detection this poor says as much as none
static const float TELEPORT_COST = 5;
static const float VANISH_COST = 2;
static const float NEW_SCENE_COST = 1;
static const float TELEPORT_QUALITY = 0.7F; // a poorer detection cannot start a path afresh
static const float TELEPORT_EDGE = 0.25F;   // nor can one that is hardly better than the last
static const float QUALITY_KEEP = 0.85F;
static const float SWERVE_COST = 0.3F;
static const float PLAUSIBLE_COST = 3; // above the best path's

// The end of one possible path.
struct path_end {
    struct trajectory course;
    int hidden_sixtieths;
    bool new_scene;  // since the last sighting
    bool teleported; // to the last sighting
    float quality;   // of the last sighting, fading while hidden
    float cost;
    int parent; // in the beam before
};

struct path_beam {
    struct path_end hypotheses[BEAM_WIDTH]; // cheapest first
    int count;
};

struct path {
    struct path_beam beams[PATH_MEMORY];
    int newest;
    int sixtieths, frozen_sixtieths; // as for path_pace
};

static const struct path_beam *beam_at(const struct path *path, int age)
{
    return &path->beams[(path->newest + PATH_MEMORY - age) % PATH_MEMORY];
}

struct path *path_new(struct point start)
{
    struct path *path = g_new0(struct path, 1);
    path->sixtieths = 1;
    path->beams[0] = (struct path_beam){{{.course.seen_at = start}}, 1};
    return path;
}

void path_free(struct path *path)
{
    g_free(path);
}

struct point course_after(struct trajectory course, int sixtieths)
{
    float span = (float)MIN(sixtieths, COAST_SIXTIETHS);
    return (struct point){course.seen_at.x + (int)lroundf(course.speed_x * span),
                          course.seen_at.y + (int)lroundf(course.speed_y * span)};
}

struct trajectory course_through(struct trajectory course, struct point place, int sixtieths)
{
    course.speed_x = (course.speed_x + (float)(place.x - course.seen_at.x) / (float)sixtieths) / 2;
    course.speed_y = (course.speed_y + (float)(place.y - course.seen_at.y) / (float)sixtieths) / 2;
    course.seen_at = place;
    return course;
}

static struct point expected(const struct path *path, const struct path_end *hypothesis)
{
    return course_after(hypothesis->course, hypothesis->hidden_sixtieths + path->sixtieths);
}

// The negative logarithm of a Gaussian around the expected place, or the cost of a teleport.
static float move_cost(const struct path *path, const struct path_end *from,
                       struct detection detection, int size_px, bool *teleports)
{
    float leeway_px = 3 + (float)size_px / 4 + hypotf(from->course.speed_x, from->course.speed_y);
    float pace = 1 + 0.75F * (float)(path->sixtieths + path->frozen_sixtieths - 1);
    float spread = pace + (float)MIN(from->hidden_sixtieths, 30) / 4;
    float swerve = point_gap_px(detection.middle, expected(path, from)) / (leeway_px * spread);
    float cost = SWERVE_COST * (swerve * swerve + logf(spread / pace));
    float teleport_cost = from->new_scene ? NEW_SCENE_COST : TELEPORT_COST;
    *teleports = cost > teleport_cost;
    bool convinces =
        MIN(detection.quality, 1) >= MAX(TELEPORT_QUALITY, from->quality + TELEPORT_EDGE);
    if (*teleports && convinces)
        return teleport_cost;
    return cost > TELEPORT_COST ? INFINITY : cost;
}

static struct path_end extend_to(const struct path *path, struct detection detection, int size_px)
{
    const struct path_beam *before = beam_at(path, 0);
    struct path_end best = {
        .course.seen_at = detection.middle, .quality = detection.quality, .cost = INFINITY};
    for (int i = 0; i < before->count; i++) {
        bool teleports;
        float cost = before->hypotheses[i].cost +
                     move_cost(path, &before->hypotheses[i], detection, size_px, &teleports);
        if (cost < best.cost) {
            best.cost = cost;
            best.parent = i;
            best.teleported = teleports;
        }
    }
    // Sparse pictures each say more than one of a dense run, but less than the whole run.
    best.cost -= (MIN(detection.quality, 1) - WORTHLESS_QUALITY) * sqrtf((float)path->sixtieths);
    const struct path_end *parent = &before->hypotheses[best.parent];
    if (!best.teleported)
        best.course = course_through(parent->course, detection.middle,
                                     parent->hidden_sixtieths + path->sixtieths);
    return best;
}

static void insert(struct path_beam *beam, struct path_end hypothesis)
{
    int at = beam->count++;
    for (; at > 0 && beam->hypotheses[at - 1].cost > hypothesis.cost; at--)
        beam->hypotheses[at] = beam->hypotheses[at - 1];
    beam->hypotheses[at] = hypothesis;
}

// If the player vanishes where something like it goes on, that thing came out of nowhere.
static float vanish_cost(const struct path *path, const struct path_end *from,
                         const struct detection *detections, int count, int size_px)
{
    float cost = 0;
    for (int i = 0; i < count && from->hidden_sixtieths == 0; i++) {
        bool teleports;
        float on_course = expf(-move_cost(path, from, detections[i], size_px, &teleports));
        float worth = (MIN(detections[i].quality, 1) - WORTHLESS_QUALITY) / (1 - WORTHLESS_QUALITY);
        cost = MAX(cost, VANISH_COST * on_course * worth);
    }
    return cost;
}

// Carries on the cheapest paths unseen, one for each neighbourhood.
static void add_hidden(const struct path *path, struct path_beam *next,
                       const struct detection *detections, int count, int size_px)
{
    const struct path_beam *before = beam_at(path, 0);
    for (int i = 0; i < before->count && next->count < MOST_HIDDEN; i++) {
        struct path_end hypothesis = before->hypotheses[i];
        hypothesis.cost += vanish_cost(path, &hypothesis, detections, count, size_px);
        hypothesis.hidden_sixtieths =
            MIN(hypothesis.hidden_sixtieths + path->sixtieths, LONG_HIDDEN);
        bool crowded = false;
        for (int j = 0; j < next->count; j++)
            crowded |= point_gap_px(expected(path, &next->hypotheses[j]),
                                    expected(path, &hypothesis)) < (float)size_px / 2;
        hypothesis.quality *= powf(QUALITY_KEEP, (float)path->sixtieths);
        hypothesis.parent = i;
        if (!crowded)
            insert(next, hypothesis);
    }
}

static void advance(struct path *path, struct path_beam next)
{
    for (int i = next.count - 1; i >= 0; i--)
        next.hypotheses[i].cost -= next.hypotheses[0].cost;
    path->newest = (path->newest + 1) % PATH_MEMORY;
    path->beams[path->newest] = next;
}

void path_step(struct path *path, const struct detection *detections, int count, int size_px)
{
    struct path_beam next = {0};
    add_hidden(path, &next, detections, count, size_px);
    for (int i = 0; i < count; i++) {
        struct path_end hypothesis = extend_to(path, detections[i], size_px);
        if (isfinite(hypothesis.cost))
            insert(&next, hypothesis);
    }
    advance(path, next);
}

void path_pace(struct path *path, int sixtieths, int frozen_sixtieths)
{
    path->sixtieths = sixtieths;
    path->frozen_sixtieths = frozen_sixtieths;
}

void path_pin(struct path *path, struct point middle, int size_px)
{
    path->newest = (path->newest + PATH_MEMORY - 1) % PATH_MEMORY;
    struct path_end hypothesis = extend_to(path, (struct detection){middle, 1}, size_px);
    hypothesis.cost = 0;
    advance(path, (struct path_beam){{hypothesis}, 1});
}

void path_forget(struct path *path)
{
    struct path_beam *newest = &path->beams[path->newest];
    for (int i = 0; i < newest->count; i++) {
        struct path_end *each = &newest->hypotheses[i];
        each->course.speed_x = each->course.speed_y = each->quality = 0;
        each->new_scene = true;
    }
}

struct path_point path_place(const struct path *path, int age)
{
    const struct path_end *then = &beam_at(path, 0)->hypotheses[0];
    const struct path_end *seen_next = NULL;
    int gap_sixtieths = 0;
    for (int back = 1; back <= age; back++) {
        const struct path_end *parent = &beam_at(path, back)->hypotheses[then->parent];
        if (then->hidden_sixtieths == 0) {
            seen_next = then;
            gap_sixtieths = parent->hidden_sixtieths + path->sixtieths;
        }
        then = parent;
    }
    int sixtieths = then->hidden_sixtieths;
    struct path_point place = {course_after(then->course, sixtieths), sixtieths};
    if (!seen_next || sixtieths == 0)
        return place;
    struct point from = then->course.seen_at;
    struct point to = seen_next->course.seen_at;
    if (!seen_next->teleported && !then->new_scene)
        place.middle = (struct point){from.x + (to.x - from.x) * sixtieths / gap_sixtieths,
                                      from.y + (to.y - from.y) * sixtieths / gap_sixtieths};
    else if (then->new_scene || 2 * sixtieths > gap_sixtieths)
        place.middle = to;
    return place;
}

struct point path_next(const struct path *path)
{
    return expected(path, &beam_at(path, 0)->hypotheses[0]);
}

struct box path_expects(const struct path *path)
{
    const struct path_beam *newest = beam_at(path, 0);
    struct box area = {0};
    for (int i = 0; i < newest->count && newest->hypotheses[i].cost <= PLAUSIBLE_COST; i++) {
        const struct path_end *hypothesis = &newest->hypotheses[i];
        struct point next = expected(path, hypothesis);
        int doubt_px =
            path->sixtieths * (int)hypotf(hypothesis->course.speed_x, hypothesis->course.speed_y);
        area = box_around_both(area,
                               box_grown((struct box){next.x, next.y, 1, 1}, doubt_px, doubt_px));
    }
    return area;
}
