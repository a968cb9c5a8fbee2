// Turns what the user said about the player, or nothing at all, into a box in one frame.
#pragma once

#include "base/progress.h"
#include "grid/game_frames.h"

// Coordinates are video pixels.
struct detect_options {
    struct box sprite;        // empty when not given
    const char *sprite_image; // path of a cut-out, or NULL
    bool has_foot;
    double foot_x, foot_y;
    struct position at;
};

enum choice_method { CHOICE_BOX, CHOICE_POINT, CHOICE_IMAGE, CHOICE_AUTOMATIC };

struct candidate {
    int frame;
    struct box box; // in game pixels, inside the picture; may be a little loose
    double score;   // 0 to 1, for an automatic choice
    int jumps_seen;
};

enum { MOST_LISTED = 5 };

struct choice {
    enum choice_method method;
    struct candidate candidates[MOST_LISTED]; // the player, then the runners-up
    int count;
    int at_frame; // to which the options refer
};

// Looks no further than the frames from `first_frame` to `last_frame`, which may be INT_MAX.
bool detect_player(struct game_frames *game_frames, const struct detect_options *options,
                   int first_frame, int last_frame, const struct progress *progress,
                   struct choice *choice, struct notes *notes, struct failure *failure);
