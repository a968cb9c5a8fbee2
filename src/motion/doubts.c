#include "motion/doubts.h"

#include <math.h>

static const double MISFIT_NOISES = 2;
static const double MISFIT_SHARE = 0.004; // of the jump's height
static const double LOOSE_SHARE = 0.15;   // of a value, on either side
static const double MOST_UNEXPLAINED_SHARE = 0.3;
static const double HIDDEN_S = 0.12;
static const double STRAY_SHARE = 0.25; // of the sprite's height
static const double LEAST_STRAY_PX = 4;
static const char ADVICE[] = "Record three full jumps on the spot on level ground, then three "
                             "shorter ones, without lossy compression.";

static void note_misfit(const struct analysis *analysis, const struct trace *trace,
                        struct notes *notes)
{
    for (int index = 0; index < analysis->model_count; index++) {
        const struct model *model = &analysis->models[index];
        if (model->replay_rms_px <=
            MISFIT_NOISES * trace->noise_px + MISFIT_SHARE * model->height_px)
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

static void note_unexplained(const struct analysis *analysis, struct notes *notes)
{
    g_autofree int *frames = g_new(int, analysis->jump_count);
    int unexplained = 0;
    int jumps = 0;
    for (const struct jump *jump = analysis->jumps; jump < analysis->jumps + analysis->jump_count;
         jump++) {
        if (jump->kind == JUMP_FALL || jump->kind == JUMP_BOUNCE)
            continue;
        jumps++;
        if (jump->model == NO_MODEL)
            frames[unexplained++] = jump->takeoff_frame;
    }
    if (!unexplained)
        return;
    g_autofree char *where = notes_name_frames(frames, unexplained);
    if (unexplained > MOST_UNEXPLAINED_SHARE * jumps)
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
    if (is_loose(model->estimates[PART_LAUNCH]) || is_loose(model->estimates[PART_GRAVITY_RISE]) ||
        is_loose(model->estimates[PART_GRAVITY_FALL]))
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
}

// The height of a jump is read where it leaves the ground and at its top.
static void note_hidden(const struct analysis *analysis, const struct trace *trace,
                        struct arcs arcs, struct notes *notes)
{
    g_autofree int *frames = g_new(int, arcs.count);
    int count = 0;
    for (int i = 0; i < arcs.count; i++) {
        const struct arc *arc = &arcs.items[i];
        const struct jump *jump = &analysis->jumps[i];
        if (arc->origin == ORIGIN_LEDGE)
            continue;
        double hidden_s =
            fmax(trace_seconds_between(trace, arc->start, arc->start + 1),
                 trace_seconds_between(trace, arc->top - 1, MIN(arc->top + 1, arc->end)) -
                     1 / trace->tick_rate);
        // It came down without reaching the rule's top, as across a release in the recording.
        bool broken_off = jump->kind != JUMP_BUMP && isnan(jump->body_height_px) &&
                          jump->drop_px > trace->points[arc->start].sprite_height_px / 2.0;
        if (jump->model == NO_MODEL ? hidden_s > fmax(HIDDEN_S, 1.5 / trace->tick_rate)
                                    : broken_off)
            frames[count++] = jump->takeoff_frame;
    }
    if (!count)
        return;
    g_autofree char *where = notes_name_frames(frames, count);
    notes_warn(notes, "jump-hidden",
               "The player was not seen at the takeoff or the top of a jump (takeoff in %s), so "
               "its height and time may be off. Give the foot there with --fix.",
               where);
}

// Tucked legs lift the foot a little above the body. Much more is something else in the
// release-out.
static void note_stray_feet(const struct analysis *analysis, const struct trace *trace,
                            struct arcs arcs, struct notes *notes)
{
    g_autofree int *frames = g_new(int, arcs.count);
    int count = 0;
    for (int i = 0; i < arcs.count; i++) {
        const struct jump *jump = &analysis->jumps[i];
        double limit_px =
            fmax(LEAST_STRAY_PX, STRAY_SHARE * trace->points[arcs.items[i].start].sprite_height_px);
        if (fabs(jump->height_px - jump->body_height_px) > limit_px)
            frames[count++] = jump->apex_frame;
    }
    if (!count)
        return;
    g_autofree char *where = notes_name_frames(frames, count);
    notes_warn(notes, "foot-unsure",
               "The foot rises by much more or less than the body (apex in %s), so those heights "
               "may be off. If the outline in the pictures takes in scenery, dust or a shadow, "
               "give a tighter --sprite, or pin the foot with --foot.",
               where);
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
                 "A second rise from no known ground is taken for a double jump (%s). A bounce off "
                 "an enemy can look the same: check the pictures.",
                 where);
}

void doubts_note(const struct analysis *analysis, const struct families *families, struct arcs arcs,
                 struct notes *notes)
{
    const struct trace *trace = families->context.trace;
    note_misfit(analysis, trace, notes);
    note_unexplained(analysis, notes);
    note_hidden(analysis, trace, arcs, notes);
    note_stray_feet(analysis, trace, arcs, notes);
    note_double_jumps(analysis, notes);
    if (analysis->model_count)
        note_evidence(analysis, notes);
    if (analysis->model_count && families->context.stride > 1)
        notes_remark(
            notes, "ticks-between-frames",
            "Jumps start between frames, so the game seems to run at %.4g ticks a second. The rule "
            "is given per frame; --tick-rate %.4g gives the game's own constants.",
            families->context.stride * trace->tick_rate,
            families->context.stride * trace->tick_rate);
}
