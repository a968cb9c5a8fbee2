#include "camera/vote.h"

#include "image/components.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

// These weights were tuned on recordings whose engines logged their cameras. tests/camera has a
// scene for most of them. Votes are weighed against that of a moving cell with a full margin, of
// which nothing is known.
static const float WORLD_WEIGHT = 2;
static const float BACKDROP_WEIGHT = 0.1F;
static const float STILL_SHARE = 0.3F; // status bars and backdrops are still, whatever happens
static const float ISLAND_SHARE = 0.4F;
static const float NARROW_SHARE = 0.1F;
static const float AMPLE_VOTES = 60; // beyond this, more cells of a layer prove little more
static const float STILL_HEAD_START = 0.5F;
static const float HALVING_JOLT_PX = 10; // a repeat of a texture lies far from the last step
static const float FASTER_FACTOR = 2;
static const float GROUND_FACTOR = 15;
static const float LEAST_GROUND_FACTOR = 2;
static const float STATUS_BAR_DEPTH = 0.68F; // of the screen's height: none starts above this
static const float FULL_GROUND_CELLS = 1.5F;

// A layer that spans less of the screen may be a boss or a lift. One that spans more is scenery.
static const float NARROW_SPAN = 0.45F;
static const float BROAD_SPAN = 0.7F;
enum { ISLAND_CELLS = 3 }; // a group of cells that is no wider and no taller may be a sprite

struct vote {
    struct point place;
    uint8_t fits, entering;
    uint8_t islands; // bit n: within layer n, it is part of a sprite-sized group
    float weight, weight_over_still;
    float trust; // 0 to 1: the share of its weight that no suspicion takes away
    float ground;
};

struct votes {
    const struct flow *flow;
    const struct cell_memory *memory;
    int count;
    struct vote items[MOST_CELLS];
};

struct support {
    float votes;
    float ground;
    float low_votes; // from the level of the ground down
    float breadth;   // from 0, narrow, to 1, broad
};

float belief_weight(float belief)
{
    float known = belief > 0 ? WORLD_WEIGHT : BACKDROP_WEIGHT;
    return 1 + fabsf(belief) * (known - 1);
}

static void mark_islands(const struct flow *flow, int layer, uint8_t *islands)
{
    int columns = flow->columns;
    uint8_t open[MOST_CELLS] = {0};
    struct map mask = {columns, flow->rows, columns, open};
    struct point cells[MOST_CELLS];
    for (int i = 0; i < columns * flow->rows; i++)
        open[i] = cell_prefers(flow->fits[i], layer, STILL_LAYER);
    for (int i = 0; i < columns * flow->rows; i++) {
        if (!open[i])
            continue;
        struct component group =
            component_take(&mask, (struct point){i % columns, i / columns}, 1, cells);
        for (int member = 0; member < group.area && box_size(group.bounds) <= ISLAND_CELLS;
             member++)
            islands[cells[member].y * columns + cells[member].x] |= 1U << layer;
    }
}

static void collect_votes(struct votes *all, struct box player)
{
    const struct cell_memory *memory = all->memory;
    const struct flow *flow = all->flow;
    uint8_t islands[MOST_CELLS] = {0};
    for (int layer = STILL_LAYER + 1; layer < flow->layer_count; layer++)
        mark_islands(flow, layer, islands);
    all->count = 0;
    for (int y = 0, i = 0; y < flow->rows; y++) {
        for (int x = 0; x < flow->columns; x++, i++) {
            if (flow->fits[i] == 0 || box_holds(player, x, y))
                continue;
            float margin = (float)flow->margin[i] / FULL_MARGIN;
            all->items[all->count++] = (struct vote){
                .place = {x, y},
                .fits = flow->fits[i],
                .entering = flow->entering[i],
                .islands = islands[i],
                .weight = margin * belief_weight(memory->belief[i]),
                .weight_over_still = (float)flow->margin_over_still[i] / FULL_MARGIN *
                                     belief_weight(memory->belief[i]),
                .trust = MAX(memory->belief[i], 0),
                .ground = sqrtf(margin) * memory->ground[i],
            };
        }
    }
}

// Counts the cells that moved with `layer` and cannot have moved with `rival`.
static struct support count_votes(const struct votes *all, int layer, int rival)
{
    struct support support = {0};
    struct box span = {0};
    float untrusted = 0;
    for (int i = 0; i < all->count; i++) {
        const struct vote *vote = &all->items[i];
        if (!cell_prefers(vote->fits, layer, rival) || vote->entering >> layer & 1)
            continue;
        float weight = rival == STILL_LAYER ? vote->weight_over_still : vote->weight;
        bool island = vote->islands >> layer & 1;
        support.votes += weight * vote->trust;
        untrusted += weight * (1 - vote->trust) * (island ? ISLAND_SHARE : 1);
        support.low_votes += vote->place.y >= all->memory->ground_row ? weight : 0;
        support.ground += island ? 0 : vote->ground;
        span = box_around_both(span, (struct box){vote->place.x, vote->place.y, 1, 1});
    }
    untrusted /= 1 + untrusted / AMPLE_VOTES;
    if (layer == STILL_LAYER) {
        support.votes += STILL_HEAD_START + STILL_SHARE * untrusted;
        support.breadth = 1;
        return support;
    }
    float share = MAX((float)span.width / (float)all->flow->columns,
                      (float)span.height / (float)all->flow->rows);
    support.breadth = CLAMP((share - NARROW_SPAN) / (BROAD_SPAN - NARROW_SPAN), 0, 1);
    // What carries the player and is too thick for a lift is a tower or a cliff.
    if (support.ground >= FULL_GROUND_CELLS && span.height > ISLAND_CELLS)
        support.breadth = 1;
    support.votes +=
        untrusted * (NARROW_SHARE + (1 - NARROW_SHARE) * support.breadth * support.breadth);
    return support;
}

// Layers behind the player move the same way as the world, but more slowly.
static bool is_faster(struct point shift, struct point other)
{
    return shift.x * other.x >= 0 && shift.y * other.y >= 0 && abs(shift.x) >= abs(other.x) &&
           abs(shift.y) >= abs(other.y);
}

static float strength(const struct votes *all, int layer, int rival, struct support own,
                      struct support other)
{
    float footing = CLAMP((own.ground - other.ground) / FULL_GROUND_CELLS, 0, 1);
    float factor = GROUND_FACTOR;
    // What is still under the player's feet may be a status bar, if the rival reaches as low.
    if (layer == STILL_LAYER && footing > 0) {
        float rival_share = other.low_votes / (other.low_votes + own.low_votes + FLT_EPSILON);
        float depth = (float)all->memory->ground_row / (float)all->flow->rows;
        float suspicion = depth >= STATUS_BAR_DEPTH ? 1.5F * rival_share : 0;
        factor = fmaxf(powf(GROUND_FACTOR, 1 - suspicion), LEAST_GROUND_FACTOR);
    }
    float votes = own.votes * powf(factor, footing * own.breadth);
    if (layer != STILL_LAYER && rival != STILL_LAYER) {
        struct point shift = all->flow->layers[layer].shift;
        struct point last = all->memory->last_shift;
        if (is_faster(shift, all->flow->layers[rival].shift))
            votes *= 1 + (FASTER_FACTOR - 1) * own.breadth;
        votes /= 1 + (float)(abs(shift.x - last.x) + abs(shift.y - last.y)) / HALVING_JOLT_PX;
    }
    return votes + FLT_EPSILON;
}

// How many times stronger the case for `first` is than that for `second`.
static float strength_ratio(const struct votes *all, int first, int second)
{
    struct support for_first = count_votes(all, first, second);
    struct support for_second = count_votes(all, second, first);
    return strength(all, first, second, for_first, for_second) /
           strength(all, second, first, for_second, for_first);
}

struct layer_choice vote_for_world(const struct flow *flow, const struct cell_memory *memory,
                                   struct box player)
{
    if (flow->layer_count <= 1)
        return (struct layer_choice){STILL_LAYER, INFINITY};
    struct votes all;
    all.flow = flow;
    all.memory = memory;
    collect_votes(&all, player);

    // The minimax rule: the layer whose worst comparison is the best wins.
    struct layer_choice best = {STILL_LAYER, 0};
    for (int layer = 0; layer < flow->layer_count; layer++) {
        float lead = INFINITY;
        for (int rival = 0; rival < flow->layer_count && lead > best.lead; rival++)
            if (rival != layer)
                lead = fminf(lead, strength_ratio(&all, layer, rival));
        if (lead > best.lead)
            best = (struct layer_choice){layer, lead};
    }
    return best;
}
