// Turns what the user said about the player, or nothing at all, into a box in one frame.
#pragma once

#include "base/progress.h"
#include "camera/view.h"
#include "grid/game_frames.h"

// Coordinates are video pixels.
struct detect_options {
    struct box sprite;        // empty when not given
    const char *sprite_image; // path of a cut-out, or NULL
    bool has_foot;
    double foot_x, foot_y;
    struct position at;
    bool wary; // with nothing given: watch for longer, and take no sprite as plainly the player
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

enum { MOST_LISTED = 5, MOST_PROPOSED = 8 };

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
    // Of an automatic choice: all that is worth tracking, in the order in which to try it. Unless
    // one sprite was plainly the player, there are no candidates until that has been done.
    struct candidate proposals[MOST_PROPOSED];
    int proposal_count;
    double fps;
};

struct detect_context {
    struct game_frames *game_frames;
    int first_frame, last_frame;
    int at_frame; // between those two
    const struct progress *progress;
    struct notes *notes;
};

struct detector;

// Keeps the options, and sets the context's `at_frame` by them.
struct detector *detector_new(struct detect_context context, const struct detect_options *options,
                              struct failure *failure);
void detector_free(struct detector *detector); // accepts NULL

// The frame from which it wants to see a forward pass, or -1 when it is ready to choose.
int detector_start_pass(struct detector *detector);

// Takes the next frame of the pass, and says whether it wants more. `player` becomes where on
// screen that is thought to be so far, or empty.
bool detector_step(struct detector *detector, const struct viewed_frame *viewed,
                   struct box *player);

bool detector_choose(struct detector *detector, struct choice *choice, struct failure *failure);
