#include "events/events.h"

#include "base/numeric.h"
#include "events/causes.h"
#include "events/ceilings.h"
#include "events/scatter.h"
#include "events/walls.h"

// For the first look. Most games are within a factor of two of the time.
static const double USUAL_RISE_S = 0.35, LONGEST_RISE_S = 1;
static const double LEAST_LAUNCH_SIZES_S = 4;
static const double WALL_SEEN_SHARE = 0.7; // of the frames on a wall, in which the tracker sees it
static const double SHORTEST_SLIDE_S = 0.08;
static const double STRAY_SIGMAS = 4, STRAY_WEIGHT = 1e-3;
static const double ANIMATION_S = 0.2; // for which a run cycle blends into a jump
static const double ANIMATION_WEIGHT = 0.1;
static const double NEAR_TOP_SPEED = -0.3; // in launches

static struct habits first_guess(const struct trace *trace)
{
    double launch = fmax(trace_fast_rise(trace), trace_px_tick(trace, LEAST_LAUNCH_SIZES_S));
    return (struct habits){.launch = launch,
                           .gravity = launch / (USUAL_RISE_S * trace->tick_rate),
                           .wall_odds = {[CONTACT_NOTHING] = -0.5, [CONTACT_LEVEL] = 1},
                           .air_odds = {[CONTACT_NOTHING] = 1.5, [CONTACT_LEVEL] = -0.5}};
}

// High flights count for more, and those from rest for most: the others may be off anything.
static double usual_launch(const struct trace *trace, struct arcs arcs, double guess)
{
    g_autofree double *launches = g_new(double, arcs.count + 1);
    g_autofree double *weights = g_new(double, arcs.count + 1);
    int count = 0;
    for (int i = 0; i < arcs.count; i++) {
        const struct arc *arc = &arcs.items[i];
        if (arc->cause == CAUSE_LEDGE || arc->faint || !arc_is_seen_to_start(trace, arc))
            continue;
        double rise_px = arc_rise_px(arc);
        double ticks = fmax(arc->top_ticks - arc->crossing_tick, 1);
        launches[count] = fmax(arc->launch, rise_px / ticks);
        weights[count++] = sqrt(rise_px) * (arc->rested ? 2 : 1);
    }
    return count ? weighted_median(launches, weights, count) : guess;
}

// Each piece counts by the speed that gravity takes away in it, so a hold counts for nothing.
static double usual_gravity(const struct trace *trace, const GArray *pieces)
{
    g_autofree double *gravities = g_new0(double, pieces->len + 1);
    g_autofree double *weights = g_new0(double, pieces->len + 1);
    for (guint i = 0; i < pieces->len; i++) {
        const struct piece *piece = &g_array_index(pieces, struct piece, i);
        gravities[i] = piece->path.terms[TERM_GRAVITY];
        if (piece->state == STATE_AIR && piece->last - piece->first >= 2)
            weights[i] =
                fmax(gravities[i], 0) * trace_ticks_between(trace, piece->first, piece->last);
    }
    return weighted_median(gravities, weights, (int)pieces->len + 1);
}

// Pushes near the top speak for those that come too soon to stand out. A weak one may be a slip of
// the track.
static bool pushes_in_air(struct arcs arcs, double launch)
{
    int count = 0;
    for (const struct arc *arc = arcs.items; arc < arcs.items + arcs.count; arc++)
        count += arc->rebound && arc->arrival_speed > NEAR_TOP_SPEED * arc->launch &&
                 arc->launch - arc->arrival_speed > launch / 2;
    return count >= mishap_factor(arcs.count);
}

// A backdrop may pass for ground, and a thin ledge for open space. How often they do shows where
// the heights leave no doubt.
static void learn_contacts(const struct trace *trace, const GArray *pieces, struct habits *habits)
{
    double under[2][CONTACT_THING + 1] = {{0}};
    double totals[2] = {0};
    double beside = 0;
    for (guint i = 0; i < pieces->len; i++) {
        const struct piece *piece = &g_array_index(pieces, struct piece, i);
        bool flies = piece->state == STATE_AIR;
        for (int point = piece->first;
             point <= piece->last && (flies || piece->state == STATE_REST); point++) {
            under[flies][trace_contact(trace, SIDE_UNDER, point, point)]++;
            totals[flies]++;
            beside += (trace_contact(trace, SIDE_LEFT, point, point) == CONTACT_LEVEL) +
                      (trace_contact(trace, SIDE_RIGHT, point, point) == CONTACT_LEVEL);
        }
    }
    const double mishaps = 0.05; // that a clip need not have shown
    for (enum contact contact = CONTACT_NOTHING; contact <= CONTACT_THING; contact++)
        habits->air_odds[contact] = log((under[1][contact] / (totals[1] + 1) + mishaps) /
                                        (under[0][contact] / (totals[0] + 1) + mishaps));
    // An enemy underfoot is no sign of open air either.
    habits->air_odds[CONTACT_THING] = fmin(habits->air_odds[CONTACT_THING], 0);
    double chance = fmin(beside / 2 / (totals[0] + totals[1] + 1) + mishaps, WALL_SEEN_SHARE);
    habits->wall_odds[CONTACT_LEVEL] = log(WALL_SEEN_SHARE / chance);
    habits->wall_odds[CONTACT_NOTHING] = log((1 - WALL_SEEN_SHARE) / (1 - chance));
}

static double off_path_sigmas(const struct trace *trace, const struct piece *piece, int index)
{
    const struct trace_point *point = &trace->points[index];
    double late_px = parabola_speed(&piece->path, point->time_ticks).mean * point->time_sigma_ticks;
    return fabs(point->body_px - parabola_height(&piece->path, point->time_ticks).mean) /
           hypot(point->sigma_px, late_px);
}

static void mark_strays(struct trace *trace, const struct piece *piece)
{
    for (int i = piece->first; i <= piece->last; i++) {
        struct trace_point *point = &trace->points[i];
        point->stray = i > piece->first && i < piece->last &&
                       !trace->track->observations[point->observation].fixed &&
                       off_path_sigmas(trace, piece, i) >
                           STRAY_SIGMAS + 2 * fmax(off_path_sigmas(trace, piece, i - 1),
                                                   off_path_sigmas(trace, piece, i + 1));
        point->weight *= point->stray ? STRAY_WEIGHT : 1;
    }
}

static GArray *list_slides(const struct trace *trace, const GArray *pieces)
{
    GArray *slides = g_array_new(FALSE, FALSE, sizeof(struct span));
    for (guint i = 0; i < pieces->len; i++) {
        const struct piece *piece = &g_array_index(pieces, struct piece, i);
        if (piece->state != STATE_WALL)
            continue;
        struct span slide = {piece->first, piece->last};
        for (; i + 1 < pieces->len && piece[1].state == STATE_WALL; i++)
            slide.last = (++piece)->last;
        if (trace_seconds_between(trace, slide.first, slide.last) >= SHORTEST_SLIDE_S)
            g_array_append_val(slides, slide);
    }
    return slides;
}

// A sprite that deforms may carry the bounce of its run into a jump, so the first points of a
// running jump count for less.
static void doubt_takeoffs(struct trace *trace, struct arcs arcs)
{
    // With fewer pictures, those points are needed to place the takeoff.
    if (!trace->track->deforms || trace->tick_rate <= LEAST_LOCKED_RATE)
        return;
    for (int index = 0; index < arcs.count; index++) {
        const struct arc *arc = &arcs.items[index];
        bool runs = fabs(trace_speed_x(trace, MAX(arc->start - 2, 0), arc->start)) >
                    trace_px_tick(trace, 1);
        for (int i = arc->start + 1;
             runs && i < arc->top && trace_seconds_between(trace, arc->start, i) <= ANIMATION_S;
             i++)
            trace->points[i].weight *= ANIMATION_WEIGHT;
    }
}

static void obey_full_marks(const struct trace *trace, struct arcs arcs)
{
    for (struct arc *arc = arcs.items; arc < arcs.items + arcs.count; arc++) {
        for (int i = trace->points[arc->start].observation + 1;
             i < trace->points[arc->end].observation && arc->cause != CAUSE_LEDGE; i++)
            arc->full |= trace->track->observations[i].in_full_jump;
        if (!arc->full)
            continue;
        arc->cause = CAUSE_GROUND;
        arc->roofed = arc->faint = false;
        if (arc->ending == ENDING_CEILING)
            arc->ending = arc->lands ? ENDING_LANDING : ENDING_UNSEEN;
    }
}

// All flights share the game's gravity, so what a first division shows of it sharpens a second.
static struct habits first_look(const struct trace *trace)
{
    struct habits habits = first_guess(trace);
    g_autoptr(GArray) pieces = division_find(trace, &habits);
    struct arcs arcs = arcs_of_pieces(trace, pieces);
    habits.launch =
        fmax(usual_launch(trace, arcs, habits.launch), trace_px_tick(trace, LEAST_LAUNCH_SIZES_S));
    habits.gravity =
        fmax(usual_gravity(trace, pieces), habits.launch / (LONGEST_RISE_S * trace->tick_rate));
    habits.pushes_in_air = pushes_in_air(arcs, habits.launch);
    learn_contacts(trace, pieces, &habits);
    g_free(arcs.items);
    return habits;
}

struct events events_find(struct trace *trace)
{
    scatter_measure(trace);
    struct events events = {.dashes = dashes_find(trace)};
    walls_mark_blocked(trace);
    struct habits habits = first_look(trace);
    g_autoptr(GArray) pieces = division_find(trace, &habits);
    for (guint i = 0; i < pieces->len; i++)
        mark_strays(trace, &g_array_index(pieces, struct piece, i));
    walls_confirm(trace, pieces);
    events.slides = list_slides(trace, pieces);
    events.arcs = arcs_of_pieces(trace, pieces);
    causes_judge(trace, &habits, events.arcs);
    ceilings_find(trace, events.arcs);
    obey_full_marks(trace, events.arcs);
    doubt_takeoffs(trace, events.arcs);
    return events;
}

void events_free(struct events *events)
{
    g_free(events->arcs.items);
    g_array_unref(events->slides);
    g_array_unref(events->dashes);
}

bool arc_is_plain(const struct trace *trace, const struct arc *arc)
{
    return arc->cause == CAUSE_GROUND && arc->ending != ENDING_CEILING &&
           arc->ending != ENDING_DASH && !arc->roofed && arc_is_seen_to_start(trace, arc);
}
