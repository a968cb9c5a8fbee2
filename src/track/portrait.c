#include "track/portrait.h"

#include "base/quantile.h"

#include <string.h>

enum {
    SETTLE_EVERY = 6, // lessons before the colours take effect
    SHAPE_EVERY = 3,
    FEWEST_SHAPES = 4,
    CAMOUFLAGE = 64, // of 255: a player that stood long enough to pass for scenery still shows
};
static const float STRANGER_SHARE = 0.15F;
static const float COLOURS_KEEP = 0.92F;
static const float USUAL_RATE = 0.05F;
static const float LOOKS_WEIGHT = 0.4F; // beside colours, in a peak's quality
static const float HEAVY = 1.2F;        // of the usual mass
static const float SAME_MIX = 0.85F;    // what one pose has in common with the usual colours
static const float LEAST_SAME_MIX = 0.65F;
static const float FAMILIAR = 0.75F; // of the usual likeness

struct portrait portrait_new(const struct seed *seed)
{
    struct portrait portrait = {
        colour_model_new((struct colour_model_options){ROUGH_NOISE.ramp, false, STRANGER_SHARE}),
        .size_px = {seed->box.width, seed->box.height},
        .first_size_px = {seed->box.width, seed->box.height}, .likeness = FAMILIAR,
        .sameness = SAME_MIX};
    portrait_take_colours(&portrait, &seed->patch, patch_from_screen(&seed->patch, seed->box));
    return portrait;
}

void portrait_free(struct portrait *portrait)
{
    colour_model_free(portrait->colours);
    appearance_free(&portrait->appearance);
}

struct box portrait_box(const struct portrait *portrait, struct point middle)
{
    int width = portrait->size_px[AXIS_X];
    int height = portrait->size_px[AXIS_Y];
    return (struct box){middle.x - width / 2, middle.y - height / 2, width, height};
}

void portrait_believe(const struct portrait *portrait, const struct patch *patch,
                      struct map *beliefs)
{
    colour_model_believe(portrait->colours, patch, CAMOUFLAGE, beliefs);
}

float portrait_familiar_share(const struct portrait *portrait)
{
    return FAMILIAR * portrait->likeness;
}

// Adds `weight` times the belief in each pixel of the box to the bin of its colour.
static void add_mix(const struct roi *roi, struct box box, float weight, float *mix)
{
    const struct picture *picture = &roi->patch.picture;
    box = box_overlap(box, roi->patch.valid);
    int step = 1 + box_size(box) / 32;
    weight *= (float)(step * step);
    for (int y = box.y; y < box.y + box.height; y += step) {
        const uint8_t *beliefs = map_row(&roi->beliefs, y);
        for (int x = box.x; x < box.x + box.width; x += step)
            if (beliefs[x])
                mix[histogram_coarse_bin(histogram_bin(picture, y * picture->stride + x))] +=
                    weight * (float)beliefs[x];
    }
}

// Dust may have the player's colours, but not in its proportions.
float portrait_shared_mix(const struct portrait *portrait, const struct roi *roi,
                          struct point middle)
{
    float mix[COARSE_BINS] = {0};
    add_mix(roi, portrait_box(portrait, middle), 1, mix);
    float shared = 1;
    float usual = 1;
    for (int bin = 0; bin < COARSE_BINS; bin++) {
        shared += sqrtf(MIN(mix[bin], portrait->mix[bin]));
        usual += sqrtf(portrait->mix[bin]);
    }
    return shared / usual;
}

float portrait_quality(const struct portrait *portrait, const struct roi *roi,
                       const struct peak *peak)
{
    float looks = peak->likeness.trust * fminf(peak->likeness.share / portrait->likeness, 1);
    float mass = peak->mass / portrait->mass;
    // Too much of the player's colours is someone else's, unless the player shows among them.
    float colours = mass > HEAVY ? fmaxf(HEAVY / mass, looks) : fminf(mass, 1);
    float mix = fminf(
        portrait_shared_mix(portrait, roi, peak->middle) / fminf(portrait->sameness, SAME_MIX), 1);
    return (1 - LOOKS_WEIGHT) * fminf(colours, mix * mix) + LOOKS_WEIGHT * looks;
}

void portrait_take_colours(struct portrait *portrait, const struct patch *patch, struct box box)
{
    for (int i = 0; i < SETTLE_EVERY; i++)
        colour_model_add(portrait->colours, patch, box);
    colour_model_settle(portrait->colours, 1);
}

void portrait_take_mix(struct portrait *portrait, const struct roi *roi)
{
    memset(portrait->mix, 0, sizeof portrait->mix);
    add_mix(roi, roi->box, 1, portrait->mix);
}

static void drift(float *usual, float now)
{
    *usual += USUAL_RATE * (now - *usual);
}

void portrait_note(struct portrait *portrait, const struct roi *roi, const struct peak *peak)
{
    if (peak->likeness.share >= portrait_familiar_share(portrait))
        drift(&portrait->sameness,
              fmaxf(portrait_shared_mix(portrait, roi, peak->middle), LEAST_SAME_MIX));
}

// A side changes only when most recent shapes call for it, so that a passer-by does not count. It
// never gets shorter than at first, or the box would close in on the brightest part.
static void resize(struct portrait *portrait, enum axis axis)
{
    int count = MIN(portrait->shapes, SHAPE_MEMORY);
    double sorted_px[SHAPE_MEMORY];
    memcpy(sorted_px, portrait->recent_size_px[axis], sizeof sorted_px);
    int low_px = (int)quantile(sorted_px, count, 0.25);
    int high_px = (int)quantile(sorted_px, count, 0.75);
    int *px = &portrait->size_px[axis];
    int slack_px = 1 + *px / 16;
    if (low_px > *px + slack_px)
        *px = MIN(low_px, MOST_GROWTH * portrait->first_size_px[axis]);
    else if (high_px < *px - slack_px)
        *px = MAX(high_px, portrait->first_size_px[axis]);
}

// False if the player's shape runs into something else.
static bool learn_size(struct portrait *portrait, const struct roi *roi)
{
    int margin_px = 2 + box_size(roi->box);
    struct point middle = box_middle(roi->box);
    struct box room = box_overlap(box_grown(roi->box, margin_px, margin_px), roi->patch.valid);
    struct pose shape = pose_from_box(roi, margin_px, ROUGH_NOISE);
    struct box bounds = box_moved(shape.template.bounds, middle.x, middle.y);
    pose_free(&shape);
    if (box_is_empty(bounds) || !box_contains(box_grown(room, -1, -1), bounds))
        return false;
    int newest = portrait->shapes++ % SHAPE_MEMORY;
    portrait->recent_size_px[AXIS_X][newest] = bounds.width;
    portrait->recent_size_px[AXIS_Y][newest] = bounds.height;
    for (enum axis axis = 0; axis < AXIS_COUNT && portrait->shapes >= FEWEST_SHAPES; axis++)
        resize(portrait, axis);
    return true;
}

static void learn_looks(struct portrait *portrait, const struct roi *roi, const struct peak *peak)
{
    if (peak->likeness.share >= portrait_familiar_share(portrait)) {
        appearance_use(&portrait->appearance, peak->likeness);
        if (portrait->lessons % SHAPE_EVERY == 0 || portrait->shapes < FEWEST_SHAPES)
            learn_size(portrait, roi);
    } else if (learn_size(portrait, roi)) {
        appearance_add(&portrait->appearance, roi, ROUGH_NOISE);
    } else {
        return;
    }
    for (int bin = 0; bin < COARSE_BINS; bin++)
        portrait->mix[bin] = portrait->mix[bin] > 1 ? portrait->mix[bin] * (1 - USUAL_RATE) : 0;
    add_mix(roi, roi->box, USUAL_RATE, portrait->mix);
    drift(&portrait->mass, peak->mass);
    drift(&portrait->likeness, fmaxf(peak->likeness.share, FAMILIAR / 2));
}

// The usual mix is a sum of beliefs. If the colours lose so many that this very sighting would no
// longer pass for the player, it could never be found again, so the mix is taken anew.
static void settle_colours(struct portrait *portrait, const struct roi *roi)
{
    colour_model_settle(portrait->colours, COLOURS_KEEP);
    struct roi anew = *roi;
    anew.beliefs = map_new(roi->beliefs.width, roi->beliefs.height);
    anew.patch.valid = box_overlap(roi->patch.valid, roi->box);
    portrait_believe(portrait, &anew.patch, &anew.beliefs);
    struct point middle = box_middle(roi->box);
    if (portrait_shared_mix(portrait, &anew, middle) <
        LEAST_SAME_MIX * portrait_shared_mix(portrait, roi, middle))
        portrait_take_mix(portrait, &anew);
    map_free(&anew.beliefs);
}

void portrait_learn(struct portrait *portrait, const struct roi *roi, const struct peak *peak,
                    bool at_once)
{
    learn_looks(portrait, roi, peak);
    colour_model_add(portrait->colours, &roi->patch, roi->box);
    if (++portrait->lessons % SETTLE_EVERY == 0 || at_once)
        settle_colours(portrait, roi);
}
