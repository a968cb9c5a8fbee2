#include "movement/movement.h"

#include "movement/easings.h"
#include "movement/kick.h"

// With fewer pictures a second, a whole start or stop falls between two or three of them.
static const double LEAST_RATE = 22;

static void note_gaps(const struct steering *steering, struct notes *notes)
{
    static const char *const ROUTINES[PHASE_COUNT] = {
        [PHASE_START] = "start from rest",
        [PHASE_STOP] = "let go at full speed",
        [PHASE_TURN] = "reverse at full speed",
        [PHASE_AIR_START] = "steer a standing jump",
        [PHASE_AIR_STOP] = "let go in a running jump",
        [PHASE_AIR_TURN] = "reverse in a running jump",
    };
    g_autoptr(GString) list = g_string_new(NULL);
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++)
        if (steering->easings[phase].law == LAW_UNKNOWN)
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", ROUTINES[phase]);
    if (steering->top_speed.value == 0)
        notes_remark(notes, "movement-partial",
                     "For sideways movement, also record starts, stops and turns on flat ground, "
                     "with a second at full speed between them.");
    else if (list->len)
        notes_remark(notes, "movement-partial",
                     "For the rest of the sideways movement, record these on flat ground, twice "
                     "each: %s.",
                     list->str);
}

struct steering movement_find(const struct track *track, const struct analysis *analysis,
                              double tick_rate, struct notes *notes)
{
    struct steering steering = {0};
    if (track->count == 0)
        return steering;
    struct route route = route_of(track, analysis, tick_rate);
    g_autoptr(GArray) paces = paces_find(&route, &steering);
    if (steering.top_speed.value > 0 && tick_rate >= LEAST_RATE) {
        g_autoptr(GArray) changes = changes_find(&route, paces);
        easings_fit(&route, changes, &steering);
    }
    g_free(route.points);
    steering.kick = kick_fit(track, analysis, &steering, tick_rate);
    note_gaps(&steering, notes);
    return steering;
}
