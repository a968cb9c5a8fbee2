#include "track/background.h"

#include "base/kernel.h"

#include <string.h>

enum {
    SLACK_PX = 48, // kept around the picture, so that scrolling seldom moves the memory
    VECTOR_PX = 32,
    SAME_COLOUR = 12, // a closer colour is the same one with noise, and is averaged in
};

static void copy_shared(const struct background *from, struct background *to)
{
    struct box shared = box_overlap(from->extent, to->extent);
    for (int y = shared.y; shared.width > 0 && y < shared.y + shared.height; y++) {
        ptrdiff_t in = (y - from->extent.y) * from->votes.stride + shared.x - from->extent.x;
        ptrdiff_t out = (y - to->extent.y) * to->votes.stride + shared.x - to->extent.x;
        for (int plane = 0; plane < PLANE_COUNT; plane++)
            memcpy(to->colours.plane[plane] + out, from->colours.plane[plane] + in, shared.width);
        memcpy(to->votes.bytes + out, from->votes.bytes + in, shared.width);
    }
}

// A background over another part of the world, with what `from` knows of it.
static struct background moved_to(const struct background *from, struct box extent)
{
    struct background to = {from->patience, extent, picture_new(extent.width, extent.height),
                            map_new(extent.width, extent.height)};
    copy_shared(from, &to);
    return to;
}

struct background background_copy(const struct background *background, int patience)
{
    struct background copy = moved_to(background, background->extent);
    copy.patience = patience;
    return copy;
}

void background_clear(struct background *background)
{
    picture_free(&background->colours);
    map_free(&background->votes);
    background->extent = (struct box){0};
}

void background_narrow(struct background *background, struct box box)
{
    struct background moved = moved_to(background, box);
    background_clear(background);
    *background = moved;
}

void background_forget(struct background *background, struct box box)
{
    map_fill(&background->votes, box_moved(box, -background->extent.x, -background->extent.y), 0);
}

// The known colour, the seen one or their mean. With masks for flags, it compiles to the fewest
// vector instructions.
static inline uint8_t voted(uint8_t known, uint8_t seen, uint8_t agrees, uint8_t replaces)
{
    uint8_t change = known ^ seen;
    uint8_t first = known ^ (change & replaces);
    uint8_t second = known ^ (change & (agrees | replaces));
    return (uint8_t)((first + second + 1) >> 1);
}

struct sample {
    uint8_t luma, blue, red;
};

static inline void learn_row(const uint8_t *restrict luma, const uint8_t *restrict blue,
                             const uint8_t *restrict red, uint8_t *restrict known_luma,
                             uint8_t *restrict known_blue, uint8_t *restrict known_red,
                             uint8_t *restrict votes, int count, uint8_t patience)
{
    for (int x = 0; x < count; x++) {
        // Each is read once, since sanitizers check every read.
        struct sample seen = {luma[x], blue[x], red[x]};
        struct sample known = {known_luma[x], known_blue[x], known_red[x]};
        uint8_t held = votes[x];
        uint8_t distance =
            colour_distance(byte_gap(seen.luma, known.luma), byte_gap(seen.blue, known.blue),
                            byte_gap(seen.red, known.red));
        uint8_t agrees = distance <= SAME_COLOUR ? UINT8_MAX : 0;
        uint8_t more = (uint8_t)(held + 1);
        uint8_t fewer = (uint8_t)(MAX(held, 1) - 1);
        uint8_t left = agrees ? MIN(more, patience) : fewer;
        uint8_t replaces = MIN(left, held) == 0 ? UINT8_MAX : 0;
        known_luma[x] = voted(known.luma, seen.luma, agrees, replaces);
        known_blue[x] = voted(known.blue, seen.blue, agrees, replaces);
        known_red[x] = voted(known.red, seen.red, agrees, replaces);
        votes[x] = MAX(left, 1);
    }
}

KERNEL static void learn_box(struct background *background, const struct picture *picture,
                             struct point corner, struct box box)
{
    uint8_t *const *known = background->colours.plane;
    for (int y = box.y; box.width > 0 && y < box.y + box.height; y++) {
        ptrdiff_t in = y * picture->stride + box.x;
        ptrdiff_t at = (y + corner.y - background->extent.y) * background->votes.stride + box.x +
                       corner.x - background->extent.x;
        learn_row(picture->plane[0] + in, picture->plane[1] + in, picture->plane[2] + in,
                  known[0] + at, known[1] + at, known[2] + at, background->votes.bytes + at,
                  box.width, (uint8_t)background->patience);
    }
}

void background_learn(struct background *background, const struct picture *picture,
                      struct point corner, struct box area, struct box hidden)
{
    if (box_is_empty(area))
        return;
    struct box in_world = box_moved(area, corner.x, corner.y);
    if (!box_contains(background->extent, in_world))
        background_narrow(background, box_grown(in_world, SLACK_PX, SLACK_PX));

    // Whole rows are far quicker to learn than their pieces, so the hidden part is put back after.
    struct box kept = box_moved(box_overlap(hidden, area), corner.x, corner.y);
    if (box_is_empty(kept)) {
        learn_box(background, picture, corner, area);
        return;
    }
    struct background before = moved_to(background, kept);
    learn_box(background, picture, corner, area);
    copy_shared(&before, background);
    background_clear(&before);
}

static inline void compare_row(const struct picture *picture, ptrdiff_t in,
                               const struct background *background, ptrdiff_t at, int count,
                               uint8_t *restrict distances)
{
    const uint8_t *luma = picture->plane[0] + in;
    const uint8_t *blue = picture->plane[1] + in;
    const uint8_t *red = picture->plane[2] + in;
    const uint8_t *known_luma = background->colours.plane[0] + at;
    const uint8_t *known_blue = background->colours.plane[1] + at;
    const uint8_t *known_red = background->colours.plane[2] + at;
    const uint8_t *votes = background->votes.bytes + at;
    for (int x = 0; x < count; x++) {
        uint8_t distance =
            colour_distance(byte_gap(luma[x], known_luma[x]), byte_gap(blue[x], known_blue[x]),
                            byte_gap(red[x], known_red[x]));
        distance = MIN(distance, DISTANCE_UNKNOWN - 1);
        distance = votes[x] ? distance : DISTANCE_UNKNOWN;
        distances[x] = MIN(distances[x], distance);
    }
}

KERNEL static void compare(const struct background *background, const struct picture *picture,
                           struct point corner, struct map *distances)
{
    struct box known = box_moved(background->extent, -corner.x, -corner.y);
    struct box box = box_overlap(picture_box(picture), known);
    // A pixel may be compared twice, so the last vector of a row overlaps the one before.
    int whole = box.width < VECTOR_PX ? box.width : box.width / VECTOR_PX * VECTOR_PX;
    int last = box.width - VECTOR_PX;
    for (int y = box.y; box.width > 0 && y < box.y + box.height; y++) {
        ptrdiff_t in = y * picture->stride + box.x;
        ptrdiff_t at = (y - known.y) * background->votes.stride + box.x - known.x;
        uint8_t *row = map_row(distances, y) + box.x;
        compare_row(picture, in, background, at, whole, row);
        if (whole < box.width)
            compare_row(picture, in + last, background, at + last, VECTOR_PX, row + last);
    }
}

void background_compare(const struct background *background, const struct picture *picture,
                        struct point corner, struct map *distances)
{
    compare(background, picture, corner, distances);
}
