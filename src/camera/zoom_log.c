#include "camera/zoom_log.h"

#include "base/quantile.h"

#include <complex.h>
#include <math.h>

enum { SETTLED_FRAMES = 30 };

static const double LEAST_LOG_ZOOM = 0.02;
static const double FAR_LOG_ZOOM = 0.3;
static const double LEAST_TURN_PX = 4; // at the picture's side

struct entry {
    double complex change; // the logarithm of the step's factor
    bool known, cut;
};

struct zoom_log {
    GArray *entries; // by frame
};

struct zoom_log *zoom_log_new(void)
{
    struct zoom_log *log = g_new(struct zoom_log, 1);
    log->entries = g_array_new(false, true, sizeof(struct entry));
    return log;
}

void zoom_log_free(struct zoom_log *log)
{
    g_array_unref(log->entries);
    g_free(log);
}

static struct entry *entry_at(const struct zoom_log *log, int frame)
{
    return &g_array_index(log->entries, struct entry, frame);
}

void zoom_log_add(struct zoom_log *log, int frame, struct camera_step step, bool cut)
{
    g_array_set_size(log->entries, MAX((int)log->entries->len, frame + 1));
    *entry_at(log, frame) = (struct entry){step.log_zoom + I * step.turn_rad, true, cut};
}

// The zoom at a scene's start is its own, unless it soon goes far from that, as in an opening shot.
static double own_log_zoom(const double complex *sums, int count)
{
    bool settled = true;
    g_autofree double *zooms = g_new(double, count);
    for (int i = 0; i < count; i++) {
        zooms[i] = creal(sums[i]);
        settled &= i >= SETTLED_FRAMES || fabs(zooms[i]) < LEAST_LOG_ZOOM / 2;
    }
    double usual = median(zooms, count);
    return settled || fabs(usual) < FAR_LOG_ZOOM ? 0 : usual;
}

// The logarithm of each frame's factor.
static double complex *add_up(const struct zoom_log *log)
{
    int count = (int)log->entries->len;
    double complex *sums = g_new0(double complex, count);
    for (int first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && entry_at(log, end)->known && !entry_at(log, end)->cut;
             end++)
            sums[end] = sums[end - 1] + entry_at(log, end)->change;
        double own = own_log_zoom(sums + first, end - first);
        for (int i = first; i < end; i++)
            sums[i] -= own;
    }
    return sums;
}

struct extent {
    double least_zoom, most_zoom, turn_rad;
};

static struct extent extent_of(const double complex *sums, guint count)
{
    double least[2] = {0};
    double most[2] = {0};
    for (guint i = 0; i < 2 * count; i++) {
        double part = i % 2 ? cimag(sums[i / 2]) : creal(sums[i / 2]);
        least[i % 2] = fmin(least[i % 2], part);
        most[i % 2] = fmax(most[i % 2], part);
    }
    return (struct extent){exp(least[0]), exp(most[0]), most[1] - least[1]};
}

static bool zooms(struct extent extent)
{
    return log(extent.most_zoom / extent.least_zoom) >= LEAST_LOG_ZOOM;
}

static bool matters(struct extent extent, int width_px)
{
    return zooms(extent) || extent.turn_rad * width_px / 2 >= LEAST_TURN_PX;
}

GArray *zoom_log_factors(const struct zoom_log *log, int width_px)
{
    guint count = log->entries->len;
    g_autofree double complex *sums = add_up(log);
    if (!matters(extent_of(sums, count), width_px))
        return NULL;
    GArray *factors = g_array_sized_new(false, false, sizeof(double complex), count);
    for (guint i = 0; i < count; i++) {
        double complex factor = cexp(sums[i]);
        g_array_append_val(factors, factor);
    }
    return factors;
}

void zoom_log_add_notes(const struct zoom_log *log, int width_px, struct notes *notes)
{
    g_autofree double complex *sums = add_up(log);
    struct extent extent = extent_of(sums, log->entries->len);
    if (!matters(extent, width_px))
        return;
    if (!zooms(extent)) {
        notes_remark(notes, "allowed-for", "The picture wobbles by %.1f°, and was steadied.",
                     extent.turn_rad * 180 / G_PI);
        return;
    }
    int unzoomed = 0;
    while (
        unzoomed + 1 < (int)log->entries->len &&
        (!entry_at(log, unzoomed + 1)->known || fabs(creal(sums[unzoomed])) > LEAST_LOG_ZOOM / 2))
        unzoomed++;
    notes_remark(
        notes, "allowed-for",
        "The camera zooms between %.2f and %.2f times. Lengths are in the pixels of frame %d.",
        extent.least_zoom, extent.most_zoom, unzoomed);
    for (int frame = 0; frame < (int)log->entries->len; frame++) {
        if (!entry_at(log, frame)->cut)
            continue;
        notes_warn(
            notes, "grid-changed",
            "The camera zooms, and its zoom cannot be followed across the cut at frame %d, so "
            "lengths on its two sides may differ in scale. Measure one side with --from or --to.",
            frame);
        break;
    }
}
