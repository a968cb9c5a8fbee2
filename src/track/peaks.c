#include "track/peaks.h"

enum {
    PATIENCE = 16,
    EDGE_SHARE = 40, // of 256
};
static const float FAINT_PEAK = 0.3F; // of the usual mass

struct peak_search peak_search_new(struct box screen, const struct seed *seed)
{
    int most_size_px = MOST_GROWTH * box_size(seed->box);
    struct box all = box_grown(screen, most_size_px, most_size_px);
    return (struct peak_search){
        .widest = all,
        .scenery = background_copy(&seed->guessed, PATIENCE),
        .screen.patience = PATIENCE,
        .roi = {.patch = {.picture = picture_new(all.width, all.height),
                          .distances = map_new(all.width, all.height)},
                .join_px = seed->join_px,
                .gains = map_new(all.width, all.height),
                .limits = map_new(all.width, all.height),
                .beliefs = map_new(all.width, all.height)},
        .filter = box_filter_new(all.width, all.height, most_size_px),
    };
}

void peak_search_free(struct peak_search *search)
{
    background_clear(&search->scenery);
    background_clear(&search->screen);
    roi_free(&search->roi);
    box_filter_free(&search->filter);
}

void peak_search_weigh(struct peak_search *search, const struct portrait *portrait,
                       struct placed_picture shown, struct box area)
{
    struct patch *patch = &search->roi.patch;
    patch_recrop(patch, shown.picture, shown.camera, box_overlap(area, search->widest));
    patch_compare(patch, &search->scenery);
    background_compare(&search->screen, &patch->picture, patch->screen, &patch->distances);
    patch_forgive_edges(patch, EDGE_SHARE);
    map_reuse(&search->roi.beliefs, &patch->distances);
    portrait_believe(portrait, patch, &search->roi.beliefs);
    box_filter_apply(&search->filter, &search->roi.beliefs, portrait->size_px[AXIS_X],
                     portrait->size_px[AXIS_Y]);
    roi_weigh(&search->roi, &search->roi.beliefs, ROUGH_NOISE);
    search->count = 0;
}

static bool is_same_place(const struct portrait *portrait, struct point middle, struct point other)
{
    return box_holds(box_core(portrait_box(portrait, middle)), other.x, other.y);
}

// Adds a peak, or improves one in the same place.
static void add_peak(struct peak_search *search, const struct portrait *portrait, struct peak peak)
{
    for (int i = 0; i < search->count; i++) {
        struct peak *known = &search->peaks[i];
        if (!is_same_place(portrait, known->middle, peak.middle))
            continue;
        float mass = fmaxf(known->mass, peak.mass);
        if (peak.likeness.share > known->likeness.share)
            *known = peak;
        known->mass = mass;
        return;
    }
    search->peaks[search->count++] = peak;
}

// Colours find the player in any pose; looks find it in a crowd of the same colours.
void peak_search_run(struct peak_search *search, const struct portrait *portrait,
                     struct placed_picture shown, struct box area, struct point expected)
{
    peak_search_weigh(search, portrait, shown, area);
    const struct roi *roi = &search->roi;
    float familiar = portrait_familiar_share(portrait);
    expected = patch_from_world(&roi->patch, expected);
    struct box box = portrait_box(portrait, expected);
    struct likeness near =
        appearance_match(&portrait->appearance, roi, expected, 3 + box_size(box) / 8, familiar);
    if (near.share > familiar / 2)
        add_peak(search, portrait,
                 (struct peak){near.placement.origin,
                               box_filter_mass_at(&search->filter, near.placement.origin), near});
    // Heavier clumps elsewhere must not crowd out a player in a new pose, so the last is sought
    // nearby.
    struct box nearby = box_grown(box, box_size(box), box_size(box));
    for (int i = 1; i < MOST_DETECTIONS; i++) {
        struct peak peak = {0};
        bool is_last = i + 1 == MOST_DETECTIONS && near.share < familiar;
        peak.mass = box_filter_take_peak(
            &search->filter, is_last ? nearby : picture_box(&roi->patch.picture), &peak.middle);
        if (peak.mass < FAINT_PEAK * portrait->mass)
            break;
        bool known =
            near.share >= familiar && is_same_place(portrait, peak.middle, near.placement.origin);
        peak.likeness =
            known ? near : appearance_match(&portrait->appearance, roi, peak.middle, 2, familiar);
        if (peak.likeness.share >= familiar)
            peak.middle = peak.likeness.placement.origin;
        add_peak(search, portrait, peak);
    }
}
