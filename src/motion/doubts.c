#include "motion/doubts.h"

#include <math.h>

#include "motion/edits.h"
#include "motion/table.h"

static const double LOOSE_SHARE = 0.15; // of a value, on either side
static const double MOST_UNEXPLAINED_SHARE = 0.3;
static const double MOST_FLAWED_SHARE = 0.15;
static const double HIGHER_RATIO = 1.15;
static const double HIDDEN_S = 0.12;
static const double STRAY_SHARE = 0.25; // of the sprite's height
static const double LEAST_STRAY_PX = 4;
enum { SETTLING_JUMPS = 5 };
static const char ADVICE[] = "Record three full jumps on the spot on level ground, then three "
                             "shorter ones, without lossy compression.";

static void note_misfit(const struct analysis *analysis, const struct trace *trace,
                        struct notes *notes)
{
    for (int index = 0; index < analysis->model_count; index++) {
        const struct model *model = &analysis->models[index];
        if (model->replay_rms_px <= table_misfit_px(trace, model->height_px))
            continue;
        const struct jump *worst = analysis->jumps;
        while (worst->model != index || worst->replay_max_error_px < model->replay_max_error_px)
            worst++;
        notes_warn(notes, "rule-misfit",
                   "The fitted rule misses the jump that starts in frame %d by up to %.1f px, so "
                   "its constants are only approximate. %s",
                   worst->takeoff_frame, model->replay_max_error_px, ADVICE);
        return;
    }
}

// A bounce, a bump or a jump off a wall or a lift has its own cause, and needs no rule.
static void note_unexplained(const struct analysis *analysis, bool settled, struct notes *notes)
{
    g_autofree int *frames = g_new(int, analysis->jump_count);
    int unexplained = 0;
    int jumps = 0;
    int higher = 0; // than the first rule goes, so that it may be only a short jump
    for (const struct jump *jump = analysis->jumps; jump < analysis->jumps + analysis->jump_count;
         jump++) {
        bool plain = jump->cause == CAUSE_GROUND && jump->kind <= JUMP_SHORT;
        higher += plain && jump->model == NO_MODEL && analysis->model_count &&
                  jump->height_px > HIGHER_RATIO * analysis->models[0].height_px;
        if (jump->model == NO_MODEL &&
            (plain || (!analysis->model_count && jump->kind != JUMP_FALL)))
            frames[unexplained++] = jump->takeoff_frame;
        else
            jumps += jump->model != NO_MODEL;
    }
    if (!unexplained)
        return;
    jumps += unexplained;
    g_autofree char *where = notes_name_frames(frames, unexplained);
    if (higher > (settled ? 1 : 0) ||
        unexplained > (settled ? 2 : 1) * MOST_UNEXPLAINED_SHARE * jumps)
        notes_warn(notes, "jumps-unexplained",
                   "No rule explains %d of the %d jumps (takeoff in %s): the game does something "
                   "that is not modelled, or the track is wrong there. %s",
                   unexplained, jumps, where, ADVICE);
    else
        notes_remark(notes, "jumps-left-out",
                     "The fit leaves out what follows no rule, such as a knock or a grab at a "
                     "ledge: takeoff in %s.",
                     where);
}

static bool is_loose(struct estimate estimate)
{
    return estimate.high - estimate.low > 2 * LOOSE_SHARE * estimate.value;
}

static bool has_loose_rule(const struct model *model)
{
    return is_loose(model->estimates[PART_LAUNCH]) ||
           is_loose(model->estimates[PART_GRAVITY_RISE]) ||
           is_loose(model->estimates[PART_GRAVITY_FALL]);
}

bool doubts_are_settled(const struct analysis *analysis, const struct trace *trace)
{
    const struct model *model = analysis->models;
    return analysis->model_count && model->jump_count >= SETTLING_JUMPS && !has_loose_rule(model) &&
           model->replay_rms_px <= table_misfit_px(trace, model->height_px);
}

static bool has_two_releases(const struct analysis *analysis)
{
    int release_tick = 0;
    for (const struct jump *jump = analysis->jumps; jump < analysis->jumps + analysis->jump_count;
         jump++) {
        if (jump->kind != JUMP_SHORT || jump->model == NO_MODEL)
            continue;
        if (release_tick && jump->release_tick != release_tick)
            return true;
        release_tick = jump->release_tick;
    }
    return false;
}

static void note_evidence(const struct analysis *analysis, struct notes *notes)
{
    const struct model *model = &analysis->models[0];
    const struct jump *first = analysis->jumps;
    while (first->model != 0)
        first++;
    if (has_loose_rule(model) && !model->rule.table_ticks)
        notes_warn(
            notes, "rule-loose",
            "The jumps from frame %d on leave the launch or a gravity open by more than %.0f%%. %s",
            first->takeoff_frame, 100 * LOOSE_SHARE, ADVICE);
    if (model->rule.release != RELEASE_NONE && !has_two_releases(analysis))
        notes_remark(notes, "one-short-jump",
                     "All short jumps were let go at one tick, so another kind of cut may fit them "
                     "as well. Record taps of several lengths to settle it.");
    if (model->rule.release == RELEASE_NONE)
        notes_remark(notes, "no-short-jump",
                     "No jump was seen to be cut short. If the game has variable jumps, record a "
                     "few taps as well as full presses.");
    if (!analysis->has_article)
        notes_remark(notes, "no-full-jump",
                     "No jump was seen to reach its top with the button held. By the rule, one "
                     "that is held rises %.0f px.",
                     model->height_px);
    if (model->rule.table_ticks)
        notes_remark(notes, "rule-table",
                     "No formula fits, but the jumps agree with each other, so the rule is their "
                     "table of heights. The constants are those of the nearest formula.");
}

// The label of a part that only one of the two rules has, or NULL.
static const char *name_difference(const struct rule *with, const struct rule *without)
{
    for (enum part part = 0; part < PART_RELEASE; part++)
        if (rule_has_value(with, part) && !rule_has_value(without, part))
            return parameter_of(part, with->release)->label;
    return NULL;
}

static void note_rival(const struct family *family, struct notes *notes)
{
    const struct search *search = &family->search;
    struct rule best = hypothesis_rule(&search->best.hypothesis);
    struct rule rival =
        hypothesis_rule(search_is_close(search) ? &search->rival.hypothesis : &family->fuller);
    const char *extra = name_difference(&rival, &best);
    const char *lacking = name_difference(&best, &rival);
    g_autofree char *how = NULL;
    if (extra || lacking)
        how = g_strdup_printf("%s the part \"%s\"", extra ? "with" : "without",
                              extra ? extra : lacking);
    else if (rival.release != best.release && rival.release != RELEASE_NONE)
        how = g_strdup_printf("in which letting go %s",
                              parameter_of(PART_RELEASE, rival.release)->remark);
    if (how)
        notes_remark(notes, "two-rules",
                     "A rule %s explains these jumps about as well. The intervals of the launch "
                     "and the gravities cover both.",
                     how);
}

// Flaws in a few jumps are worth a warning only while the figures may rest on those jumps.
static bool rests_on(const struct analysis *analysis, bool settled, const int *indexes, int count)
{
    for (int i = 0; i < count; i++)
        if (analysis->has_article && indexes[i] == analysis->article.jump)
            return true;
    return !settled || count > MOST_FLAWED_SHARE * analysis->jump_count;
}

static char *name_takeoffs(const struct analysis *analysis, const int *indexes, int count)
{
    g_autofree int *frames = g_new(int, count);
    for (int i = 0; i < count; i++)
        frames[i] = analysis->jumps[indexes[i]].takeoff_frame;
    return notes_name_frames(frames, count);
}

// The height of a jump is read where it leaves the ground and at its top.
static bool is_hidden(const struct trace *trace, const struct arc *arc, const struct jump *jump)
{
    if (arc->cause == CAUSE_LEDGE)
        return false;
    double hidden_s = fmax(trace_seconds_between(trace, arc->start, arc->start + 1),
                           trace_seconds_between(trace, arc->top - 1, MIN(arc->top + 1, arc->end)) -
                               1 / trace->tick_rate);
    // It came down without reaching the rule's top, as across a cut in the recording.
    bool broken_off = jump->kind != JUMP_BUMP && arc->ending != ENDING_DASH &&
                      isnan(jump->body_height_px) &&
                      jump->drop_px > trace->points[arc->start].sprite_height_px / 2.0;
    return jump->model == NO_MODEL ? hidden_s > fmax(HIDDEN_S, 1.5 / trace->tick_rate) : broken_off;
}

// Tucked legs lift the foot a little above the body. Much more is something else in the cut-out.
static bool has_stray_foot(const struct trace *trace, const struct arc *arc,
                           const struct jump *jump)
{
    return fabs(jump->height_px - jump->body_height_px) >
           fmax(LEAST_STRAY_PX, STRAY_SHARE * trace->points[arc->start].sprite_height_px);
}

static const struct flaw {
    bool (*is_in)(const struct trace *, const struct arc *, const struct jump *);
    const char *warning_code, *remark_code, *cause, *advice;
} FLAWS[] = {
    {is_hidden, "jump-hidden", "jump-partly-seen",
     "The player was not seen at the takeoff or the top of a jump",
     "Give the foot there with --fix."},
    {has_stray_foot, "foot-unsure", "foot-strays",
     "The foot rises by much more or less than the body",
     "If the outline in the pictures takes in scenery, dust or a shadow, pin the foot with "
     "--foot."},
};

static void note_flaw(const struct analysis *analysis, const struct trace *trace, struct arcs arcs,
                      const struct flaw *flaw, struct notes *notes)
{
    g_autofree int *indexes = g_new(int, arcs.count);
    int count = 0;
    for (int i = 0; i < arcs.count; i++)
        if (flaw->is_in(trace, &arcs.items[i], &analysis->jumps[i]))
            indexes[count++] = i;
    if (!count)
        return;
    g_autofree char *where = name_takeoffs(analysis, indexes, count);
    if (rests_on(analysis, doubts_are_settled(analysis, trace), indexes, count))
        notes_warn(notes, flaw->warning_code, "%s (takeoff in %s), so those heights may be off. %s",
                   flaw->cause, where, flaw->advice);
    else
        notes_remark(notes, flaw->remark_code,
                     "%s (takeoff in %s). The full jump and the rule rest on other jumps.",
                     flaw->cause, where);
}

static void note_double_jumps(const struct analysis *analysis, struct notes *notes)
{
    g_autofree int *frames = g_new(int, analysis->jump_count);
    int count = 0;
    for (int i = 0; i < analysis->jump_count; i++)
        if (analysis->jumps[i].kind == JUMP_DOUBLE)
            frames[count++] = analysis->jumps[i].takeoff_frame;
    if (!count)
        return;
    g_autofree char *where = notes_name_frames(frames, count);
    notes_remark(notes, "double-jumps",
                 "A second rise with nothing under the player is taken for a double jump (%s).",
                 where);
}

void doubts_note(const struct analysis *analysis, const struct families *families, struct arcs arcs,
                 struct notes *notes)
{
    const struct trace *trace = families->context.trace;
    note_misfit(analysis, trace, notes);
    if (!edits_note(analysis, families, arcs, notes))
        note_unexplained(analysis, doubts_are_settled(analysis, trace), notes);
    for (size_t i = 0; i < G_N_ELEMENTS(FLAWS); i++)
        note_flaw(analysis, trace, arcs, &FLAWS[i], notes);
    note_double_jumps(analysis, notes);
    if (!analysis->model_count)
        return;
    note_evidence(analysis, notes);
    note_rival(&families->items[0], notes);
    if (families->context.stride > 1 && trace->is_locked)
        notes_remark(notes, "ticks-between-frames",
                     "Jumps start between frames, so the game updates more often than the video "
                     "shows. The launch is the rise in a whole frame, while the speed at takeoff "
                     "holds at any rate. If the game runs at %.4g ticks a second, --tick-rate %.4g "
                     "gives its own constants.",
                     families->context.stride * trace->tick_rate,
                     families->context.stride * trace->tick_rate);
}
