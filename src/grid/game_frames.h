// A recording as numbered, timed pictures in game pixels.
#pragma once

#include "base/position.h"
#include "grid/grid.h"
#include "video/video.h"

struct game_frames_options {
    const char *path;
    char *const *more_paths; // that continue the recording; ends with NULL, or is NULL
    double fps;              // replaces the file's clock; 0 keeps it
    double scale_x, scale_y; // 0 detects them
    struct box crop;         // in video pixels; an empty box detects the game area
    struct position look_at; // where the game is known to be on screen, for finding the grid
};

struct game_frames_info {
    int video_width, video_height; // upright
    char codec[32];
    int frames_expected; // from the header, for progress only; 0 when unknown
    struct grid grid;
};

// One thread at a time may use it.
struct game_frames;

struct game_frames *game_frames_open(const struct game_frames_options *options,
                                     struct failure *failure);
void game_frames_close(struct game_frames *frames); // accepts NULL
const struct game_frames_info *game_frames_info(const struct game_frames *frames);

// Fills `picture`, which has the grid's size. `time_s` counts from frame 0. Frames may be asked for
// in any order, but the next one is cheapest, and those passed over are not converted.
enum read_result game_frames_read(struct game_frames *frames, int frame, struct picture *picture,
                                  double *time_s, struct failure *failure);

// Keeps the next pictures that are read, up to so many bytes, so that they need no second decoding.
void game_frames_keep(struct game_frames *frames, size_t bytes);

// The frame on screen at `position`; 0 when that is unset. Past the end is STATUS_USAGE.
bool game_frames_find_frame(struct game_frames *frames, struct position position, int *frame,
                            struct failure *failure);

// Whether that frame plainly has another grid or game area, as when the one in use is a title
// screen's.
bool game_frames_has_other_grid(struct game_frames *frames, int frame);

// One such frame, from a few that are spread over those read so far; -1 when there is none.
int game_frames_find_other_grid(struct game_frames *frames);

// Each of these four changes what is read from then on, and the grid in the info.

// Makes each pixel that many of the grid's on a side, until it is called with 1. There is no lens.
void game_frames_shrink(struct game_frames *frames, int factor);
// Undoes a turn, a keystone or a bulge that the picture shows.
void game_frames_straighten(struct game_frames *frames);
// Undoes a zoom or a turn that changes. Takes `factors`, which are as in struct lens.
void game_frames_steady(struct game_frames *frames, GArray *factors);
// Makes the grid finer if a sprite moves by parts of its pixels, and says whether it did. `boxes`
// are where it is in the frames from `first` on.
bool game_frames_refine(struct game_frames *frames, int first, const struct box *boxes, int count);

// Adds what the frames read so far have shown: damage, truncation, changes of size, and doubts
// about the grid.
void game_frames_add_notes(const struct game_frames *frames, struct notes *notes);
