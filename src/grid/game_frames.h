// A recording as numbered, timed pictures in game pixels.
#pragma once

#include "base/position.h"
#include "grid/grid.h"
#include "video/video.h"

#include <stdatomic.h>

struct game_frames_options {
    const char *path;
    char *const *more_paths;     // that continue the recording; ends with NULL, or is NULL
    double fps;                  // replaces the file's clock; 0 keeps it
    double scale_x, scale_y;     // 0 detects them
    struct box crop;             // in video pixels; an empty box detects the game area
    struct position look_at;     // where the game is known to be on screen, for finding the grid
    const atomic_int *cancelled; // while this is not 0, every read fails; may be NULL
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
// For reading backwards. Unless the frames from `start` up to `end` are kept, it keeps them and as
// many before as fit, back to `first` at most, in place of any others.
bool game_frames_keep_before(struct game_frames *frames, int first, int start, int end,
                             struct failure *failure);

// The frame on screen at `position`; 0 when that is unset. Past the end is STATUS_USAGE.
bool game_frames_find_frame(struct game_frames *frames, struct position position, int *frame,
                            struct failure *failure);

// Each of these three changes what is read from then on, and the grid in the info.

// Settles the grid by pictures from all over the clip, and undoes a turn, a keystone or a bulge.
// `shows_game` says that `look_at` is known to show the game, and not perhaps a title screen.
void game_frames_settle(struct game_frames *frames, bool shows_game);
// Makes each pixel that many of the grid's on a side, until it is called with 1. There is no lens.
void game_frames_shrink(struct game_frames *frames, int factor);
// Undoes a zoom or a turn that changes. Takes `factors`, which are as in struct lens.
void game_frames_steady(struct game_frames *frames, GArray *factors);

// Adds what the frames read so far have shown: damage, truncation, changes of size, and doubts
// about the grid.
// With `tile_given`, figures in tiles rest on the size of the game's pixels.
void game_frames_add_notes(const struct game_frames *frames, bool tile_given, struct notes *notes);
