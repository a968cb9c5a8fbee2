// How the layers of the scenery moved from one picture to the next.
#pragma once

#include "image/picture.h"

enum {
    MOST_LAYERS = 8,
    STILL_LAYER = 0, // always there, and always with a shift of zero
    MOST_CELL_COLUMNS = 40,
    MOST_CELL_ROWS = 30,
    MOST_CELLS = MOST_CELL_COLUMNS * MOST_CELL_ROWS,
    FULL_MARGIN = 255,
};

// Parts of the picture that moved as one. Its shift is the camera step that would explain it: what
// is at p in the later picture was at p + shift in the earlier one.
struct layer {
    struct point shift;
};

// Plain data, to be copied freely. A zeroed one says that nothing moved.
struct flow {
    // The RMS difference, in levels of 255, within the 8x8 block that changed most; at most 90.
    // It is 0 only for the very same picture. Compression noise on a repeated picture is mostly
    // under 4, and a small sprite that moves by one pixel gives 15 or more.
    float change;
    bool cut;     // the two pictures do not show the same scene
    bool unclear; // much of the picture that could be followed until now fits no layer

    int layer_count;
    struct layer layers[MOST_LAYERS];

    // The picture is divided evenly into cells, listed row by row. Bit n of `fits` is set when the
    // cell may have moved with layer n. A plain cell has no bit set, and a straight edge several.
    int columns, rows;
    uint8_t fits[MOST_CELLS];
    uint8_t entering[MOST_CELLS]; // the bits of those layers that would bring it in from outside
    // How clearly, up to FULL_MARGIN, the cell rules out every layer that it does not fit, and how
    // clearly it rules out the still one.
    uint8_t margin[MOST_CELLS];
    uint8_t margin_over_still[MOST_CELLS];
};

static inline bool cell_prefers(uint8_t fits, int layer, int rival)
{
    return (fits >> layer & 1) && !(fits >> rival & 1);
}

// The shift of the largest moving layer, or none if that may be a mere sprite.
struct point flow_largest_shift(const struct flow *flow);

// The largest moving layer apart from `world` and those with a bit in `kin`, or the still one when
// there is no large one.
int flow_second_layer(const struct flow *flow, int world, unsigned kin);

struct flow_meter;

struct flow_meter *flow_meter_new(int width, int height);
void flow_meter_free(struct flow_meter *meter);

// Pictures come in order, so the meter may start from the last motion that it saw.
struct flow flow_measure(struct flow_meter *meter, const struct picture *before,
                         const struct picture *after);
