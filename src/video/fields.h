// Interlaced video holds two moments in each frame: one in the even rows, and one in the odd.
#pragma once

#include "image/picture.h"

#include <libavutil/frame.h>

enum field_order { FIELDS_NONE, FIELDS_TOP_FIRST, FIELDS_BOTTOM_FIRST };

enum { FIELD_ORDERS = FIELDS_BOTTOM_FIRST + 1 };

// Each frame in which something moves has one vote. So a large change that falls between two
// frames, as when all the water is redrawn, does not outweigh a small player.
struct combing {
    int voters;
    int votes[FIELD_ORDERS]; // some voters cannot tell
    // How much each still row differs from the one below it, for even rows and for odd.
    double still_steps[2];
};

void combing_add(struct combing *combing, const struct picture *before,
                 const struct picture *after);
bool combing_is_enough(struct combing combing);

enum field_order fields_flagged(const AVFrame *frame);

// Flags are often wrong either way, so the pictures have the last word.
enum field_order fields_decide(enum field_order flagged, struct combing combing);

// Whether both fields hold the same rows of the game, as when it was doubled before it was
// interlaced. Each is then a whole picture.
bool fields_are_whole(struct combing combing);

// Makes `field` show every other row of the frame, without a copy. It owns nothing.
void fields_pick(const AVFrame *frame, bool bottom, AVFrame *field);
