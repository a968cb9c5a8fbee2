#include "track/contacts.h"

#include <math.h>

#include "track/background.h"

static const double NEARBY_S = 0.25;
enum {
    CELLS_A_SIDE = 4,
    LEVELS = 32, // of each plane; with its neighbours, a bin spans what compression does to a mean
    BIN_COUNT = LEVELS * LEVELS * LEVELS,
    LEAST_SIGHTINGS = 2,
    MOST_LOOKS_AHEAD = 16,
};

// Zeroed where it is off screen.
struct ring_cell {
    uint16_t bin : 15;   // of its mean colour
    uint16_t moving : 1; // it differs from the scenery
};

struct ring {
    struct ring_cell cells[SIDE_COUNT][CELLS_A_SIDE];
};

GArray *contacts_new(void)
{
    return g_array_new(FALSE, TRUE, sizeof(struct ring));
}

// A pixel away from the box, to clear the blur of its outline.
static struct box cell_box(struct box box, enum side side, int index)
{
    int depth = MAX(2, box_size(box) / 5);
    if (side == SIDE_HEADROOM) {
        box.y -= depth;
        side = SIDE_OVER;
    }
    bool across = side == SIDE_UNDER || side == SIDE_OVER;
    int length = across ? box.width : box.height;
    int from = index * length / CELLS_A_SIDE;
    int span = MAX((index + 1) * length / CELLS_A_SIDE - from, 1);
    if (across)
        return (struct box){box.x + from,
                            side == SIDE_UNDER ? box.y + box.height + 1 : box.y - 1 - depth, span,
                            depth};
    return (struct box){side == SIDE_RIGHT ? box.x + box.width + 1 : box.x - 1 - depth,
                        box.y + from, depth, span};
}

static struct ring_cell sample_cell(const struct patch *patch, struct box box, struct ramp ramp)
{
    box = box_overlap(box, patch->valid);
    if (box_is_empty(box))
        return (struct ring_cell){0};
    int sums[PLANE_COUNT] = {0};
    int moving = 0;
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++) {
            for (int plane = 0; plane < PLANE_COUNT; plane++)
                sums[plane] += picture_row(&patch->picture, plane, y)[x];
            int distance = map_row(&patch->distances, y)[x];
            moving += distance >= ramp.sure && distance != DISTANCE_UNKNOWN;
        }
    int bin = 0;
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        bin = bin * LEVELS + sums[plane] / box_area(box) * LEVELS / 256;
    return (struct ring_cell){MAX(bin, 1), 3 * moving > box_area(box)};
}

void contacts_sample(GArray *cells, int index, const struct patch *patch, struct box box,
                     struct ramp ramp)
{
    if ((guint)index >= cells->len)
        g_array_set_size(cells, index + 1);
    struct ring *ring = &g_array_index(cells, struct ring, index);
    for (enum side side = 0; side < SIDE_COUNT; side++)
        for (int i = 0; i < CELLS_A_SIDE; i++)
            ring->cells[side][i] =
                sample_cell(patch, cell_box(patch_from_screen(patch, box), side, i), ramp);
}

static struct box in_world(const struct observation *observation, struct box box)
{
    return box_moved(box, (int)lround(observation->camera_x), (int)lround(observation->camera_y));
}

// Adds one to the bin and to those around it.
static void tally(int *counts, int bin)
{
    for (int i = 0; i < 27; i++) {
        int near = bin + (i / 9 - 1) * LEVELS * LEVELS + (i / 3 % 3 - 1) * LEVELS + i % 3 - 1;
        if (near >= 0 && near < BIN_COUNT)
            counts[near]++;
    }
}

// A hand or a tail may be drawn over a wall, so only the inner part of the box counts.
static bool passes_through(struct box player, struct box cell)
{
    struct point middle = box_middle(cell);
    return box_holds(box_grown(player, -player.width / 4, -player.height / 8), middle.x,
                     middle.y) &&
           box_contains(box_grown(player, 1, 1), cell);
}

struct colours {
    int entered[BIN_COUNT], stood_on[BIN_COUNT];
};

static void learn(const struct track *track, int index, const struct ring *ring,
                  struct colours *colours)
{
    const struct observation *now = &track->observations[index];
    struct box box = in_world(now, now->box);
    bool entered[SIDE_COUNT][CELLS_A_SIDE] = {0};
    bool stands = true;
    for (int i = index + 1; i < MIN(index + 1 + MOST_LOOKS_AHEAD, track->count); i++) {
        const struct observation *later = &track->observations[i];
        if (later->cut || later->time_s - now->time_s > NEARBY_S)
            break;
        struct box reached = in_world(later, later->box);
        stands &= later->sighting == SIGHTING_SEEN &&
                  abs(reached.y + reached.height - box.y - box.height) <= 1;
        // A lift is moved into from above, so what is under the player does not count.
        for (enum side side = SIDE_OVER; side < SIDE_HEADROOM && later->sighting == SIGHTING_SEEN;
             side++)
            for (int cell = 0; cell < CELLS_A_SIDE; cell++)
                entered[side][cell] |= passes_through(reached, cell_box(box, side, cell));
    }
    // The headroom would only count again what is over the player a moment later.
    for (enum side side = 0; side < SIDE_HEADROOM; side++)
        for (int cell = 0; cell < CELLS_A_SIDE; cell++)
            if (ring->cells[side][cell].bin && (side == SIDE_UNDER ? stands : entered[side][cell]))
                tally(side == SIDE_UNDER ? colours->stood_on : colours->entered,
                      ring->cells[side][cell].bin);
}

static enum contact contact_of(const struct ring_cell *cells, enum side side,
                               const struct colours *colours)
{
    int seen = 0;
    int solid = 0;
    int moving = 0;
    for (const struct ring_cell *cell = cells; cell < cells + CELLS_A_SIDE; cell++) {
        int entered = colours->entered[cell->bin];
        // A foot at an edge has open space under a part of it, and a hand may reach over a wall.
        bool open =
            !cell->bin || (entered >= LEAST_SIGHTINGS && entered > colours->stood_on[cell->bin]);
        seen += cell->bin != 0;
        solid += !open;
        moving += !open && cell->moving;
    }
    if (seen == 0)
        return CONTACT_UNKNOWN;
    if (solid < (side == SIDE_UNDER ? 1 : 2)) // a toe is enough to stand on
        return CONTACT_NOTHING;
    return 2 * moving > solid ? CONTACT_THING : CONTACT_LEVEL;
}

void contacts_judge(const GArray *cells, struct track *track)
{
    g_autofree struct colours *colours = g_new0(struct colours, 1);
    int count = MIN((int)cells->len, track->count);
    for (int i = 0; i < count; i++)
        if (track->observations[i].sighting == SIGHTING_SEEN)
            learn(track, i, &g_array_index(cells, struct ring, i), colours);
    for (int i = 0; i < count; i++)
        for (enum side side = 0; side < SIDE_COUNT; side++) {
            unsigned char *contact = &track->observations[i].contacts[side];
            enum contact seen =
                contact_of(g_array_index(cells, struct ring, i).cells[side], side, colours);
            *contact = seen == CONTACT_LEVEL && *contact == CONTACT_THING ? CONTACT_THING : seen;
        }
}
