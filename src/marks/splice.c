#include "marks/splice.h"

#include "marks/overlay.h"

enum { RGBA_BYTES = 4 };

static void append_poses(struct track *track, const struct track *from)
{
    track->poses = g_renew(struct sprite_image, track->poses, track->pose_count + from->pose_count);
    for (int i = 0; i < from->pose_count; i++) {
        struct sprite_image pose = from->poses[i];
        pose.rgba = g_memdup2(pose.rgba, (gsize)pose.width * pose.height * RGBA_BYTES);
        track->poses[track->pose_count++] = pose;
    }
}

struct track track_copy(const struct track *track)
{
    struct track copy = *track;
    copy.observations = g_memdup2(track->observations, track->count * sizeof *copy.observations);
    copy.poses = NULL;
    copy.pose_count = 0;
    append_poses(&copy, track);
    return copy;
}

struct track track_part(const struct track *track, int first_frame, int last_frame)
{
    const struct observation *first = overlay_observation(track, first_frame);
    int count = MIN(last_frame, track->observations[track->count - 1].frame) - first_frame + 1;
    struct track part = {.observations = g_memdup2(first, count * sizeof *first), .count = count};
    for (int i = 0; i < count; i++) {
        part.observations[i].camera_x -= first->camera_x;
        part.observations[i].camera_y -= first->camera_y;
    }
    return part;
}

static bool meet(const struct observation *a, const struct observation *b)
{
    return b->sighting == SIGHTING_SEEN && overlay_is_on_sprite(a, b->foot_x + I * b->foot_y);
}

static void take_player(struct observation *to, const struct observation *from, int first_pose)
{
    struct observation taken = *from;
    taken.camera_x = to->camera_x;
    taken.camera_y = to->camera_y;
    taken.pose = from->pose == NO_POSE ? NO_POSE : first_pose + from->pose;
    *to = taken;
}

void splice_steered(struct track *track, const struct track *steered, const GArray *marks)
{
    int first_pose = track->pose_count;
    append_poses(track, steered);
    for (guint i = 0; i < marks->len; i++) {
        const struct mark *mark = marks_at(marks, i);
        const struct observation *marked = overlay_observation(track, mark->frame);
        if (!marked || !is_marked(mark->foot) || overlay_is_on_sprite(marked, mark->foot))
            continue;
        for (int frame = mark->frame + 1;; frame++) {
            struct observation *to = overlay_observation(track, frame);
            const struct observation *from = overlay_observation(steered, frame);
            if (!to || !from || meet(to, from) ||
                (from->sighting == SIGHTING_LOST && to->sighting == SIGHTING_SEEN))
                break;
            take_player(to, from, first_pose);
        }
    }
}
