// Tells the game's window from other rectangles in a recording of a whole desktop. The still
// desktop would otherwise pass for the level, and make the player look too small to be one.
#pragma once

#include "base/geometry.h"
#include "video/video.h"

// The window in which things happen all through the clip, while hardly anything moves outside it
// as it does around a webcam or a minimap. Empty if there is none.
struct box desktop_find_game(struct video *video, struct box first_window);
