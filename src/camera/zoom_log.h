// Gathers the zoom and the turn of a clip from the camera's steps, in whatever order they come.
#pragma once

#include "base/notes.h"
#include "camera/camera.h"

struct zoom_log;

struct zoom_log *zoom_log_new(void);
void zoom_log_free(struct zoom_log *log);

// `frame` is the later of the step's two. A step replaces any earlier one into that frame.
void zoom_log_add(struct zoom_log *log, int frame, struct camera_step step, bool cut);

// The factors of struct lens, or NULL if they are too slight to matter in a picture of that width.
GArray *zoom_log_factors(const struct zoom_log *log, int width_px);

// Says what those factors are, if there are any.
void zoom_log_add_notes(const struct zoom_log *log, int width_px, struct notes *notes);
