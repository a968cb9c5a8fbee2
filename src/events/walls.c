#include "events/walls.h"

static const double SHORTEST_STOP_S = 0.15;
static const double LEAST_KICK_SIZES_S = 2;
static const double WOBBLE_SIZES = 0.05;
enum { APPROACH_POINTS = 36, KICK_POINTS = 8, SHOWING_SIGNS = 3 };
enum { TELLING_STEPS = 4 }; // fewer cannot show a steady sinking

void walls_mark_blocked(struct trace *trace)
{
    struct trace_point *points = trace->points;
    double aside_px = trace_tolerance_px(trace) + WOBBLE_SIZES * trace->sprite_height_px;
    for (int first = 0, last; first < trace->count; first++) {
        for (last = first; trace_connects(trace, last, last + 1) &&
                           fabs(points[last + 1].x_px - points[first].x_px) <= aside_px;)
            last++;
        if (trace_seconds_between(trace, first, last) < SHORTEST_STOP_S)
            continue;
        double come_px =
            points[first].x_px - points[trace_reach(trace, first, -APPROACH_POINTS)].x_px;
        for (int i = first; i <= last && fabs(come_px) > aside_px; i++)
            points[i].blocked = come_px > 0 ? 1 : -1;
        first = last;
    }
}

int walls_kicked_off(const struct trace *trace, int point)
{
    double before = trace_usual_step_x(trace, trace_reach(trace, point, -KICK_POINTS), point);
    double after = trace_usual_step_x(trace, point, trace_reach(trace, point, KICK_POINTS));
    if (fabs(after) < trace_px_tick(trace, LEAST_KICK_SIZES_S) || before / after > 0.25)
        return 0;
    return after > 0 ? -1 : 1;
}

// Any one of these also comes by chance: a lift sinks, and a player may turn back from a ledge. One
// who does not sink may well be standing, so the first sign of that counts for nothing.
static int count_signs(const struct trace *trace, const struct piece *wall,
                       const struct piece *next)
{
    const struct trace_point *points = trace->points;
    int way = points[wall->last].blocked;
    bool touches = trace_contact(trace, way > 0 ? SIDE_RIGHT : SIDE_LEFT, wall->first,
                                 wall->last) == CONTACT_LEVEL;
    bool hangs = trace_contact(trace, SIDE_UNDER, wall->first, wall->last) == CONTACT_NOTHING;
    bool sinks =
        points[wall->first].body_px - points[wall->last].body_px > trace_tolerance_px(trace);
    bool kicks = next && next->onset == ONSET_PUSH && walls_kicked_off(trace, wall->last) == way;
    return sinks ? 1 + touches + hangs + kicks : MAX(touches + hangs + kicks - 1, 0);
}

void walls_confirm(const struct trace *trace, GArray *pieces)
{
    int signs = 0;
    int pushes = 0;
    for (guint i = 0; i < pieces->len; i++) {
        const struct piece *piece = &g_array_index(pieces, struct piece, i);
        pushes += piece->onset == ONSET_PUSH;
        if (piece->state == STATE_WALL && piece->last - piece->first >= TELLING_STEPS)
            signs += count_signs(trace, piece, i + 1 < pieces->len ? piece + 1 : NULL);
    }
    for (guint i = 0; i < pieces->len; i++) {
        struct piece *piece = &g_array_index(pieces, struct piece, i);
        if (piece->state == STATE_WALL &&
            (signs < SHOWING_SIGNS * mishap_factor(pushes) ||
             (piece[-1].state != STATE_WALL &&
              (i + 1 == pieces->len || piece[1].state != STATE_WALL) &&
              count_signs(trace, piece, i + 1 < pieces->len ? piece + 1 : NULL) == 0)))
            piece->state = STATE_RIDE;
    }
}
