#include "track/follower.h"

#include "track/clumps.h"
#include "track/keyframes.h"
#include "track/palette.h"
#include "track/rivals.h"
#include "track/sizer.h"

#include <math.h>
#include <stdlib.h>

enum {
    PATIENCE = 16,
    SCREEN_EVERY = 2,     // steps between lessons for the screen
    CAMOUFLAGE = 64,      // of 255: a player that stood long enough to pass for scenery still shows
    REACH_PX = 20,        // the least distance searched around the expected box
    SEARCH_ALL_AFTER = 4, // steps hidden
    SEARCH_ALL_EVERY = 3,
    CENSUS_EVERY = 48, // steps between searches of the whole screen for rivals
    CENSUS_STEPS = 2,
    GUARD_STEPS = 30, // for this long, a hidden player's place is kept out of the scenery
    SETTLE_EVERY = 6, // lessons between updates of the palette
    MOVED_PX = 3,
    UNSURE_STEPS = 20,
    SHAPE_EVERY = 3, // lessons
    EDGE_SHARE = 40, // of 256
};

// Wide enough for compressed video, since nothing is measured yet and a rough place will do.
static const struct noise NOISE = {.level = 8, .same = 24, .cap = 64, .ramp = {8, 30}};
static const float STRANGER_SHARE = 0.15F;
static const float PALETTE_KEEP = 0.92F;
static const float USUAL_RATE = 0.05F;
static const float LOOKS_WEIGHT = 0.4F; // beside colours, in a find's quality
static const float HEAVY = 1.2F;        // of the usual mass
static const float LOST_KEEP = 0.995F;
static const float FAINT_CLUMP = 0.3F; // of the usual mass
static const float FAMILIAR = 0.75F;   // of the usual likeness

// What the player has been like lately.
struct usual {
    float mass, likeness;
};

struct follower {
    struct backdrop scenery;
    struct backdrop screen; // what does not scroll: status bars and far layers
    struct palette *palette;
    struct keyframes keyframes;
    struct rivals rivals;
    struct sizer sizer;
    struct usual usual;
    float first_mass;
    int unsure_steps; // to go before a find that does not look like the player is learnt from
    struct path *path;
    struct point learnt_at; // in the world
    int steps, lessons;
    int missed_steps; // just before the next one
};

// A place in the patch where the player might be.
struct find {
    struct point middle;
    float mass;
    struct likeness likeness;
};

struct search {
    struct glimpse glimpse;
    struct clumps clumps;
    struct find finds[MOST_SPOTS];
    int count;
};

static struct box box_at(const struct follower *follower, struct point middle)
{
    int width = follower->sizer.width.px;
    int height = follower->sizer.height.px;
    return (struct box){middle.x - width / 2, middle.y - height / 2, width, height};
}

static int size_px(const struct follower *follower)
{
    return box_size(box_at(follower, (struct point){0}));
}

static struct patch cut_patch(const struct follower *follower, struct placed_picture shown,
                              struct box area)
{
    struct patch patch = patch_cut(shown.picture, shown.camera, area);
    patch_compare(&patch, &follower->scenery);
    backdrop_compare(&follower->screen, &patch.picture, patch.screen, &patch.distances);
    patch_forgive_edges(&patch, EDGE_SHARE);
    return patch;
}

static struct search search_new(const struct follower *follower, struct patch patch)
{
    struct search search = {.glimpse.patch = patch};
    struct map beliefs = map_new(patch.picture.width, patch.picture.height);
    struct box box = box_at(follower, (struct point){0});
    palette_believe(follower->palette, &patch, CAMOUFLAGE, &beliefs);
    search.clumps = clumps_weigh(&beliefs, box.width, box.height);
    glimpse_weigh(&search.glimpse, &beliefs, NOISE);
    map_free(&beliefs);
    return search;
}

static void search_free(struct search *search)
{
    glimpse_free(&search->glimpse);
    clumps_free(&search->clumps);
}

static void learn_scenery(struct follower *follower, struct placed_picture shown)
{
    struct lead_box lead = follower_verdict(follower, 0);
    struct box hidden = box_moved(patch_reach(lead.box), -shown.camera.x, -shown.camera.y);
    if (lead.hidden_steps > GUARD_STEPS)
        hidden = (struct box){0};
    struct box all = picture_box(shown.picture);
    backdrop_learn(&follower->scenery, shown.picture, shown.camera, all, hidden);
    if (follower->steps % SCREEN_EVERY == 0)
        backdrop_learn(&follower->screen, shown.picture, (struct point){0, 0}, all, hidden);
}

struct follower *follower_new(struct placed_picture seed, const struct cutout *cutout)
{
    struct follower *follower = g_new0(struct follower, 1);
    struct box box = cutout->box;
    follower->scenery = backdrop_copy(&cutout->backdrop, PATIENCE);
    follower->screen.patience = PATIENCE;
    follower->palette = palette_new((struct palette_options){NOISE.ramp, false, STRANGER_SHARE});
    follower->usual = (struct usual){.likeness = FAMILIAR};
    follower->sizer = sizer_new(box);
    follower->learnt_at = box_middle(box_moved(box, seed.camera.x, seed.camera.y));
    follower->path = path_new(follower->learnt_at);
    learn_scenery(follower, seed);

    for (int i = 0; i < SETTLE_EVERY; i++)
        palette_add(follower->palette, &cutout->patch, patch_from_screen(&cutout->patch, box));
    palette_settle(follower->palette, 1);

    struct patch patch = cut_patch(follower, seed, box_grown(box, box_size(box), box_size(box)));
    box = patch_from_screen(&patch, box);
    struct search search = search_new(follower, patch);
    search.glimpse.box = box;
    keyframes_start(&follower->keyframes, &search.glimpse, NOISE);
    follower->usual.mass = fmaxf(clumps_mass_at(&search.clumps, box_middle(box)), 1);
    follower->first_mass = follower->usual.mass;
    search_free(&search);
    return follower;
}

void follower_free(struct follower *follower)
{
    backdrop_clear(&follower->scenery);
    backdrop_clear(&follower->screen);
    palette_free(follower->palette);
    keyframes_free(&follower->keyframes);
    path_free(follower->path);
    g_free(follower);
}

// The part of the screen in which to look.
static struct box search_area(const struct follower *follower, struct placed_picture shown,
                              bool new_scene)
{
    struct box screen = picture_box(shown.picture);
    int hidden_steps = path_place(follower->path, 0).hidden_steps;
    if (new_scene || (follower->steps - 1) % CENSUS_EVERY < CENSUS_STEPS ||
        (hidden_steps >= SEARCH_ALL_AFTER && follower->steps % SEARCH_ALL_EVERY == 0))
        return box_grown(screen, size_px(follower) / 2, size_px(follower) / 2);
    int reach_px = size_px(follower) / 2 +
                   MAX(REACH_PX, size_px(follower) * 3 / 4) * (2 + follower->missed_steps) / 2;
    struct box area = box_moved(path_expects(follower->path), -shown.camera.x, -shown.camera.y);
    area = box_overlap(area, box_grown(screen, reach_px, reach_px));
    return box_grown(area, reach_px, reach_px);
}

static bool is_familiar(const struct follower *follower, struct likeness likeness)
{
    return likeness.share >= FAMILIAR * follower->usual.likeness;
}

// Adds a find, or improves one in the same place.
static void add_find(struct search *search, const struct follower *follower, struct find find)
{
    for (int i = 0; i < search->count; i++) {
        struct find *known = &search->finds[i];
        if (!box_holds(box_core(box_at(follower, known->middle)), find.middle.x, find.middle.y))
            continue;
        float mass = fmaxf(known->mass, find.mass);
        if (find.likeness.share > known->likeness.share)
            *known = find;
        known->mass = mass;
        return;
    }
    search->finds[search->count++] = find;
}

// Colours find the player in any pose; looks find it in a crowd of the same colours.
static void find_spots(struct search *search, const struct follower *follower)
{
    const struct glimpse *glimpse = &search->glimpse;
    float familiar = FAMILIAR * follower->usual.likeness;
    struct point expected = path_next(follower->path);
    expected.x -= glimpse->patch.world.x;
    expected.y -= glimpse->patch.world.y;
    struct likeness near = keyframes_match(&follower->keyframes, glimpse, expected,
                                           3 + size_px(follower) / 8, familiar);
    if (near.share > familiar / 2)
        add_find(search, follower,
                 (struct find){near.placement.body,
                               clumps_mass_at(&search->clumps, near.placement.body), near});

    for (int i = 1; i < MOST_SPOTS; i++) {
        struct find find = {0};
        find.mass = clumps_take(&search->clumps, &find.middle);
        if (find.mass < FAINT_CLUMP * follower->usual.mass)
            break;
        bool known =
            is_familiar(follower, near) && box_holds(box_core(box_at(follower, find.middle)),
                                                     near.placement.body.x, near.placement.body.y);
        find.likeness =
            known ? near : keyframes_match(&follower->keyframes, glimpse, find.middle, 2, familiar);
        if (is_familiar(follower, find.likeness))
            find.middle = find.likeness.placement.body;
        add_find(search, follower, find);
    }
}

static float quality_of(const struct follower *follower, const struct find *find)
{
    float mass = find->mass / follower->usual.mass;
    float looks = find->likeness.trust * fminf(find->likeness.share / follower->usual.likeness, 1);
    // Too much of the player's colours is someone else's, unless the player shows among them.
    float colours = mass > HEAVY ? fmaxf(HEAVY / mass, looks) : fminf(mass, 1);
    return (1 - LOOKS_WEIGHT) * colours + LOOKS_WEIGHT * looks;
}

static void drift(float *usual, float now)
{
    *usual += USUAL_RATE * (now - *usual);
}

// False if the player's shape runs into something else.
static bool learn_shape(struct follower *follower, const struct glimpse *glimpse)
{
    int margin_px = 2 + size_px(follower);
    struct point middle = box_middle(glimpse->box);
    struct box room =
        box_overlap(box_grown(glimpse->box, margin_px, margin_px), glimpse->patch.valid);
    struct pose shape = pose_from_box(glimpse, margin_px, NOISE);
    bool stands_free = shape.area > 0 && box_contains(box_grown(room, -1, -1),
                                                      box_moved(shape.bounds, middle.x, middle.y));
    if (stands_free)
        sizer_learn(&follower->sizer, shape.bounds);
    pose_free(&shape);
    return stands_free;
}

static void learn_looks(struct follower *follower, const struct glimpse *glimpse,
                        const struct find *find)
{
    if (is_familiar(follower, find->likeness)) {
        keyframes_use(&follower->keyframes, find->likeness);
        if (follower->lessons % SHAPE_EVERY == 0 || follower->sizer.count < FEWEST_SHAPES)
            learn_shape(follower, glimpse);
    } else if (learn_shape(follower, glimpse)) {
        keyframes_add(&follower->keyframes, glimpse, NOISE);
    } else {
        return;
    }
    drift(&follower->usual.mass, find->mass);
    drift(&follower->usual.likeness, fmaxf(find->likeness.share, FAMILIAR / 2));
}

// The find that the best path ends in; NULL if that has the player hidden.
static const struct find *chosen_find(const struct follower *follower, const struct search *search)
{
    struct place place = path_place(follower->path, 0);
    struct point corner = search->glimpse.patch.world;
    for (int i = 0; place.hidden_steps == 0 && i < search->count; i++) {
        struct point middle = search->finds[i].middle;
        if (middle.x + corner.x == place.middle.x && middle.y + corner.y == place.middle.y)
            return &search->finds[i];
    }
    return NULL;
}

static void learn_player(struct follower *follower, struct search *search)
{
    const struct find *find = chosen_find(follower, search);
    if (!find) {
        // The player may have shrunk or faded, so less will do as time goes by.
        follower->usual.mass = fmaxf(follower->usual.mass * LOST_KEEP, follower->first_mass / 2);
        follower->unsure_steps = UNSURE_STEPS;
        return;
    }
    bool known = is_familiar(follower, find->likeness) && find->likeness.trust >= 1;
    follower->unsure_steps = known ? 0 : MAX(follower->unsure_steps - 1, 0);

    // A player at rest shows nothing new, and cannot be told from what stands behind it.
    struct point middle = path_place(follower->path, 0).middle;
    int moved_px = abs(middle.x - follower->learnt_at.x) + abs(middle.y - follower->learnt_at.y);
    if (follower->unsure_steps > 0 || moved_px < MOVED_PX)
        return;
    follower->learnt_at = middle;
    search->glimpse.box = box_at(follower, find->middle);
    learn_looks(follower, &search->glimpse, find);
    palette_add(follower->palette, &search->glimpse.patch, search->glimpse.box);
    if (++follower->lessons % SETTLE_EVERY == 0)
        palette_settle(follower->palette, PALETTE_KEEP);
}

void follower_miss(struct follower *follower, int steps)
{
    follower->missed_steps = steps;
    path_miss(follower->path, steps);
}

void follower_step(struct follower *follower, struct placed_picture next, bool new_scene,
                   const struct point *foot)
{
    follower->steps++;
    if (new_scene) {
        backdrop_clear(&follower->scenery);
        backdrop_clear(&follower->screen);
        path_forget(follower->path);
        follower->rivals.count = 0;
    }
    struct search search =
        search_new(follower, cut_patch(follower, next, search_area(follower, next, new_scene)));
    find_spots(&search, follower);

    struct point corner = search.glimpse.patch.world;
    struct spot spots[MOST_SPOTS];
    for (int i = 0; i < search.count; i++) {
        const struct find *find = &search.finds[i];
        spots[i] = (struct spot){{find->middle.x + corner.x, find->middle.y + corner.y},
                                 quality_of(follower, find)};
    }
    if (foot) {
        struct point middle = {foot->x + next.camera.x,
                               foot->y + next.camera.y - follower->sizer.height.px / 2};
        path_pin(follower->path, middle, size_px(follower));
        follower->rivals.count = 0;
    } else {
        rivals_step(&follower->rivals, follower->path, spots, search.count, size_px(follower));
    }
    learn_scenery(follower, next);
    learn_player(follower, &search);
    search_free(&search);
}

struct lead_box follower_verdict(const struct follower *follower, int age)
{
    struct place place = path_place(follower->path, age);
    return (struct lead_box){box_at(follower, place.middle), place.hidden_steps};
}
