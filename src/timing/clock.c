#include "timing/clock.h"

#include "timing/clock_notes.h"
#include "timing/clock_search.h"
#include "timing/pauses.h"
#include "timing/slow_motion.h"

#include <math.h>

static void set_ticks(struct track *track, const struct timeline *timeline)
{
    double ticks = 0;
    for (int i = 0; i < track->count; i++) {
        struct observation *observation = &track->observations[i];
        ticks = i == 0 ? 0 : MIN(ticks + timeline->moments[i].ticks, G_MAXINT / 2);
        observation->tick = (int)lround(ticks);
        observation->phase_ticks = ticks - observation->tick;
        observation->time_sigma_ticks = (float)timeline->model.jitter_ticks;
    }
}

// Behind a menu the player is where it was, and the scene that comes back is the same.
static void see_through_pauses(struct track *track, const struct moment *moments)
{
    for (int i = 1; i + 1 < track->count; i++) {
        struct observation *now = &track->observations[i];
        if (moments[i].mark != MARK_PAUSE)
            continue;
        now[0].cut = now[1].cut = now[0].camera_in_doubt = now[1].camera_in_doubt = false;
        if (now->sighting == SIGHTING_SEEN || now[-1].sighting == SIGHTING_LOST)
            continue;
        struct observation hidden = now[-1];
        hidden.frame = now->frame;
        hidden.time_s = now->time_s;
        hidden.change = now->change;
        hidden.sighting = SIGHTING_INFERRED;
        hidden.fixed = false;
        hidden.match = 0;
        *now = hidden;
    }
}

struct clock clock_recover(struct track *track, struct clock_options given, struct notes *notes)
{
    struct series series = series_of(track);
    G_GNUC_UNUSED g_autofree struct sample *samples = series.samples;
    if (track->count == 0)
        return (struct clock){series.fps, given.tick_rate > 0 ? given.tick_rate : series.fps};
    slow_motion_take_out(&series);
    struct timeline timeline = clock_search(&series, given.tick_rate);
    g_autofree struct moment *moments = timeline.moments;
    pauses_take_out(&series, &timeline);
    see_through_pauses(track, moments);
    set_ticks(track, &timeline);
    clock_notes_add(track, &series, &timeline, given, notes);
    return (struct clock){series.fps, timeline.model.rate};
}
