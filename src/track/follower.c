#include "track/follower.h"

#include "track/distractors.h"
#include "track/peaks.h"

enum {
    SCREEN_EVERY = 2,     // steps between updates of the screen's background
    REACH_PX = 20,        // the least distance searched around the expected box
    SEARCH_ALL_AFTER = 4, // sixtieths hidden
    SEARCH_ALL_EVERY = 3,
    FULL_SEARCH_EVERY = 48, // steps between searches of the whole screen for distractors
    FULL_SEARCH_STEPS = 2,
    GUARD_SIXTIETHS = 30, // for this long, a hidden player's place is kept out of the scenery
    MOVED_PX = 3,
    LONGEST_STEP_SIXTIETHS = 12,
    LONGEST_FREEZE_SIXTIETHS = 6,
    SCREEN_SIZES = 16, // a player smaller than this share of the screen moves as if it were not
    UNSURE_SIXTIETHS = 20,
};
static const float GOOD_QUALITY = 0.5F;
static const double CREPT_PX = 0.12;
static const float LOST_KEEP = 0.995F;

struct follower {
    struct peak_search search;
    struct portrait portrait;
    struct distractors distractors;
    float last_quality;   // of the latest sighting
    int unsure_sixtieths; // to go before a peak that does not look like the player is learnt from
    struct path *path;
    struct box last_place;  // on screen, where a camera that follows may still hold a lost player
    struct point learnt_at; // in the world
    struct view learnt_view;
    float first_mass;
    int steps;
    int sixtieths, frozen_sixtieths; // of this step, and of the repeated pictures before it
};

static int size_px(const struct follower *follower)
{
    return box_size(portrait_box(&follower->portrait, (struct point){0}));
}

// What plausible moves are measured against.
static int stride_px(const struct follower *follower, struct placed_picture shown)
{
    return MAX(size_px(follower), shown.picture->height / SCREEN_SIZES);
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
    background_learn(&follower->search.scenery, shown.picture, shown.camera, all, hidden);
    if (follower->steps % SCREEN_EVERY == 0)
        background_learn(&follower->search.screen, shown.picture, (struct point){0, 0}, all,
                         follower->last_place);
}

struct follower *follower_new(struct placed_picture shown, const struct seed *seed)
{
    struct follower *follower = g_new0(struct follower, 1);
    struct box box = seed->box;
    struct peak_search *search = &follower->search;
    struct portrait *portrait = &follower->portrait;
    *search = peak_search_new(picture_box(shown.picture), seed);
    *portrait = portrait_new(seed);
    follower->learnt_at = point_moved(box_middle(box), shown.camera);
    follower->path = path_new(follower->learnt_at);
    learn_scenery(follower, shown);
    peak_search_weigh(search, portrait, shown, box_grown(box, box_size(box), box_size(box)));
    search->roi.box = patch_from_screen(&search->roi.patch, box);
    portrait_take_mix(portrait, &search->roi);
    appearance_start(&portrait->appearance, &search->roi, ROUGH_NOISE);
    portrait->mass = fmaxf(box_filter_mass_at(&search->filter, box_middle(search->roi.box)), 1);
    follower->first_mass = portrait->mass;
    return follower;
}

void follower_free(struct follower *follower)
{
    peak_search_free(&follower->search);
    portrait_free(&follower->portrait);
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

static void find_peaks(struct follower *follower, struct placed_picture shown, struct box area)
{
    peak_search_run(&follower->search, &follower->portrait, shown, area, path_next(follower->path));
}

static float quality_of(const struct follower *follower, const struct peak *peak)
{
    return portrait_quality(&follower->portrait, &follower->search.roi, peak);
}

// The peak that the best path ends in; NULL if that has the player hidden.
static const struct peak *chosen_peak(const struct follower *follower)
{
    const struct peak_search *search = &follower->search;
    struct path_point place = path_place(follower->path, 0);
    struct point middle = patch_from_world(&search->roi.patch, place.middle);
    for (int i = 0; place.hidden_sixtieths == 0 && i < search->count; i++)
        if (point_gap_px(search->peaks[i].middle, middle) == 0)
            return &search->peaks[i];
    return NULL;
}

static void learn_player(struct follower *follower, struct view view)
{
    const struct peak *peak = chosen_peak(follower);
    struct portrait *portrait = &follower->portrait;
    if (!peak) {
        // The player may have shrunk or faded, so less will do as time goes by.
        portrait->mass = fmaxf(portrait->mass * powf(LOST_KEEP, (float)follower->sixtieths),
                               follower->first_mass / 2);
        follower->unsure_sixtieths = UNSURE_SIXTIETHS;
        return;
    }
    struct roi *roi = &follower->search.roi;
    follower->last_quality = quality_of(follower, peak);
    bool known =
        peak->likeness.share >= portrait_familiar_share(portrait) && peak->likeness.trust >= 1;
    follower->unsure_sixtieths =
        known ? 0 : MAX(follower->unsure_sixtieths - follower->sixtieths, 0);
    portrait_note(portrait, roi, peak);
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
    roi->box = portrait_box(portrait, peak->middle);
    portrait_learn(portrait, roi, peak, moved_px < MOVED_PX);
}

static bool has_good_peak(const struct follower *follower, struct box area)
{
    const struct peak_search *search = &follower->search;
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
    struct portrait *portrait = &follower->portrait;
    struct roi *roi = &follower->search.roi;
    struct point middle = patch_from_world(&roi->patch, path_next(follower->path));
    if (follower->last_quality < GOOD_QUALITY ||
        path_place(follower->path, 0).hidden_sixtieths > SEARCH_ALL_AFTER ||
        has_good_peak(follower, patch_reach(portrait_box(portrait, middle))) ||
        !appearance_find_outline(&portrait->appearance, &roi->patch, ROUGH_NOISE.ramp,
                                 3 + size_px(follower) / 4, &middle) ||
        portrait_shared_mix(portrait, roi, middle) >= GOOD_QUALITY)
        return;
    roi->box = portrait_box(portrait, middle);
    portrait_take_colours(portrait, &roi->patch, roi->box);
    peak_search_weigh(&follower->search, portrait, shown, area);
    portrait_take_mix(portrait, roi);
    appearance_add(&portrait->appearance, roi, ROUGH_NOISE);
    find_peaks(follower, shown, area);
}

// A fix that the path agrees with changes nothing. Nor does one at which nothing like the player
// shows, while the player is in plain view elsewhere.
static void steer(struct follower *follower, struct placed_picture shown, struct point foot)
{
    int size = size_px(follower);
    struct rough_box rough = follower_box(follower, 0);
    struct box around =
        box_grown(box_moved(rough.box, -shown.camera.x, -shown.camera.y), size / 2, size / 2);
    struct point middle = {foot.x, foot.y - rough.box.height / 2};
    if (rough.hidden_sixtieths == 0) {
        if (box_holds(around, foot.x, foot.y))
            return;
        find_peaks(follower, shown,
                   box_grown(portrait_box(&follower->portrait, middle), size / 2, size / 2));
        if (!has_good_peak(follower, picture_box(&follower->search.roi.patch.picture)))
            return;
    }
    path_pin(follower->path, point_moved(middle, shown.camera), size);
    follower->distractors.count = 0;
}

static void link_peaks(struct follower *follower, int scale_px)
{
    const struct peak_search *search = &follower->search;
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
        background_clear(&follower->search.scenery);
        background_clear(&follower->search.screen);
        path_forget(follower->path);
        follower->distractors.count = 0;
    }
    struct box area = search_area(follower, shown, input->new_scene);
    find_peaks(follower, shown, area);
    follow_recolouring(follower, shown, area);
    link_peaks(follower, stride_px(follower, shown));
    if (input->foot)
        steer(follower, shown, *input->foot);
    learn_scenery(follower, shown);
    learn_player(follower, input->view);
    follower->frozen_sixtieths =
        input->repeated
            ? MIN(follower->frozen_sixtieths + follower->sixtieths, LONGEST_FREEZE_SIXTIETHS)
            : 0;
}

struct rough_box follower_box(const struct follower *follower, int age)
{
    struct path_point place = path_place(follower->path, age);
    return (struct rough_box){portrait_box(&follower->portrait, place.middle),
                              place.hidden_sixtieths};
}
