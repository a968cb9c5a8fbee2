#include "track/batch.h"

#include "track/noise.h"
#include "track/palette.h"

enum {
    MOST_GLIMPSES = 1024,
    FEWEST_GLIMPSES = 64,
    BUDGET_BYTES = 32 << 20,
    BYTES_PER_PIXEL = PLANE_COUNT + 2,
    MARGIN_PX = 18, // at least: the scenery must show in a patch before the player gets there
    PATIENCE = 6,
    TELLING_MOVES = 60,
};

static const float ASSUMED_NOISE = 4; // until the player has moved enough to measure it

struct batch batch_new(void)
{
    return (struct batch){.glimpses = g_new(struct glimpse, MOST_GLIMPSES),
                          .noise = noise_of_level(ASSUMED_NOISE, ASSUMED_NOISE)};
}

void batch_start_run(struct batch *batch, const struct backdrop *scenery)
{
    backdrop_clear(&batch->behind);
    batch->behind = backdrop_copy(scenery, PATIENCE);
    batch->starts_run = true;
}

void batch_empty(struct batch *batch)
{
    for (int i = 0; i < batch->count; i++)
        glimpse_free(&batch->glimpses[i]);
    batch->count = 0;
    batch->bytes = 0;
}

void batch_free(struct batch *batch)
{
    batch_empty(batch);
    backdrop_clear(&batch->behind);
    palette_free(batch->palette);
    g_free(batch->glimpses);
}

// Measures a glimpse against the scenery seen so far, then adds what it shows of the scenery.
static void pass_over(struct glimpse *glimpse, const struct glimpse *last,
                      struct backdrop *backdrop)
{
    struct patch *patch = &glimpse->patch;
    patch_compare(patch, backdrop);
    // A limb that sticks out of the box is outvoted, unless it stays in one place.
    bool moves = last && !glimpse->hidden && glimpse_moved(glimpse, last, 1);
    int limb_px = 2 + box_size(glimpse->box) / 12;
    backdrop_learn(backdrop, &patch->picture, patch->world, patch->valid,
                   moves ? box_grown(glimpse->box, limb_px, limb_px) : patch_reach(glimpse->box));
}

void batch_add(struct batch *batch, int frame, struct placed_picture shown, struct lead_box lead,
               bool new_scene)
{
    int margin_px = MAX(MARGIN_PX, MAX(lead.box.width, lead.box.height) * 3 / 4);
    struct box on_screen = box_moved(lead.box, -shown.camera.x, -shown.camera.y);
    struct glimpse *glimpse = &batch->glimpses[batch->count++];
    *glimpse = (struct glimpse){
        .frame = frame,
        .patch = patch_cut(shown.picture, shown.camera, box_grown(on_screen, margin_px, margin_px)),
        .hidden = lead.hidden_steps > 0,
        .new_scene = new_scene || batch->starts_run,
    };
    glimpse->box = patch_from_screen(&glimpse->patch, on_screen);
    const struct picture *picture = &glimpse->patch.picture;
    batch->bytes += (size_t)picture->stride * picture->height * BYTES_PER_PIXEL;
    if (new_scene)
        backdrop_clear(&batch->behind);
    pass_over(glimpse, batch->count > 1 && !glimpse->new_scene ? glimpse - 1 : NULL,
              &batch->behind);
    batch->starts_run = false;
}

bool batch_is_full(const struct batch *batch)
{
    return batch->count == MOST_GLIMPSES ||
           (batch->count >= FEWEST_GLIMPSES && batch->bytes >= BUDGET_BYTES);
}

// A pixel is scenery if it looks as it did before the player came, or as it does after it left.
static void compare_with_later(struct batch *batch)
{
    struct backdrop ahead = {.patience = PATIENCE};
    for (int i = batch->count - 1; i >= 0; i--) {
        struct glimpse *glimpse = &batch->glimpses[i];
        bool has_next = i + 1 < batch->count && !glimpse[1].new_scene;
        pass_over(glimpse, has_next ? glimpse + 1 : NULL, &ahead);
        if (glimpse->new_scene)
            backdrop_clear(&ahead);
    }
    backdrop_clear(&ahead);
}

static bool repeats(const struct glimpse *glimpse, const struct glimpse *before, struct noise noise)
{
    struct box box = box_overlap(patch_reach(glimpse->box), glimpse->patch.valid);
    struct point shift = {glimpse->patch.world.x - before->patch.world.x,
                          glimpse->patch.world.y - before->patch.world.y};
    box = box_overlap(box, box_moved(before->patch.valid, -shift.x, -shift.y));
    if (glimpse_moved(glimpse, before, 2) || box_is_empty(box))
        return false;
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            if (!noise_explains(noise, &glimpse->patch.picture, (struct point){x, y},
                                &before->patch.picture, (struct point){x + shift.x, y + shift.y}))
                return false;
    return true;
}

void batch_weigh(struct batch *batch)
{
    compare_with_later(batch);
    // A batch in which little happens goes on with what the one before it found.
    int least_moves = batch->palette ? TELLING_MOVES : 0;
    if (noise_measure(batch->glimpses, batch->count, least_moves, &batch->noise) ||
        !batch->palette) {
        palette_free(batch->palette);
        batch->palette = palette_new(
            (struct palette_options){batch->noise.ramp, batch->noise.edge_share == 0, 0});
    }
    struct noise noise = batch->noise;
    struct palette *palette = batch->palette;
    for (int i = 0; i < batch->count; i++) {
        struct glimpse *glimpse = &batch->glimpses[i];
        patch_trim_halo(&glimpse->patch, noise.halo_share);
        patch_forgive_edges(&glimpse->patch, noise.edge_share);
        glimpse->repeat = i > 0 && repeats(glimpse, glimpse - 1, noise);
        if (!glimpse->hidden && !glimpse->repeat)
            palette_add(palette, &glimpse->patch, glimpse->box);
    }
    palette_settle(palette, 1);

    for (int i = 0; i < batch->count; i++) {
        struct glimpse *glimpse = &batch->glimpses[i];
        struct map beliefs = map_new(glimpse->patch.picture.width, glimpse->patch.picture.height);
        palette_believe(palette, &glimpse->patch, 0, &beliefs);
        glimpse_weigh(glimpse, &beliefs, noise);
        glimpse_sum_up(glimpse, &beliefs, noise);
        map_free(&beliefs);
        map_free(&glimpse->patch.distances);
    }
}
