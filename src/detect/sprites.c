#include "detect/sprites.h"

#include <stdlib.h>

enum { MOST_SIZE_SAMPLES = 48, TELLING_STEPS = 8 };

// Gains and prices are in clear shapes.
static const double NEUTRAL_LIKENESS = 0.45; // a tracklet that is less like the anchor is a loss
static const double LEAP_PRICE = 2;          // for turning up far from where it was last seen
static const double LEAP_SIZES = 4;
static const double AS_GOOD = 0.4, CLEARLY_BETTER = 1.05;
static const double SAME_MOTION = 0.75; // as a correlation

// Tracklets that follow each other in time.
struct chain {
    GPtrArray *tracklets;
    struct sprite sprite;
};

// What does not show has mostly stood still.
static double link_price(const struct tracklet *from, const struct tracklet *to)
{
    const struct shape *last = tracklet_last(from);
    const struct shape *first = tracklet_first(to);
    // Where a sprite meets something, two tracklets of it run side by side for a moment.
    if (first->time_s < last->time_s - LONGEST_GAP_S || tracklet_last(to)->frame <= last->frame ||
        first->frame <= tracklet_first(from)->frame)
        return INFINITY;
    double sizes =
        hypot(shape_x(first) - shape_x(last), shape_y(first) - shape_y(last)) / box_size(last->box);
    return first->scene == last->scene ? LEAP_PRICE * fmin(sizes / LEAP_SIZES, 1) : 0;
}

// The chain through `anchor` that gains most, by dynamic programming.
static GPtrArray *best_chain(const GPtrArray *tracklets, const struct tracklet *anchor)
{
    g_autofree const struct tracklet **alike = g_new(const struct tracklet *, tracklets->len);
    g_autofree double *totals = g_new(double, tracklets->len);
    g_autofree int *parents = g_new(int, tracklets->len);
    int count = 0;
    int end = -1;
    int since = 0; // once the anchor is in, nothing may pass it by
    for (guint i = 0; i < tracklets->len; i++) {
        const struct tracklet *next = tracklets->pdata[i];
        double gain = next->clarity * (tracklet_likeness(next, anchor) - NEUTRAL_LIKENESS);
        if (gain <= 0)
            continue;
        alike[count] = next;
        totals[count] = end < 0 ? gain : -INFINITY;
        parents[count] = -1;
        for (int before = since; before < count; before++) {
            double total = totals[before] + gain - link_price(alike[before], next);
            if (total > totals[count]) {
                totals[count] = total;
                parents[count] = before;
            }
        }
        since = next == anchor ? count : since;
        if (next == anchor || (end >= 0 && totals[count] > totals[end]))
            end = count;
        count++;
    }
    GPtrArray *chain = g_ptr_array_new();
    for (int at = end; at >= 0; at = parents[at])
        g_ptr_array_insert(chain, 0, (void *)alike[at]);
    return chain;
}

// How clear a shape is, and how usual its size.
static double seed_merit(const struct shape *shape, const GPtrArray *samples)
{
    double agreement = 0;
    for (guint i = 0; i < samples->len; i += 1 + samples->len / MOST_SIZE_SAMPLES) {
        const struct shape *other = samples->pdata[i];
        agreement += other->clarity * exp(-2 * size_gap(shape->box, other->box));
    }
    // A shape lacks a part of its sprite more often than it has something else in it.
    return shape->clarity * agreement * sqrt(box_area(shape->box));
}

static double score_of(const struct shape *first, const struct shape *last, struct box screen)
{
    struct behaviour behaviour = {0};
    behaviour_add(&behaviour, first, (int)(last - first) + 1, screen);
    return behaviour_score(&behaviour);
}

// An enemy of like colours may have got into a chain, but it does not act the part.
static double score_around(const struct tracklet *tracklet, const struct shape *shape,
                           struct box screen)
{
    const struct shape *first = shape;
    const struct shape *last = shape;
    while (first > tracklet_first(tracklet) && shape->time_s - first->time_s < LONGEST_GAP_S)
        first--;
    while (last < tracklet_last(tracklet) && last->time_s - shape->time_s < LONGEST_GAP_S)
        last++;
    return score_of(first, last, screen);
}

static struct shape choose_seed(const GPtrArray *chain, const struct tracklet *anchor,
                                struct box screen)
{
    g_autoptr(GPtrArray) shapes = g_ptr_array_new();
    for (guint i = 0; i < chain->len; i++) {
        const struct tracklet *tracklet = chain->pdata[i];
        for (guint k = 0; k < tracklet->shapes->len; k++)
            g_ptr_array_add(shapes, &g_array_index(tracklet->shapes, struct shape, k));
    }
    // Beyond a leap there may be a twin.
    guint first = 0;
    g_ptr_array_find((GPtrArray *)chain, anchor, &first);
    guint last = first;
    while (first > 0 && link_price(chain->pdata[first - 1], chain->pdata[first]) < LEAP_PRICE)
        first--;
    while (last + 1 < chain->len &&
           link_price(chain->pdata[last], chain->pdata[last + 1]) < LEAP_PRICE)
        last++;
    struct shape best = *tracklet_first(anchor);
    double best_merit = 0;
    for (guint i = first; i <= last; i++) {
        const struct tracklet *tracklet = chain->pdata[i];
        double likeness = tracklet_likeness(tracklet, anchor);
        for (const struct shape *shape = tracklet_first(tracklet); shape <= tracklet_last(tracklet);
             shape++) {
            double merit =
                likeness * sqrt(score_around(tracklet, shape, screen)) * seed_merit(shape, shapes);
            // Tracking backwards is slow, so a later one must be clearly better.
            if (merit > CLEARLY_BETTER * best_merit) {
                best = *shape;
                best_merit = merit;
            }
        }
    }
    return best;
}

static struct chain chain_through(const GPtrArray *tracklets, const struct tracklet *anchor,
                                  struct box screen)
{
    struct chain chain = {.tracklets = best_chain(tracklets, anchor)};
    for (guint i = 0; i < chain.tracklets->len; i++) {
        const struct tracklet *tracklet = chain.tracklets->pdata[i];
        behaviour_add(&chain.sprite.behaviour, tracklet_first(tracklet), (int)tracklet->shapes->len,
                      screen);
    }
    chain.sprite.score = behaviour_score(&chain.sprite.behaviour);
    chain.sprite.seed = choose_seed(chain.tracklets, anchor, screen);
    return chain;
}

struct shape sprite_seed(const struct tracklet *tracklet, struct box screen)
{
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    g_ptr_array_add(chain, (void *)tracklet);
    return choose_seed(chain, tracklet, screen);
}

// Sums of products of two things' steps up and down the screen, in the pictures that show both.
struct step_sums {
    double both, first, second;
    int close, apart; // how many of those pictures show them so
};

static void add_steps(struct step_sums *sums, const struct tracklet *one,
                      const struct tracklet *other)
{
    const struct shape *b = tracklet_first(other);
    for (const struct shape *a = tracklet_first(one); a < tracklet_last(one); a++) {
        while (b < tracklet_last(other) && b->frame < a->frame)
            b++;
        if (b == tracklet_last(other) || b->frame != a->frame || b[1].frame != a[1].frame)
            continue;
        double a_px = box_middle(a[1].box).y - box_middle(a->box).y;
        double b_px = box_middle(b[1].box).y - box_middle(b->box).y;
        int reach_px = box_size(a->box) / 2;
        bool apart = box_is_empty(box_overlap(box_grown(a->box, 0, reach_px), b->box));
        *(apart ? &sums->apart : &sums->close) += 1;
        sums->both += a_px * b_px;
        sums->first += a_px * a_px;
        sums->second += b_px * b_px;
    }
}

static struct step_sums compare_steps(const struct chain *a, const struct chain *b)
{
    struct step_sums sums = {0};
    for (guint i = 0; i < a->tracklets->len; i++)
        for (guint k = 0; k < b->tracklets->len; k++)
            add_steps(&sums, a->tracklets->pdata[i], b->tracklets->pdata[k]);
    return sums;
}

static int by_falling_score(const void *a, const void *b)
{
    double difference =
        ((const struct chain *)b)->sprite.score - ((const struct chain *)a)->sprite.score;
    return (difference > 0) - (difference < 0);
}

// A companion is mostly a plainer shape than the player, and so scores higher. What it does speaks
// for the one that it follows.
static void credit_leaders(struct chain *chains, int count)
{
    for (int i = 0; i < count; i++)
        for (int k = 0; k < count; k++) {
            struct sprite *leader = &chains[i].sprite;
            struct sprite *other = &chains[k].sprite;
            if (!behaviour_follows(&other->behaviour, &leader->behaviour))
                continue;
            leader->score = fmax(leader->score, other->score);
            other->score /= 2;
        }
}

static bool shows_far_more(const struct sprite *a, const struct sprite *b)
{
    return a->seed.detail > 2 * b->seed.detail;
}

// Two chains are of one sprite if they mostly lie one on the other. So are two that rise and fall
// together, if one has far less detail: a copy in a minimap, or in the blur that fills a video's
// sides. The better is kept, and takes the other's seed if that shows more of the sprite. One that
// grows sideways shows scenery.
static void merge_alike(struct chain *chains, int count)
{
    for (int i = 0; i < count; i++)
        for (int k = i + 1; k < count && chains[i].sprite.score > 0; k++) {
            struct sprite *better = &chains[i].sprite;
            struct sprite *worse = &chains[k].sprite;
            struct step_sums sums = compare_steps(&chains[i], &chains[k]);
            worse->beside_best |= i == 0 && sums.apart >= TELLING_STEPS;
            bool copies = (shows_far_more(better, worse) || shows_far_more(worse, better)) &&
                          sums.apart >= TELLING_STEPS &&
                          sums.both > SAME_MOTION * sqrt(sums.first * sums.second);
            bool parts = sums.close > sums.apart;
            if (worse->score == 0 || !(copies || parts))
                continue;
            bool whole = worse->seed.box.width * better->seed.box.height <=
                             worse->seed.box.height * better->seed.box.width &&
                         worse->behaviour.seen_s > AS_GOOD * better->behaviour.seen_s;
            if (parts ? whole && box_area(worse->seed.box) > box_area(better->seed.box)
                      : shows_far_more(worse, better))
                better->seed = worse->seed;
            worse->score = 0;
        }
}

static const struct tracklet *most_promising(const GPtrArray *tracklets, struct box screen)
{
    const struct tracklet *best = NULL;
    double best_score = -1;
    for (guint i = 0; i < tracklets->len; i++) {
        const struct tracklet *tracklet = tracklets->pdata[i];
        double score = score_of(tracklet_first(tracklet), tracklet_last(tracklet), screen);
        if (score > best_score) {
            best = tracklet;
            best_score = score;
        }
    }
    return best;
}

int sprites_rank(const GPtrArray *tracklets, struct box screen, struct sprite *sprites)
{
    // Each sprite starts from the most promising tracklet that is in none of those before.
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    g_ptr_array_extend(left, (GPtrArray *)tracklets, NULL, NULL);
    struct chain chains[MOST_SPRITES];
    int count = 0;
    for (; count < MOST_SPRITES && left->len > 0; count++) {
        chains[count] = chain_through(left, most_promising(left, screen), screen);
        for (guint i = 0; i < chains[count].tracklets->len; i++)
            g_ptr_array_remove(left, chains[count].tracklets->pdata[i]);
    }
    credit_leaders(chains, count);
    qsort(chains, count, sizeof *chains, by_falling_score);
    merge_alike(chains, count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (chains[i].sprite.score > 0)
            sprites[kept++] = chains[i].sprite;
        g_ptr_array_unref(chains[i].tracklets);
    }
    return kept;
}
