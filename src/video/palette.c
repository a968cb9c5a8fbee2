// Farthest-point clustering of a histogram, weighted by area, so that flat colours stay exact.
#include "video/palette.h"

#include <glib.h>
#include <math.h>

enum { BINS = 1 << 15 }; // five bits of each channel

struct palette {
    struct bin {
        uint32_t colour; // the commonest in it, by Boyer and Moore's majority vote
        int votes, count;
        int distance; // squared, to the nearest colour chosen
        uint8_t index;
    } bins[BINS];
    uint32_t colours[PALETTE_COLOURS];
};

static int bin_of(uint32_t pixel)
{
    return (int)((pixel >> 9 & 0x7c00) | (pixel >> 6 & 0x3e0) | (pixel >> 3 & 0x1f));
}

static int squared_distance(uint32_t a, uint32_t b)
{
    int sum = 0;
    for (int shift = 0; shift <= 16; shift += 8) {
        int gap = (int)(a >> shift & 0xff) - (int)(b >> shift & 0xff);
        sum += gap * gap;
    }
    return sum;
}

struct palette *palette_new(void)
{
    struct palette *palette = g_new0(struct palette, 1);
    for (uint32_t i = 0; i < BINS; i++)
        palette->bins[i] = (struct bin){
            .colour = (i & 0x7c00) << 9 | (i & 0x3e0) << 6 | (i & 0x1f) << 3, .distance = G_MAXINT};
    return palette;
}

void palette_free(struct palette *palette)
{
    g_free(palette);
}

void palette_count(struct palette *palette, const uint32_t *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct bin *bin = &palette->bins[bin_of(pixels[i])];
        if (bin->votes == 0)
            bin->colour = pixels[i];
        bin->votes += bin->colour == pixels[i] ? 1 : -1;
        bin->count++;
    }
}

// The last entry stays transparent, which lets a frame leave out what has not changed.
void palette_choose(struct palette *palette)
{
    for (int index = 0; index < PALETTE_COLOURS - 1; index++) {
        uint32_t colour = 0;
        double most = 0;
        for (const struct bin *bin = palette->bins; bin < palette->bins + BINS; bin++) {
            double claim = bin->count > 0 ? sqrt(bin->count) * bin->distance : 0;
            if (claim > most) {
                most = claim;
                colour = bin->colour;
            }
        }
        palette->colours[index] = colour | 0xff000000U;
        for (struct bin *bin = palette->bins; bin < palette->bins + BINS; bin++) {
            int distance = squared_distance(bin->colour, colour);
            if (distance < bin->distance) {
                bin->distance = distance;
                bin->index = (uint8_t)index;
            }
        }
    }
}

const uint32_t *palette_colours(const struct palette *palette)
{
    return palette->colours;
}

uint8_t palette_index(const struct palette *palette, uint32_t pixel)
{
    return palette->bins[bin_of(pixel)].index;
}
