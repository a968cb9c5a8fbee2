#include "track/seed.h"

#include "image/components.h"
#include "track/colour_model.h"
#include "track/guess.h"
#include "track/pieces.h"

enum {
    BELIEVED = 100,  // of 255
    MOST_VOTERS = 9, // pictures from which the scenery is learnt
    FEWEST_PIXELS = 6,
    DISTINCT = 160, // a belief that only the player's own colours earn
    OUTLINE_PX = 2,
};

static const struct ramp RAMP = {8, 24};
static const double LEFT_SHARE = 0.35; // of the player's pixels must change for it to have left
static const double WIDE_AREAS = 1.5;  // a box this many times as large as it need be is wide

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
    flood_from_border(&enclosed, &patch->picture, box, DISTANCE_CHANGED);
    return enclosed;
}

// The belief in each pixel from this one picture: enclosed pixels count, the more so in rare
// colours.
static struct map first_beliefs(const struct seed_frame *frame)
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
            if (pixels_differ(&patch->picture, (struct point){x, y}, other.picture,
                              (struct point){x + shift.x, y + shift.y}))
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

// The pictures in which the player is most clearly elsewhere, by `least_share` of it at least.
static int choose_voters(const struct seed_frame *frame, const struct placed_picture *others,
                         int count, double least_share, struct placed_picture *voters)
{
    struct map beliefs = first_beliefs(frame);
    g_autofree double *absences = g_new0(double, count + 1);
    double most = 0;
    for (int i = 0; i < count; i++) {
        absences[i] = absence(&frame->patch, &beliefs, frame->box, others[i]);
        most = MAX(most, absences[i]);
    }
    map_free(&beliefs);
    int chosen = 0;
    for (; chosen < MOST_VOTERS; chosen++) {
        int best = count;
        for (int i = 0; i < count; i++)
            best = absences[i] > absences[best] ? i : best;
        if (absences[best] < MAX(least_share, 0.85 * most))
            break;
        absences[best] = 0;
        voters[chosen] = others[best];
    }
    return chosen;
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
            row[x] = box_holds(frame->box, x, y) &&
                     (row[x] >= BELIEVED ||
                      (map_row(&frame->enclosed, y)[x] && distances[x] > DISTANCE_CHANGED));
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

static struct seed_frame seed_frame_new(struct placed_picture shown, struct box loose)
{
    int reach_px = box_size(loose);
    struct seed_frame frame = {
        .patch = patch_crop(shown.picture, shown.camera, box_grown(loose, reach_px, reach_px))};
    frame.box = patch_from_screen(&frame.patch, loose);
    frame.colours = learn_colours(&frame.patch, frame.box);
    frame.enclosed = enclosed_mask(&frame.patch, frame.box);
    return frame;
}

// In a wide box, the scenery would pass for the player's colours. So such a box is first narrowed
// to what changes when the player leaves.
static struct box narrow(struct placed_picture shown, struct box loose,
                         const struct placed_picture *others, int other_count)
{
    struct seed_frame frame = seed_frame_new(shown, loose);
    struct placed_picture voters[MOST_VOTERS];
    int count = choose_voters(&frame, others, other_count, LEFT_SHARE / 2, voters);
    struct map changed = map_new(loose.width, loose.height);
    for (int y = 0; y < loose.height; y++)
        for (int x = 0; x < loose.width; x++) {
            struct point at = {loose.x + x, loose.y + y};
            int votes = 0;
            for (const struct placed_picture *voter = voters; voter < voters + count; voter++)
                votes += pixels_differ(shown.picture, at, voter->picture,
                                       (struct point){at.x + shown.camera.x - voter->camera.x,
                                                      at.y + shown.camera.y - voter->camera.y});
            map_row(&changed, y)[x] = 3 * votes > 2 * count;
        }
    int area = component_keep(&changed, box_core(map_box(&changed)), box_size(loose) / 6);
    struct box moved = box_moved(map_bounds(&changed), loose.x, loose.y);
    int slack_px = OUTLINE_PX + box_size(moved) / 12;
    moved = box_overlap(box_grown(moved, slack_px, slack_px), loose);
    map_free(&changed);
    map_free(&frame.enclosed);
    colour_model_free(frame.colours);
    patch_free(&frame.patch);
    return area >= FEWEST_PIXELS && box_area(loose) > WIDE_AREAS * box_area(moved) ? moved : loose;
}

struct seed seed_find(struct placed_picture shown, struct box loose,
                      const struct placed_picture *others, int other_count)
{
    struct seed_frame frame = seed_frame_new(shown, narrow(shown, loose, others, other_count));
    struct patch *patch = &frame.patch;
    struct placed_picture voters[MOST_VOTERS];
    int count = choose_voters(&frame, others, other_count, LEFT_SHARE, voters);
    struct seed seed = {.leaves = count > 0, .background.patience = MOST_VOTERS};
    for (int i = 0; i < count; i++)
        learn_from(&seed.background, &frame, voters[i]);
    patch_compare(patch, &seed.background);
    seed.box = box_moved(tighten(&frame, &seed.join_px), patch->screen.x, patch->screen.y);
    // Around the box, nothing shows the scenery better than the seed.
    background_narrow(&seed.background, box_moved(frame.box, patch->world.x, patch->world.y));
    background_learn(&seed.background, &patch->picture, patch->world, patch->valid, frame.box);
    seed.guessed = background_copy(&seed.background, MOST_VOTERS);
    if (!seed.leaves)
        guess_scenery(&seed.guessed, patch, frame.box, &frame.enclosed);
    struct background inside = background_copy(&seed.guessed, MOST_VOTERS);
    background_narrow(&inside, box_moved(frame.box, patch->world.x, patch->world.y));
    patch_compare(patch, &inside);
    background_clear(&inside);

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
