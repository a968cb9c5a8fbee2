#include "track/distractors.h"

#include <math.h>

enum {
    NO_DETECTION = -1,
    STRAY_SIXTIETHS = 16, // in which an unseen distractor may stray by the player's size
    LONGEST_UNSEEN_SIXTIETHS = 56,
    FRESH_SIXTIETHS = 10, // for which a hidden player's course still holds
    ENOUGH_CONFIRMATIONS = 2,
};

static const float LEAST_QUALITY = 0.5F; // a poorer detection is no threat
static const float SAME_QUALITY = 0.1F;
static const float QUALITY_RATE = 0.2F;
static const float UNLIKE_SIZES = 2; // the distance that a whole unit of quality is worth

// The detection that carries on the distractor's course, or turns from it as in a bounce, and looks
// as it did. One on the player's course is left to the player.
static int detection_of(const struct distractor *distractor, const struct path *path,
                        const struct detection *detections, int count, int size_px)
{
    bool fresh = path_place(path, 0).hidden_sixtieths <= FRESH_SIXTIETHS;
    float reach_px =
        (float)size_px * (0.5F + (float)distractor->unseen_sixtieths / STRAY_SIXTIETHS);
    struct point ahead = course_after(distractor->course, distractor->unseen_sixtieths);
    float least_px = INFINITY;
    int nearest = NO_DETECTION;
    for (int i = 0; i < count; i++) {
        struct point middle = detections[i].middle;
        float on_course_px = point_gap_px(ahead, middle);
        float gap_px = fminf(on_course_px, point_gap_px(distractor->course.seen_at, middle));
        float from_player_px = fresh ? point_gap_px(middle, path_next(path)) : INFINITY;
        float unlike = fabsf(detections[i].quality - distractor->quality);
        float cost_px = gap_px + UNLIKE_SIZES * (float)size_px * unlike;
        if (gap_px < reach_px && cost_px < least_px &&
            from_player_px > fmaxf(on_course_px, (float)size_px / 4) &&
            detections[i].quality > distractor->quality / 2) {
            nearest = i;
            least_px = cost_px;
        }
    }
    return nearest;
}

// The detection in which the best path ends; NULL if the player is hidden.
static const struct detection *player_detection(const struct path *path,
                                                const struct detection *detections, int count)
{
    struct path_point place = path_place(path, 0);
    for (int i = 0; place.hidden_sixtieths == 0 && i < count; i++)
        if (point_gap_px(detections[i].middle, place.middle) == 0)
            return &detections[i];
    return NULL;
}

static bool is_apart_from_player(const struct detection *player, struct detection detection,
                                 int size_px)
{
    return player && player->quality > fmaxf(detection.quality - SAME_QUALITY, LEAST_QUALITY) &&
           point_gap_px(player->middle, detection.middle) >= (float)size_px * 3 / 4;
}

static void update(struct distractor *distractor, const struct detection *detection,
                   const struct detection *player, int size_px)
{
    if (!detection || detection == player)
        return;
    distractor->course =
        course_through(distractor->course, detection->middle, distractor->unseen_sixtieths);
    distractor->quality += QUALITY_RATE * (detection->quality - distractor->quality);
    distractor->unseen_sixtieths = 0;
    // One that outshines what the path follows may be the player after all.
    if (is_apart_from_player(player, *detection, size_px))
        distractor->confirmations = MIN(distractor->confirmations + 1, 2 * ENOUGH_CONFIRMATIONS);
    else if (player && detection->quality > player->quality + 2 * SAME_QUALITY)
        distractor->confirmations = MAX(distractor->confirmations - 1, 0);
}

void distractors_step(struct distractors *distractors, struct path *path,
                      const struct detection *detections, int count, int size_px, int sixtieths)
{
    int owned[MOST_DISTRACTORS];
    bool taken[MOST_DETECTIONS] = {0};
    bool barred[MOST_DETECTIONS] = {0};
    for (int i = 0; i < distractors->count; i++) {
        struct distractor *distractor = &distractors->items[i];
        distractor->unseen_sixtieths += sixtieths;
        int detection = detection_of(distractor, path, detections, count, size_px);
        owned[i] = detection != NO_DETECTION && !taken[detection] ? detection : NO_DETECTION;
        if (owned[i] == NO_DETECTION)
            continue;
        taken[detection] = true;
        // One that looks better than ever has the player in front of it, if that is about there.
        bool covered =
            detections[detection].quality >= distractor->quality + 2 * SAME_QUALITY &&
            point_gap_px(detections[detection].middle, path_next(path)) < 2 * (float)size_px;
        barred[detection] = distractor->confirmations >= ENOUGH_CONFIRMATIONS && !covered;
    }
    struct detection open[MOST_DETECTIONS];
    int open_count = 0;
    for (int i = 0; i < count; i++)
        if (!barred[i])
            open[open_count++] = detections[i];
    path_step(path, open, open_count, size_px);

    const struct detection *player = player_detection(path, detections, count);
    int kept = 0;
    for (int i = 0; i < distractors->count; i++) {
        struct distractor distractor = distractors->items[i];
        update(&distractor, owned[i] == NO_DETECTION ? NULL : &detections[owned[i]], player,
               size_px);
        if (distractor.unseen_sixtieths <= LONGEST_UNSEEN_SIXTIETHS)
            distractors->items[kept++] = distractor;
    }
    for (int i = 0; i < count && kept < MOST_DISTRACTORS; i++)
        if (!taken[i] && detections[i].quality >= LEAST_QUALITY &&
            is_apart_from_player(player, detections[i], size_px))
            distractors->items[kept++] = (struct distractor){.course.seen_at = detections[i].middle,
                                                             .quality = detections[i].quality,
                                                             .confirmations = 1};
    distractors->count = kept;
}
