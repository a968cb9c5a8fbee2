#include "base/track.h"

void track_free(struct track *track)
{
    for (int i = 0; i < track->pose_count; i++)
        g_free(track->poses[i].rgba);
    g_free(track->poses);
    g_free(track->observations);
    *track = (struct track){0};
}
