#include "track/colour_model.h"

#include "base/kernel.h"
#include "image/histogram.h"

enum {
    FULL = UINT8_MAX,
    AMBIGUOUS = 160, // a belief by colour alone that is worth nothing
    GAP_PX = 1,      // between the box and its surroundings, for limbs that stick out
};

// A colour with less than this share of the player's pixels may be something that brushed past.
static const float RARE_SHARE = 0.003F;
// How much more common a colour must be in the box. Scenery is patchy: the sky may fill the box's
// corners and only half of its surroundings.
static const float ALL_ODDS = 3;
static const float LEAST_UNRELIABLE = 0.03F;
static const float MOVING_ODDS = 1.5F;
// A layer that drifts is relearnt around the player, but not behind it.
static const float STALE_ODDS = 3;
static const float GROUNDED_ODDS = 4; // how much rarer in flight a colour must be to stay behind

struct histograms {
    float inside[HISTOGRAM_BINS];
    float around[HISTOGRAM_BINS]; // scaled to the box's area
    uint8_t belief[HISTOGRAM_BINS];
};

struct flight_tally {
    float carried[HISTOGRAM_BINS]; // in the box
    float left[HISTOGRAM_BINS];    // away from it, and no scenery
};

struct colour_model {
    struct histograms moving, all;
    struct flight_tally flight;
    uint8_t novelty[UINT8_MAX + 1]; // by distance from the scenery
    struct colour_model_options options;
};

struct colour_model *colour_model_new(struct colour_model_options options)
{
    struct ramp ramp = options.ramp;
    struct colour_model *colours = g_new0(struct colour_model, 1);
    colours->options = options;
    for (int distance = 0; distance < DISTANCE_UNKNOWN; distance++) {
        int novelty = FULL * (distance - ramp.noise) / (ramp.sure - ramp.noise);
        colours->novelty[distance] = (uint8_t)CLAMP(novelty, 0, FULL);
    }
    return colours;
}

void colour_model_free(struct colour_model *colours)
{
    g_free(colours);
}

// Tallies the pixels of `area` that are not in `hole`.
static void add_area(const struct colour_model *colours, const struct patch *patch, struct box area,
                     struct box hole, float weight, float *moving, float *all)
{
    for (int y = area.y; y < area.y + area.height; y++) {
        const uint8_t *distances = map_row(&patch->distances, y);
        for (int x = area.x; x < area.x + area.width; x++) {
            if (box_holds(hole, x, y))
                continue;
            int bin = histogram_bin(&patch->picture, y * patch->picture.stride + x);
            all[bin] += weight;
            if (colours->novelty[distances[x]])
                moving[bin] += weight * (float)colours->novelty[distances[x]] / FULL;
        }
    }
}

void colour_model_add(struct colour_model *colours, const struct patch *patch, struct box box)
{
    struct box inside = box_overlap(box, patch->valid);
    struct box hole = box_overlap(box_grown(box, GAP_PX, GAP_PX), patch->valid);
    // The scenery within reach was learnt as long ago as that in the box, so it is as often wrong.
    struct box around = box_overlap(patch_reach(box), patch->valid);
    // Scenery comes in horizontal bands, so what is beside the box says most about what is in it.
    struct box beside = {around.x, inside.y, around.width, inside.height};
    float weight = (float)box_area(inside) / (float)MAX(box_area(around) - box_area(hole), 1);
    float beside_weight = (float)inside.width / (float)MAX(around.width - hole.width, 1);
    add_area(colours, patch, inside, (struct box){0}, 1, colours->moving.inside,
             colours->all.inside);
    add_area(colours, patch, around, hole, weight / 2, colours->moving.around, colours->all.around);
    add_area(colours, patch, beside, hole, beside_weight / 2, colours->moving.around,
             colours->all.around);
}

void colour_model_add_flight(struct colour_model *colours, const struct patch *patch,
                             struct box box)
{
    histogram_add(colours->flight.carried, &patch->picture, box_overlap(box, patch->valid),
                  (struct box){0}, 1);
    struct box below = {box.x - box.width / 2, box.y + box.height, 2 * box.width, box.height};
    below = box_overlap(below, patch->valid);
    for (int y = below.y; y < below.y + below.height; y++)
        for (int x = below.x; x < below.x + below.width; x++)
            colours->flight.left[histogram_bin(&patch->picture, y * patch->picture.stride + x)] +=
                map_row(&patch->distances, y)[x] >= colours->options.ramp.sure ? 1 : 0;
}

// A shadow or dust is in the box on the ground, but stays behind when the player leaves it.
static void drop_grounded_colours(struct colour_model *colours)
{
    const struct flight_tally *flight = &colours->flight;
    float flight_share = histogram_sum(flight->carried) / histogram_sum(colours->all.inside);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        if (flight->left[bin] > flight->carried[bin] &&
            GROUNDED_ODDS * flight->carried[bin] < flight_share * colours->all.inside[bin])
            colours->moving.belief[bin] = colours->all.belief[bin] = 0;
}

// The share of each colour's pixels in the box that `expected` of them do not account for. A
// colour that was seldom met goes by its neighbours, since noise scatters a colour among them.
static void settle(struct histograms *tally, const float *expected, bool exact,
                   float stranger_share)
{
    float near_inside[HISTOGRAM_BINS] = {0};
    float near_expected[HISTOGRAM_BINS] = {0};
    if (!exact) {
        histogram_blur(tally->inside, near_inside);
        histogram_blur(expected, near_expected);
    }
    float doubt = RARE_SHARE * MAX(histogram_sum(tally->inside), 1);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++) {
        float near_excess = near_inside[bin] - near_expected[bin] + stranger_share * doubt;
        float near_share = MAX(near_excess, 0) / (near_inside[bin] + doubt);
        float excess = tally->inside[bin] - expected[bin] + near_share * doubt;
        tally->belief[bin] = (uint8_t)(FULL * MAX(excess, 0) / (tally->inside[bin] + doubt));
    }
}

static void fade(float *bins, float keep)
{
    // Left to fade for ever, a tally would reach the slow denormal range.
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        bins[bin] = bins[bin] > 1e-6F ? bins[bin] * keep : 0;
}

void colour_model_settle(struct colour_model *colours, float keep)
{
    struct histograms *moving = &colours->moving;
    struct histograms *all = &colours->all;
    // Where the scenery is often wrong, any of its colours may pass for moving.
    float unreliable =
        LEAST_UNRELIABLE + histogram_sum(moving->around) / MAX(histogram_sum(all->around), 1);
    float expected[HISTOGRAM_BINS];
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++) {
        float stale = MIN(STALE_ODDS * moving->around[bin], all->around[bin]);
        expected[bin] = MOVING_ODDS * MAX(stale, unreliable * all->around[bin]);
    }
    settle(moving, expected, colours->options.exact, colours->options.stranger_share);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        expected[bin] = ALL_ODDS * all->around[bin];
    settle(all, expected, colours->options.exact, 0);
    // With nothing but its colour to go by, a pixel needs one that the scenery hardly has.
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++) {
        all->belief[bin] =
            (uint8_t)(FULL * MAX(all->belief[bin] - AMBIGUOUS, 0) / (FULL - AMBIGUOUS));
        moving->belief[bin] = MAX(moving->belief[bin], all->belief[bin]);
    }
    drop_grounded_colours(colours);

    fade(moving->inside, keep);
    fade(moving->around, keep);
    fade(all->inside, keep);
    fade(all->around, keep);
}

KERNEL static void find_bins(const struct picture *picture, ptrdiff_t at, int count,
                             uint16_t *restrict bins)
{
    for (int x = 0; x < count; x++)
        bins[x] = histogram_bin(picture, at + x);
}

void colour_model_believe(const struct colour_model *colours, const struct patch *patch,
                          int camouflage, struct map *beliefs)
{
    struct box valid = patch->valid;
    int padded = picture_padded(valid.width);
    g_autofree uint16_t *bins = g_new0(uint16_t, padded);
    map_fill(beliefs, valid, 0);
    for (int y = valid.y; y < valid.y + valid.height; y++) {
        const uint8_t *distances = map_row(&patch->distances, y) + valid.x;
        uint8_t *restrict out = map_row(beliefs, y) + valid.x;
        find_bins(&patch->picture, y * patch->picture.stride + valid.x, padded, bins);
        for (int x = 0; x < valid.width; x++) {
            int bin = bins[x];
            if (colours->moving.belief[bin] == 0) // which is never less than the other
                continue;
            int by_colour = distances[x] == DISTANCE_UNKNOWN ? FULL : camouflage;
            int still = by_colour * colours->all.belief[bin];
            int moving = colours->novelty[distances[x]] * colours->moving.belief[bin];
            out[x] = (uint8_t)(MAX(still, moving) >> 8);
        }
    }
}
