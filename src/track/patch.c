#include "track/patch.h"

#include "base/kernel.h"

enum { FLAT_CONTRAST = 5 };
enum { CHROMA_REACH_PX = 2 }; // video keeps colour at half the resolution, so it bleeds further

void patch_recrop(struct patch *patch, const struct picture *picture, struct point camera,
                  struct box area)
{
    patch->picture.width = patch->distances.width = area.width;
    patch->picture.height = patch->distances.height = area.height;
    patch->screen = (struct point){area.x, area.y};
    patch->world = point_moved(patch->screen, camera);
    patch->valid = patch_from_screen(patch, box_overlap(area, picture_box(picture)));
    picture_crop(picture, patch->screen, &patch->picture);
    map_fill(&patch->distances, map_box(&patch->distances), DISTANCE_UNKNOWN);
}

struct patch patch_crop(const struct picture *picture, struct point camera, struct box area)
{
    struct patch patch = {.picture = picture_new(area.width, area.height),
                          .distances = map_new(area.width, area.height)};
    patch_recrop(&patch, picture, camera, area);
    return patch;
}

void patch_free(struct patch *patch)
{
    picture_free(&patch->picture);
    map_free(&patch->distances);
}

static inline uint8_t contrast_at(const uint8_t *pixel, ptrdiff_t across, ptrdiff_t down)
{
    // Each step is kept as a byte, or the compiler works in vectors of a quarter as many pixels.
    uint8_t high_across = MAX(pixel[-across], pixel[across]);
    uint8_t high_down = MAX(pixel[-down], pixel[down]);
    uint8_t low_across = MIN(pixel[-across], pixel[across]);
    uint8_t low_down = MIN(pixel[-down], pixel[down]);
    uint8_t above = byte_gap(*pixel, MAX(high_across, high_down));
    uint8_t below = byte_gap(*pixel, MIN(low_across, low_down));
    return MAX(above, below);
}

KERNEL static void forgive_row(const struct picture *picture, int y, const uint8_t *shares,
                               int count, uint8_t *restrict distances)
{
    const uint8_t *luma = picture_row(picture, 0, y);
    const uint8_t *blue = picture_row(picture, 1, y);
    const uint8_t *red = picture_row(picture, 2, y);
    ptrdiff_t stride = picture->stride;
    for (int x = 0; x < count; x++) {
        uint8_t contrast =
            colour_distance(contrast_at(luma + x, 1, stride),
                            contrast_at(blue + x, CHROMA_REACH_PX, CHROMA_REACH_PX * stride),
                            contrast_at(red + x, CHROMA_REACH_PX, CHROMA_REACH_PX * stride));
        uint8_t forgiven = (uint8_t)(contrast * shares[x] >> 8);
        uint8_t left = (uint8_t)(MAX(distances[x], forgiven) - forgiven);
        distances[x] = distances[x] == DISTANCE_UNKNOWN ? DISTANCE_UNKNOWN : left;
    }
}

void patch_forgive_edges(struct patch *patch, int share)
{
    // Whole vectors are quickest, so the margins and the padding take part, with a share of 0.
    int padded = picture_padded(patch->picture.width);
    g_autofree uint8_t *shares = g_malloc0(padded);
    for (int x = CHROMA_REACH_PX; x < patch->picture.width - CHROMA_REACH_PX; x++)
        shares[x] = (uint8_t)share;
    for (int y = CHROMA_REACH_PX; share > 0 && y < patch->picture.height - CHROMA_REACH_PX; y++)
        forgive_row(&patch->picture, y, shares, padded, map_row(&patch->distances, y));
}

KERNEL static void find_flat(const struct picture *picture, struct point start, int count,
                             uint8_t *restrict flat)
{
    const uint8_t *luma = picture_row(picture, 0, start.y) + start.x;
    const uint8_t *blue = picture_row(picture, 1, start.y) + start.x;
    const uint8_t *red = picture_row(picture, 2, start.y) + start.x;
    ptrdiff_t stride = picture->stride;
    for (int x = 0; x < count; x++)
        flat[x] =
            colour_distance(contrast_at(luma + x, 1, stride), contrast_at(blue + x, 1, stride),
                            contrast_at(red + x, 1, stride)) <= FLAT_CONTRAST;
}

// One raster scan of a morphological reconstruction: downwards and rightwards, or the other way.
static void spread_scenery(struct map *distances, const struct map *flat, struct box area, int step,
                           int noise)
{
    ptrdiff_t down = step * distances->stride;
    for (int row = 0; row < area.height; row++) {
        int y = step > 0 ? area.y + row : area.y + area.height - 1 - row;
        int x = step > 0 ? area.x : area.x + area.width - 1;
        uint8_t *at = map_row(distances, y) + x;
        const uint8_t *is_flat = map_row(flat, y) + x;
        for (int left = area.width; left > 0; left--, at += step, is_flat += step)
            if (*at > noise &&
                ((is_flat[-step] && at[-step] <= noise) || (is_flat[-down] && at[-down] <= noise)))
                *at = 0;
    }
}

void patch_clear_ghosts(struct patch *patch, struct box area, struct ramp ramp)
{
    area = box_overlap(box_grown(area, 2, 2), box_grown(patch->valid, -1, -1));
    struct map flat = map_new(patch->distances.width, patch->distances.height);
    for (int y = area.y; y < area.y + area.height; y++)
        find_flat(&patch->picture, (struct point){area.x, y}, area.width,
                  map_row(&flat, y) + area.x);
    spread_scenery(&patch->distances, &flat, area, 1, ramp.noise);
    spread_scenery(&patch->distances, &flat, area, -1, ramp.noise);
    map_free(&flat);
}

KERNEL static void trim_row(const uint8_t *known, ptrdiff_t stride, int count, uint8_t share,
                            uint8_t *restrict distances)
{
    for (int x = 0; x < count; x++) {
        uint8_t near =
            MAX(MAX(known[x - 1], known[x + 1]), MAX(known[x - stride], known[x + stride]));
        uint8_t far =
            MAX(MAX(known[x - 2], known[x + 2]), MAX(known[x - 2 * stride], known[x + 2 * stride]));
        uint8_t least = (uint8_t)(MAX(near, far) * share >> 8);
        distances[x] = distances[x] < least ? 0 : distances[x];
    }
}

void patch_trim_halo(struct patch *patch, int share)
{
    struct map *distances = &patch->distances;
    if (share <= 0)
        return;
    struct map known = map_new(distances->width, distances->height);
    for (ptrdiff_t i = 0; i < known.stride * known.height; i++)
        known.bytes[i] = distances->bytes[i] == DISTANCE_UNKNOWN ? 0 : distances->bytes[i];
    for (int y = CHROMA_REACH_PX; y < known.height - CHROMA_REACH_PX; y++)
        trim_row(map_row(&known, y) + CHROMA_REACH_PX, known.stride,
                 known.width - 2 * CHROMA_REACH_PX, (uint8_t)share,
                 map_row(distances, y) + CHROMA_REACH_PX);
    map_free(&known);
}
