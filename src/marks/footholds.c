#include "marks/footholds.h"

#include <math.h>
#include <stddef.h>

static const double SAME_LEVEL_PX = 2.5; // two clicks may differ by this much
static const double LEAST_JUMP_PX = 10;

static double world_y(const struct observation *observation)
{
    return observation->foot_y + observation->camera_y;
}

static bool is_whole_jump(const struct observation *first, const struct observation *last)
{
    double top_y = INFINITY;
    for (const struct observation *at = first; at <= last; at++)
        top_y = fmin(top_y, world_y(at));
    return fabs(world_y(first) - world_y(last)) <= SAME_LEVEL_PX &&
           world_y(first) - top_y >= LEAST_JUMP_PX;
}

static bool is_level(const struct observation *at, int frames_back)
{
    return fabs(world_y(at) - world_y(at - frames_back)) <= SAME_LEVEL_PX;
}

// `way` is -1 for the start of a run and 1 for its end. Says whether it added ground of which the
// marks show nothing.
static bool add_foothold(struct track *track, int end, int way)
{
    const struct observation *marked = &track->observations[end];
    if (is_level(marked, way * FOOTHOLD_FRAMES))
        return false;
    int added = 0;
    for (int i = end + way; added < FOOTHOLD_FRAMES && i >= 0 && i < track->count &&
                            track->observations[i].sighting == SIGHTING_LOST;
         i += way, added++) {
        struct observation *at = &track->observations[i];
        at->sighting = SIGHTING_SEEN;
        at->left_out = false;
        at->sigma_px = marked->sigma_px;
        at->foot_x = at->body_x = marked->foot_x + marked->camera_x - at->camera_x;
        at->foot_y = at->body_y = world_y(marked) - at->camera_y;
    }
    return added > 0 && !is_level(marked, way * (FOOTHOLD_FRAMES - 1));
}

static bool is_marked_at(const struct track *track, int index)
{
    return index < track->count && track->observations[index].fixed &&
           track->observations[index].sighting == SIGHTING_SEEN;
}

void footholds_add(struct track *track, struct notes *notes)
{
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(int));
    for (int first = 0, last = 0; first < track->count; first = ++last) {
        while (is_marked_at(track, first) && is_marked_at(track, last + 1))
            last++;
        if (last - first < 2 * FOOTHOLD_FRAMES ||
            !is_whole_jump(&track->observations[first], &track->observations[last]))
            continue;
        if (add_foothold(track, first, -1))
            g_array_append_val(frames, track->observations[first].frame);
        if (add_foothold(track, last, 1))
            g_array_append_val(frames, track->observations[last].frame);
    }
    if (frames->len == 0)
        return;
    g_autofree char *where = notes_name_frames(&g_array_index(frames, int, 0), (int)frames->len);
    notes_warn(notes, "sprite-lost",
               "The marks begin or end at %s, where the player was taken to stand on the ground. "
               "Mark three more frames on each side of the jump.",
               where);
}
