#include "track/appearance.h"

#include "base/kernel.h"

#include <limits.h>
#include <string.h>

enum { TRUSTED_USES = 12, MARGIN_PX = 2 };
static const float SAME_OUTLINE = 0.7F; // as intersection over union
static const float FULL_SHARE = 0.95F;  // of the first look's area

void appearance_free(struct appearance *appearance)
{
    for (int i = 0; i < appearance->count; i++)
        pose_free(&appearance->recent[i].pose);
    pose_free(&appearance->first);
}

void appearance_start(struct appearance *appearance, const struct roi *roi, struct noise noise)
{
    appearance->first = pose_from_box(roi, MARGIN_PX, noise);
}

static void put_first(struct appearance *appearance, int index)
{
    struct look look = appearance->recent[index];
    memmove(&appearance->recent[1], &appearance->recent[0], index * sizeof look);
    appearance->recent[0] = look;
}

void appearance_add(struct appearance *appearance, const struct roi *roi, struct noise noise)
{
    struct pose pose = pose_from_box(roi, MARGIN_PX, noise);
    if (pose.area == 0)
        return;
    if (appearance->count == MOST_LOOKS)
        pose_free(&appearance->recent[--appearance->count].pose);
    appearance->recent[appearance->count] = (struct look){pose, 0};
    put_first(appearance, appearance->count++);
    appearance->mirrored = false;
}

struct likeness appearance_match(const struct appearance *appearance, const struct roi *roi,
                                 struct point middle, int reach_px, float good_enough)
{
    struct likeness best = {{middle, appearance->mirrored}, 0, 1, appearance->count};
    float best_worth = 0;
    for (int i = 0; i < 2 * (appearance->count + 1) && best_worth < good_enough; i++) {
        int index = i / 2;
        const struct pose *pose =
            index < appearance->count ? &appearance->recent[index].pose : &appearance->first;
        if (pose->area == 0)
            continue;
        struct placement start = {middle, appearance->mirrored != (i % 2 == 1)};
        // Only the last look is searched for widely.
        struct pose_match match =
            i == 0 ? match_within(pose, roi, start, reach_px) : match_uphill(pose, roi, start, 0);
        float share = MIN((float)match.score / (float)pose->mass, 1);
        int uses = index < appearance->count ? appearance->recent[index].uses : TRUSTED_USES;
        float trust = MIN((float)uses / TRUSTED_USES, 1);
        // A squashed look fits anywhere inside a plain sprite, so a fuller one that fits is better.
        float worth =
            share * fminf((float)pose->area / (FULL_SHARE * (float)appearance->first.area), 1);
        if (worth > best_worth)
            best = (struct likeness){match.placement, share, (1 + trust * trust) / 2, index};
        best_worth = fmaxf(worth, best_worth);
    }
    return best;
}

// 1 where something moves in `area` of the patch, with room for a mask's padding to the right.
static struct map find_moving(const struct patch *patch, struct box area, struct ramp ramp)
{
    struct map moving = map_new(area.width + PICTURE_ALIGN, area.height);
    for (int y = 0; y < area.height; y++) {
        const uint8_t *distances = map_row(&patch->distances, area.y + y) + area.x;
        for (int x = 0; x < area.width; x++)
            map_row(&moving, y)[x] = distances[x] >= ramp.sure && distances[x] != DISTANCE_UNKNOWN;
    }
    return moving;
}

// Intersection over union of a mask and what moves under it, in every `step`th row and in the
// `columns` that are 1. Whole rows with their padding are quickest.
KERNEL static float outline_overlap(const struct map *mask, const struct map *moving,
                                    struct point corner, const uint8_t *columns, int step)
{
    int both = 0;
    int either = 1;
    for (int y = 0; y < mask->height; y += step) {
        const uint8_t *moves = map_row(moving, corner.y + y) + corner.x;
        const uint8_t *marks = map_row(mask, y);
        for (ptrdiff_t x = 0; x < mask->stride; x++) {
            both += moves[x] & marks[x] & columns[x];
            either += (moves[x] | marks[x]) & columns[x];
        }
    }
    return (float)both / (float)either;
}

bool appearance_find_outline(const struct appearance *appearance, const struct patch *patch,
                             struct ramp ramp, int reach_px, struct point *middle)
{
    const struct pose *pose = appearance->count ? &appearance->recent[0].pose : &appearance->first;
    if (pose->area == 0)
        return false;
    struct box bounds = mirrored_box(pose->template.bounds, appearance->mirrored);
    int margin_px = MARGIN_PX + box_size(bounds) / 6;
    bounds = box_grown(bounds, margin_px, margin_px);
    struct map mask = map_new(bounds.width, bounds.height);
    template_stamp(&pose->template,
                   (struct placement){{-bounds.x, -bounds.y}, appearance->mirrored}, &mask);
    int step = 1 + box_size(bounds) / 48;
    g_autofree uint8_t *columns = g_malloc0(mask.stride);
    for (int x = 0; x < mask.width; x += step)
        columns[x] = 1;
    struct point start = *middle;
    struct box area = box_overlap(
        box_grown(box_moved(bounds, start.x, start.y), reach_px, reach_px), patch->valid);
    struct map moving = find_moving(patch, area, ramp);
    float best = SAME_OUTLINE;
    for (int y = start.y - reach_px; y <= start.y + reach_px; y += step)
        for (int x = start.x - reach_px; x <= start.x + reach_px; x += step) {
            struct box place = box_moved(bounds, x, y);
            if (!box_contains(area, place))
                continue;
            struct point corner = {place.x - area.x, place.y - area.y};
            float overlap = outline_overlap(&mask, &moving, corner, columns, step);
            if (overlap > best) {
                best = overlap;
                *middle = (struct point){x, y};
            }
        }
    map_free(&moving);
    map_free(&mask);
    return best > SAME_OUTLINE;
}

void appearance_use(struct appearance *appearance, struct likeness likeness)
{
    appearance->mirrored = likeness.placement.mirrored;
    if (likeness.look < appearance->count) {
        put_first(appearance, likeness.look);
        appearance->recent[0].uses++;
    }
}
