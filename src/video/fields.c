// The test is that of FFmpeg's idet filter, kept to the pixels that move.
#include "video/fields.h"

#include <libavutil/pixdesc.h>
#include <math.h>
#include <stdlib.h>

enum { LEAST_CHANGE = 24 }; // in levels: more than a codec's noise

// In levels: a small sprite gives this much in about twenty frames.
static const double ENOUGH_COMBING = 4e5;
// The fields of a progressive frame fit each other far better than they fit a neighbour's.
static const double PROGRESSIVE_SHARE = 0.7;
// With fields, one of the two other weaves spans three moments, and so is the more ragged.
static const double LEAST_ASYMMETRY = 1.25;

// Between the two rows of a doubled one lies no more than this share of the steps between others.
static const double DOUBLED_SHARE = 0.6;

// By how much a pixel sticks out beyond both the one above and the one below.
static int tooth(int level, const uint8_t *column, ptrdiff_t stride)
{
    int high = MAX(column[-stride], column[stride]);
    int low = MIN(column[-stride], column[stride]);
    return MAX(MAX(level - high, low - level), 0);
}

void combing_add(struct combing *combing, const struct picture *before, const struct picture *after)
{
    ptrdiff_t stride = after->stride;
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
            combing->own += tooth(now[x], now + x, stride) + tooth(old[x], old + x, stride);
            combing->next_top += y % 2 ? among_new : among_old;
            combing->next_bottom += y % 2 ? among_old : among_new;
        }
    }
}

bool combing_is_enough(struct combing combing)
{
    return combing.next_top + combing.next_bottom >= ENOUGH_COMBING;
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
    double least = MIN(combing.next_top, combing.next_bottom);
    double most = MAX(combing.next_top, combing.next_bottom);
    if (least + most < ENOUGH_COMBING / 10)
        return flagged;
    if (combing.own < PROGRESSIVE_SHARE * least)
        return FIELDS_NONE;
    if (most < LEAST_ASYMMETRY * least)
        return flagged;
    return combing.next_top == least ? FIELDS_TOP_FIRST : FIELDS_BOTTOM_FIRST;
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
