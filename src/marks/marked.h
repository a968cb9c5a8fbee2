// A measurement with the user's marks. The long pass through the video heeds only --fix, so it
// can be kept while they change.
#pragma once

#include "marks/marks.h"
#include "marks/overview.h"

// Starts zeroed.
struct unmarked {
    struct measurement measurement; // with `marks_only`, only the open video
    struct failure outcome;         // STATUS_NOTHING when it holds no jump
    bool marks_only;
    struct overview overview; // where marks have stood alone
};

// The long pass. Having nothing to measure is no failure yet. Free it whatever the outcome.
bool unmarked_measure(const struct measure_options *options, bool marks_only,
                      struct progress *progress, struct unmarked *unmarked,
                      struct failure *failure);
void unmarked_free(struct unmarked *unmarked);

// Starts zeroed. It borrows from the unmarked one, which must outlive it and serve no other
// meanwhile.
struct marked {
    struct measurement measurement;
    bool borrows_all; // but its notes; otherwise only the open video
};

// As `measure`, with the same options as the long pass.
bool marked_measure(const struct measure_options *options, struct unmarked *unmarked,
                    const GArray *marks, struct progress *progress, struct marked *marked,
                    struct failure *failure);
void marked_free(struct marked *marked);
