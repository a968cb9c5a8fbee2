// Makes a whole picture of each field of interlaced video whose fields hold different rows.
#pragma once

#include "video/parts.h"

struct deinterlacer;

struct deinterlacer *deinterlacer_new(const AVFrame *first);
void deinterlacer_free(struct deinterlacer *deinterlacer); // accepts NULL

// Completes a field of the frame `own`. `other` has the field on its far side in time: it is the
// frame before for a first field, and the one after for a second. Both must have been discovered.
// The result is valid until the next call, and NULL on failure.
const AVFrame *deinterlacer_run(struct deinterlacer *deinterlacer, struct parts *parts, int own,
                                int other, bool bottom, struct failure *failure);
