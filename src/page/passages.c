#include "page/passages.h"

enum {
    MARGIN_FRAMES = 3,
    EXPLAINED_PX = 2,      // the page marks frames that are further than this from the rule
    MOST_FRAMES = 12000,   // in all passages together
    OPENING_FRAMES = 120,  // shown when there is nothing else
    MOST_EARLY_DOUBTS = 8, // more would crowd out the ordinary jumps
};

enum rank { RANK_TYPICAL, RANK_FIRST_OF_KIND, RANK_DOUBTFUL, RANK_ORDINARY, RANK_COUNT };

struct offer {
    struct passage passage;
    enum rank rank;
};

static struct passage passage_around(const struct track *track, int jump, int first, int last)
{
    return (struct passage){.jump = jump,
                            .first = CLAMP(first - MARGIN_FRAMES, 0, track->count - 1),
                            .last = CLAMP(last + MARGIN_FRAMES, 0, track->count - 1)};
}

static struct passage passage_of_jump(const struct track *track, const struct jump *jump, int index)
{
    int base = track->observations[0].frame;
    int end = jump->landing_frame;
    // Without a landing, show as long a fall as there was a rise.
    if (end == NO_FRAME)
        end = jump->takeoff_frame + 2 * MAX(jump->apex_frame - jump->takeoff_frame, MARGIN_FRAMES);
    return passage_around(track, index, jump->takeoff_frame - base, end - base);
}

static bool holds_doubt(const struct track *track, struct passage passage)
{
    for (int i = passage.first; i <= passage.last; i++)
        if (observation_is_doubtful(&track->observations[i]))
            return true;
    return false;
}

static void offer_jumps(GArray *offers, const struct track *track, const struct analysis *analysis)
{
    unsigned kinds_seen = 0;
    for (int i = 0; i < analysis->jump_count; i++) {
        const struct jump *jump = &analysis->jumps[i];
        struct offer offer = {passage_of_jump(track, jump, i), RANK_ORDINARY};
        if (analysis->has_article && i == analysis->article.jump)
            offer.rank = RANK_TYPICAL;
        else if (!(kinds_seen & 1U << jump->kind))
            offer.rank = RANK_FIRST_OF_KIND;
        else if (jump->replay_max_error_px > EXPLAINED_PX || holds_doubt(track, offer.passage))
            offer.rank = RANK_DOUBTFUL;
        kinds_seen |= 1U << jump->kind;
        g_array_append_val(offers, offer);
    }
}

// Doubtful frames that no offer so far shows. Those whose margins would meet make one passage.
static void offer_doubts(GArray *offers, const struct track *track)
{
    g_autofree bool *shown = g_new0(bool, track->count);
    for (guint i = 0; i < offers->len; i++) {
        struct passage passage = g_array_index(offers, struct offer, i).passage;
        for (int j = passage.first; j <= passage.last; j++)
            shown[j] = true;
    }
    for (int first = 0; first < track->count; first++) {
        if (shown[first] || !observation_is_doubtful(&track->observations[first]))
            continue;
        int last = first;
        for (int i = first; i < track->count && !shown[i] && i <= last + 2 * MARGIN_FRAMES; i++)
            if (observation_is_doubtful(&track->observations[i]))
                last = i;
        struct offer offer = {passage_around(track, NO_JUMP, first, last), RANK_DOUBTFUL};
        g_array_append_val(offers, offer);
        first = last;
    }
}

static void demote_late_doubts(GArray *offers)
{
    int doubts = 0;
    for (guint i = 0; i < offers->len; i++) {
        struct offer *offer = &g_array_index(offers, struct offer, i);
        if (offer->rank == RANK_DOUBTFUL && ++doubts > MOST_EARLY_DOUBTS)
            offer->rank = RANK_ORDINARY;
    }
}

static void accept_if_room(struct passages *passages, struct passage passage, int *frames_left)
{
    passage.shortened = passage.last - passage.first >= MOST_PASSAGE_FRAMES;
    if (passage.shortened)
        passage.last = passage.first + MOST_PASSAGE_FRAMES - 1;
    int frames = passage.last - passage.first + 1;
    if (passages->count < MOST_PASSAGES && frames <= *frames_left) {
        passages->items[passages->count++] = passage;
        *frames_left -= frames;
    } else if (passage.jump == NO_JUMP) {
        passages->doubts_left_out++;
    } else {
        passages->jumps_left_out++;
    }
}

struct passages passages_choose(const struct track *track, const struct analysis *analysis)
{
    struct passages passages = {0};
    if (track->count == 0)
        return passages;

    g_autoptr(GArray) offers = g_array_new(FALSE, FALSE, sizeof(struct offer));
    offer_jumps(offers, track, analysis);
    offer_doubts(offers, track);
    demote_late_doubts(offers);
    if (offers->len == 0) {
        struct offer opening = {passage_around(track, NO_JUMP, 0, OPENING_FRAMES), RANK_ORDINARY};
        g_array_append_val(offers, opening);
    }

    int frames_left = MOST_FRAMES;
    for (enum rank rank = RANK_TYPICAL; rank < RANK_COUNT; rank++)
        for (guint i = 0; i < offers->len; i++)
            if (g_array_index(offers, struct offer, i).rank == rank)
                accept_if_room(&passages, g_array_index(offers, struct offer, i).passage,
                               &frames_left);
    return passages;
}
