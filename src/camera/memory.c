#include "camera/memory.h"

#include "camera/cells.h"

#include <math.h>
#include <string.h>

// How fast a cell's belief moves. Moving apart from the world proves more than moving with it,
// since a slow layer behind often takes the same whole step.
static const float DISPROOF_RATE = 0.5F;
static const float RESTING_DISPROOF_RATE = 0.15F;
static const float PROOF_RATE = 0.3F;
static const float AGREEMENT_RATE = 0.1F;
static const float LOWER_GROUND_SHARE = 0.4F; // below a thin platform is the backdrop
static const double GROUND_REACH_CELLS = 1.5; // to each side, since a small player covers only one
static const float GROUND_FADE = 0.7F;

static const float BACKDROP_CELLS = 12;
static const float BACKDROP_SHARE = 0.12F;

struct cell_memory cell_memory_new(const struct picture *picture)
{
    return (struct cell_memory){.width_px = picture->width,
                                .height_px = picture->height,
                                .columns = cells_along(picture->width, MOST_CELL_COLUMNS),
                                .rows = cells_along(picture->height, MOST_CELL_ROWS)};
}

struct box cell_memory_cells_in(const struct cell_memory *memory, struct box box, double grow_x,
                                double grow_y)
{
    double per_x = (double)memory->columns / memory->width_px;
    double per_y = (double)memory->rows / memory->height_px;
    int left = (int)lround(box.x * per_x - grow_x);
    int top = (int)lround(box.y * per_y - grow_y);
    int right = (int)lround((box.x + box.width) * per_x + grow_x);
    int bottom = (int)lround((box.y + box.height) * per_y + grow_y);
    return box_overlap((struct box){left, top, right - left, bottom - top},
                       (struct box){0, 0, memory->columns, memory->rows});
}

void cell_memory_mark_ground(struct cell_memory *memory, struct box player)
{
    struct box below = {player.x, player.y + player.height, player.width,
                        memory->height_px / MAX(memory->rows, 1) * GROUND_ROWS};
    struct box cells = cell_memory_cells_in(memory, below, GROUND_REACH_CELLS, 0);
    memory->ground_row = cells.y;
    memset(memory->ground, 0, sizeof memory->ground);
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            memory->ground[y * memory->columns + x] = y == cells.y ? 1 : LOWER_GROUND_SHARE;
}

void cell_memory_learn(struct cell_memory *memory, const struct flow *flow, int world, unsigned kin)
{
    int rival = flow_second_layer(flow, world, kin);
    for (int i = 0; i < flow->columns * flow->rows; i++) {
        uint8_t fits = flow->fits[i];
        float *belief = &memory->belief[i];
        if (fits != 0 && !(fits & kin))
            *belief +=
                (world == STILL_LAYER ? RESTING_DISPROOF_RATE : DISPROOF_RATE) * (-1 - *belief);
        else if (world == STILL_LAYER) // a camera at rest does not tell the world from a backdrop
            continue;
        else if (rival != STILL_LAYER && cell_prefers(fits, world, rival))
            *belief += PROOF_RATE * (1 - *belief);
        else if (rival == STILL_LAYER && flow->layers[world].shift.x != 0) // as in anchors.c
            *belief += AGREEMENT_RATE * ((float)cell_prefers(fits, world, STILL_LAYER) - *belief);
        if (world != STILL_LAYER)
            memory->ground[i] *= GROUND_FADE;
    }
}

bool cell_memory_ground_moves(const struct cell_memory *memory, const struct flow *flow,
                              unsigned kin)
{
    float lead = 0;
    for (int i = 0; i < flow->columns * flow->rows; i++)
        lead += memory->ground[i] *
                (float)(((flow->fits[i] & ~kin) != 0) - ((flow->fits[i] & kin) != 0));
    return lead >= 1;
}

bool cell_memory_is_backdrop(const struct cell_memory *memory, const struct flow *flow, int layer)
{
    float sums[2] = {0}; // of disbelief, and of belief
    for (int i = 0; i < flow->columns * flow->rows; i++)
        if (cell_prefers(flow->fits[i], layer, STILL_LAYER))
            sums[memory->belief[i] > 0] += fabsf(memory->belief[i]);
    return sums[false] > BACKDROP_CELLS && sums[true] < BACKDROP_SHARE * sums[false];
}
