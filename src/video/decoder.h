// Decodes frames in order, and finds any earlier one again under the same number.
#pragma once

#include "video/source.h"
#include "video/video.h"

// What the first pass over a frame shows.
struct frame_facts {
    double stamp_s; // NAN when it has none
    bool damaged;   // or built on a frame that is damaged or lost
    int width, height;
};

struct decoder;

struct decoder *decoder_open(const char *path, struct failure *failure);
void decoder_close(struct decoder *decoder); // accepts NULL
const struct source *decoder_source(const struct decoder *decoder);

// Decodes the first frame that has not been seen yet.
enum read_result decoder_discover(struct decoder *decoder, struct frame_facts *facts,
                                  struct failure *failure);

// A frame that has been discovered, valid until the next call; NULL on failure.
const AVFrame *decoder_fetch(struct decoder *decoder, int frame, struct failure *failure);

// A picture from about that share of the file, or else as near to it as `most_frames` of decoding
// get; NULL at the end. It never goes back, so a share of 0 gives the next picture. Afterwards the
// decoder is good for nothing else.
const AVFrame *decoder_glance(struct decoder *decoder, double share, int most_frames);

// The last frame, at or before a known one, from which decoding can start.
int decoder_entry_frame(const struct decoder *decoder, int frame);

// What the codec's own headers say, once a frame is decoded; 0 when they say nothing.
double decoder_coded_interval_s(const struct decoder *decoder);

// After READ_END: whether pictures are missing from the end.
bool decoder_is_truncated(const struct decoder *decoder);
