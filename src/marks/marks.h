// What the user says of single frames, and the table that holds it.
#pragma once

#include "base/failure.h"

#include <complex.h>
#include <math.h>

// Points are x + iy, in video pixels, and NAN where the user gave none.
struct mark {
    int frame;
    double complex foot;
    double complex scenery; // the same point of the level as in the marks just before
    bool left_out;
    bool full; // the jump that this frame is in
};

static inline bool is_marked(double complex point)
{
    return !isnan(creal(point));
}

// A list of struct mark, in the order of their frames, with at most one for each.
GArray *marks_new(void);
static inline struct mark *marks_at(const GArray *marks, guint index)
{
    return &g_array_index(marks, struct mark, index);
}
// What the mark gives replaces what its frame had.
void marks_add(GArray *marks, struct mark mark);

// A failure's message reads on from the file's name.
bool marks_parse(const char *bytes, size_t size, GArray *marks, struct failure *failure);
bool marks_read(const char *path, GArray *marks, struct failure *failure);
// Free with g_free.
char *marks_csv(const GArray *marks);
