#include "track/appearance.h"

#include <limits.h>
#include <string.h>

enum { TRUSTED_USES = 12, MARGIN_PX = 2 };
static const float FULL_SHARE = 0.95F; // of the first look's area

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

void appearance_use(struct appearance *appearance, struct likeness likeness)
{
    appearance->mirrored = likeness.placement.mirrored;
    if (likeness.look < appearance->count) {
        put_first(appearance, likeness.look);
        appearance->recent[0].uses++;
    }
}
