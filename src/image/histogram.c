#include "image/histogram.h"

#include "base/kernel.h"

enum { LUMA_STEP = 16 * 16, BLUE_STEP = 16 };

void histogram_add(float *bins, const struct picture *picture, struct box area, struct box hole,
                   float weight)
{
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (!box_holds(hole, x, y))
                bins[histogram_bin(picture, y * picture->stride + x)] += weight;
}

float histogram_sum(const float *bins)
{
    float total = 0;
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        total += bins[bin];
    return total;
}

// Each bin plus its neighbours along one axis.
KERNEL static void spread(const float *restrict in, int step, float *restrict out)
{
    const int last = HISTOGRAM_BINS - 1;
    for (int bin = step; bin <= last - step; bin++)
        out[bin] = in[bin - step] + in[bin] + in[bin + step];
    for (int bin = 0; bin < step; bin++) {
        out[bin] = in[bin] + in[bin + step];
        out[last - bin] = in[last - bin] + in[last - bin - step];
    }
}

void histogram_blur(const float *bins, float *blurred)
{
    float scratch[HISTOGRAM_BINS];
    spread(bins, LUMA_STEP, scratch);
    spread(scratch, LUMA_STEP, blurred);
    spread(blurred, BLUE_STEP, scratch);
    spread(scratch, 1, blurred);
}

float histogram_intersection(const float *a, const float *b)
{
    float shared = 0;
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        shared += MIN(a[bin], b[bin]);
    return shared;
}
