// Sequential RANSAC: the highest jump that is still unexplained seeds a proposal, which is grown
// over all the others. The proposal that explains most is the main rule.
#include "motion/families.h"

#include <math.h>

#include "base/numeric.h"
#include "events/events.h"
#include "motion/intervals.h"
#include "motion/pace.h"
#include "motion/score.h"
#include "motion/table.h"

// A jump outside the pool has had no say in its poses' offsets.
static const double CLAIM_LOOSENESS = 1.3;
static const double NEAR_TOP_SHARE = 0.9;
static const double MOST_MISS_SHARE = 0.06;
static const double LEAST_BUMP_LOSS_PX = 3;
// A further rule must pin its launch and its rising gravity down to this share of their values.
static const double LOOSEST_SHARE = 0.08;
static const double ALIKE_SHAPE_SHARE = 0.2;
enum { MOST_SEEDS = 4, LEAST_POINTS = 2, LEAST_MEMBERS = 2 };

struct clustering {
    struct families *families;
    struct arcs arcs;
    GPtrArray *candidates; // the arcs that rules are sought in, the most telling first
};

static struct member *member_of(const struct clustering *clustering, const struct arc *arc)
{
    return &clustering->families->members[arc - clustering->arcs.items];
}

// Of two that rise alike, the one that stays up longer was held longer, and the one that falls
// further shows more of the rule. Both only break near ties, hence the small weights.
static double worth(const struct trace *trace, const struct arc *arc)
{
    if (arc->full)
        return INFINITY;
    double rise_px = arc_rise_px(arc);
    double drop_px = arc->top_px - trace->points[arc->end].body_px;
    int last = arc->top;
    while (last < arc->end &&
           trace->points[last].body_px > arc->ground_px + NEAR_TOP_SHARE * rise_px)
        last++;
    return (rise_px + 0.1 * fmin(drop_px, rise_px)) *
           pow(trace_ticks_between(trace, arc->start, last), 0.3);
}

static int most_telling_first(const void *a, const void *b, void *trace)
{
    double first = worth(trace, *(const struct arc *const *)a);
    double second = worth(trace, *(const struct arc *const *)b);
    return (first < second) - (first > second);
}

// A game whose every jump is from a slope or into a ceiling still has a rule, so the filter loosens
// until something passes.
static GPtrArray *list_candidates(const struct trace *trace, struct arcs arcs, enum cause cause)
{
    GPtrArray *list = g_ptr_array_new();
    for (int looseness = 0; looseness < (cause == CAUSE_GROUND ? 3 : 1) && list->len == 0;
         looseness++)
        for (int i = 0; i < arcs.count; i++) {
            struct arc *arc = &arcs.items[i];
            const bool passes[] = {cause == CAUSE_GROUND ? arc_is_plain(trace, arc) && !arc->faint
                                                         : arc->cause == cause,
                                   arc->cause <= CAUSE_LIFT && !arc->faint,
                                   arc->cause != CAUSE_LEDGE};
            if ((passes[looseness] || (arc->full && cause == CAUSE_GROUND)) &&
                arc->last_free - arc->start >= LEAST_POINTS)
                g_ptr_array_add(list, arc);
        }
    g_ptr_array_sort_with_data(list, most_telling_first, (void *)trace);
    return list;
}

static GPtrArray *candidates_in(const struct clustering *clustering, int family)
{
    GPtrArray *list = g_ptr_array_new();
    for (guint i = 0; i < clustering->candidates->len; i++) {
        const struct member *member = member_of(clustering, clustering->candidates->pdata[i]);
        if ((member->extent == EXTENT_WHOLE ? member->family : NO_FAMILY) == family)
            g_ptr_array_add(list, clustering->candidates->pdata[i]);
    }
    return list;
}

static struct pool pool_of(const struct fit_context *context, const struct arc *seed,
                           const GPtrArray *others)
{
    struct pool pool = {{alignment_of_arc(context, seed)}, 1};
    pool_add(&pool, context, others);
    return pool;
}

// Some lesser rule's tap can be made to fit any small flight.
static bool is_tap(const struct alignment *alignment)
{
    return alignment->release_step != HELD && alignment->release_step <= LONGEST_TAP_STEPS;
}

// A rule from the ground may explain a flight that seemed a bounce.
static bool may_claim(const struct family *family, const struct member *member)
{
    enum cause cause = member->alignment.arc->cause;
    if (family->cause != CAUSE_GROUND || cause <= CAUSE_LIFT)
        return family->cause == CAUSE_GROUND || cause == family->cause;
    bool doubtful = cause == CAUSE_BOUNCE || cause == CAUSE_KNOCK;
    return doubtful && member->extent == EXTENT_WHOLE && !is_tap(&member->alignment);
}

// The rise alone, which tells a ceiling or a later mishap from another rule.
static bool explain_rise(const struct fit_context *context, const struct fit *fit,
                         const struct flights *flights, struct member *member)
{
    const struct arc *arc = member->alignment.arc;
    member->alignment = alignment_of_rise(context, arc);
    alignment_place(context, flights, &member->alignment);
    double slack_px = 1 + 2 * context->trace->noise_px;
    double short_px = hypothesis_apex(&fit->hypothesis, member->alignment.release_step).height_px +
                      member->alignment.offset_px -
                      alignment_height_px(context, &member->alignment, arc->top);
    bool stopped = arc->ending == ENDING_CEILING || short_px > LEAST_BUMP_LOSS_PX + slack_px;
    member->extent = stopped ? EXTENT_STOPPED : EXTENT_RISE;
    return alignment_points(&member->alignment) >= LEAST_POINTS &&
           fit_explains(fit, &member->alignment) && short_px > -slack_px;
}

// Gives the family every jump that it explains clearly better than the one that has it now.
static void claim_members(const struct clustering *clustering, const struct family *family,
                          int index)
{
    const struct fit *fit = &family->search.best;
    g_auto(posed_context) context = context_with_poses(&family->context, &fit->shifts);
    g_autofree struct alignment *alignments = g_new(struct alignment, clustering->arcs.count);
    int count = 0;
    for (const struct arc *arc = clustering->arcs.items;
         arc < clustering->arcs.items + clustering->arcs.count; arc++)
        if (arc->cause != CAUSE_LEDGE)
            alignments[count++] = alignment_of_arc(&context, arc);
    struct flights flights = flights_new(&context, &fit->hypothesis, alignments, count);
    double close_px = fit_close_px(&context, fit);
    for (int i = 0; i < count; i++) {
        struct member *holder = member_of(clustering, alignments[i].arc);
        struct member claim = {index, alignments[i], EXTENT_WHOLE, 0};
        alignment_place(&context, &flights, &claim.alignment);
        double within_px =
            alignments[i].arc->roofed ? close_px : CLAIM_LOOSENESS * fit->tolerance_px;
        // However rough the track, a rule does not explain a flight that it misses by much of it.
        within_px = fmin(within_px, MOST_MISS_SHARE * arc_rise_px(alignments[i].arc) +
                                        2 * context.trace->noise_px);
        bool explained =
            claim.alignment.rms_px <= within_px || explain_rise(&context, fit, &flights, &claim);
        bool whole = claim.extent == EXTENT_WHOLE;
        bool closer = holder->family == NO_FAMILY ||
                      (whole == (holder->extent == EXTENT_WHOLE)
                           ? claim.alignment.rms_px < 0.75 * holder->alignment.rms_px
                           : whole);
        if (explained && closer && may_claim(family, &claim))
            *holder = claim;
    }
    flights_free(&flights);
}

static void claim_all(const struct clustering *clustering, int family_count)
{
    for (int i = 0; i < clustering->arcs.count; i++)
        clustering->families->members[i] = (struct member){.family = NO_FAMILY};
    for (int i = 0; i < family_count; i++)
        claim_members(clustering, &clustering->families->items[i], i);
}

// The log-likelihood that a proposal gains over leaving the candidates unexplained, less its parts.
// A flight that follows another closely may be off anything, and counts for less.
static double support(const struct clustering *clustering, const struct fit *fit,
                      double tolerance_px)
{
    const struct trace *trace = clustering->families->context.trace;
    double least_px = fmax(ROUNDING_NOISE_PX, trace->noise_px / 4);
    double sum = 0;
    for (guint i = 0; i < clustering->candidates->len; i++) {
        const struct arc *arc = clustering->candidates->pdata[i];
        const struct member *member = member_of(clustering, arc);
        if (member->family == 0 && member->extent == EXTENT_WHOLE)
            sum += alignment_points(&member->alignment) * (arc->rested ? 2 : 1) *
                   log(fmax(tolerance_px / fmax(member->alignment.rms_px, least_px), 1));
    }
    return sum - score_of_parts(&fit->hypothesis) -
           score_prior(&clustering->families->context, fit);
}

// The highest candidate that has so many peers, or NULL.
static const struct arc *highest_recurring(const struct clustering *clustering, int least_peers)
{
    const GPtrArray *candidates = clustering->candidates;
    for (guint i = 0; i < candidates->len; i++) {
        int peers = 0;
        for (guint other = 0; other < candidates->len && peers < least_peers; other++)
            peers += other != i && pool_are_peers(clustering->families->context.trace,
                                                  candidates->pdata[i], candidates->pdata[other]);
        if (peers == least_peers)
            return candidates->pdata[i];
    }
    return NULL;
}

// The full jump is the highest that recurs, unless a rule explains a higher one just as well. So
// the highest seeds a proposal, and so does the highest of three alike. Further seeds are the
// highest that are still unexplained, while there are many of those.
static const struct arc *next_seed(const struct clustering *clustering, GPtrArray *unexplained,
                                   guint most_explained, const GPtrArray *seeds)
{
    if (seeds->len > 0 && ((const struct arc *)seeds->pdata[0])->full)
        return NULL;
    const struct arc *recurring = seeds->len > 0 ? highest_recurring(clustering, 2) : NULL;
    for (guint i = 0; i < seeds->len && recurring; i++)
        if (pool_are_peers(clustering->families->context.trace, seeds->pdata[i], recurring))
            recurring = NULL;
    if (recurring) {
        g_ptr_array_remove(unexplained, (void *)recurring);
        return recurring;
    }
    return unexplained->len > most_explained / 2 ? g_ptr_array_remove_index(unexplained, 0) : NULL;
}

static void find_main_rule(const struct clustering *clustering)
{
    struct families *families = clustering->families;
    struct family *family = &families->items[0];
    *family = (struct family){.context = families->context, .cause = CAUSE_GROUND};
    g_autoptr(GPtrArray) unexplained = g_ptr_array_copy(clustering->candidates, NULL, NULL);
    g_autoptr(GPtrArray) seeds = g_ptr_array_new();
    struct search proposals[MOST_SEEDS];
    double tolerance_px = INFINITY;
    guint most_explained = 0;
    for (const struct arc *seed;
         seeds->len < MOST_SEEDS &&
         (seed = next_seed(clustering, unexplained, most_explained, seeds));) {
        family->search = proposals[seeds->len] = search_afresh(
            &family->context, pool_of(&family->context, seed, clustering->candidates));
        g_ptr_array_add(seeds, (void *)seed);
        tolerance_px = fmin(tolerance_px, 2 * family->search.best.tolerance_px);
        claim_all(clustering, 1);
        // A rule that misses its own seed is loose enough to claim anything.
        if (fit_usual_rms_px(&family->context, &family->search.best) >
            table_misfit_px(family->context.trace, arc_rise_px(seed)))
            continue;
        g_autoptr(GPtrArray) members = candidates_in(clustering, 0);
        most_explained = MAX(most_explained, members->len);
        for (guint i = 0; i < members->len; i++)
            g_ptr_array_remove(unexplained, members->pdata[i]);
    }
    guint best = 0;
    double most = -INFINITY;
    for (guint i = 0; i < seeds->len && seeds->len > 1; i++) {
        family->search = proposals[i];
        claim_all(clustering, 1);
        double own = support(clustering, &proposals[i].best, tolerance_px);
        best = own > most ? i : best;
        most = fmax(most, own);
    }
    family->search = proposals[best];
    families->count = 1;
    claim_all(clustering, 1);
}

static void refit_to_members(const struct clustering *clustering, int index)
{
    struct family *family = &clustering->families->items[index];
    g_autoptr(GPtrArray) members = candidates_in(clustering, index);
    if (members->len > 0)
        family->search = search_again(&family->context, &family->search.best,
                                      pool_of(&family->context, members->pdata[0], members));
}

static double fall_ratio(const struct family *family)
{
    struct rule rule = hypothesis_rule(&family->search.best.hypothesis);
    return rule.gravity_fall / rule.gravity_rise;
}

// Where the pictures show ground under the main rule's jumps, they must show it here too. A jump
// just after a ledge may be weaker than the rest, and is no rule.
static bool leaves_ground(const struct family *parent, const struct arc *arc)
{
    const struct trace *trace = parent->context.trace;
    const struct arc *usual = parent->search.best.pool.alignments[0].arc;
    return arc->rested &&
           (trace_contact(trace, SIDE_UNDER, arc->start, arc->start) != CONTACT_NOTHING ||
            trace_contact(trace, SIDE_UNDER, usual->start, usual->start) != CONTACT_LEVEL);
}

static double sideways_speed(const struct trace *trace, const struct arc *arc)
{
    return fabs(trace_speed_x(trace, arc->start, arc->end));
}

// How many of the main rule's jumps were made at about the sideways speed of `arc`, or further from
// their own usual one.
static int count_main_jumps_like(const struct clustering *clustering, const struct arc *arc)
{
    const struct trace *trace = clustering->families->context.trace;
    g_autoptr(GPtrArray) members = candidates_in(clustering, 0);
    g_autofree double *speeds = g_new(double, members->len + 1);
    for (guint i = 0; i < members->len; i++)
        speeds[i] = sideways_speed(trace, members->pdata[i]);
    double usual = median(speeds, (int)members->len);
    int count = 0;
    for (guint i = 0; i < members->len; i++)
        count += fabs(speeds[i] - sideways_speed(trace, arc)) <= fabs(speeds[i] - usual);
    return count;
}

// A lone odd flight is an event. A rule must explain several that no other does, and show its
// values.
static bool is_rule(const struct clustering *clustering, const struct family *family)
{
    const struct family *parent = &clustering->families->items[0];
    double close_px = fit_close_px(&parent->context, &parent->search.best);
    // Free gravities can be bent to any two flights, but a game's jumps are mostly alike in shape.
    bool alike = fabs(log(fall_ratio(family) / fall_ratio(parent))) < ALIKE_SHAPE_SHARE;
    const struct fit *fit = &family->search.best;
    // One that goes as high in the same time only makes up for takeoffs that were misread.
    if (family->cause == CAUSE_GROUND &&
        pool_are_peers(parent->context.trace, parent->search.best.pool.alignments[0].arc,
                       fit->pool.alignments[0].arc))
        return false;
    int count = 0;
    int rested = 0;
    for (const struct alignment *each = fit->pool.alignments;
         each < fit->pool.alignments + fit->pool.count; each++)
        if (each->rms_px <= close_px && !is_tap(each)) {
            count += each->repeats;
            rested += leaves_ground(parent, each->arc);
        }
    if (count < (alike ? 1 : 3) * LEAST_MEMBERS || (family->cause == CAUSE_GROUND && rested == 0) ||
        fit->score >= IMPOSSIBLE + score_evidence(&family->context, fit))
        return false;
    // One mishap may well happen twice, so a pair must not be outnumbered at its own speed.
    if (count == LEAST_MEMBERS && family->cause == CAUSE_GROUND &&
        count_main_jumps_like(clustering, fit->pool.alignments[0].arc) > count)
        return false;
    struct fit freed = *fit;
    freed.hypothesis.fixed[PART_GRAVITY_RISE] &= family->cause != CAUSE_GROUND;
    double margins[PART_COUNT];
    intervals_find_margins(&family->context, &freed, margins);
    double loosest_share = family->cause == CAUSE_GROUND ? LOOSEST_SHARE : 2 * LOOSEST_SHARE;
    return margins[PART_LAUNCH] <= loosest_share * fit->hypothesis.value[PART_LAUNCH] &&
           margins[PART_GRAVITY_RISE] <= loosest_share * fit->hypothesis.value[PART_GRAVITY_RISE];
}

// The best proposal that the first few unexplained jumps seed. Its score is infinite without one.
static struct family propose_rule(const struct clustering *clustering, enum cause cause)
{
    const struct families *families = clustering->families;
    const struct family *parent = &families->items[0];
    g_autoptr(GPtrArray) unexplained = candidates_in(clustering, NO_FAMILY);
    struct family best = {.search.best.score = INFINITY};
    for (guint seed = 0; seed < MOST_SEEDS && seed + LEAST_MEMBERS <= unexplained->len; seed++) {
        struct family family = {.context = families->context, .cause = cause};
        family.search =
            search_inherited(&family.context, &parent->search.best,
                             pool_of(&family.context, unexplained->pdata[seed], unexplained));
        if (family.search.best.score < best.search.best.score && is_rule(clustering, &family))
            best = family;
    }
    return best;
}

static void find_further_rules(const struct clustering *clustering, enum cause cause)
{
    struct families *families = clustering->families;
    while (families->count < MOST_FAMILIES) {
        struct family family = propose_rule(clustering, cause);
        if (isinf(family.search.best.score))
            return;
        families->items[families->count] = family;
        claim_all(clustering, ++families->count);
    }
}

// Returns whether any jump is the main rule's at another speed. Those would pass for further rules,
// or for a release.
static bool find_paces(const struct clustering *clustering)
{
    const struct families *families = clustering->families;
    bool found = false;
    for (guint i = 0; i < clustering->candidates->len; i++) {
        const struct arc *arc = clustering->candidates->pdata[i];
        double pace = pace_of_arc(families->context.trace,
                                  families->items[0].search.best.pool.alignments[0].arc, arc);
        if (pace > 0)
            *member_of(clustering, arc) = (struct member){.family = NO_FAMILY, .pace = pace};
        found |= pace > 0;
    }
    return found;
}

struct families *families_find(const struct trace *trace, struct arcs arcs, int stride)
{
    struct families *families = g_new0(struct families, 1);
    families->context = (struct fit_context){trace, stride, g_new0(double, trace->pose_count)};
    families->members = g_new0(struct member, arcs.count);
    g_autoptr(GPtrArray) candidates = list_candidates(trace, arcs, CAUSE_GROUND);
    struct clustering clustering = {families, arcs, candidates};
    claim_all(&clustering, 0);
    if (candidates->len == 0)
        return families;

    find_main_rule(&clustering);
    struct family *first = &families->items[0];
    refit_to_members(&clustering, 0);
    first->table_px = table_adopt(&first->context, &first->search);
    // Of a rise that hardly slows before it ends, the rest would be invention.
    if (hypothesis_apex(&first->search.best.hypothesis, HELD).height_px >
        2 * arc_rise_px(candidates->pdata[0])) {
        claim_all(&clustering, families->count = 0);
        return families;
    }
    claim_all(&clustering, 1);
    families->context = context_with_poses(&first->context, &first->search.best.shifts);
    if (find_paces(&clustering) || first->table_px)
        return families;
    find_further_rules(&clustering, CAUSE_GROUND);
    g_autoptr(GPtrArray) doubles = list_candidates(trace, arcs, CAUSE_AIR);
    clustering.candidates = doubles;
    find_further_rules(&clustering, CAUSE_AIR);
    return families;
}

void families_free(struct families *families)
{
    if (families->count > 0)
        context_free(&families->items[0].context);
    context_free(&families->context);
    g_free(families->items[0].table_px);
    g_free(families->members);
    g_free(families);
}
