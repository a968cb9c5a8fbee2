#include "track/guess.h"

// Scenery comes in horizontal bands, so its colours go on in the same row beside the box.
static bool may_be_scenery(const struct patch *patch, struct box box, const struct map *enclosed,
                           struct point at)
{
    struct box valid = patch->valid;
    if (!box_holds(valid, at.x, at.y) || map_row(enclosed, at.y)[at.x])
        return false;
    for (int x = valid.x; x < valid.x + valid.width; x++)
        if (!box_holds(box, x, at.y) &&
            !pixels_differ(&patch->picture, at, &patch->picture, (struct point){x, at.y}))
            return true;
    return false;
}

// In the same row; the pixel itself if there is none.
static int nearest_scenery_x(const struct patch *patch, struct box box, const struct map *enclosed,
                             struct point at)
{
    for (int reach_px = 0; reach_px <= box.width; reach_px++)
        for (int x = at.x - reach_px; x <= at.x + reach_px; x += MAX(2 * reach_px, 1))
            if (may_be_scenery(patch, box, enclosed, (struct point){x, at.y}))
                return x;
    return at.x;
}

void guess_scenery(struct background *background, const struct patch *patch, struct box box,
                   const struct map *enclosed)
{
    struct box shown = box_overlap(box, patch->valid);
    for (int y = shown.y; y < shown.y + shown.height; y++)
        for (int x = shown.x; x < shown.x + shown.width; x++) {
            if (map_row(&patch->distances, y)[x] != DISTANCE_UNKNOWN)
                continue;
            int from_x = nearest_scenery_x(patch, box, enclosed, (struct point){x, y});
            background_learn(background, &patch->picture,
                             (struct point){patch->world.x + x - from_x, patch->world.y},
                             (struct box){from_x, y, 1, 1}, (struct box){0});
        }
}
