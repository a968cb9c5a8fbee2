// The compressed pictures of one local video file, or of a series of stills.
#pragma once

#include "base/failure.h"

#include <libavcodec/avcodec.h>

enum { LONGEST_SIDE_PX = 8192 };
// For the decoder, which counts its own padding too.
static const int64_t MOST_PIXELS = (int64_t)(LONGEST_SIDE_PX + 128) * (LONGEST_SIDE_PX + 128);

struct source_info {
    const AVCodecParameters *codec;
    const int32_t *display_matrix; // may be NULL
    double stamp_s;                // the unit of timestamps
    double declared_interval_s;    // headers are often wrong; 0 when there is none
    double declared_length_s;      // likewise
    double number_step;            // as in struct sequence
    bool is_sequence, is_gif;
    bool is_bare_stream; // such as raw H.264: FFmpeg invents its timestamps and its declared rate
    bool may_restart;    // the same timestamp may come again, as in a transport stream
};

// Enough to find a packet again.
struct bookmark {
    int64_t stamp, position;
};

struct source;

struct source *source_open(const char *path, struct failure *failure);
void source_close(struct source *source); // accepts NULL
const struct source_info *source_info(const struct source *source);

bool source_check_size(const char *path, int width, int height, struct failure *failure);

// Returns false at the end, or where the file can be read no further.
bool source_read(struct source *source, AVPacket *packet);

struct bookmark source_bookmark(const AVPacket *packet);
// Reads that very packet again. After a failure the source's place is unknown.
bool source_read_at(struct source *source, struct bookmark bookmark, AVPacket *packet);

// The timestamp at a share of the file's length; INT64_MAX when that is unknown.
int64_t source_stamp_at(const struct source *source, double share);
// Reads a keyframe near `stamp`, if that lies beyond `last`, the packet that was read last.
// Otherwise returns false, and reading goes on from there.
bool source_leap(struct source *source, int64_t stamp, struct bookmark last, AVPacket *packet);

// Once the end is reached: whether the file stops short of what it should hold.
bool source_is_truncated(const struct source *source);
