#include "track/pin.h"

enum { SAME_COLOUR = 72 }; // summed over red, green and blue
static const float SAME_PART = 0.8F;
static const float STRAY_COST = 0.05F; // for straying by the part's radius

struct drawing {
    struct sprite_image image;
    struct box bounds; // from the body point
};

// NULL where it is clear.
static const unsigned char *pixel_at(const struct drawing *drawing, int x, int y)
{
    struct box bounds = drawing->bounds;
    if (!box_holds(bounds, x, y))
        return NULL;
    const unsigned char *rgba =
        drawing->image.rgba + 4 * ((ptrdiff_t)(y - bounds.y) * bounds.width + x - bounds.x);
    return rgba[3] ? rgba : NULL;
}

// Of the pixels in `part` that either drawing covers, the share in which they agree.
static float agreement(const struct drawing *a, struct box part, const struct drawing *b,
                       struct point shift)
{
    int covered = 0;
    int same = 0;
    int step = 1 + part.width / 16;
    for (int y = part.y; y < part.y + part.height; y += step) {
        for (int x = part.x; x < part.x + part.width; x += step) {
            const unsigned char *p = pixel_at(a, x, y);
            const unsigned char *q = pixel_at(b, x + shift.x, y + shift.y);
            covered += p || q;
            same += p && q && ABS(p[0] - q[0]) + ABS(p[1] - q[1]) + ABS(p[2] - q[2]) <= SAME_COLOUR;
        }
    }
    return (float)same / (float)MAX(covered, 1);
}

// How far the part around the pin has moved; not at all if the other drawing lacks it.
static struct point find_shift(const struct drawing *from, struct point pin,
                               const struct drawing *to)
{
    int radius_px = 2 + box_size(from->bounds) / 12;
    struct box part = box_grown((struct box){pin.x, pin.y, 1, 1}, radius_px, radius_px);
    struct point best = {0};
    float best_score = SAME_PART;
    for (int y = -2 * radius_px; y <= 2 * radius_px; y++) {
        for (int x = -2 * radius_px; x <= 2 * radius_px; x++) {
            struct point shift = {x, y};
            float score = agreement(from, part, to, shift) -
                          STRAY_COST * hypotf((float)x, (float)y) / (float)radius_px;
            best = score > best_score ? shift : best;
            best_score = fmaxf(score, best_score);
        }
    }
    return best;
}

struct point pin_carry(const struct pose *from, struct point pin, const struct pose *to)
{
    struct drawing pinned = {pose_image(from), from->template.bounds};
    struct drawing other = {pose_image(to), to->template.bounds};
    struct point carried = point_moved(pin, find_shift(&pinned, pin, &other));
    g_free(pinned.image.rgba);
    g_free(other.image.rgba);
    int under_px = MAX(pin.y - from->foot.y, 0);
    carried.y = MIN(carried.y, to->foot.y + under_px);
    return carried;
}
