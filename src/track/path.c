#include "track/path.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_HIDDEN = 4,
    MOST_LEADS = MOST_SPOTS + MOST_HIDDEN,
    COAST_STEPS = 6, // a hidden player is taken to keep its speed for this long
    LONG_HIDDEN = 1000,
};

// Costs are in steps of a perfect sighting.
static const float WORTHLESS_QUALITY = 0.3F; // a spot this poor says as much as none
static const float TELEPORT_COST = 5;
static const float TELEPORT_QUALITY = 0.7F; // a poorer spot cannot start a path afresh
static const float TELEPORT_EDGE = 0.25F;   // nor can one that is hardly better than the last
static const float QUALITY_KEEP = 0.85F;
static const float SWERVE_COST = 0.3F;
static const float PLAUSIBLE_COST = 3; // above the best path's

// The end of one possible path.
struct lead {
    struct point seen_at;
    float speed_x, speed_y; // pixels a step
    int hidden_steps;
    int missed_steps; // for which there was no picture, since the last sighting
    float quality;    // of the last sighting, fading while hidden
    float cost;
    int parent; // in the generation before
};

struct generation {
    struct lead leads[MOST_LEADS]; // cheapest first
    int count;
};

struct path {
    struct generation generations[PATH_MEMORY];
    int newest;
};

static const struct generation *generation_at(const struct path *path, int age)
{
    return &path->generations[(path->newest + PATH_MEMORY - age) % PATH_MEMORY];
}

struct path *path_new(struct point start)
{
    struct path *path = g_new0(struct path, 1);
    path->generations[0] = (struct generation){{{.seen_at = start}}, 1};
    return path;
}

void path_free(struct path *path)
{
    g_free(path);
}

static struct point coasted(const struct lead *lead, int steps)
{
    float span = (float)MIN(steps, COAST_STEPS);
    return (struct point){lead->seen_at.x + (int)lroundf(lead->speed_x * span),
                          lead->seen_at.y + (int)lroundf(lead->speed_y * span)};
}

// From the last sighting to the next step.
static int steps_to_go(const struct lead *lead)
{
    return lead->hidden_steps + lead->missed_steps + 1;
}

static struct point expected(const struct lead *lead)
{
    return coasted(lead, steps_to_go(lead));
}

static float move_cost(const struct lead *lead, struct spot spot, int size_px)
{
    float miss_px = point_gap_px(spot.middle, expected(lead));
    float leeway_px = 3 + (float)size_px / 4 + hypotf(lead->speed_x, lead->speed_y);
    float spread =
        1 + (float)MIN(lead->hidden_steps, 30) / 4 + (float)MIN(lead->missed_steps, 4) / 2;
    float swerve = miss_px / (leeway_px * spread);
    // A wider spread also makes any one place less likely.
    float cost = SWERVE_COST * (swerve * swerve + logf(spread));
    if (cost > TELEPORT_COST)
        return MIN(spot.quality, 1) >= MAX(TELEPORT_QUALITY, lead->quality + TELEPORT_EDGE)
                   ? TELEPORT_COST
                   : INFINITY;
    return cost;
}

static struct lead lead_to(const struct generation *before, struct spot spot, int size_px)
{
    struct lead lead = {.seen_at = spot.middle, .quality = spot.quality, .cost = INFINITY};
    bool teleported = false;
    for (int i = 0; i < before->count; i++) {
        float move = move_cost(&before->leads[i], spot, size_px);
        if (before->leads[i].cost + move < lead.cost) {
            lead.cost = before->leads[i].cost + move;
            lead.parent = i;
            teleported = move >= TELEPORT_COST;
        }
    }
    lead.cost -= MIN(spot.quality, 1) - WORTHLESS_QUALITY;
    if (!teleported) {
        const struct lead *parent = &before->leads[lead.parent];
        float steps = (float)steps_to_go(parent);
        lead.speed_x = (parent->speed_x + (float)(spot.middle.x - parent->seen_at.x) / steps) / 2;
        lead.speed_y = (parent->speed_y + (float)(spot.middle.y - parent->seen_at.y) / steps) / 2;
    }
    return lead;
}

static void insert(struct generation *generation, struct lead lead)
{
    int at = generation->count++;
    for (; at > 0 && generation->leads[at - 1].cost > lead.cost; at--)
        generation->leads[at] = generation->leads[at - 1];
    generation->leads[at] = lead;
}

// Carries on the cheapest paths unseen, one for each neighbourhood.
static void add_hidden(struct generation *next, const struct generation *before, int size_px)
{
    for (int i = 0; i < before->count && next->count < MOST_HIDDEN; i++) {
        struct lead lead = before->leads[i];
        lead.hidden_steps = MIN(lead.hidden_steps + 1, LONG_HIDDEN);
        bool crowded = false;
        for (int j = 0; j < next->count; j++)
            crowded |=
                point_gap_px(expected(&next->leads[j]), expected(&lead)) < (float)size_px / 2;
        lead.quality *= QUALITY_KEEP;
        lead.parent = i;
        if (!crowded)
            insert(next, lead);
    }
}

static void advance(struct path *path, struct generation next)
{
    for (int i = next.count - 1; i >= 0; i--)
        next.leads[i].cost -= next.leads[0].cost;
    path->newest = (path->newest + 1) % PATH_MEMORY;
    path->generations[path->newest] = next;
}

void path_step(struct path *path, const struct spot *spots, int count, int size_px)
{
    const struct generation *before = generation_at(path, 0);
    struct generation next = {0};
    add_hidden(&next, before, size_px);
    for (int i = 0; i < count; i++) {
        struct lead lead = lead_to(before, spots[i], size_px);
        if (isfinite(lead.cost))
            insert(&next, lead);
    }
    advance(path, next);
}

void path_miss(struct path *path, int steps)
{
    struct generation *newest = &path->generations[path->newest];
    for (int i = 0; i < newest->count; i++)
        newest->leads[i].missed_steps = MIN(newest->leads[i].missed_steps + steps, LONG_HIDDEN);
}

void path_pin(struct path *path, struct point middle, int size_px)
{
    struct lead lead = lead_to(generation_at(path, 0), (struct spot){middle, 1}, size_px);
    lead.cost = 0;
    advance(path, (struct generation){{lead}, 1});
}

void path_forget(struct path *path)
{
    struct generation *newest = &path->generations[path->newest];
    for (int i = 0; i < newest->count; i++)
        newest->leads[i].speed_x = newest->leads[i].speed_y = newest->leads[i].quality = 0;
}

struct place path_place(const struct path *path, int age)
{
    const struct lead *lead = &generation_at(path, 0)->leads[0];
    const struct lead *seen_next = NULL;
    int steps_to_next = 0;
    for (int back = 1; back <= age; back++) {
        if (lead->hidden_steps == 0) {
            seen_next = lead;
            steps_to_next = 0;
        }
        lead = &generation_at(path, back)->leads[lead->parent];
        steps_to_next++;
    }
    if (!seen_next || lead->hidden_steps == 0)
        return (struct place){coasted(lead, lead->hidden_steps), lead->hidden_steps};
    int steps = lead->hidden_steps + steps_to_next;
    struct point from = lead->seen_at;
    struct point to = seen_next->seen_at;
    return (struct place){{from.x + (to.x - from.x) * lead->hidden_steps / steps,
                           from.y + (to.y - from.y) * lead->hidden_steps / steps},
                          lead->hidden_steps};
}

struct point path_next(const struct path *path)
{
    return expected(&generation_at(path, 0)->leads[0]);
}

struct box path_expects(const struct path *path)
{
    const struct generation *newest = generation_at(path, 0);
    struct box area = {0};
    for (int i = 0; i < newest->count && newest->leads[i].cost <= PLAUSIBLE_COST; i++) {
        const struct lead *lead = &newest->leads[i];
        struct point next = expected(lead);
        int doubt_px = (int)hypotf(lead->speed_x, lead->speed_y);
        area = box_around_both(area,
                               box_grown((struct box){next.x, next.y, 1, 1}, doubt_px, doubt_px));
    }
    return area;
}
