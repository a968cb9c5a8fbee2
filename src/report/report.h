// Everything that a measurement leaves in the output folder.
#pragma once

#include "measure.h"
#include "output/guard.h"
#include "video/encoder.h"

#include <stdatomic.h>

// Which annotated frames to write. FRAMES_NONE takes no picture from the video at all.
enum frames { FRAMES_KEY, FRAMES_JUMPS, FRAMES_ALL, FRAMES_NONE };

struct report_options {
    const char *folder;
    const struct guard *guard;
    enum frames frames;
    const struct progress *progress;
    const atomic_int *interrupted; // once this is not 0, the work stops and is discarded
    enum clip_format animation;
};

// After a failure the folder is as it was. Adds remarks on any pictures that were left out.
bool report_write(struct measurement *measurement, const struct report_options *options,
                  struct failure *failure);
