#include "track/batch.h"

#include "base/parallel.h"
#include "track/colour_model.h"
#include "track/noise.h"
#include "track/pieces.h"

enum {
    MOST_ROIS = 1024,
    FEWEST_ROIS = 64,
    BUDGET_BYTES = 32 << 20,
    BYTES_PER_PIXEL = PLANE_COUNT + 3,
    MARGIN_PX = 18, // at least: the scenery must show in a patch before the player gets there
    PATIENCE = 6,
    TELLING_MOVES = 60,
    FLIGHT_FRAMES = 5,
};

static const float ASSUMED_NOISE = 4; // until the player has moved enough to measure it

struct batch batch_new(void)
{
    return (struct batch){.rois = g_new(struct roi, MOST_ROIS),
                          .noise = noise_of_level(ASSUMED_NOISE, ASSUMED_NOISE)};
}

void batch_start_run(struct batch *batch, const struct seed *seed)
{
    background_clear(&batch->behind);
    batch->behind = background_copy(&seed->background, PATIENCE);
    batch->join_px = seed->join_px;
    batch->starts_run = true;
}

void batch_empty(struct batch *batch)
{
    for (int i = 0; i < batch->count; i++)
        roi_free(&batch->rois[i]);
    batch->count = 0;
    batch->bytes = 0;
}

void batch_free(struct batch *batch)
{
    batch_empty(batch);
    background_clear(&batch->behind);
    colour_model_free(batch->colours);
    g_free(batch->rois);
}

// Measures an ROI against the scenery seen so far, then adds what it shows of the scenery.
static void pass_over(struct roi *roi, const struct roi *last, struct background *background)
{
    struct patch *patch = &roi->patch;
    patch_compare(patch, background);
    // A limb that sticks out of the box is outvoted, unless it stays in one place.
    bool moves = last && !roi->hidden && roi_moved(roi, last, 1);
    int limb_px = 2 + box_size(roi->box) / 12;
    background_learn(background, &patch->picture, patch->world, patch->valid,
                     moves ? box_grown(roi->box, limb_px, limb_px) : patch_reach(roi->box));
}

void batch_add(struct batch *batch, int frame, struct placed_picture shown, struct rough_box rough,
               bool new_scene)
{
    int margin_px = MAX(MARGIN_PX, MAX(rough.box.width, rough.box.height) * 3 / 4);
    struct box on_screen = box_moved(rough.box, -shown.camera.x, -shown.camera.y);
    struct roi *roi = &batch->rois[batch->count++];
    *roi = (struct roi){
        .frame = frame,
        .patch =
            patch_crop(shown.picture, shown.camera, box_grown(on_screen, margin_px, margin_px)),
        .hidden = rough.hidden_sixtieths > 0,
        .new_scene = new_scene || batch->starts_run,
    };
    roi->box = patch_from_screen(&roi->patch, on_screen);
    const struct picture *picture = &roi->patch.picture;
    batch->bytes += (size_t)picture->stride * picture->height * BYTES_PER_PIXEL;
    if (new_scene)
        background_clear(&batch->behind);
    pass_over(roi, batch->count > 1 && !roi->new_scene ? roi - 1 : NULL, &batch->behind);
    batch->starts_run = false;
}

bool batch_is_full(const struct batch *batch)
{
    return batch->count == MOST_ROIS ||
           (batch->count >= FEWEST_ROIS && batch->bytes >= BUDGET_BYTES);
}

// A pixel is scenery if it looks as it did before the player came, or as it does after it left.
static void compare_with_later(struct batch *batch)
{
    struct background ahead = {.patience = PATIENCE};
    for (int i = batch->count - 1; i >= 0; i--) {
        struct roi *roi = &batch->rois[i];
        bool has_next = i + 1 < batch->count && !roi[1].new_scene;
        pass_over(roi, has_next ? roi + 1 : NULL, &ahead);
        if (roi->new_scene)
            background_clear(&ahead);
    }
    background_clear(&ahead);
}

static bool repeats(const struct roi *roi, const struct roi *before, struct noise noise)
{
    struct box box = box_overlap(patch_reach(roi->box), roi->patch.valid);
    struct point shift = {roi->patch.world.x - before->patch.world.x,
                          roi->patch.world.y - before->patch.world.y};
    box = box_overlap(box, box_moved(before->patch.valid, -shift.x, -shift.y));
    if (roi_moved(roi, before, 2) || box_is_empty(box))
        return false;
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            if (!noise_explains(noise, &roi->patch.picture, (struct point){x, y},
                                &before->patch.picture, (struct point){x + shift.x, y + shift.y}))
                return false;
    return true;
}

static int world_y(const struct roi *roi)
{
    return roi->patch.world.y + roi->box.y;
}

// Well above where the player is just before or just after.
static bool is_in_flight(const struct batch *batch, int index)
{
    const struct roi *roi = &batch->rois[index];
    int clear_px = 2 + roi->box.height / 5;
    bool clear = false;
    for (int i = MAX(index - FLIGHT_FRAMES, 0); i <= MIN(index + FLIGHT_FRAMES, batch->count - 1);
         i++)
        clear |= !batch->rois[i].hidden &&
                 ABS(batch->rois[i].frame - roi->frame) <= FLIGHT_FRAMES &&
                 world_y(&batch->rois[i]) - world_y(roi) >= clear_px;
    return clear && !roi->hidden;
}

static void allow_for_noise(void *context, int index)
{
    struct batch *batch = context;
    struct roi *roi = &batch->rois[index];
    struct noise noise = batch->noise;
    if (noise.level > 0)
        patch_clear_ghosts(&roi->patch, patch_reach(roi->box), noise.ramp);
    patch_trim_halo(&roi->patch, noise.halo_share);
    patch_forgive_edges(&roi->patch, noise.edge_share);
    roi->repeat = index > 0 && repeats(roi, roi - 1, noise);
    roi->in_flight = is_in_flight(batch, index);
}

static void weigh_roi(void *context, int index)
{
    struct batch *batch = context;
    struct roi *roi = &batch->rois[index];
    struct map beliefs = map_new(roi->patch.picture.width, roi->patch.picture.height);
    colour_model_believe(batch->colours, &roi->patch, 0, &beliefs);
    roi->gains = map_new(beliefs.width, beliefs.height);
    roi->limits = map_new(beliefs.width, beliefs.height);
    roi_weigh(roi, &beliefs, batch->noise);
    roi_sum_up(roi, &beliefs, batch->noise);
    map_free(&beliefs);
}

void batch_weigh(struct batch *batch)
{
    compare_with_later(batch);
    // A batch in which little happens goes on with what the one before it found.
    int least_moves = batch->colours ? TELLING_MOVES : 0;
    if (noise_measure(batch->rois, batch->count, least_moves, &batch->noise) || !batch->colours) {
        colour_model_free(batch->colours);
        batch->colours = colour_model_new(
            (struct colour_model_options){batch->noise.ramp, batch->noise.edge_share == 0, 0});
    }
    parallel_for(batch->count, allow_for_noise, batch);
    for (const struct roi *roi = batch->rois; roi < batch->rois + batch->count; roi++) {
        if (!roi->hidden && !roi->repeat)
            colour_model_add(batch->colours, &roi->patch, roi->box);
        if (roi->in_flight && !roi->repeat)
            colour_model_add_flight(batch->colours, &roi->patch, roi->box);
    }
    colour_model_settle(batch->colours, 1);
    parallel_for(batch->count, weigh_roi, batch);
    int join_px = pieces_usual_join_px(batch->rois, batch->count, batch->noise);
    batch->join_px = join_px ? join_px : batch->join_px;
    for (int i = 0; i < batch->count; i++)
        batch->rois[i].join_px = batch->join_px;
}
