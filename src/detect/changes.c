#include "detect/changes.h"

#include "base/kernel.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_TOLERANCE = 12, // in levels
    MOST_TOLERANCE = 36,
    CHROMA_TOLERANCE = 20,
    EDGE_LEVELS = 24,
    NOISE_ROW_PITCH = 8,
};

static inline uint8_t least(uint8_t a, uint8_t b)
{
    return MIN(a, b);
}

static inline uint8_t most(uint8_t a, uint8_t b)
{
    return MAX(a, b);
}

// Marks the pixels that differ from the old ones by more than the tolerance, which grows with the
// range of the old pixel and its four neighbours. With `slack`, all of that range counts as equal.
KERNEL static void mark_row(uint8_t *restrict marks, const uint8_t *now, const uint8_t *old,
                            ptrdiff_t stride, int count, struct tolerance tolerance)
{
    for (int x = 0; x < count; x++) {
        uint8_t low = least(least(old[x - 1], old[x + 1]), least(old[x - stride], old[x + stride]));
        uint8_t high = most(most(old[x - 1], old[x + 1]), most(old[x - stride], old[x + stride]));
        low = least(low, old[x]);
        high = most(high, old[x]);
        uint8_t within = most(low, least(now[x], high));
        uint8_t nearest = tolerance.slack ? within : old[x];
        uint8_t distance = most(nearest, now[x]) - least(nearest, now[x]);
        uint8_t ringing = least((uint8_t)(high - low) / 4, tolerance.ringing);
        marks[x] |= distance > (uint8_t)(tolerance.levels + ringing);
    }
}

struct box overlay_area(const struct overlay *overlay)
{
    struct box inner = box_grown(picture_box(overlay->before), -1, -1);
    return box_overlap(picture_box(overlay->after),
                       box_moved(inner, -overlay->shift.x, -overlay->shift.y));
}

// Colour is often stored at half size, so it always has slack.
void overlay_mark_row(const struct overlay *overlay, struct box area, int y, uint8_t *marks)
{
    memset(marks, 0, area.width);
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        struct tolerance chroma = {CHROMA_TOLERANCE, overlay->tolerance.ringing, true};
        const uint8_t *old = picture_row(overlay->before, plane, y + overlay->shift.y);
        mark_row(marks, picture_row(overlay->after, plane, y) + area.x,
                 old + area.x + overlay->shift.x, overlay->before->stride, area.width,
                 plane == 0 ? overlay->tolerance : chroma);
    }
}

// Compression noise gathers at edges, so it is measured there.
struct tolerance overlay_tolerance(const struct overlay *overlay)
{
    int counts[UINT8_MAX + 1] = {0};
    int total = 0;
    struct box area = overlay_area(overlay);
    for (int y = area.y; y < area.y + area.height; y += NOISE_ROW_PITCH) {
        const uint8_t *now = picture_row(overlay->after, 0, y);
        const uint8_t *still = picture_row(overlay->before, 0, y);
        const uint8_t *old = picture_row(overlay->before, 0, y + overlay->shift.y);
        for (int x = area.x + 1; x < area.x + area.width; x++) {
            if (abs(now[x] - now[x - 1]) >= EDGE_LEVELS) {
                counts[MIN(abs(now[x] - old[x + overlay->shift.x]), abs(now[x] - still[x]))]++;
                total++;
            }
        }
    }
    int noise = 0;
    for (int below = counts[0]; below < total * 2 / 3; below += counts[noise])
        noise++;
    return (struct tolerance){(uint8_t)MIN(LEAST_TOLERANCE + 2 * noise, MOST_TOLERANCE),
                              (uint8_t)MIN(6 * noise, MOST_TOLERANCE), false};
}
