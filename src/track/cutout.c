#include "track/cutout.h"

#include "track/palette.h"

enum {
    CHANGED = 24,    // a distance that no compression explains
    BELIEVED = 100,  // of 255
    MOST_VOTERS = 9, // pictures from which the scenery is learnt
    FEWEST_PIXELS = 6,
    DISTINCT = 160, // a belief that only the player's own colours earn
    OUTLINE_PX = 2,
};

static const struct ramp RAMP = {8, 24};
static const double LEFT_SHARE = 0.35; // of the player's pixels must change for it to have left

// What the user's frame shows by itself.
struct seed {
    struct patch patch;
    struct box box;
    struct palette *palette;
    struct map dry;
};

static struct palette *learn_palette(const struct patch *patch, struct box box)
{
    struct palette *palette = palette_new((struct palette_options){.ramp = RAMP});
    palette_add(palette, patch, box);
    palette_settle(palette, 1);
    return palette;
}

static struct map believe(const struct palette *palette, const struct patch *patch)
{
    struct map beliefs = map_new(patch->picture.width, patch->picture.height);
    palette_believe(palette, patch, 0, &beliefs);
    return beliefs;
}

// What no flood of one colour reaches from outside the box is cut off from the scenery, as by an
// outline.
static struct map find_dry(const struct patch *patch, struct box box)
{
    struct map dry = map_new(patch->picture.width, patch->picture.height);
    map_fill(&dry, box_overlap(box_grown(box, 1, 1), patch->valid), UINT8_MAX);
    map_drain(&dry, &patch->picture, box, CHANGED);
    return dry;
}

// The belief in each pixel from this one picture: dry pixels count, the more so in rare colours.
static struct map guess(const struct seed *seed)
{
    struct map beliefs = believe(seed->palette, &seed->patch);
    struct map dry = seed->dry;
    for (int y = 0; y < dry.height; y++) {
        uint8_t *row = map_row(&beliefs, y);
        for (int x = 0; x < dry.width; x++)
            row[x] = map_row(&dry, y)[x] ? MAX(row[x], BELIEVED) : row[x] / 4;
    }
    return beliefs;
}

// How much more of the likely player than of its surroundings has changed in another picture.
static double absence(const struct patch *patch, const struct map *beliefs, struct box box,
                      struct placed_picture other)
{
    double weight[2] = {0};
    double changed[2] = {0};
    struct point shift = {patch->world.x - other.camera.x, patch->world.y - other.camera.y};
    struct box shared =
        box_overlap(patch->valid, box_moved(picture_box(other.picture), -shift.x, -shift.y));
    struct box shown = box_overlap(shared, box);
    if (shown.width < box.width || shown.height < box.height)
        return 0;
    for (int y = shared.y; y < shared.y + shared.height; y++) {
        for (int x = shared.x; x < shared.x + shared.width; x++) {
            bool inside = box_holds(box, x, y);
            double here = inside ? map_row(beliefs, y)[x] : 1;
            weight[inside] += here;
            if (pixel_distance(&patch->picture, (struct point){x, y}, other.picture,
                               (struct point){x + shift.x, y + shift.y}) > CHANGED)
                changed[inside] += here;
        }
    }
    return changed[true] / MAX(weight[true], 1) - changed[false] / MAX(weight[false], 1) / 2;
}

// Learns the scenery in the box from another picture. A low jump leaves the player's feet there,
// so nothing is kept of what lies near the player's colours.
static void learn_from(struct backdrop *backdrop, const struct seed *seed,
                       struct placed_picture other)
{
    const struct patch *own = &seed->patch;
    struct box area = box_moved(picture_box(&own->picture), own->world.x - other.camera.x,
                                own->world.y - other.camera.y);
    struct patch patch = patch_cut(other.picture, other.camera, area);
    struct map beliefs = believe(seed->palette, &patch);
    backdrop_learn(backdrop, &patch.picture, patch.world, patch.valid, (struct box){0});
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            struct box pixel = {patch.world.x + x, patch.world.y + y, 1, 1};
            if (map_row(&beliefs, y)[x] >= DISTINCT)
                backdrop_forget(backdrop, box_grown(pixel, OUTLINE_PX, OUTLINE_PX));
        }
    }
    map_free(&beliefs);
    patch_free(&patch);
}

// Learns the scenery from the pictures in which the player is most clearly elsewhere.
static struct backdrop learn_scenery(const struct seed *seed, const struct map *guessed,
                                     const struct placed_picture *others, int count)
{
    g_autofree double *absences = g_new0(double, count + 1);
    double most = 0;
    for (int i = 0; i < count; i++) {
        absences[i] = absence(&seed->patch, guessed, seed->box, others[i]);
        most = MAX(most, absences[i]);
    }

    struct backdrop backdrop = {.patience = MOST_VOTERS};
    for (int voter = 0; voter < MOST_VOTERS; voter++) {
        int best = count;
        for (int i = 0; i < count; i++)
            best = absences[i] > absences[best] ? i : best;
        if (absences[best] < MAX(LEFT_SHARE, 0.85 * most))
            break;
        absences[best] = 0;
        learn_from(&backdrop, seed, others[best]);
    }
    return backdrop;
}

// For a player that never leaves: paints it over with the scenery beside it.
static struct backdrop invent_scenery(const struct patch *patch, const struct map *guessed)
{
    struct picture painted = picture_new(patch->picture.width, patch->picture.height);
    for (int y = 0; y < painted.height; y++) {
        for (int x = 0; x < painted.width; x++) {
            int outwards = 2 * x < painted.width ? -1 : 1;
            int from = x;
            while (map_row(guessed, y)[from] >= BELIEVED)
                from += outwards;
            for (int plane = 0; plane < PLANE_COUNT; plane++)
                picture_row(&painted, plane, y)[x] = picture_row(&patch->picture, plane, y)[from];
        }
    }
    struct backdrop backdrop = {.patience = MOST_VOTERS};
    backdrop_learn(&backdrop, &painted, patch->world, patch->valid, (struct box){0});
    picture_free(&painted);
    return backdrop;
}

// The bounds of the shape that moved; empty if there is none.
static struct box find_shape(const struct seed *seed)
{
    struct palette *palette = learn_palette(&seed->patch, seed->box);
    struct map mask = believe(palette, &seed->patch);
    palette_free(palette);
    for (int y = 0; y < mask.height; y++) {
        const uint8_t *distances = map_row(&seed->patch.distances, y);
        uint8_t *row = map_row(&mask, y);
        for (int x = 0; x < mask.width; x++)
            row[x] = box_holds(seed->box, x, y) &&
                     (row[x] >= BELIEVED || (map_row(&seed->dry, y)[x] && distances[x] > CHANGED));
    }
    int area = map_keep_shape(&mask, box_core(seed->box), 2);
    struct box bounds = area >= FEWEST_PIXELS ? map_bounds(&mask) : (struct box){0};
    map_free(&mask);
    return bounds;
}

// A box that is too tight does more harm than one that is too loose, so it also takes in what is
// cut off from the scenery nearby: a white belly does not show against snow.
static struct box tighten(const struct seed *seed)
{
    struct box shape = find_shape(seed);
    struct box near = box_grown(shape, box_size(shape) / 4, box_size(shape) / 8);
    return box_around_both(shape, box_overlap(near, map_bounds(&seed->dry)));
}

struct cutout cutout_find(struct placed_picture shown, struct box loose,
                          const struct placed_picture *others, int other_count)
{
    int reach_px = box_size(loose);
    struct seed seed = {
        .patch = patch_cut(shown.picture, shown.camera, box_grown(loose, reach_px, reach_px))};
    struct patch *patch = &seed.patch;
    seed.box = patch_from_screen(patch, loose);
    seed.palette = learn_palette(patch, seed.box);
    seed.dry = find_dry(patch, seed.box);

    struct map guessed = guess(&seed);
    struct cutout cutout = {.backdrop = learn_scenery(&seed, &guessed, others, other_count)};
    if (box_is_empty(cutout.backdrop.extent))
        cutout.backdrop = invent_scenery(patch, &guessed);
    patch_compare(patch, &cutout.backdrop);
    cutout.box = box_moved(tighten(&seed), patch->screen.x, patch->screen.y);
    // Around the box, nothing shows the scenery better than the seed.
    backdrop_narrow(&cutout.backdrop, box_moved(seed.box, patch->world.x, patch->world.y));
    backdrop_learn(&cutout.backdrop, &patch->picture, patch->world, patch->valid, seed.box);

    map_free(&guessed);
    map_free(&seed.dry);
    palette_free(seed.palette);
    cutout.patch = seed.patch;
    return cutout;
}

void cutout_free(struct cutout *cutout)
{
    backdrop_clear(&cutout->backdrop);
    patch_free(&cutout->patch);
}
