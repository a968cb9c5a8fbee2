#include "camera/zoom.h"

#include "base/quantile.h"

#include <complex.h>

enum { SETTLED_FRAMES = 30 };
static const double LEAST_LOG_ZOOM = 0.02;
static const double FAR_LOG_ZOOM = 0.3;
static const double LEAST_TURN_PX = 4; // at the picture's side

// The zoom at a scene's start is its own, unless it soon goes far from that, as in an opening shot.
static double own_log_zoom(const struct observation *first, int count)
{
    bool settled = true;
    g_autofree double *zooms = g_new(double, count);
    for (int i = 0; i < count; i++) {
        zooms[i] = first[i].log_zoom - first->log_zoom;
        settled &= i >= SETTLED_FRAMES || fabs(zooms[i]) < LEAST_LOG_ZOOM / 2;
    }
    double usual = median(zooms, count);
    return first->log_zoom + (settled || fabs(usual) < FAR_LOG_ZOOM ? 0 : usual);
}

// For each observation, as in struct lens.
static double complex *find_factors(const struct track *track)
{
    double complex *factors = g_new(double complex, track->count);
    const struct observation *at = track->observations;
    for (int first = 0, end = 0; first < track->count; first = end) {
        while (++end < track->count && !at[end].cut)
            continue;
        double complex own = own_log_zoom(at + first, end - first) + I * at[first].turn_rad;
        for (int i = first; i < end; i++)
            factors[i] = cexp(at[i].log_zoom + I * at[i].turn_rad - own);
    }
    return factors;
}

// Returns whether they matter.
static bool note_factors(const struct track *track, const double complex *factors, int width_px,
                         struct notes *notes)
{
    double least = 1;
    double most = 1;
    double turn_rad = 0;
    int own = 0;
    int cut = 0;
    for (int i = 0; i < track->count; i++) {
        least = fmin(least, cabs(factors[i]));
        most = fmax(most, cabs(factors[i]));
        turn_rad = fmax(turn_rad, fabs(carg(factors[i])));
        own += own == i && fabs(log(cabs(factors[i]))) > LEAST_LOG_ZOOM / 2;
        cut = track->observations[i].cut ? track->observations[i].frame : cut;
    }
    if (log(most / least) < LEAST_LOG_ZOOM) {
        bool wobbles = turn_rad * width_px >= LEAST_TURN_PX;
        if (wobbles)
            notes_remark(notes, "allowed-for",
                         "The picture wobbles by up to %.1f°, and was steadied.",
                         turn_rad * 180 / G_PI);
        return wobbles;
    }
    notes_remark(
        notes, "allowed-for",
        "The camera zooms between %.2f and %.2f times. Lengths are in the pixels of frame %d.",
        least, most, track->observations[0].frame + own);
    if (cut)
        notes_warn(
            notes, "grid-changed",
            "The camera zooms, and its zoom cannot be followed across the cut at frame %d, so "
            "lengths on its two sides may differ in scale. Measure one side with --from or --to.",
            cut);
    return true;
}

bool zoom_steady(const struct track *track, struct game_frames *game_frames, struct notes *notes)
{
    g_autofree double complex *factors = find_factors(track);
    if (!note_factors(track, factors, game_frames_info(game_frames)->grid.width, notes))
        return false;
    GArray *by_frame = g_array_new(FALSE, FALSE, sizeof *factors);
    for (int frame = 0; frame < track->observations[0].frame; frame++)
        g_array_append_vals(by_frame, factors, 1);
    game_frames_steady(game_frames, g_array_append_vals(by_frame, factors, track->count));
    return true;
}
