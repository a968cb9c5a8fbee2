// The test is that of FFmpeg's idet filter, kept to the pixels that move.
#include "video/fields.h"

#include <libavutil/pixdesc.h>
#include <math.h>
#include <stdlib.h>

enum { LEAST_CHANGE = 24 }; // in levels: more than a codec's noise

enum { ENOUGH_VOTERS = 24 };

static const double LEAST_COMBING = 1000; // in levels: a small sprite that moves gives more
// The fields of a progressive frame fit each other far better than they fit a neighbour's.
static const double PROGRESSIVE_SHARE = 0.7;
// With fields, one of the two other weaves spans three moments, and so is the more ragged.
static const double LEAST_ASYMMETRY = 1.25;

// Between the two rows of a doubled one lies no more than this share of the steps between others.
// Art that is not doubled may come down to a third, since tiles end on even rows.
static const double DOUBLED_SHARE = 0.15;

// How ragged the moving parts of two frames are, with their rows woven in three ways.
struct weaves {
    double own;         // as they are stored
    double next_top;    // the top field of the second with the bottom one of the first
    double next_bottom; // and the other way round
};

// By how much a pixel sticks out beyond both the one above and the one below.
static int tooth(int level, const uint8_t *column, ptrdiff_t stride)
{
    int high = MAX(column[-stride], column[stride]);
    int low = MIN(column[-stride], column[stride]);
    return MAX(MAX(level - high, low - level), 0);
}

static void vote(struct combing *combing, struct weaves weaves)
{
    double least = MIN(weaves.next_top, weaves.next_bottom);
    double most = MAX(weaves.next_top, weaves.next_bottom);
    if (least + most < LEAST_COMBING)
        return;
    combing->voters++;
    if (weaves.own < PROGRESSIVE_SHARE * least)
        combing->votes[FIELDS_NONE]++;
    else if (most >= LEAST_ASYMMETRY * least)
        combing->votes[weaves.next_top == least ? FIELDS_TOP_FIRST : FIELDS_BOTTOM_FIRST]++;
}

void combing_add(struct combing *combing, const struct picture *before, const struct picture *after)
{
    ptrdiff_t stride = after->stride;
    struct weaves weaves = {0};
    for (int y = 1; y + 1 < after->height; y++) {
        const uint8_t *old = picture_row(before, 0, y);
        const uint8_t *now = picture_row(after, 0, y);
        for (int x = 0; x < after->width; x++) {
            if (abs(now[x] - old[x]) < LEAST_CHANGE) {
                if (abs(now[x + stride] - old[x + stride]) < LEAST_CHANGE)
                    combing->still_steps[y % 2] += pow(now[x + stride] - now[x], 2);
                continue;
            }
            int among_old = tooth(now[x], old + x, stride);
            int among_new = tooth(old[x], now + x, stride);
            weaves.own += tooth(now[x], now + x, stride) + tooth(old[x], old + x, stride);
            weaves.next_top += y % 2 ? among_new : among_old;
            weaves.next_bottom += y % 2 ? among_old : among_new;
        }
    }
    vote(combing, weaves);
}

bool combing_is_enough(struct combing combing)
{
    return combing.voters >= ENOUGH_VOTERS;
}

enum field_order fields_flagged(const AVFrame *frame)
{
#ifdef AV_FRAME_FLAG_INTERLACED
    bool interlaced = frame->flags & AV_FRAME_FLAG_INTERLACED;
    bool top_first = frame->flags & AV_FRAME_FLAG_TOP_FIELD_FIRST;
#else
    bool interlaced = frame->interlaced_frame;
    bool top_first = frame->top_field_first;
#endif
    if (!interlaced)
        return FIELDS_NONE;
    return top_first ? FIELDS_TOP_FIRST : FIELDS_BOTTOM_FIRST;
}

enum field_order fields_decide(enum field_order flagged, struct combing combing)
{
    int top = combing.votes[FIELDS_TOP_FIRST];
    int bottom = combing.votes[FIELDS_BOTTOM_FIRST];
    int voters = MAX(combing.voters, ENOUGH_VOTERS / 4);
    // A codec's noise votes for either order alike, so only the lead counts.
    if (2 * abs(top - bottom) > voters)
        return top > bottom ? FIELDS_TOP_FIRST : FIELDS_BOTTOM_FIRST;
    // What moves one row in a field looks progressive too, so that needs nearly all votes.
    return 4 * combing.votes[FIELDS_NONE] > 3 * voters ? FIELDS_NONE : flagged;
}

bool fields_are_whole(struct combing combing)
{
    return fmin(combing.still_steps[0], combing.still_steps[1]) <=
           DOUBLED_SHARE * fmax(combing.still_steps[0], combing.still_steps[1]);
}

void fields_pick(const AVFrame *frame, bool bottom, AVFrame *field)
{
    *field = *frame;
    // Several rows of luma may share one of colour, and the bottom field must have all of its own.
    int shared = av_pix_fmt_desc_get(frame->format)->log2_chroma_h;
    field->height = MIN(frame->height / 2, AV_CEIL_RSHIFT(frame->height, shared) / 2 << shared);
    if (field->height < 2) {
        field->height = frame->height;
        return;
    }
    for (int plane = 0; plane < av_pix_fmt_count_planes(frame->format); plane++) {
        field->data[plane] += bottom ? frame->linesize[plane] : 0;
        field->linesize[plane] *= 2;
    }
}
