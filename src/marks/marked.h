// A measurement with the user's marks. The long pass through the video takes no notice of them, so
// it can be kept while they change.
#pragma once

#include "marks/marks.h"
#include "measure.h"

// Starts zeroed.
struct unmarked {
    struct measurement measurement; // with `marks_only`, only the open video
    struct failure outcome;         // STATUS_NOTHING when it holds no jump
    bool marks_only;
};

// The long pass. Having nothing to measure is no failure yet. Free the measurement whatever the
// outcome.
bool unmarked_measure(const struct measure_options *options, bool marks_only,
                      struct progress *progress, struct unmarked *unmarked,
                      struct failure *failure);

// Starts zeroed. It borrows from the unmarked one, which must outlive it.
struct marked {
    struct measurement measurement;
    bool borrows_all; // but its notes; otherwise only the open video
};

// As `measure`, with the same options as the long pass.
bool marked_measure(const struct measure_options *options, const struct unmarked *unmarked,
                    const GArray *marks, struct progress *progress, struct marked *marked,
                    struct failure *failure);
void marked_free(struct marked *marked);
