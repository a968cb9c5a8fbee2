#include "track/appearance.h"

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

// Intersection over union of a mask and what moves under it, from every `step`th pixel.
static float outline_overlap(const struct map *mask, const struct patch *patch, struct point corner,
                             struct ramp ramp, int step)
{
    if (!box_contains(patch->valid, box_moved(map_box(mask), corner.x, corner.y)))
        return 0;
    int both = 0;
    int either = 1;
    uint8_t sure = (uint8_t)ramp.sure;
    for (int y = 0; y < mask->height; y += step) {
        const uint8_t *distances = map_row(&patch->distances, corner.y + y) + corner.x;
        const uint8_t *marks = map_row(mask, y);
        for (int x = 0; x < mask->width; x += step) {
            int moves = (distances[x] >= sure) & (distances[x] != DISTANCE_UNKNOWN);
            both += moves & marks[x];
            either += moves | (marks[x] & 1);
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
    struct point start = *middle;
    float best = SAME_OUTLINE;
    for (int y = start.y - reach_px; y <= start.y + reach_px; y += step)
        for (int x = start.x - reach_px; x <= start.x + reach_px; x += step) {
            float overlap = outline_overlap(&mask, patch,
                                            (struct point){x + bounds.x, y + bounds.y}, ramp, step);
            if (overlap > best) {
                best = overlap;
                *middle = (struct point){x, y};
            }
        }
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
