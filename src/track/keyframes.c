#include "track/keyframes.h"

#include <limits.h>
#include <string.h>

enum { TRUSTED_USES = 12, MARGIN_PX = 2 };

void keyframes_free(struct keyframes *keyframes)
{
    for (int i = 0; i < keyframes->count; i++)
        pose_free(&keyframes->recent[i].pose);
    pose_free(&keyframes->first);
}

void keyframes_start(struct keyframes *keyframes, const struct glimpse *glimpse, struct noise noise)
{
    keyframes->first = pose_from_box(glimpse, MARGIN_PX, noise);
}

static void put_first(struct keyframes *keyframes, int index)
{
    struct keyframe keyframe = keyframes->recent[index];
    memmove(&keyframes->recent[1], &keyframes->recent[0], index * sizeof keyframe);
    keyframes->recent[0] = keyframe;
}

void keyframes_add(struct keyframes *keyframes, const struct glimpse *glimpse, struct noise noise)
{
    struct pose pose = pose_from_box(glimpse, MARGIN_PX, noise);
    if (pose.area == 0)
        return;
    if (keyframes->count == MOST_KEYFRAMES)
        pose_free(&keyframes->recent[--keyframes->count].pose);
    keyframes->recent[keyframes->count] = (struct keyframe){pose, 0};
    put_first(keyframes, keyframes->count++);
    keyframes->mirrored = false;
}

struct likeness keyframes_match(const struct keyframes *keyframes, const struct glimpse *glimpse,
                                struct point middle, int reach_px, float good_enough)
{
    struct likeness best = {{middle, keyframes->mirrored}, 0, 1, keyframes->count};
    for (int i = 0; i < 2 * (keyframes->count + 1) && best.share < good_enough; i++) {
        int index = i / 2;
        const struct pose *pose =
            index < keyframes->count ? &keyframes->recent[index].pose : &keyframes->first;
        if (pose->area == 0)
            continue;
        struct placement start = {middle, keyframes->mirrored != (i % 2 == 1)};
        // Only the last look is searched for widely.
        struct match match = i == 0 ? match_within(pose, glimpse, start, reach_px)
                                    : match_uphill(pose, glimpse, start, 0);
        float share = MIN((float)match.score / (float)pose->mass, 1);
        int uses = index < keyframes->count ? keyframes->recent[index].uses : TRUSTED_USES;
        float trust = MIN((float)uses / TRUSTED_USES, 1);
        if (share > best.share)
            best = (struct likeness){match.placement, share, trust * trust, index};
    }
    return best;
}

void keyframes_use(struct keyframes *keyframes, struct likeness likeness)
{
    keyframes->mirrored = likeness.placement.mirrored;
    if (likeness.keyframe < keyframes->count) {
        put_first(keyframes, likeness.keyframe);
        keyframes->recent[0].uses++;
    }
}
