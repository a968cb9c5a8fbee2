// All costs are twice a negative log-likelihood. A candidate is the cheapest division of the points
// so far whose last piece begins at a certain point and in a certain way. Only the cheapest few of
// each way are kept, which makes the search linear in time.
#include "events/division.h"

#include "base/numeric.h"
#include "events/walls.h"

enum {
    GROUND = 1 << STATE_REST | 1 << STATE_RIDE,
    AIR = 1 << STATE_AIR,
    HELD_UP = 1 << STATE_WALL | 1 << STATE_DASH,
    ANYWHERE = GROUND | AIR | HELD_UP,
};

struct belief {
    double mean, sigma;
};

// Speeds are in launches and gravities in the game's own.
static const struct change {
    int from; // a set of states
    enum state to;
    enum onset onset;
    double price;
    double step_sizes;   // by which the height may shift, as on stairs or with the pose
    struct belief speed; // added to the speed before, after a drop or a bend
    struct belief gravity;
} CHANGES[] = {
    {ANYWHERE, STATE_REST, ONSET_UNSEEN, 0, 0, {0, 0}, {0, 0}},
    {ANYWHERE, STATE_RIDE, ONSET_UNSEEN, 4, 0, {0, 0.3}, {0, 0.1}},
    {ANYWHERE, STATE_AIR, ONSET_UNSEEN, 4, 0, {0, 1}, {1, 0.7}},
    {GROUND, STATE_REST, ONSET_TOUCH, 6, 0.15, {0, 0}, {0, 0}},
    {AIR | HELD_UP, STATE_REST, ONSET_TOUCH, 6, 0.1, {0, 0}, {0, 0}},
    {GROUND, STATE_RIDE, ONSET_TOUCH, 12, 0.03, {0, 0.2}, {0, 0.13}},
    {AIR, STATE_RIDE, ONSET_TOUCH, 20, 0.1, {0, 0.2}, {0, 0.13}},
    {GROUND | HELD_UP, STATE_AIR, ONSET_PUSH, 12, 0.05, {0.95, 0.3}, {1, 0.35}},
    {AIR, STATE_AIR, ONSET_PUSH, 16, 0.05, {0.95, 0.3}, {1, 0.5}},
    // Under a hold or a thrust, or as a brief tap.
    {GROUND | HELD_UP, STATE_AIR, ONSET_PUSH, 20, 0.05, {0.7, 0.35}, {0.3, 1.2}},
    {GROUND | HELD_UP, STATE_AIR, ONSET_DROP, 10, 0.03, {0, 0.05}, {1.2, 0.6}},
    {AIR, STATE_AIR, ONSET_BEND, 10, 0.1, {-0.1, 0.5}, {1, 1}},
    {AIR, STATE_AIR, ONSET_BEND, 22, 0.1, {-2, 2}, {1, 1}},     // to a dive
    {AIR, STATE_AIR, ONSET_BEND, 8, 0.02, {0, 0.05}, {1, 0.8}}, // to another gravity
    {AIR, STATE_AIR, ONSET_BEND, 8, 0.02, {0, 0.1}, {0, 0}},    // to a terminal speed
    {AIR, STATE_AIR, ONSET_HANG, 10, 0.02, {0, 0}, {0, 0}},
    {AIR | 1 << STATE_WALL, STATE_WALL, ONSET_TOUCH, 10, 0.1, {-0.1, 0.15}, {0, 0.2}},
    {AIR, STATE_DASH, ONSET_TOUCH, 0, 0.1, {0, 0.05}, {0, 0}},
};

static const double AIR_PRICE_S = 10;    // flights are brief, and slopes and lifts are not
static const double TELEPORT_PRICE = 36; // through a door, round the screen, or back to the start
static const double STRAY_PRICE = 9;     // of a point that belongs to no piece
static const double STRAY_SIZES = 0.2;   // how far off such a point usually is
// Of a launch: the least that a push adds to a rise, and the doubt in any comparison of speeds.
static const double LEAST_PUSH = 0.25, SPEED_SLACK = 0.06;
static const double LEAST_AIR_PUSH = 0.4, MOST_BEND_GAIN = 0.12, FASTEST_SLIDE = 0.5;
static const double LEAST_DROP_GRAVITY = 0.4, LEAST_GRAVITY = 0.15;
static const double RISING_PRICE = 20;
static const double BRISK_LANDING = 0.5; // of the speed at which it rose
static const double BRIEF_S = 0.09, BRIEF_PRICE = 16;
static const double KICK_WORTH = 10;  // one who jumps off the ground seldom turns back at once
static const double CONTACT_S = 0.15; // the tracker errs in runs, so each such time counts once
static const double BEAM = 60;        // a candidate this far behind will not catch up
enum { CHANGE_COUNT = G_N_ELEMENTS(CHANGES), KEPT = 5, RECENT_POINTS = 5, NO_PIECE = -1 };

struct candidate {
    struct piece piece;
    const struct change *change;
    struct normal speed_before;
    // If it is left at the point that is being added:
    struct normal speed_left;
    bool is_brief;
    double cost;
    double total;    // with what `breach` adds
    int before;      // index of the piece before it
    bool has_landed; // that piece was a flight
};

// A piece that a later one has followed.
struct link {
    struct piece piece;
    int before;
};

struct search {
    const struct trace *trace;
    const struct habits *habits;
    struct candidate candidates[CHANGE_COUNT * (KEPT + 1)];
    int count;
    GArray *links;
    double recent_speed; // upwards, by the last few points alone
};

// The price of a value that should be 0 at the most.
static double excess(double value, double variance)
{
    return value > 0 ? value * value / variance : 0;
}

// What the way in which a piece began forbids it. A short piece has too much doubt in its speed to
// breach anything, and can gain little; so a push must last, where a late picture does not.
static double breach(const struct search *search, const struct candidate *candidate)
{
    const struct parabola *path = &candidate->piece.path;
    double launch = search->habits->launch;
    double speed = path->terms[TERM_SPEED];
    double before = candidate->speed_before.mean;
    double own_variance = path->covariance[TERM_SPEED][TERM_SPEED] + squared(SPEED_SLACK * launch);
    double gravity = path->terms[TERM_GRAVITY] / search->habits->gravity;
    double gravity_variance =
        path->covariance[TERM_GRAVITY][TERM_GRAVITY] / squared(search->habits->gravity) +
        squared(SPEED_SLACK);
    // What is landed on breaks the fall.
    double unbroken =
        candidate->has_landed
            ? excess(0.7 * fmin(before, 0) - speed, own_variance + candidate->speed_before.variance)
            : 0;
    if (candidate->piece.state == STATE_WALL)
        return excess(speed, own_variance) + excess(-speed - FASTEST_SLIDE * launch, own_variance);
    if (candidate->piece.state != STATE_AIR)
        return unbroken;
    if (candidate->piece.onset == ONSET_HANG)
        return 0;
    double variance = own_variance + candidate->speed_before.variance;
    if (candidate->piece.onset == ONSET_PUSH) // a thrust may speed it up further
        return excess(fmax(LEAST_PUSH * launch, before + LEAST_AIR_PUSH * launch * (before > 0)) -
                          speed,
                      variance);
    if (candidate->piece.onset == ONSET_DROP)
        return excess(LEAST_DROP_GRAVITY - gravity, gravity_variance);
    // Past its first piece, a flight without gravity is falling at a terminal speed.
    double hover = fmin(excess(LEAST_GRAVITY - gravity, gravity_variance),
                        excess(LEAST_PUSH * launch + speed, own_variance));
    return excess(-gravity, gravity_variance) + hover +
           (candidate->piece.onset == ONSET_BEND
                ? excess(speed - before - MOST_BEND_GAIN * launch, variance)
                : 0);
}

static struct normal scaled(struct belief belief, double unit)
{
    return (struct normal){belief.mean * unit, squared(belief.sigma * unit)};
}

// Halfway from the point before. The change may have come at any moment between the two.
static double change_ticks(const struct trace *trace, int point)
{
    return trace->points[point].starts
               ? trace->points[point].time_ticks
               : (trace->points[point - 1].time_ticks + trace->points[point].time_ticks) / 2;
}

// `parent` is NULL where the trace starts.
static struct candidate follow(const struct search *search, const struct candidate *parent,
                               const struct change *change, int point)
{
    const struct trace *trace = search->trace;
    double origin_ticks = change_ticks(trace, point);
    struct candidate child = {.change = change, .before = NO_PIECE, .cost = change->price};
    struct normal priors[TERM_COUNT] = {
        {trace->points[point].body_px, squared(trace->sprite_height_px)},
        scaled(change->speed, search->habits->launch),
        scaled(change->gravity, search->habits->gravity)};
    if (change->onset != ONSET_UNSEEN) {
        child.speed_before = parent->speed_left;
        child.has_landed = parent->piece.state == STATE_AIR && change->to != STATE_AIR;
        double sudden = priors[TERM_SPEED].mean - child.speed_before.mean;
        double gap_ticks = 2 * (trace->points[point].time_ticks - origin_ticks);
        if (change->onset == ONSET_DROP || change->onset == ONSET_BEND) {
            sudden = priors[TERM_SPEED].mean;
            priors[TERM_SPEED].mean += child.speed_before.mean;
            priors[TERM_SPEED].variance += child.speed_before.variance;
        }
        priors[TERM_HEIGHT] = parabola_height(&parent->piece.path, origin_ticks);
        priors[TERM_HEIGHT].variance +=
            squared(change->step_sizes * trace->sprite_height_px) +
            (squared(sudden) + priors[TERM_SPEED].variance) * squared(gap_ticks) / 6;
        priors[TERM_SPEED].variance += squared(priors[TERM_GRAVITY].mean * gap_ticks) / 12;
    }
    child.piece =
        (struct piece){change->to, change->onset, point, point, parabola_new(origin_ticks, priors)};
    return child;
}

// Ground and falls last, or a flight could be climbed like stairs. One who lands may jump on at
// once, and a rise may be stopped at once, but nobody presses twice so quickly.
static bool may_be_brief(const struct candidate *candidate, const struct change *next)
{
    if (candidate->has_landed)
        return next->onset != ONSET_DROP;
    if (candidate->piece.onset == ONSET_PUSH)
        return next->onset != ONSET_PUSH;
    return candidate->piece.onset == ONSET_BEND || candidate->piece.onset == ONSET_UNSEEN;
}

// What it costs to leave the parent by that change, with all that has led up to it.
static double leaving_cost(const struct search *search, const struct candidate *parent,
                           const struct change *change, int point)
{
    if (!(change->from & 1 << parent->piece.state))
        return INFINITY;
    if (change->onset == ONSET_UNSEEN)
        return parent->total + TELEPORT_PRICE;
    bool is_brief = parent->is_brief;
    if (is_brief && !may_be_brief(parent, change))
        return parent->total + BRIEF_PRICE;
    if (parent->piece.state == STATE_WALL && change->onset == ONSET_PUSH &&
        walls_kicked_off(search->trace, point - 1) == search->trace->points[point - 1].blocked)
        return parent->total - KICK_WORTH;
    struct normal speed = parent->speed_left;
    double launch = search->habits->launch;
    bool flies = parent->piece.state == STATE_AIR;
    if (change->onset == ONSET_BEND) // only a fall has a terminal speed
        return change->gravity.sigma == 0 && speed.mean > 0 ? INFINITY : parent->total;
    // A push in a fast rise may be part of a hold or a thrust, unless the game has double jumps. A
    // brief piece may hide the rise.
    if (change->onset == ONSET_PUSH) {
        if (search->habits->pushes_in_air && flies && !is_brief)
            return parent->total;
        double rising = fmax(flies ? speed.mean : 0, is_brief ? search->recent_speed : 0);
        return parent->total + RISING_PRICE * CLAMP(rising / launch, 0, 1);
    }
    // A ledge is left sideways, though some let the player drop through.
    if (change->onset == ONSET_DROP && piece_is_ground(&parent->piece) &&
        trace_speed_x(search->trace, trace_reach(search->trace, point, -6), point) == 0)
        return parent->total + RISING_PRICE / 2;
    // Few ledges catch a player on the way up, and few lifts throw one.
    double variance = speed.variance + squared(2 * SPEED_SLACK * launch);
    double rising = fmin(excess(speed.mean, variance), RISING_PRICE);
    if (change->onset == ONSET_DROP)
        return parent->total + rising;
    if (change->onset == ONSET_HANG)
        return parent->total + rising + excess(-speed.mean, variance);
    if (!flies || change->to == STATE_DASH)
        return parent->total;
    // A ledge may lie at any height, so after a rise a landing is as likely as the fall is fast.
    double fall = fmax(-speed.mean, SPEED_SLACK * launch);
    return parent->total + rising +
           2 * log(fmax(BRISK_LANDING * parent->piece.path.terms[TERM_SPEED] / fall, 1));
}

static void branch(struct search *search, int point)
{
    const struct trace_point *here = &search->trace->points[point];
    // The fewer the pictures, the likelier is a change between two of them.
    double discount = 2 * log(fmax(USUAL_TICK_RATE / search->trace->tick_rate, 1));
    int parents = search->count;
    search->recent_speed =
        here->starts
            ? 0
            : trace_speed(search->trace, trace_reach(search->trace, point - 1, -RECENT_POINTS),
                          point - 1);
    for (struct candidate *each = search->candidates; each < search->candidates + parents; each++) {
        const struct piece *piece = &each->piece;
        each->speed_left = parabola_speed(&piece->path, change_ticks(search->trace, point));
        each->is_brief = trace_seconds_between(search->trace, piece->first, piece->last) < BRIEF_S;
    }
    for (const struct change *change = CHANGES; change < CHANGES + G_N_ELEMENTS(CHANGES);
         change++) {
        // In a rough track, any top or any brief stay on a ledge would pass for a hang.
        if ((change->onset == ONSET_HANG &&
             (search->trace->track->noisy || trace_is_sparse(search->trace))) ||
            (change->to == STATE_DASH && !here->dashes) ||
            (change->to == STATE_WALL && !here->blocked))
            continue;
        const struct candidate *parent = NULL;
        double least = INFINITY;
        // They are in order of cost, and only a kick makes one cheaper to leave than it is.
        for (int i = 0; i < parents && search->candidates[i].total - KICK_WORTH < least; i++) {
            double cost = leaving_cost(search, &search->candidates[i], change, point);
            parent = cost < least ? &search->candidates[i] : parent;
            least = cost < least ? cost : least;
        }
        if (here->starts ? change->onset != ONSET_UNSEEN : !parent)
            continue;
        struct candidate *child = &search->candidates[search->count++];
        *child = follow(search, parent, change, point);
        if (parent) {
            child->cost += least - discount;
            child->before = (int)search->links->len;
            struct link link = {parent->piece, parent->before};
            g_array_append_val(search->links, link);
        }
    }
}

// What speaks against the state at this point, apart from its height.
static double state_cost(const struct search *search, const struct piece *piece, int point)
{
    const struct trace *trace = search->trace;
    const struct trace_point *here = &trace->points[point];
    if (piece->state == STATE_WALL && !here->blocked)
        return INFINITY;
    if (piece_is_ground(piece) || here->starts)
        return 0;
    double seconds = trace_seconds_between(trace, point - 1, point);
    double odds = search->habits->air_odds[trace_contact(trace, SIDE_UNDER, point, point)];
    odds = fmax(odds, -1); // a backdrop passes for ground more often than a ledge for open space
    if (piece->state == STATE_WALL)
        odds += search->habits->wall_odds[trace_contact(
            trace, here->blocked > 0 ? SIDE_RIGHT : SIDE_LEFT, point, point)];
    // A dash may hold the player up for a little longer than it is fast.
    bool lingers = piece->state == STATE_DASH && !here->dashes;
    return (lingers ? 8 : 1) * AIR_PRICE_S * seconds - 2 * odds * fmin(seconds / CONTACT_S, 1);
}

static void extend(const struct search *search, struct candidate *candidate, int point)
{
    const struct trace *trace = search->trace;
    const struct trace_point *here = &trace->points[point];
    struct parabola *path = &candidate->piece.path;
    struct normal speed = parabola_speed(path, here->time_ticks);
    struct normal seen = {here->body_px,
                          squared(here->sigma_px) + squared(speed.mean * here->time_sigma_ticks)};
    if (fabs(speed.mean) < LEAST_PUSH * search->habits->launch && !here->starts &&
        here->x_px != here[-1].x_px)
        seen.variance = fmax(seen.variance, squared(trace->bob_px));
    struct normal expected = parabola_height(path, here->time_ticks);
    double square = squared(seen.mean - expected.mean);
    double variance = seen.variance + expected.variance;
    double stray_variance = squared(STRAY_SIZES * trace->sprite_height_px) + variance;
    double own = square / variance + log(variance);
    // Student's t, so that a far point costs more than a near one, but not much more.
    double stray = square < STRAY_PRICE * variance
                       ? INFINITY
                       : STRAY_PRICE + 3 * log1p(square / stray_variance) + log(stray_variance);
    if (own < stray)
        parabola_add(path, here->time_ticks, seen);
    candidate->piece.last = point;
    candidate->cost += fmin(own, stray) + state_cost(search, &candidate->piece, point);
    candidate->total = candidate->cost + breach(search, candidate);
}

static void prune(struct search *search)
{
    // By insertion, since they are nearly in order already.
    int order[G_N_ELEMENTS(search->candidates)];
    for (int i = 0; i < search->count; i++) {
        int place = i;
        for (;
             place > 0 && search->candidates[order[place - 1]].total > search->candidates[i].total;
             place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
    struct candidate kept[CHANGE_COUNT * KEPT];
    int counts[CHANGE_COUNT] = {0};
    int count = 0;
    for (int i = 0; i < search->count; i++) {
        const struct candidate *candidate = &search->candidates[order[i]];
        if (count == 0 || (candidate->total < kept[0].total + BEAM &&
                           counts[candidate->change - CHANGES] < KEPT)) {
            counts[candidate->change - CHANGES]++;
            kept[count++] = *candidate;
        }
    }
    for (search->count = 0; search->count < count; search->count++)
        search->candidates[search->count] = kept[search->count];
}

// Drops the links that no candidate leads back to, so that memory does not grow with every point.
static void forget_links(struct search *search)
{
    struct link *links = (struct link *)search->links->data;
    g_autofree int *places = g_new0(int, search->links->len); // one too high; 0 for none
    for (int i = 0; i < search->count; i++)
        for (int link = search->candidates[i].before; link != NO_PIECE && !places[link];
             link = links[link].before)
            places[link] = 1;
    int kept = 0;
    for (guint i = 0; i < search->links->len; i++) {
        if (!places[i])
            continue;
        links[kept] = links[i];
        links[kept].before = links[i].before == NO_PIECE ? NO_PIECE : places[links[i].before] - 1;
        places[i] = ++kept;
    }
    for (int i = 0; i < search->count; i++)
        if (search->candidates[i].before != NO_PIECE)
            search->candidates[i].before = places[search->candidates[i].before] - 1;
    g_array_set_size(search->links, kept);
}

// Appends the pieces of the cheapest candidate, and leaves the search empty.
static void settle(struct search *search, GArray *pieces)
{
    const struct link *links = (struct link *)search->links->data;
    const struct candidate *best = &search->candidates[0];
    guint end = pieces->len + 1;
    for (int link = best->before; link != NO_PIECE; link = links[link].before)
        end++;
    g_array_set_size(pieces, end);
    g_array_index(pieces, struct piece, --end) = best->piece;
    for (int link = best->before; link != NO_PIECE; link = links[link].before)
        g_array_index(pieces, struct piece, --end) = links[link].piece;
    g_array_set_size(search->links, 0);
    search->count = 0;
}

GArray *division_find(const struct trace *trace, const struct habits *habits)
{
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(struct piece));
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(struct link));
    struct search search = {.trace = trace, .habits = habits, .links = links};
    for (int point = 0; point < trace->count; point++) {
        branch(&search, point);
        for (int i = 0; i < search.count; i++)
            extend(&search, &search.candidates[i], point);
        prune(&search);
        if (!trace_connects(trace, point, point + 1))
            settle(&search, pieces);
        else if (point % 512 == 0)
            forget_links(&search);
    }
    return pieces;
}
