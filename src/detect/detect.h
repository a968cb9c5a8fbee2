// Turns what the user said about the player, or nothing at all, into a box in one frame.
#pragma once

#include "camera/walk.h"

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

// "--sprite X,Y,W,H --at FRAME", in video pixels. Free with g_free.
char *candidate_as_options(const struct candidate *candidate, const struct grid *grid);

enum { MOST_LISTED = 5 };

enum choice_doubt {
    CHOICE_SURE,
    CHOICE_TOSS_UP,   // the runner-up is about as likely
    CHOICE_UNSURE,    // it jumps, but little else speaks for it
    CHOICE_NO_JUMPER, // the candidates are only what was followed in vain
};

struct choice {
    enum choice_method method;
    struct candidate candidates[MOST_LISTED]; // the player, then the runners-up
    int count;
    enum choice_doubt doubt;
    int at_frame; // to which the options refer
};

// Looks no further than the frames from `first_frame` to `last_frame`, which may be INT_MAX. An
// automatic choice may have no candidate.
bool detect_player(const struct passes *passes, const struct detect_options *options,
                   int first_frame, int last_frame, struct choice *choice, struct failure *failure);
