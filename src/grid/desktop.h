// Tells the game's window from other rectangles in a recording of a whole desktop. The still
// desktop would otherwise pass for the level, and make the player look too small to be one.
#pragma once

#include "base/geometry.h"
#include "video/video.h"

// Whether all through the clip things happen in the window, and hardly ever outside it as they do
// around a webcam or a minimap.
bool desktop_window_holds_action(struct video *video, struct box window);
