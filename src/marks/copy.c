#include "marks/copy.h"

#include "marks/overlay.h"

enum { RGBA_BYTES = 4 };

struct track track_copy(const struct track *track)
{
    struct track copy = *track;
    copy.observations = g_memdup2(track->observations, track->count * sizeof *copy.observations);
    copy.poses = g_memdup2(track->poses, track->pose_count * sizeof *copy.poses);
    for (struct sprite_image *pose = copy.poses; pose < copy.poses + copy.pose_count; pose++)
        pose->rgba = g_memdup2(pose->rgba, (gsize)pose->width * pose->height * RGBA_BYTES);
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
