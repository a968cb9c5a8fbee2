#include "track/seed.h"

#include "image/components.h"
#include "track/colour_model.h"
#include "track/pieces.h"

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
struct seed_frame {
    struct patch patch;
    struct box box;
    struct colour_model *colours;
    struct map enclosed;
};

static struct colour_model *learn_colours(const struct patch *patch, struct box box)
{
    struct colour_model *colours = colour_model_new((struct colour_model_options){.ramp = RAMP});
    colour_model_add(colours, patch, box);
    colour_model_settle(colours, 1);
    return colours;
}

static struct map believe(const struct colour_model *colours, const struct patch *patch)
{
    struct map beliefs = map_new(patch->picture.width, patch->picture.height);
    colour_model_believe(colours, patch, 0, &beliefs);
    return beliefs;
}

// What no flood of one colour reaches from outside the box is walled off from the scenery, as by an
// outline.
static struct map enclosed_mask(const struct patch *patch, struct box box)
{
    struct map enclosed = map_new(patch->picture.width, patch->picture.height);
    map_fill(&enclosed, box_overlap(box_grown(box, 1, 1), patch->valid), UINT8_MAX);
    flood_from_border(&enclosed, &patch->picture, box, CHANGED);
    return enclosed;
}

// The belief in each pixel from this one picture: enclosed pixels count, the more so in rare
// colours.
static struct map guess(const struct seed_frame *frame)
{
    struct map beliefs = believe(frame->colours, &frame->patch);
    struct map enclosed = frame->enclosed;
    for (int y = 0; y < enclosed.height; y++) {
        uint8_t *row = map_row(&beliefs, y);
        for (int x = 0; x < enclosed.width; x++)
            row[x] = map_row(&enclosed, y)[x] ? MAX(row[x], BELIEVED) : row[x] / 4;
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
static void learn_from(struct background *background, const struct seed_frame *frame,
                       struct placed_picture other)
{
    const struct patch *own = &frame->patch;
    struct box area = box_moved(picture_box(&own->picture), own->world.x - other.camera.x,
                                own->world.y - other.camera.y);
    struct patch patch = patch_crop(other.picture, other.camera, area);
    struct map beliefs = believe(frame->colours, &patch);
    background_learn(background, &patch.picture, patch.world, patch.valid, (struct box){0});
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            struct box pixel = {patch.world.x + x, patch.world.y + y, 1, 1};
            if (map_row(&beliefs, y)[x] >= DISTINCT)
                background_forget(background, box_grown(pixel, OUTLINE_PX, OUTLINE_PX));
        }
    }
    map_free(&beliefs);
    patch_free(&patch);
}

// Learns the scenery from the pictures in which the player is most clearly elsewhere.
static struct background learn_scenery(const struct seed_frame *frame, const struct map *guessed,
                                       const struct placed_picture *others, int count)
{
    g_autofree double *absences = g_new0(double, count + 1);
    double most = 0;
    for (int i = 0; i < count; i++) {
        absences[i] = absence(&frame->patch, guessed, frame->box, others[i]);
        most = MAX(most, absences[i]);
    }

    struct background background = {.patience = MOST_VOTERS};
    for (int voter = 0; voter < MOST_VOTERS; voter++) {
        int best = count;
        for (int i = 0; i < count; i++)
            best = absences[i] > absences[best] ? i : best;
        if (absences[best] < MAX(LEFT_SHARE, 0.85 * most))
            break;
        absences[best] = 0;
        learn_from(&background, frame, others[best]);
    }
    return background;
}

// The bounds of the shape that moved; empty if there is none.
static struct box find_shape(const struct seed_frame *frame, int *join_px)
{
    struct colour_model *colours = learn_colours(&frame->patch, frame->box);
    struct map mask = believe(colours, &frame->patch);
    colour_model_free(colours);
    for (int y = 0; y < mask.height; y++) {
        const uint8_t *distances = map_row(&frame->patch.distances, y);
        uint8_t *row = map_row(&mask, y);
        for (int x = 0; x < mask.width; x++)
            row[x] =
                box_holds(frame->box, x, y) &&
                (row[x] >= BELIEVED || (map_row(&frame->enclosed, y)[x] && distances[x] > CHANGED));
    }
    *join_px = pieces_join_px(&mask, frame->box);
    int area = component_keep(&mask, box_core(frame->box), *join_px);
    struct box bounds = area >= FEWEST_PIXELS ? map_bounds(&mask) : (struct box){0};
    map_free(&mask);
    return bounds;
}

// A box that is too tight does more harm than one that is too loose, so it also takes in what is
// walled off from the scenery nearby: a white belly does not show against snow.
static struct box tighten(const struct seed_frame *frame, int *join_px)
{
    struct box shape = find_shape(frame, join_px);
    struct box near = box_grown(shape, box_size(shape) / 4, box_size(shape) / 8);
    return box_around_both(shape, box_overlap(near, map_bounds(&frame->enclosed)));
}

// Scenery comes in horizontal bands, so its colours go on in the same row beside the box.
static bool may_be_scenery(const struct seed_frame *frame, struct point at)
{
    const struct picture *picture = &frame->patch.picture;
    struct box valid = frame->patch.valid;
    if (!box_holds(valid, at.x, at.y) || map_row(&frame->enclosed, at.y)[at.x])
        return false;
    for (int x = valid.x; x < valid.x + valid.width; x++)
        if (!box_holds(frame->box, x, at.y) &&
            pixel_distance(picture, at, picture, (struct point){x, at.y}) <= CHANGED)
            return true;
    return false;
}

// In the same row; the pixel itself if there is none.
static int nearest_scenery_x(const struct seed_frame *frame, struct point at)
{
    for (int reach_px = 0; reach_px <= frame->box.width; reach_px++)
        for (int x = at.x - reach_px; x <= at.x + reach_px; x += MAX(2 * reach_px, 1))
            if (may_be_scenery(frame, (struct point){x, at.y}))
                return x;
    return at.x;
}

// A player with no colour of its own shows only against the scenery, which it may not leave for a
// long time. The first picture that shows what is really there outvotes the guess.
static void guess_scenery(struct background *background, const struct seed_frame *frame)
{
    const struct patch *patch = &frame->patch;
    struct box box = box_overlap(frame->box, patch->valid);
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++) {
            if (map_row(&patch->distances, y)[x] != DISTANCE_UNKNOWN)
                continue;
            int from_x = nearest_scenery_x(frame, (struct point){x, y});
            background_learn(background, &patch->picture,
                             (struct point){patch->world.x + x - from_x, patch->world.y},
                             (struct box){from_x, y, 1, 1}, (struct box){0});
        }
}

// Whether its colours alone show most of what is walled in.
static bool has_own_colours(const struct seed_frame *frame)
{
    struct map beliefs = believe(frame->colours, &frame->patch);
    struct box box = box_overlap(frame->box, frame->patch.valid);
    int lead = 0;
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            if (map_row(&frame->enclosed, y)[x])
                lead += map_row(&beliefs, y)[x] >= BELIEVED ? 1 : -1;
    map_free(&beliefs);
    return lead > 0;
}

struct seed seed_find(struct placed_picture shown, struct box loose,
                      const struct placed_picture *others, int other_count)
{
    int reach_px = box_size(loose);
    struct seed_frame frame = {
        .patch = patch_crop(shown.picture, shown.camera, box_grown(loose, reach_px, reach_px))};
    struct patch *patch = &frame.patch;
    frame.box = patch_from_screen(patch, loose);
    frame.colours = learn_colours(patch, frame.box);
    frame.enclosed = enclosed_mask(patch, frame.box);

    struct map guessed = guess(&frame);
    struct seed seed = {.background = learn_scenery(&frame, &guessed, others, other_count)};
    patch_compare(patch, &seed.background);
    seed.box = box_moved(tighten(&frame, &seed.join_px), patch->screen.x, patch->screen.y);
    // Around the box, nothing shows the scenery better than the seed.
    background_narrow(&seed.background, box_moved(frame.box, patch->world.x, patch->world.y));
    background_learn(&seed.background, &patch->picture, patch->world, patch->valid, frame.box);
    seed.guessed = background_copy(&seed.background, MOST_VOTERS);
    if (!has_own_colours(&frame))
        guess_scenery(&seed.guessed, &frame);
    struct background inside = background_copy(&seed.guessed, MOST_VOTERS);
    background_narrow(&inside, box_moved(frame.box, patch->world.x, patch->world.y));
    patch_compare(patch, &inside);
    background_clear(&inside);

    map_free(&guessed);
    map_free(&frame.enclosed);
    colour_model_free(frame.colours);
    seed.patch = frame.patch;
    return seed;
}

void seed_free(struct seed *seed)
{
    background_clear(&seed->background);
    background_clear(&seed->guessed);
    patch_free(&seed->patch);
}
