#include "track/path.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_HIDDEN = 4,
    BEAM_WIDTH = MOST_DETECTIONS + MOST_HIDDEN,
    COAST_STEPS = 6, // a hidden player is taken to keep its speed for this long
    LONG_HIDDEN = 1000,
};

// Costs are in steps of a perfect sighting.
static const float WORTHLESS_QUALITY = 0.3F; // a detection this poor says as much as none
static const float TELEPORT_COST = 5;
static const float TELEPORT_QUALITY = 0.7F; // a poorer detection cannot start a path afresh
static const float TELEPORT_EDGE = 0.25F;   // nor can one that is hardly better than the last
static const float QUALITY_KEEP = 0.85F;
static const float SWERVE_COST = 0.3F;
static const float PLAUSIBLE_COST = 3; // above the best path's

// The end of one possible path.
struct hypothesis {
    struct course course;
    int hidden_steps;
    int missed_steps; // for which there was no picture, since the last sighting
    float quality;    // of the last sighting, fading while hidden
    float cost;
    int parent; // in the beam before
};

struct beam {
    struct hypothesis hypotheses[BEAM_WIDTH]; // cheapest first
    int count;
};

struct path {
    struct beam beams[PATH_MEMORY];
    int newest;
};

static const struct beam *beam_at(const struct path *path, int age)
{
    return &path->beams[(path->newest + PATH_MEMORY - age) % PATH_MEMORY];
}

struct path *path_new(struct point start)
{
    struct path *path = g_new0(struct path, 1);
    path->beams[0] = (struct beam){{{.course.seen_at = start}}, 1};
    return path;
}

void path_free(struct path *path)
{
    g_free(path);
}

struct point course_after(struct course course, int steps)
{
    float span = (float)MIN(steps, COAST_STEPS);
    return (struct point){course.seen_at.x + (int)lroundf(course.speed_x * span),
                          course.seen_at.y + (int)lroundf(course.speed_y * span)};
}

struct course course_through(struct course course, struct point place, int steps)
{
    return (struct course){
        place, (course.speed_x + (float)(place.x - course.seen_at.x) / (float)steps) / 2,
        (course.speed_y + (float)(place.y - course.seen_at.y) / (float)steps) / 2};
}

// From the last sighting to the next step.
static int steps_to_go(const struct hypothesis *hypothesis)
{
    return hypothesis->hidden_steps + hypothesis->missed_steps + 1;
}

static struct point expected(const struct hypothesis *hypothesis)
{
    return course_after(hypothesis->course, steps_to_go(hypothesis));
}

static float move_cost(const struct hypothesis *hypothesis, struct detection detection, int size_px)
{
    float miss_px = point_gap_px(detection.middle, expected(hypothesis));
    float leeway_px =
        3 + (float)size_px / 4 + hypotf(hypothesis->course.speed_x, hypothesis->course.speed_y);
    float spread = 1 + (float)MIN(hypothesis->hidden_steps, 30) / 4 +
                   (float)MIN(hypothesis->missed_steps, 4) / 2;
    float swerve = miss_px / (leeway_px * spread);
    // A wider spread also makes any one place less likely.
    float cost = SWERVE_COST * (swerve * swerve + logf(spread));
    if (cost > TELEPORT_COST)
        return MIN(detection.quality, 1) >=
                       MAX(TELEPORT_QUALITY, hypothesis->quality + TELEPORT_EDGE)
                   ? TELEPORT_COST
                   : INFINITY;
    return cost;
}

static struct hypothesis hypothesis_to(const struct beam *before, struct detection detection,
                                       int size_px)
{
    struct hypothesis hypothesis = {
        .course.seen_at = detection.middle, .quality = detection.quality, .cost = INFINITY};
    bool teleported = false;
    for (int i = 0; i < before->count; i++) {
        float move = move_cost(&before->hypotheses[i], detection, size_px);
        if (before->hypotheses[i].cost + move < hypothesis.cost) {
            hypothesis.cost = before->hypotheses[i].cost + move;
            hypothesis.parent = i;
            teleported = move >= TELEPORT_COST;
        }
    }
    hypothesis.cost -= MIN(detection.quality, 1) - WORTHLESS_QUALITY;
    const struct hypothesis *parent = &before->hypotheses[hypothesis.parent];
    if (!teleported)
        hypothesis.course = course_through(parent->course, detection.middle, steps_to_go(parent));
    return hypothesis;
}

static void insert(struct beam *beam, struct hypothesis hypothesis)
{
    int at = beam->count++;
    for (; at > 0 && beam->hypotheses[at - 1].cost > hypothesis.cost; at--)
        beam->hypotheses[at] = beam->hypotheses[at - 1];
    beam->hypotheses[at] = hypothesis;
}

// Carries on the cheapest paths unseen, one for each neighbourhood.
static void add_hidden(struct beam *next, const struct beam *before, int size_px)
{
    for (int i = 0; i < before->count && next->count < MOST_HIDDEN; i++) {
        struct hypothesis hypothesis = before->hypotheses[i];
        hypothesis.hidden_steps = MIN(hypothesis.hidden_steps + 1, LONG_HIDDEN);
        bool crowded = false;
        for (int j = 0; j < next->count; j++)
            crowded |= point_gap_px(expected(&next->hypotheses[j]), expected(&hypothesis)) <
                       (float)size_px / 2;
        hypothesis.quality *= QUALITY_KEEP;
        hypothesis.parent = i;
        if (!crowded)
            insert(next, hypothesis);
    }
}

static void advance(struct path *path, struct beam next)
{
    for (int i = next.count - 1; i >= 0; i--)
        next.hypotheses[i].cost -= next.hypotheses[0].cost;
    path->newest = (path->newest + 1) % PATH_MEMORY;
    path->beams[path->newest] = next;
}

void path_step(struct path *path, const struct detection *detections, int count, int size_px)
{
    const struct beam *before = beam_at(path, 0);
    struct beam next = {0};
    add_hidden(&next, before, size_px);
    for (int i = 0; i < count; i++) {
        struct hypothesis hypothesis = hypothesis_to(before, detections[i], size_px);
        if (isfinite(hypothesis.cost))
            insert(&next, hypothesis);
    }
    advance(path, next);
}

void path_miss(struct path *path, int steps)
{
    struct beam *newest = &path->beams[path->newest];
    for (int i = 0; i < newest->count; i++)
        newest->hypotheses[i].missed_steps =
            MIN(newest->hypotheses[i].missed_steps + steps, LONG_HIDDEN);
}

void path_pin(struct path *path, struct point middle, int size_px)
{
    struct hypothesis hypothesis =
        hypothesis_to(beam_at(path, 0), (struct detection){middle, 1}, size_px);
    hypothesis.cost = 0;
    advance(path, (struct beam){{hypothesis}, 1});
}

void path_forget(struct path *path)
{
    struct beam *newest = &path->beams[path->newest];
    for (int i = 0; i < newest->count; i++)
        newest->hypotheses[i].course.speed_x = newest->hypotheses[i].course.speed_y =
            newest->hypotheses[i].quality = 0;
}

struct path_point path_place(const struct path *path, int age)
{
    const struct hypothesis *hypothesis = &beam_at(path, 0)->hypotheses[0];
    const struct hypothesis *seen_next = NULL;
    int steps_to_next = 0;
    for (int back = 1; back <= age; back++) {
        if (hypothesis->hidden_steps == 0) {
            seen_next = hypothesis;
            steps_to_next = 0;
        }
        hypothesis = &beam_at(path, back)->hypotheses[hypothesis->parent];
        steps_to_next++;
    }
    if (!seen_next || hypothesis->hidden_steps == 0)
        return (struct path_point){course_after(hypothesis->course, hypothesis->hidden_steps),
                                   hypothesis->hidden_steps};
    int steps = hypothesis->hidden_steps + steps_to_next;
    struct point from = hypothesis->course.seen_at;
    struct point to = seen_next->course.seen_at;
    return (struct path_point){{from.x + (to.x - from.x) * hypothesis->hidden_steps / steps,
                                from.y + (to.y - from.y) * hypothesis->hidden_steps / steps},
                               hypothesis->hidden_steps};
}

struct point path_next(const struct path *path)
{
    return expected(&beam_at(path, 0)->hypotheses[0]);
}

struct box path_expects(const struct path *path)
{
    const struct beam *newest = beam_at(path, 0);
    struct box area = {0};
    for (int i = 0; i < newest->count && newest->hypotheses[i].cost <= PLAUSIBLE_COST; i++) {
        const struct hypothesis *hypothesis = &newest->hypotheses[i];
        struct point next = expected(hypothesis);
        int doubt_px = (int)hypotf(hypothesis->course.speed_x, hypothesis->course.speed_y);
        area = box_around_both(area,
                               box_grown((struct box){next.x, next.y, 1, 1}, doubt_px, doubt_px));
    }
    return area;
}
