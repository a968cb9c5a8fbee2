#include "track/follower.h"

#include "image/histogram.h"
#include "track/appearance.h"
#include "track/box_filter.h"
#include "track/colour_model.h"
#include "track/distractors.h"
#include "track/size_filter.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PATIENCE = 16,
    SCREEN_EVERY = 2,     // steps between updates of the screen's background
    CAMOUFLAGE = 64,      // of 255: a player that stood long enough to pass for scenery still shows
    REACH_PX = 20,        // the least distance searched around the expected box
    SEARCH_ALL_AFTER = 4, // sixtieths hidden
    SEARCH_ALL_EVERY = 3,
    FULL_SEARCH_EVERY = 48, // steps between searches of the whole screen for distractors
    FULL_SEARCH_STEPS = 2,
    GUARD_SIXTIETHS = 30, // for this long, a hidden player's place is kept out of the scenery
    SETTLE_EVERY = 6,     // updates of the colours before they take effect
    MOVED_PX = 3,
    LONGEST_STEP_SIXTIETHS = 12,
    LONGEST_FREEZE_SIXTIETHS = 6,
    SCREEN_SIZES = 16, // a player smaller than this share of the screen moves as if it were not
    UNSURE_SIXTIETHS = 20,
    SHAPE_EVERY = 3, // updates
    EDGE_SHARE = 40, // of 256
};

// Wide enough for compressed video, since nothing is measured yet and a rough place will do.
static const struct noise NOISE = {.level = 8, .same = 24, .cap = 64, .ramp = {8, 30}};
static const float STRANGER_SHARE = 0.15F;
static const float COLOURS_KEEP = 0.92F;
static const float USUAL_RATE = 0.05F;
static const float LOOKS_WEIGHT = 0.4F; // beside colours, in a peak's quality
static const float GOOD_QUALITY = 0.5F;
static const double CREPT_PX = 0.12;
static const float HEAVY = 1.2F; // of the usual mass
static const float LOST_KEEP = 0.995F;
static const float FAINT_PEAK = 0.3F; // of the usual mass
static const float SAME_MIX = 0.85F;  // what one pose has in common with the usual colours
static const float LEAST_SAME_MIX = 0.65F;
static const float FAMILIAR = 0.75F; // of the usual likeness

// What the player has been like lately.
struct usual {
    float mass, likeness;
    float sameness;         // as shared_mix gives it; a blur or a tint lowers it for good
    float mix[COARSE_BINS]; // how much of each colour it has
};

// A place in the patch where the player might be.
struct peak {
    struct point middle;
    float mass;
    struct likeness likeness;
};

// Its memory has room for `widest`.
struct search_window {
    struct box widest; // on screen
    struct map beliefs;
    struct roi roi;
    struct box_filter filter;
    struct peak peaks[MOST_DETECTIONS];
    int count;
};

struct follower {
    struct search_window search;
    struct background scenery;
    struct background screen; // what does not scroll: status bars and far layers
    struct colour_model *colours;
    struct appearance appearance;
    struct distractors distractors;
    struct size_filter size;
    struct usual usual;
    float first_mass;
    float last_quality;   // of the latest sighting
    int unsure_sixtieths; // to go before a peak that does not look like the player is learnt from
    struct path *path;
    struct box last_place;  // on screen, where a camera that follows may still hold a lost player
    struct point learnt_at; // in the world
    struct view learnt_view;
    int steps, updates;
    int sixtieths, frozen_sixtieths; // of this step, and of the repeated pictures before it
};

static struct box box_at(const struct follower *follower, struct point middle)
{
    int width = follower->size.width.px;
    int height = follower->size.height.px;
    return (struct box){middle.x - width / 2, middle.y - height / 2, width, height};
}

static int size_px(const struct follower *follower)
{
    return box_size(box_at(follower, (struct point){0}));
}

// What plausible moves are measured against.
static int stride_px(const struct follower *follower, struct placed_picture shown)
{
    return MAX(size_px(follower), shown.picture->height / SCREEN_SIZES);
}

static struct search_window search_new(struct box screen, int most_size_px)
{
    struct box all = box_grown(screen, most_size_px, most_size_px);
    return (struct search_window){
        .widest = all,
        .beliefs = map_new(all.width, all.height),
        .roi = {.patch = {.picture = picture_new(all.width, all.height),
                          .distances = map_new(all.width, all.height)},
                .gains = map_new(all.width, all.height),
                .limits = map_new(all.width, all.height)},
        .filter = box_filter_new(all.width, all.height, most_size_px),
    };
}

static struct search_window *search_in(struct follower *follower, struct placed_picture shown,
                                       struct box area)
{
    struct search_window *search = &follower->search;
    struct patch *patch = &search->roi.patch;
    patch_recrop(patch, shown.picture, shown.camera, box_overlap(area, search->widest));
    patch_compare(patch, &follower->scenery);
    background_compare(&follower->screen, &patch->picture, patch->screen, &patch->distances);
    patch_forgive_edges(patch, EDGE_SHARE);
    map_reuse(&search->beliefs, &patch->distances);
    colour_model_believe(follower->colours, patch, CAMOUFLAGE, &search->beliefs);
    box_filter_apply(&search->filter, &search->beliefs, follower->size.width.px,
                     follower->size.height.px);
    roi_weigh(&search->roi, &search->beliefs, NOISE);
    search->count = 0;
    return search;
}

// Adds `weight` times the belief in each pixel of the box to the bin of its colour.
static void add_mix(const struct search_window *search, struct box box, float weight, float *mix)
{
    const struct picture *picture = &search->roi.patch.picture;
    box = box_overlap(box, search->roi.patch.valid);
    int step = 1 + box_size(box) / 32;
    weight *= (float)(step * step);
    for (int y = box.y; y < box.y + box.height; y += step) {
        const uint8_t *beliefs = map_row(&search->beliefs, y);
        for (int x = box.x; x < box.x + box.width; x += step)
            if (beliefs[x])
                mix[histogram_coarse_bin(histogram_bin(picture, y * picture->stride + x))] +=
                    weight * (float)beliefs[x];
    }
}

// Dust may have the player's colours, but not in its proportions.
static float shared_mix(const struct follower *follower, const struct peak *peak)
{
    float mix[COARSE_BINS] = {0};
    add_mix(&follower->search, box_at(follower, peak->middle), 1, mix);
    float shared = 1;
    float usual = 1;
    for (int bin = 0; bin < COARSE_BINS; bin++) {
        shared += sqrtf(MIN(mix[bin], follower->usual.mix[bin]));
        usual += sqrtf(follower->usual.mix[bin]);
    }
    return shared / usual;
}

static void learn_scenery(struct follower *follower, struct placed_picture shown)
{
    struct rough_box rough = follower_box(follower, 0);
    struct box hidden = box_moved(patch_reach(rough.box), -shown.camera.x, -shown.camera.y);
    if (rough.hidden_sixtieths == 0)
        follower->last_place = hidden;
    if (rough.hidden_sixtieths > GUARD_SIXTIETHS)
        hidden = (struct box){0};
    struct box all = picture_box(shown.picture);
    background_learn(&follower->scenery, shown.picture, shown.camera, all, hidden);
    if (follower->steps % SCREEN_EVERY == 0)
        background_learn(&follower->screen, shown.picture, (struct point){0, 0}, all,
                         follower->last_place);
}

struct follower *follower_new(struct placed_picture shown, const struct seed *seed)
{
    struct follower *follower = g_new0(struct follower, 1);
    struct box box = seed->box;
    follower->scenery = background_copy(&seed->background, PATIENCE);
    follower->screen.patience = PATIENCE;
    follower->colours =
        colour_model_new((struct colour_model_options){NOISE.ramp, false, STRANGER_SHARE});
    follower->usual = (struct usual){.likeness = FAMILIAR, .sameness = SAME_MIX};
    follower->size = size_filter_new(box);
    follower->learnt_at = box_middle(box_moved(box, shown.camera.x, shown.camera.y));
    follower->path = path_new(follower->learnt_at);
    learn_scenery(follower, shown);

    for (int i = 0; i < SETTLE_EVERY; i++)
        colour_model_add(follower->colours, &seed->patch, patch_from_screen(&seed->patch, box));
    colour_model_settle(follower->colours, 1);

    follower->search = search_new(picture_box(shown.picture), MOST_GROWTH * box_size(box));
    struct search_window *search =
        search_in(follower, shown, box_grown(box, box_size(box), box_size(box)));
    search->roi.box = patch_from_screen(&search->roi.patch, box);
    search->roi.join_px = seed->join_px;
    add_mix(search, search->roi.box, 1, follower->usual.mix);
    appearance_start(&follower->appearance, &search->roi, NOISE);
    follower->usual.mass =
        fmaxf(box_filter_mass_at(&search->filter, box_middle(search->roi.box)), 1);
    follower->first_mass = follower->usual.mass;
    return follower;
}

void follower_free(struct follower *follower)
{
    background_clear(&follower->scenery);
    background_clear(&follower->screen);
    colour_model_free(follower->colours);
    appearance_free(&follower->appearance);
    roi_free(&follower->search.roi);
    map_free(&follower->search.beliefs);
    box_filter_free(&follower->search.filter);
    path_free(follower->path);
    g_free(follower);
}

// The part of the screen in which to look.
static struct box search_area(const struct follower *follower, struct placed_picture shown,
                              bool new_scene)
{
    struct box screen = picture_box(shown.picture);
    int hidden_sixtieths = path_place(follower->path, 0).hidden_sixtieths;
    if (new_scene || (follower->steps - 1) % FULL_SEARCH_EVERY < FULL_SEARCH_STEPS ||
        (hidden_sixtieths >= SEARCH_ALL_AFTER &&
         follower->steps % SEARCH_ALL_EVERY < follower->sixtieths))
        return box_grown(screen, size_px(follower) / 2, size_px(follower) / 2);
    int reach_px =
        size_px(follower) / 2 + MAX(REACH_PX, stride_px(follower, shown) * 3 / 4) *
                                    (1 + follower->sixtieths + follower->frozen_sixtieths) / 2;
    struct box area = box_moved(path_expects(follower->path), -shown.camera.x, -shown.camera.y);
    area = box_overlap(area, box_grown(screen, reach_px, reach_px));
    return box_grown(area, reach_px, reach_px);
}

static bool is_familiar(const struct follower *follower, struct likeness likeness)
{
    return likeness.share >= FAMILIAR * follower->usual.likeness;
}

// Adds a peak, or improves one in the same place.
static void add_peak(struct search_window *search, const struct follower *follower,
                     struct peak peak)
{
    for (int i = 0; i < search->count; i++) {
        struct peak *known = &search->peaks[i];
        if (!box_holds(box_core(box_at(follower, known->middle)), peak.middle.x, peak.middle.y))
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
static void find_peaks(struct search_window *search, const struct follower *follower)
{
    const struct roi *roi = &search->roi;
    float familiar = FAMILIAR * follower->usual.likeness;
    struct point expected = path_next(follower->path);
    expected.x -= roi->patch.world.x;
    expected.y -= roi->patch.world.y;
    struct likeness near =
        appearance_match(&follower->appearance, roi, expected, 3 + size_px(follower) / 8, familiar);
    if (near.share > familiar / 2)
        add_peak(search, follower,
                 (struct peak){near.placement.origin,
                               box_filter_mass_at(&search->filter, near.placement.origin), near});

    // Heavier clumps elsewhere must not crowd out a player in a new pose, so the last is sought
    // nearby.
    struct box nearby = box_grown(box_at(follower, expected), size_px(follower), size_px(follower));
    for (int i = 1; i < MOST_DETECTIONS; i++) {
        struct peak peak = {0};
        bool is_last = i + 1 == MOST_DETECTIONS && !is_familiar(follower, near);
        peak.mass = box_filter_take_peak(
            &search->filter, is_last ? nearby : picture_box(&roi->patch.picture), &peak.middle);
        if (peak.mass < FAINT_PEAK * follower->usual.mass)
            break;
        bool known = is_familiar(follower, near) &&
                     box_holds(box_core(box_at(follower, peak.middle)), near.placement.origin.x,
                               near.placement.origin.y);
        peak.likeness =
            known ? near : appearance_match(&follower->appearance, roi, peak.middle, 2, familiar);
        if (is_familiar(follower, peak.likeness))
            peak.middle = peak.likeness.placement.origin;
        add_peak(search, follower, peak);
    }
}

static float quality_of(const struct follower *follower, const struct peak *peak)
{
    float mass = peak->mass / follower->usual.mass;
    float looks = peak->likeness.trust * fminf(peak->likeness.share / follower->usual.likeness, 1);
    // Too much of the player's colours is someone else's, unless the player shows among them.
    float colours = mass > HEAVY ? fmaxf(HEAVY / mass, looks) : fminf(mass, 1);
    float mix = fminf(shared_mix(follower, peak) / fminf(follower->usual.sameness, SAME_MIX), 1);
    return (1 - LOOKS_WEIGHT) * fminf(colours, mix * mix) + LOOKS_WEIGHT * looks;
}

static void drift(float *usual, float now)
{
    *usual += USUAL_RATE * (now - *usual);
}

// False if the player's shape runs into something else.
static bool learn_shape(struct follower *follower, const struct roi *roi)
{
    int margin_px = 2 + size_px(follower);
    struct point middle = box_middle(roi->box);
    struct box room = box_overlap(box_grown(roi->box, margin_px, margin_px), roi->patch.valid);
    struct pose shape = pose_from_box(roi, margin_px, NOISE);
    bool stands_free =
        shape.area > 0 &&
        box_contains(box_grown(room, -1, -1), box_moved(shape.template.bounds, middle.x, middle.y));
    if (stands_free)
        size_filter_learn(&follower->size, shape.template.bounds);
    pose_free(&shape);
    return stands_free;
}

static void learn_looks(struct follower *follower, const struct roi *roi, const struct peak *peak)
{
    if (is_familiar(follower, peak->likeness)) {
        appearance_use(&follower->appearance, peak->likeness);
        if (follower->updates % SHAPE_EVERY == 0 || follower->size.count < FEWEST_SHAPES)
            learn_shape(follower, roi);
    } else if (learn_shape(follower, roi)) {
        appearance_add(&follower->appearance, roi, NOISE);
    } else {
        return;
    }
    for (int bin = 0; bin < COARSE_BINS; bin++)
        follower->usual.mix[bin] =
            follower->usual.mix[bin] > 1 ? follower->usual.mix[bin] * (1 - USUAL_RATE) : 0;
    add_mix(&follower->search, roi->box, USUAL_RATE, follower->usual.mix);
    drift(&follower->usual.mass, peak->mass);
    drift(&follower->usual.likeness, fmaxf(peak->likeness.share, FAMILIAR / 2));
}

// The peak that the best path ends in; NULL if that has the player hidden.
static const struct peak *chosen_peak(const struct follower *follower,
                                      const struct search_window *search)
{
    struct path_point place = path_place(follower->path, 0);
    struct point corner = search->roi.patch.world;
    for (int i = 0; place.hidden_sixtieths == 0 && i < search->count; i++) {
        struct point middle = search->peaks[i].middle;
        if (middle.x + corner.x == place.middle.x && middle.y + corner.y == place.middle.y)
            return &search->peaks[i];
    }
    return NULL;
}

static void learn_player(struct follower *follower, struct search_window *search, struct view view)
{
    const struct peak *peak = chosen_peak(follower, search);
    if (!peak) {
        // The player may have shrunk or faded, so less will do as time goes by.
        follower->usual.mass =
            fmaxf(follower->usual.mass * powf(LOST_KEEP, (float)follower->sixtieths),
                  follower->first_mass / 2);
        follower->unsure_sixtieths = UNSURE_SIXTIETHS;
        return;
    }
    follower->last_quality = quality_of(follower, peak);
    bool known = is_familiar(follower, peak->likeness) && peak->likeness.trust >= 1;
    follower->unsure_sixtieths =
        known ? 0 : MAX(follower->unsure_sixtieths - follower->sixtieths, 0);

    if (is_familiar(follower, peak->likeness))
        drift(&follower->usual.sameness, fmaxf(shared_mix(follower, peak), LEAST_SAME_MIX));

    // A player at rest shows nothing new, and cannot be told from what stands behind it. But a view
    // that creeps by fractions of a pixel blurs it into new colours.
    double crept_px = hypot(remainder(view.x - follower->learnt_view.x, 1),
                            remainder(view.y - follower->learnt_view.y, 1));
    struct point middle = path_place(follower->path, 0).middle;
    int moved_px = abs(middle.x - follower->learnt_at.x) + abs(middle.y - follower->learnt_at.y);
    if (follower->unsure_sixtieths > 0 || (moved_px < MOVED_PX && crept_px < CREPT_PX))
        return;
    follower->learnt_view = view;
    follower->learnt_at = middle;
    search->roi.box = box_at(follower, peak->middle);
    learn_looks(follower, &search->roi, peak);
    colour_model_add(follower->colours, &search->roi.patch, search->roi.box);
    if (++follower->updates % SETTLE_EVERY == 0 || moved_px < MOVED_PX)
        colour_model_settle(follower->colours, COLOURS_KEEP);
}

static bool has_good_peak(const struct follower *follower, struct box area)
{
    const struct search_window *search = &follower->search;
    for (int i = 0; i < search->count; i++)
        if (box_holds(area, search->peaks[i].middle.x, search->peaks[i].middle.y) &&
            quality_of(follower, &search->peaks[i]) >= GOOD_QUALITY)
            return true;
    return false;
}

// A player that is hurt or powered up changes colour at a stroke, and only its outline goes on
// along its course. One that goes behind something of its own size fades first. Takes the new
// colours on, and searches `area` again.
static void follow_recolouring(struct follower *follower, struct placed_picture shown,
                               struct box area)
{
    struct search_window *search = &follower->search;
    struct point middle = path_next(follower->path);
    middle.x -= search->roi.patch.world.x;
    middle.y -= search->roi.patch.world.y;
    if (follower->last_quality < GOOD_QUALITY ||
        path_place(follower->path, 0).hidden_sixtieths > SEARCH_ALL_AFTER ||
        has_good_peak(follower, patch_reach(box_at(follower, middle))) ||
        !appearance_find_outline(&follower->appearance, &search->roi.patch, NOISE.ramp,
                                 3 + size_px(follower) / 4, &middle) ||
        shared_mix(follower, &(struct peak){.middle = middle}) >= GOOD_QUALITY)
        return;
    struct box box = box_at(follower, middle);
    for (int i = 0; i < SETTLE_EVERY; i++)
        colour_model_add(follower->colours, &search->roi.patch, box);
    colour_model_settle(follower->colours, 1);
    search_in(follower, shown, area);
    search->roi.box = box;
    memset(follower->usual.mix, 0, sizeof follower->usual.mix);
    add_mix(search, box, 1, follower->usual.mix);
    appearance_add(&follower->appearance, &search->roi, NOISE);
    find_peaks(search, follower);
}

static bool shows_player(struct follower *follower, struct placed_picture shown, struct box box)
{
    struct search_window *search =
        search_in(follower, shown, box_grown(box, box_size(box) / 2, box_size(box) / 2));
    find_peaks(search, follower);
    return has_good_peak(follower, picture_box(&search->roi.patch.picture));
}

// A fix that the path agrees with changes nothing. Nor does one at which nothing like the player
// shows, while the player is in plain view elsewhere.
static void steer(struct follower *follower, struct placed_picture shown, struct point foot)
{
    int size = size_px(follower);
    struct rough_box rough = follower_box(follower, 0);
    struct box around =
        box_grown(box_moved(rough.box, -shown.camera.x, -shown.camera.y), size / 2, size / 2);
    struct point middle = {foot.x, foot.y - follower->size.height.px / 2};
    if (rough.hidden_sixtieths == 0 && (box_holds(around, foot.x, foot.y) ||
                                        !shows_player(follower, shown, box_at(follower, middle))))
        return;
    path_pin(follower->path, point_moved(middle, shown.camera), size);
    follower->distractors.count = 0;
}

static void link_peaks(struct follower *follower, const struct search_window *search, int scale_px)
{
    struct detection detections[MOST_DETECTIONS];
    for (int i = 0; i < search->count; i++)
        detections[i] =
            (struct detection){point_moved(search->peaks[i].middle, search->roi.patch.world),
                               quality_of(follower, &search->peaks[i])};
    distractors_step(&follower->distractors, follower->path, detections, search->count, scale_px,
                     follower->sixtieths);
}

void follower_step(struct follower *follower, const struct follower_input *input)
{
    struct placed_picture shown = input->shown;
    follower->steps++;
    follower->sixtieths =
        (int)CLAMP(round(input->interval_s * SIXTIETHS_A_SECOND), 1, LONGEST_STEP_SIXTIETHS);
    path_pace(follower->path, follower->sixtieths, follower->frozen_sixtieths);
    if (input->new_scene) {
        background_clear(&follower->scenery);
        background_clear(&follower->screen);
        path_forget(follower->path);
        follower->distractors.count = 0;
    }
    struct box area = search_area(follower, shown, input->new_scene);
    struct search_window *search = search_in(follower, shown, area);
    find_peaks(search, follower);
    follow_recolouring(follower, shown, area);
    link_peaks(follower, search, stride_px(follower, shown));
    if (input->foot)
        steer(follower, shown, *input->foot);
    learn_scenery(follower, shown);
    learn_player(follower, search, input->view);
    follower->frozen_sixtieths =
        input->repeated
            ? MIN(follower->frozen_sixtieths + follower->sixtieths, LONGEST_FREEZE_SIXTIETHS)
            : 0;
}

struct rough_box follower_box(const struct follower *follower, int age)
{
    struct path_point place = path_place(follower->path, age);
    return (struct rough_box){box_at(follower, place.middle), place.hidden_sixtieths};
}
