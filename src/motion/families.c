#include "motion/families.h"

#include <math.h>

#include "motion/grow.h"
#include "motion/numeric.h"

static const double USUAL_TICK_RATE = 60;
static const double LATER_LOOSENESS =
    1.3; // the most that a later family may allow, against the first
static const double SAME_LAUNCH = 0.03;
static const double FALL_WORTH = 0.04;
static const double TIME_WORTH = 0.3;
static const double NEAR_TOP_SHARE = 0.9;
static const double PART_CHARGE = 10; // squared noises
static const double CLEARLY_LESS = 0.95;
enum { NO_SEED = -1, MOST_SEEDS = 8, LEAST_SEED_POINTS = 5, MOST_STRIDE = 6 };

struct clustering {
    struct families *families;
    struct arcs arcs;
    int *by_height; // indices of the arcs
    bool *tried;    // as the seed of a family
};

static bool is_free(const struct clustering *clustering, int arc, enum origin origin)
{
    return clustering->arcs.items[arc].origin == origin &&
           clustering->families->members[arc].family == NO_FAMILY;
}

// The seed, then the free jumps no higher than it. A long clip gives an even spread of them.
static struct pool gather_pool(const struct clustering *clustering, int seed)
{
    const struct fit_context *context = &clustering->families->context;
    const struct arc *arcs = clustering->arcs.items;
    g_autofree int *others = g_new(int, clustering->arcs.count);
    int count = 0;
    for (int rank = 0; rank < clustering->arcs.count; rank++) {
        int arc = clustering->by_height[rank];
        bool plain = !arcs[arc].rebound || arcs[seed].rebound;
        if (arc != seed && plain && is_free(clustering, arc, arcs[seed].origin) &&
            arcs[arc].end - arcs[arc].start > 2)
            others[count++] = arc;
    }
    struct pool pool = {.alignments = {alignment_of_arc(context, &arcs[seed], INFINITY)},
                        .count = 1};
    int taken = MIN(count, MOST_CANDIDATES - 1);
    for (int i = 0; i < taken; i++)
        pool.alignments[pool.count++] =
            alignment_of_arc(context, &arcs[others[(gint64)i * count / taken]], INFINITY);
    return pool;
}

static bool is_distinct(const struct families *families, const struct family *family)
{
    double launch = family->fit.hypothesis.value[PART_LAUNCH];
    for (const struct family *other = families->items; other < families->items + families->count;
         other++)
        if (other->origin == family->origin &&
            fabs(launch / other->fit.hypothesis.value[PART_LAUNCH] - 1) < SAME_LAUNCH &&
            other->fit.count >= family->fit.count)
            return false;
    return true;
}

// A lone jump that needs a rule of its own is more likely a knock or a flaw in the track.
static bool is_credible(const struct families *families, const struct family *family)
{
    bool alone = family->fit.count == 1 && family->parent == NO_FAMILY;
    double noise_px = families->context.trace->noise_px;
    return !families->count ||
           (is_distinct(families, family) &&
            (!alone || alignment_rms_px(&family->fit.alignments[0]) < 1.3 * noise_px));
}

// The family with most jumps that was fitted in its own right.
static int best_parent(const struct families *families)
{
    int best = NO_FAMILY;
    for (int i = 0; i < families->count; i++)
        if (families->items[i].parent == NO_FAMILY &&
            (best == NO_FAMILY || families->items[i].fit.count > families->items[best].fit.count))
            best = i;
    return best;
}

// Gives the family every jump that it explains, unless another explains it as well.
static void claim_members(const struct clustering *clustering, int index)
{
    struct families *families = clustering->families;
    const struct fit_context *context = &families->context;
    const struct family *family = &families->items[index];
    g_autofree struct alignment *alignments = g_new(struct alignment, clustering->arcs.count);
    int count = 0;
    for (int i = 0; i < clustering->arcs.count; i++)
        if (clustering->arcs.items[i].origin == family->origin)
            alignments[count++] = alignment_of_arc(context, &clustering->arcs.items[i], INFINITY);
    struct flights flights = flights_new(context, &family->fit.hypothesis, alignments, count);
    for (struct alignment *alignment = alignments; alignment < alignments + count; alignment++) {
        struct member *member = &families->members[alignment->arc - clustering->arcs.items];
        alignment_place(context, &flights, 2, alignment);
        bool unclaimed = member->family == NO_FAMILY;
        bool closer = unclaimed || member->bumped || alignment->cost < member->alignment.cost / 2;
        // Some lesser rule's tap can be made to fit any small bounce.
        bool bounces = alignment->arc->rebound && family->origin == ORIGIN_GROUND && index > 0 &&
                       alignment->release_step != HELD;
        if (alignment_rms_px(alignment) <= family->tolerance_px && closer && !bounces)
            *member = (struct member){index, *alignment, false};
        else if (unclaimed && alignment_stops_dead(context, &flights, alignment))
            *member = (struct member){index, alignment_of_arc(context, alignment->arc, 0), true};
    }
    flights_free(&flights);
}

static void try_seed(const struct clustering *clustering, int seed)
{
    struct families *families = clustering->families;
    const struct fit_context *context = &families->context;
    const struct arc *arc = &clustering->arcs.items[seed];
    struct pool pool = gather_pool(clustering, seed);
    struct family family = {
        .context = *context, .origin = arc->origin, .parent = best_parent(families)};
    if (family.parent == NO_FAMILY ||
        !grow_from_parent(context, &families->items[family.parent].fit, pool, &family.fit)) {
        if (arc->rebound && families->count)
            return;
        family.parent = NO_FAMILY;
        family.fit = grow_afresh(context, pool);
    } else if (arc->rebound) {
        // A spring or an enemy throws the player at a speed of its own.
        double ratio = family.fit.hypothesis.value[PART_LAUNCH] /
                       families->items[family.parent].fit.hypothesis.value[PART_LAUNCH];
        if (fabs(ratio - 1) > SAME_LAUNCH)
            return;
    }
    if (!family.fit.hypothesis.launch_only)
        family.parent = NO_FAMILY;
    if (!is_credible(families, &family))
        return;
    family.tolerance_px = grow_tolerance_px(context, &family.fit);
    if (families->count)
        family.tolerance_px =
            fmin(family.tolerance_px, LATER_LOOSENESS * families->items[0].tolerance_px);
    families->context = context_with_poses(context, &family.fit.shifts);
    families->items[families->count] = family;
    claim_members(clustering, families->count++);
}

// The highest free jump, since it is the most likely to be a full one; plain jumps come first.
static int next_seed(const struct clustering *clustering)
{
    int best = NO_SEED;
    int best_doubt = INT_MAX;
    for (int rank = 0; rank < clustering->arcs.count; rank++) {
        int index = clustering->by_height[rank];
        const struct arc *arc = &clustering->arcs.items[index];
        if (arc->origin == ORIGIN_LEDGE || clustering->tried[index] ||
            !is_free(clustering, index, arc->origin) ||
            arc->end - arc->start <= LEAST_SEED_POINTS ||
            (arc->faint && clustering->families->count))
            continue;
        int doubt = 2 * arc->rebound + (arc->origin == ORIGIN_AIR);
        if (doubt < best_doubt) {
            best_doubt = doubt;
            best = index;
        }
    }
    return best;
}

// Of two that rise alike, the one that stays up longer was held longer, and the one that falls
// further shows more of the rule.
static double worth_px(const struct trace *trace, const struct arc *arc)
{
    double rise_px = arc_rise_px(trace, arc);
    double drop_px = trace->points[arc->top].body_px - trace->points[arc->end].body_px;
    int last = arc->top;
    while (last < arc->end &&
           trace->points[last].body_px > arc->ground_px + NEAR_TOP_SHARE * rise_px)
        last++;
    return (rise_px + FALL_WORTH * fmin(drop_px, rise_px)) *
           pow(trace_ticks_between(trace, arc->start, last), TIME_WORTH);
}

static int higher_first(const void *a, const void *b, void *data)
{
    const struct clustering *clustering = data;
    const struct trace *trace = clustering->families->context.trace;
    double first_px = worth_px(trace, &clustering->arcs.items[*(const int *)a]);
    double second_px = worth_px(trace, &clustering->arcs.items[*(const int *)b]);
    return first_px != second_px ? (first_px < second_px) - (first_px > second_px)
                                 : *(const int *)a - *(const int *)b;
}

static struct families *sort_arcs(const struct trace *trace, struct arcs arcs, int stride,
                                  int first_seed)
{
    struct families *families = g_new0(struct families, 1);
    families->context = (struct fit_context){trace, stride, g_new0(double, trace->pose_count)};
    families->members = g_new(struct member, arcs.count);
    g_autoptr(GArray) by_height = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree bool *tried = g_new0(bool, arcs.count);
    for (int i = 0; i < arcs.count; i++) {
        families->members[i] = (struct member){.family = NO_FAMILY};
        g_array_append_val(by_height, i);
    }
    struct clustering clustering = {families, arcs, (int *)(void *)by_height->data, tried};
    g_array_sort_with_data(by_height, higher_first, &clustering);
    for (int attempt = 0; attempt < MOST_SEEDS && families->count < MOST_FAMILIES; attempt++) {
        int seed = attempt == 0 && first_seed != NO_SEED ? first_seed : next_seed(&clustering);
        if (seed == NO_SEED)
            break;
        tried[seed] = true;
        try_seed(&clustering, seed);
    }
    return families;
}

// Squared pixels left unexplained, with a charge for each part of a rule.
static double total_cost(const struct families *families, struct arcs arcs)
{
    double variance = squared(families->context.trace->noise_px);
    double cost = 0;
    for (int i = 0; i < families->count; i++)
        cost += PART_CHARGE * variance * hypothesis_free_parts(&families->items[i].fit.hypothesis);
    for (int i = 0; i < arcs.count; i++) {
        const struct member *member = &families->members[i];
        if (member->family != NO_FAMILY && !member->bumped)
            cost += member->alignment.cost;
        else if (arcs.items[i].origin != ORIGIN_LEDGE)
            cost += 9 * variance * (arcs.items[i].end - arcs.items[i].start);
    }
    return cost;
}

// A jump from the ground as high as any that the first family explains, yet left out of it.
static int rival_seed(const struct families *families, struct arcs arcs)
{
    if (!families->count)
        return NO_SEED;
    const struct trace *trace = families->context.trace;
    double least_px = NEAR_TOP_SHARE * arc_rise_px(trace, families->items[0].fit.alignments[0].arc);
    for (int i = 0; i < arcs.count; i++) {
        const struct arc *arc = &arcs.items[i];
        if (families->members[i].family == NO_FAMILY && arc->origin == ORIGIN_GROUND &&
            !arc->rebound && arc->end > arc->top + LEAST_SEED_POINTS &&
            arc_rise_px(trace, arc) > least_px)
            return i;
    }
    return NO_SEED;
}

// Keeps the challenger only if it is clearly better, and frees the other.
static struct families *better_of(struct families *holder, struct families *challenger,
                                  struct arcs arcs)
{
    bool wins = total_cost(challenger, arcs) < CLEARLY_LESS * total_cost(holder, arcs);
    families_free(wins ? holder : challenger);
    return wins ? challenger : holder;
}

struct families *families_find(const struct trace *trace, struct arcs arcs)
{
    struct families *best = sort_arcs(trace, arcs, 1, NO_SEED);
    double stride = round(USUAL_TICK_RATE / trace->tick_rate);
    if (stride >= 2 && stride <= MOST_STRIDE)
        best = better_of(best, sort_arcs(trace, arcs, (int)stride, NO_SEED), arcs);
    int rival = rival_seed(best, arcs);
    if (rival != NO_SEED)
        best = better_of(best, sort_arcs(trace, arcs, best->context.stride, rival), arcs);
    return best;
}

void families_free(struct families *families)
{
    for (int i = 0; i < families->count; i++)
        context_free(&families->items[i].context);
    context_free(&families->context);
    g_free(families->members);
    g_free(families);
}
