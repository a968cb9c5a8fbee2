#include "grid/scanlines.h"

#include <math.h>

// A row counts as dark when it has at most this share of the brightness of both its neighbours.
static const double DARK_SHARE = 0.96;
// Of every second row. Black parts of the picture show no scanlines.
static const double LEAST_DARK_ROWS = 0.3;
// A dithered sky has dark rows too, but the rest of its picture has them at either parity.
static const double MOST_CONTRARY_ROWS = 0.05;

static double middle_px(struct lattice_axis rows, int row)
{
    return rows.origin_px + (row + 0.5) * rows.cell_px;
}

static double brightness_of(const struct picture *picture, struct box region, double y_px)
{
    int y = CLAMP((int)y_px, region.y, region.y + region.height - 1);
    const uint8_t *luma = picture_row(picture, 0, y) + region.x;
    double sum = 0;
    for (int x = 0; x < region.width; x++)
        sum += luma[x];
    return sum;
}

bool scanlines_find(const struct picture *picture, struct box region, struct lattice_axis rows,
                    double *bright_px)
{
    g_autofree double *brightness = g_new(double, rows.count);
    for (int row = 0; row < rows.count; row++)
        brightness[row] = brightness_of(picture, region, middle_px(rows, row));
    int dark_rows[2] = {0};
    for (int row = 1; row + 1 < rows.count; row++)
        dark_rows[row % 2] +=
            brightness[row] < DARK_SHARE * fmin(brightness[row - 1], brightness[row + 1]);

    int bright = dark_rows[1] < dark_rows[0];
    *bright_px = middle_px(rows, bright);
    return dark_rows[!bright] >= LEAST_DARK_ROWS * region.height / rows.cell_px / 2 &&
           dark_rows[bright] <= MOST_CONTRARY_ROWS * dark_rows[!bright];
}
