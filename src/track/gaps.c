#include "track/gaps.h"

#include <math.h>

static const double LONGEST_GAP_S = 0.5;
static const double FASTEST_SIZES_A_FRAME = 1.5; // a faster move across a gap is a teleport

static void move_by(struct observation *observation, double x_px, double y_px)
{
    observation->foot_x += x_px;
    observation->foot_y += y_px;
    observation->body_x += x_px;
    observation->body_y += y_px;
    observation->box = box_moved(observation->box, (int)lround(x_px), (int)lround(y_px));
}

static void copy_player(struct observation *to, const struct observation *from)
{
    to->foot_x = from->foot_x;
    to->foot_y = from->foot_y;
    to->body_x = from->body_x;
    to->body_y = from->body_y;
    to->box = from->box;
    to->pose = from->pose;
    to->mirrored = from->mirrored;
}

static double world_x(const struct observation *observation)
{
    return observation->body_x + observation->camera_x;
}

static double world_y(const struct observation *observation)
{
    return observation->body_y + observation->camera_y;
}

// The vertical speed in px/s on the far side of `edge` from a gap, or `otherwise`.
static double speed_beyond(const struct track *track, int edge, int direction, double otherwise)
{
    int beyond = edge + direction;
    if (beyond < 0 || beyond >= track->count ||
        track->observations[beyond].sighting != SIGHTING_SEEN)
        return otherwise;
    const struct observation *a = &track->observations[edge];
    const struct observation *b = &track->observations[beyond];
    return b->time_s == a->time_s ? otherwise : (world_y(b) - world_y(a)) / (b->time_s - a->time_s);
}

static bool can_bridge(const struct observation *from, const struct observation *to)
{
    for (const struct observation *observation = from + 1; observation <= to; observation++)
        if (observation->cut)
            return false;
    double span_s = to->time_s - from->time_s;
    double move_px = hypot(world_x(to) - world_x(from), world_y(to) - world_y(from));
    int size_px = MAX(from->box.width, from->box.height);
    return span_s > 0 && span_s <= LONGEST_GAP_S &&
           move_px <= FASTEST_SIZES_A_FRAME * size_px * (double)(to - from);
}

// A line between the two ends, bent upwards by the speed that gravity took on the way.
static void bridge(struct track *track, int first, int last)
{
    const struct observation *from = &track->observations[first];
    const struct observation *to = &track->observations[last];
    double span_s = to->time_s - from->time_s;
    double mean_speed = (world_y(to) - world_y(from)) / span_s;
    double gained =
        speed_beyond(track, last, 1, mean_speed) - speed_beyond(track, first, -1, mean_speed);
    double bend_px = MAX(gained, 0) * span_s / 2 * (last - first) / (last - first + 1);
    for (int i = first + 1; i < last; i++) {
        struct observation *observation = &track->observations[i];
        double share = (observation->time_s - from->time_s) / span_s;
        double x = world_x(from) + share * (world_x(to) - world_x(from));
        double y =
            world_y(from) + share * (world_y(to) - world_y(from)) - bend_px * share * (1 - share);
        copy_player(observation, share <= 0.5 ? from : to);
        move_by(observation, round(x - world_x(observation)), round(y - world_y(observation)));
        observation->sighting = SIGHTING_INFERRED;
    }
}

void gaps_bridge(struct track *track)
{
    int last_seen = -1;
    for (int i = 0; i < track->count; i++) {
        if (track->observations[i].sighting != SIGHTING_SEEN)
            continue;
        if (last_seen >= 0 && i > last_seen + 1 &&
            can_bridge(&track->observations[last_seen], &track->observations[i]))
            bridge(track, last_seen, i);
        last_seen = i;
    }
}
