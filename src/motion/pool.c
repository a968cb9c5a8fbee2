#include "motion/pool.h"

#include <math.h>

static const double PEER_HEIGHT_SHARE = 0.03;
static const double PEER_TIME_SHARE = 0.15;
enum { MOST_PEERS = 4, MOST_COMPARED = 64 };

static bool is_identical(const struct fit_context *context, const struct alignment *a,
                         const struct alignment *b)
{
    if (alignment_points(a) != alignment_points(b))
        return false;
    for (int i = 0; i < alignment_points(a); i++)
        if (alignment_height_px(context, a, a->first + i) !=
                alignment_height_px(context, b, b->first + i) ||
            alignment_step(context, a, a->first + i) != alignment_step(context, b, b->first + i))
            return false;
    return true;
}

void pool_add(struct pool *pool, const struct fit_context *context, const GPtrArray *arcs)
{
    struct alignment distinct[MOST_POOLED + MOST_COMPARED];
    int count = pool->count;
    for (int i = 0; i < count; i++)
        distinct[i] = pool->alignments[i];
    int compared = MIN((int)arcs->len, MOST_COMPARED);
    for (int i = 0; i < compared; i++) {
        distinct[count] =
            alignment_of_arc(context, g_ptr_array_index(arcs, (gint64)i * arcs->len / compared));
        int twin = 0;
        while (twin < count && !is_identical(context, &distinct[twin], &distinct[count]))
            twin++;
        if (twin == count)
            count++;
        else
            distinct[twin].repeats += distinct[twin].arc != distinct[count].arc;
    }
    int earlier = pool->count;
    pool->count = MIN(count, MOST_POOLED);
    for (int i = 0; i < pool->count; i++)
        pool->alignments[i] = distinct[i < earlier ? i
                                                   : earlier + (i - earlier) * (count - earlier) /
                                                                   (pool->count - earlier)];
}

bool pool_are_peers(const struct trace *trace, const struct arc *seed, const struct arc *other)
{
    double seed_px = arc_rise_px(seed);
    double seed_ticks = round(seed->top_ticks) - trace->points[seed->start].tick;
    double ticks = round(other->top_ticks) - trace->points[other->start].tick;
    return fabs(arc_rise_px(other) - seed_px) <=
               PEER_HEIGHT_SHARE * seed_px + 2 * trace->noise_px &&
           fabs(ticks - seed_ticks) <= PEER_TIME_SHARE * seed_ticks + 1;
}

int pool_gather_peers(struct pool *pool, const struct fit_context *context)
{
    int peers = 1;
    for (int i = 1; i < pool->count && peers < MOST_PEERS; i++) {
        struct alignment other = pool->alignments[i];
        if (!pool_are_peers(context->trace, pool->alignments[0].arc, other.arc))
            continue;
        pool->alignments[i] = pool->alignments[peers];
        pool->alignments[peers++] = other;
    }
    return peers;
}
