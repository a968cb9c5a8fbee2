#include "track/noise.h"

#include "base/quantile.h"

#include <math.h>

enum {
    MOST_SAMPLES = 12,
    PARTNERS = 5,
    FEWEST_SAMPLES = 3,
    MOST_POINTS = 96,
    FEWEST_POINTS = 12,
    REACH_PX = 2,
    MOVED_PX = 2,
    SLIGHT = 8,             // distance
    SURELY_MOVED = 32,      // distance from the scenery
    EDGE_SHARE_A_LEVEL = 8, // of 256
    MOST_EDGE_SHARE = 72,
    SHARP_LEVEL = 10, // up to here, compression leaves edges in their place
    HALO_SHARE_A_LEVEL = 20,
    HALF_SHARE = 128,
    BLURRED_LUMA = 3 * LUMA_SLACK, // a larger gap is another drawing
};

static const float EXACT_LEVEL = 0.3F; // less is no noise at all
static const float CLOSE_LEVEL = 5;    // less is the same pose
static const double DITHERED_SHARE = 0.3;
static const float LEAST_SCENERY_LEVEL = 2;
static const float MOST_SCENERY_LEVEL = 8; // more than this is parallax, not noise

// Only the best-matching share of the pixels counts, so that a swinging arm does not. For Laplacian
// noise, the mean of that share is this fraction of the whole mean.
static const float KEPT_SHARE = 0.75F;
static const float KEPT_MEAN = 0.54F;

struct noise noise_of_level(float level, float scenery_level)
{
    return (struct noise){
        .level = level,
        .same = MIN(3 + (int)lroundf(2.5F * level), 60),
        .cap = MIN(24 + (int)lroundf(4 * level), 120),
        .ramp = {2 + (int)lroundf(scenery_level), 8 + (int)lroundf(3 * scenery_level)},
        .edge_share = MIN((int)(EDGE_SHARE_A_LEVEL * level), MOST_EDGE_SHARE),
        .halo_share = CLAMP((int)(HALO_SHARE_A_LEVEL * (level - SHARP_LEVEL)), 0, HALF_SHARE),
    };
}

static int pick_points(const struct roi *roi, struct point *points)
{
    struct box box = box_overlap(roi->box, roi->patch.valid);
    int step = 1 + (int)sqrt((double)box.width * box.height / MOST_POINTS);
    int count = 0;
    for (int y = box.y; y < box.y + box.height; y += step) {
        for (int x = box.x; x < box.x + box.width && count < MOST_POINTS; x += step) {
            int distance = map_row(&roi->patch.distances, y)[x];
            // Scenery that was never seen is where the player lingers.
            if (distance >= SURELY_MOVED &&
                (distance != DISTANCE_UNKNOWN || box_holds(box_core(box), x, y)))
                points[count++] = (struct point){x, y};
        }
    }
    return count;
}

// How well two ROIs agree at their best.
struct agreement {
    float level;
    float luma_share;  // of the points, those whose luma is the same
    bool luma_blurred; // some of the others are only a little off
};

static struct agreement better_of(struct agreement a, struct agreement b)
{
    struct agreement better = b.luma_share > a.luma_share ? b : a;
    better.level = fminf(a.level, b.level);
    return better;
}

static struct agreement agreement_at(const struct roi *a, const struct point *points, int count,
                                     const struct roi *b, struct point shift)
{
    int histogram[UINT8_MAX + 1] = {0};
    int same_luma = 0;
    bool blurred = false;
    for (int i = 0; i < count; i++) {
        struct point there = {points[i].x + shift.x, points[i].y + shift.y};
        if (!box_holds(b->patch.valid, there.x, there.y))
            return (struct agreement){.level = INFINITY};
        int gap = pixel_luma_gap(&a->patch.picture, points[i], &b->patch.picture, there);
        same_luma += gap <= LUMA_SLACK;
        blurred |= gap > LUMA_SLACK + LUMA_SLACK / 4 && gap <= BLURRED_LUMA;
        histogram[pixel_distance(&a->patch.picture, points[i], &b->patch.picture, there)]++;
    }
    int kept = (int)(KEPT_SHARE * (float)count);
    int sum = 0;
    for (int distance = 0, left = kept; left > 0; left -= histogram[distance++])
        sum += distance * MIN(histogram[distance], left);
    // A flat, saturated sprite survives compression but for its edges, which are slightly off.
    int slightly_off = 0;
    for (int distance = 1; distance <= SLIGHT; distance++)
        slightly_off += histogram[distance];
    float level =
        fmaxf((float)sum / (float)kept / KEPT_MEAN, (float)(SLIGHT * slightly_off) / (float)count);
    return (struct agreement){level, (float)same_luma / (float)count, blurred};
}

static struct agreement agreement_of(const struct roi *a, const struct roi *b)
{
    struct point points[MOST_POINTS];
    int count = pick_points(a, points);
    struct agreement best = {.level = INFINITY};
    for (int dy = -REACH_PX; dy <= REACH_PX && count >= FEWEST_POINTS; dy++) {
        for (int dx = -REACH_PX; dx <= REACH_PX; dx++) {
            struct point shift = {b->box.x - a->box.x + dx, b->box.y - a->box.y + dy};
            best = better_of(best, agreement_at(a, points, count, b, shift));
        }
    }
    return best;
}

// Of what is plainly scenery around the player.
struct scenery_noise {
    double level;        // the mean distance
    double slight_share; // those slightly off, which parallax alone would not explain
};

static struct scenery_noise scenery_noise_of(const struct roi *roi)
{
    struct box box = box_overlap(box_grown(roi->box, 1, 1), roi->patch.valid);
    int sum = 0;
    int count = 0;
    int slightly_off = 0;
    for (int y = box.y; y < box.y + box.height; y++) {
        const uint8_t *distances = map_row(&roi->patch.distances, y);
        for (int x = box.x; x < box.x + box.width; x++) {
            sum += distances[x] < SURELY_MOVED ? distances[x] : 0;
            count += distances[x] < SURELY_MOVED;
            slightly_off += distances[x] > 0 && distances[x] <= SLIGHT;
        }
    }
    return (struct scenery_noise){(double)sum / MAX(count, 1),
                                  (double)slightly_off / MAX(count, 1)};
}

struct samples {
    double levels[MOST_SAMPLES], scenery_levels[MOST_SAMPLES], slight_shares[MOST_SAMPLES];
    int count;
    int exact_pairs, close_pairs;
    int luma_votes; // for luma being faithful, less those against
};

static void take_observation(struct samples *samples, const struct roi **moving, int count,
                             int index)
{
    // A codec copies nearby frames, noise and all, so partners come from far apart. One of them is
    // likely to be in the same pose.
    struct agreement best = {.level = INFINITY};
    for (int partner = 1; partner <= PARTNERS; partner++) {
        int other = (index + partner * count / (PARTNERS + 1)) % count;
        struct agreement pair = agreement_of(moving[index], moving[other]);
        samples->exact_pairs += pair.level < EXACT_LEVEL;
        samples->close_pairs += pair.level < CLOSE_LEVEL;
        best = better_of(best, pair);
    }
    if (!isfinite(best.level))
        return;
    if (best.luma_share >= KEPT_SHARE)
        samples->luma_votes += best.luma_blurred ? -1 : 1;
    struct scenery_noise scenery = scenery_noise_of(moving[index]);
    samples->levels[samples->count] = best.level;
    samples->scenery_levels[samples->count] = scenery.level;
    samples->slight_shares[samples->count++] = scenery.slight_share;
}

static struct noise noise_of_samples(struct samples *samples)
{
    // Changes of pose add to the one, and parallax to the other. Noise shows in both.
    float level = (float)quantile(samples->levels, samples->count, 0.25);
    float scenery = (float)quantile(samples->scenery_levels, samples->count, 0.25);
    double slight_share = median(samples->slight_shares, samples->count);
    bool luma_faithful = samples->luma_votes > 1;
    // Pairs that are close but not exact may be of like drawings, if no codec has touched the
    // scenery.
    bool repeats = 4 * samples->exact_pairs >= 3 * samples->close_pairs ||
                   (slight_share == 0 && !luma_faithful);
    // A dither leaves a player that keeps its place on screen exact, but not the scenery.
    if (level < EXACT_LEVEL && repeats && slight_share < DITHERED_SHARE)
        return noise_of_level(0, fminf(scenery, MOST_SCENERY_LEVEL / 4));

    scenery = CLAMP(scenery, LEAST_SCENERY_LEVEL, MOST_SCENERY_LEVEL);
    struct noise noise = noise_of_level(CLAMP(level, 1.5F * scenery, 1 + 2.5F * scenery), scenery);
    if (!luma_faithful)
        return noise;
    struct noise by_luma = noise_of_level(0, scenery);
    by_luma.edge_share = noise.edge_share;
    by_luma.by_luma = true;
    return by_luma;
}

bool noise_measure(const struct roi *rois, int count, int least_moves, struct noise *noise)
{
    g_autofree const struct roi **moving = g_new(const struct roi *, count);
    int moves = 0;
    for (int i = 1; i < count; i++)
        if (!rois[i].hidden && roi_moved(&rois[i], moves ? moving[moves - 1] : rois, MOVED_PX))
            moving[moves++] = &rois[i];

    struct samples samples = {0};
    for (int i = 0; i < MOST_SAMPLES && moves > MAX(PARTNERS, least_moves); i++)
        take_observation(&samples, moving, moves, i * moves / MOST_SAMPLES);
    if (samples.count < FEWEST_SAMPLES)
        return false;
    *noise = noise_of_samples(&samples);
    return true;
}
