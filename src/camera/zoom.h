// Takes a camera's zoom and turn, as a track shows them, out of the pictures.
#pragma once

#include "base/notes.h"
#include "base/track.h"
#include "grid/game_frames.h"

// From now on, every frame is read in the pixels of one, and a remark says so. False if the zoom
// and the turn are too slight to matter.
bool zoom_steady(const struct track *track, struct game_frames *game_frames, struct notes *notes);
