#include "camera/vote.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

// Votes are weighed against that of a moving cell with a full margin, of which nothing is known.
static const float WORLD_WEIGHT = 2;
static const float OUTSIDER_WEIGHT = 0.1F;
static const float STILL_SHARE = 0.3F; // status bars and backdrops are still, whatever happens
static const float ISLAND_SHARE = 0.4F;
static const float NARROW_SHARE = 0.1F;
static const float AMPLE_VOTES = 60; // beyond this, more cells of a layer prove little more
static const float STILL_HEAD_START = 0.5F;
static const float HALVING_JOLT_PX = 10; // a repeat of a texture lies far from the last step
static const float FASTER_FACTOR = 2;
static const float GROUND_FACTOR = 15;
static const float LEAST_GROUND_FACTOR = 2;
static const float FULL_GROUND_CELLS = 1.5F;

// A layer that spans less of the screen may be a boss or a lift. One that spans more is scenery.
static const float NARROW_SPAN = 0.45F;
static const float BROAD_SPAN = 0.7F;
enum { ISLAND_CELLS = 3 }; // a group of cells that is no wider and no taller may be a sprite

struct voter {
    struct point place;
    uint8_t fits;
    uint8_t islands; // bit n: within layer n, it is part of a sprite-sized group
    float weight, weight_over_still;
    float trust; // 0 to 1: the share of its weight that no suspicion takes away
    float ground;
};

struct ballot {
    const struct flow *flow;
    const struct cell_memory *memory;
    int count;
    struct voter voters[MOST_CELLS];
};

struct tally {
    float votes;
    float ground;
    float low_votes; // from the level of the ground down
    float breadth;   // from 0, narrow, to 1, broad
};

float belief_weight(float belief)
{
    float known = belief > 0 ? WORLD_WEIGHT : OUTSIDER_WEIGHT;
    return 1 + fabsf(belief) * (known - 1);
}

// Moves the group of touching cells around `group[0]` out of `open`, and returns its size.
static int gather_group(const struct flow *flow, bool *open, int *group, struct box *span)
{
    struct box all = {0, 0, flow->columns, flow->rows};
    int size = 1;
    open[group[0]] = false;
    for (int i = 0; i < size; i++) {
        struct box cell = {group[i] % flow->columns, group[i] / flow->columns, 1, 1};
        *span = box_around_both(*span, cell);
        struct box around = box_overlap(box_grown(cell, 1, 1), all);
        for (int y = around.y; y < around.y + around.height; y++) {
            for (int x = around.x; x < around.x + around.width; x++) {
                if (open[y * flow->columns + x])
                    group[size++] = y * flow->columns + x;
                open[y * flow->columns + x] = false;
            }
        }
    }
    return size;
}

static void mark_islands(const struct flow *flow, int layer, uint8_t *islands)
{
    int cell_count = flow->columns * flow->rows;
    bool open[MOST_CELLS] = {0};
    int group[MOST_CELLS];
    for (int i = 0; i < cell_count; i++)
        open[i] = cell_prefers(flow->fits[i], layer, STILL_LAYER);
    for (int i = 0; i < cell_count; i++) {
        if (!open[i])
            continue;
        struct box span = {0};
        group[0] = i;
        int size = gather_group(flow, open, group, &span);
        if (span.width <= ISLAND_CELLS && span.height <= ISLAND_CELLS)
            for (int member = 0; member < size; member++)
                islands[group[member]] |= 1U << layer;
    }
}

static void register_voters(struct ballot *ballot, struct box player)
{
    const struct cell_memory *memory = ballot->memory;
    const struct flow *flow = ballot->flow;
    uint8_t islands[MOST_CELLS] = {0};
    for (int layer = STILL_LAYER + 1; layer < flow->layer_count; layer++)
        mark_islands(flow, layer, islands);
    ballot->count = 0;
    for (int y = 0, i = 0; y < flow->rows; y++) {
        for (int x = 0; x < flow->columns; x++, i++) {
            if (flow->fits[i] == 0 || box_holds(player, x, y))
                continue;
            float margin = (float)flow->margin[i] / FULL_MARGIN;
            ballot->voters[ballot->count++] = (struct voter){
                .place = {x, y},
                .fits = flow->fits[i],
                .islands = islands[i],
                .weight = margin * belief_weight(memory->belief[i]),
                .weight_over_still = (float)flow->margin_over_still[i] / FULL_MARGIN *
                                     belief_weight(memory->belief[i]),
                .trust = MAX(memory->belief[i], 0),
                .ground =
                    sqrtf(margin) * memory->ground[i] * (1 + MIN(memory->belief[i], 0) * 2 / 3),
            };
        }
    }
}

// Counts the cells that moved with `layer` and cannot have moved with `rival`.
static struct tally count_votes(const struct ballot *ballot, int layer, int rival)
{
    struct tally tally = {0};
    struct box span = {0};
    float suspect = 0;
    for (int i = 0; i < ballot->count; i++) {
        const struct voter *voter = &ballot->voters[i];
        if (!cell_prefers(voter->fits, layer, rival))
            continue;
        float weight = rival == STILL_LAYER ? voter->weight_over_still : voter->weight;
        bool island = voter->islands >> layer & 1;
        tally.votes += weight * voter->trust;
        suspect += weight * (1 - voter->trust) * (island ? ISLAND_SHARE : 1);
        tally.low_votes += voter->place.y >= ballot->memory->ground_row ? weight : 0;
        tally.ground += island ? 0 : voter->ground;
        span = box_around_both(span, (struct box){voter->place.x, voter->place.y, 1, 1});
    }
    suspect /= 1 + suspect / AMPLE_VOTES;
    if (layer == STILL_LAYER) {
        tally.votes += STILL_HEAD_START + STILL_SHARE * suspect;
        tally.breadth = 1;
        return tally;
    }
    float share = MAX((float)span.width / (float)ballot->flow->columns,
                      (float)span.height / (float)ballot->flow->rows);
    tally.breadth = CLAMP((share - NARROW_SPAN) / (BROAD_SPAN - NARROW_SPAN), 0, 1);
    // What carries the player and is too thick for a lift is a tower or a cliff.
    if (tally.ground >= FULL_GROUND_CELLS && span.height > ISLAND_CELLS)
        tally.breadth = 1;
    tally.votes += suspect * (NARROW_SHARE + (1 - NARROW_SHARE) * tally.breadth * tally.breadth);
    return tally;
}

// Layers behind the player move the same way as the world, but more slowly.
static bool is_faster(struct point shift, struct point other)
{
    return shift.x * other.x >= 0 && shift.y * other.y >= 0 && abs(shift.x) >= abs(other.x) &&
           abs(shift.y) >= abs(other.y);
}

static float strength(const struct ballot *ballot, int layer, int rival, struct tally own,
                      struct tally other)
{
    float footing = CLAMP((own.ground - other.ground) / FULL_GROUND_CELLS, 0, 1);
    float factor = GROUND_FACTOR;
    // What is still under the player's feet may be a status bar, if the rival reaches as low.
    if (layer == STILL_LAYER && footing > 0) {
        float rival_share = other.low_votes / (other.low_votes + own.low_votes + FLT_EPSILON);
        factor = fmaxf(powf(GROUND_FACTOR, 1 - 1.5F * rival_share), LEAST_GROUND_FACTOR);
    }
    float votes = own.votes * powf(factor, footing * own.breadth);
    if (layer != STILL_LAYER && rival != STILL_LAYER) {
        struct point shift = ballot->flow->layers[layer].shift;
        struct point last = ballot->memory->last_shift;
        if (is_faster(shift, ballot->flow->layers[rival].shift))
            votes *= 1 + (FASTER_FACTOR - 1) * own.breadth;
        votes /= 1 + (float)(abs(shift.x - last.x) + abs(shift.y - last.y)) / HALVING_JOLT_PX;
    }
    return votes + FLT_EPSILON;
}

// How many times stronger the case for `first` is than that for `second`.
static float duel(const struct ballot *ballot, int first, int second)
{
    struct tally for_first = count_votes(ballot, first, second);
    struct tally for_second = count_votes(ballot, second, first);
    return strength(ballot, first, second, for_first, for_second) /
           strength(ballot, second, first, for_second, for_first);
}

struct election camera_elect(const struct flow *flow, const struct cell_memory *memory,
                             struct box player)
{
    if (flow->layer_count <= 1)
        return (struct election){STILL_LAYER, INFINITY};
    struct ballot ballot;
    ballot.flow = flow;
    ballot.memory = memory;
    register_voters(&ballot, player);

    // The winner is the layer whose worst duel is the best.
    struct election best = {STILL_LAYER, 0};
    for (int layer = 0; layer < flow->layer_count; layer++) {
        float lead = INFINITY;
        for (int rival = 0; rival < flow->layer_count && lead > best.lead; rival++)
            if (rival != layer)
                lead = fminf(lead, duel(&ballot, layer, rival));
        if (lead > best.lead)
            best = (struct election){layer, lead};
    }
    return best;
}
