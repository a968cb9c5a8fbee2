// Reads frames without what an imitated display has added to the game's pictures: an LCD's ghosts,
// and the black frames that are put between pictures for a tube's sharp motion.
#pragma once

#include "video/video.h"

struct display;

// `ghost_share` is what ghosting_share gives.
struct display *display_new(struct video *video, struct lattice lattice, double ghost_share);
void display_free(struct display *display); // accepts NULL

// As video_read. A black frame between pictures repeats the one before it.
enum read_result display_read(struct display *display, int frame, struct picture *picture,
                              struct failure *failure);
