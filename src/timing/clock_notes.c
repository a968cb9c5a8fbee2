#include "timing/clock_notes.h"

#include <math.h>

// A gap that may hide a takeoff, an apex or a landing.
static const double STALL_S = 0.15;
// Slips only show while the player is fast. When this share of the time that it moves is lost or
// gained in them, seconds mean little.
static const double MOST_SLIPPED_SHARE = 0.025;
static const double FEWEST_SLIPPED_TICKS = 6;
// A tenth of the time that a jump takes to rise.
static const double MOST_JITTER_S = 0.035;

// A GIF counts in hundredths of a second, and many recorders round every delay the same way.
static const struct {
    double labelled, meant;
} MISLABELLED[] = {{100.0 / 3, 30}, {100.0 / 6, 15}, {100.0 / 7, 15}};
static const double LABEL_SLACK = 0.002;

struct context {
    const struct observation *observations;
    const struct series *series;
    const struct timeline *timeline;
    struct clock_options given;
    struct notes *notes;
};

// Names the frames for which `test` gives `value`, or returns NULL. Free with g_free.
static char *name_frames(const struct context *context,
                         int (*test)(const struct context *, int index), int value)
{
    g_autofree int *frames = g_new(int, context->series->count);
    int count = 0;
    for (int i = 1; i < context->series->count; i++)
        if (test(context, i) == value)
            frames[count++] = context->observations[i].frame;
    return count ? notes_name_frames(frames, count) : NULL;
}

static void note_seconds(const struct context *context)
{
    double fps = context->series->fps;
    if (context->given.fps > 0 || context->given.tick_rate > 0)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(MISLABELLED); i++) {
        if (fabs(fps / MISLABELLED[i].labelled - 1) > LABEL_SLACK ||
            fabs(remainder(context->timeline->model.rate, 5)) < 0.01)
            continue;
        double meant = MISLABELLED[i].meant;
        notes_warn(context->notes, "rate-mislabelled",
                   "Seconds rest on the file's own %.1f fps, which is what a GIF makes of %.0f. "
                   "If it was recorded at %.0f, give --fps %.0f: gravity per second is off by "
                   "%.0f%% as it stands.",
                   fps, meant, meant, meant, 100 * fabs(pow(fps / meant, 2) - 1));
        return;
    }
}

static void note_rate(const struct context *context)
{
    const struct timeline *timeline = context->timeline;
    double fps = context->series->fps;
    double rate = timeline->model.rate;
    if (timeline->suited_rate > 0 && context->given.fps > 0)
        notes_warn(context->notes, "tick-rate-contradicted",
                   "At --fps %.6g the player moves as if the game updated %.4g times a second, "
                   "which does not suit --tick-rate %.6g. Leave --tick-rate out.",
                   context->given.fps, timeline->suited_rate, rate);
    else if (timeline->suited_rate > 0)
        notes_warn(context->notes, "tick-rate-contradicted",
                   "In this video of %.4g fps the player moves as if the game updated %.4g times a "
                   "second, which does not suit --tick-rate %.6g. If the file's rate is what is "
                   "wrong, give --fps %.4g instead.",
                   fps, timeline->suited_rate, rate, fps * rate / timeline->suited_rate);
    if (context->given.tick_rate <= 0 && fabs(rate / fps - 1) > LABEL_SLACK)
        notes_remark(context->notes, "allowed-for",
                     "The video has %.4g pictures a second, but the movement shows that the game "
                     "updates %.4g times a second. Frames are counted in those ticks.",
                     fps, rate);
}

static int stalls_before(const struct context *context, int index)
{
    const struct series *series = context->series;
    const struct sample *now = &series->samples[index];
    if ((now->periods - 1) / series->fps < STALL_S || index < 2 || !now[-2].seen || !now[-1].seen ||
        !now->seen)
        return false;
    // A rest that is stored as one picture hides nothing, even between a landing and a takeoff.
    double before_px = now[-1].px[AXIS_Y] - now[-2].px[AXIS_Y];
    double across_px = now->px[AXIS_Y] - now[-1].px[AXIS_Y];
    bool takes_off = before_px > 0 && across_px < 0 && index + 1 < series->count &&
                     across_px > 2 * (now[1].px[AXIS_Y] - now->px[AXIS_Y]);
    return MIN(fabs(before_px), fabs(across_px)) > 0.85 * series->pose_shift_px && !takes_off;
}

static void note_stalls(const struct context *context)
{
    g_autofree char *stalls = name_frames(context, stalls_before, true);
    if (stalls)
        notes_warn(context->notes, "timing-uneven",
                   "The recording stalls before %s, so a jump there may be mismeasured. Leave it "
                   "out with --from and --to, or record at a constant frame rate.",
                   stalls);
}

static int mark_of(const struct context *context, int index)
{
    return (int)context->timeline->moments[index].mark;
}

static void note_pauses(const struct context *context)
{
    g_autofree char *pauses = name_frames(context, mark_of, MARK_PAUSE);
    g_autofree char *hangs = name_frames(context, mark_of, MARK_HANG);
    if (pauses)
        notes_remark(context->notes, "allowed-for",
                     "The game is paused in %s; no tick is counted there.", pauses);
    if (hangs)
        notes_warn(context->notes, "timing-uneven",
                   "The player hangs at the top of a jump in %s. If the game was paused, that "
                   "jump's height and times may be wrong: leave it out with --from and --to.",
                   hangs);
}

static void note_unevenness(const struct context *context)
{
    const struct clock_model *model = &context->timeline->model;
    double moving_ticks = 0;
    double gained_ticks = 0;
    for (int i = 1; i < context->series->count; i++) {
        const struct sample *sample = &context->series->samples[i];
        moving_ticks += sample->idle ? 0 : sample->interval_s * model->rate;
        gained_ticks += context->timeline->moments[i].slipped_ticks;
    }
    if (fabs(gained_ticks) >= MAX(FEWEST_SLIPPED_TICKS, MOST_SLIPPED_SHARE * moving_ticks) &&
        context->timeline->suited_rate == 0) {
        g_autofree char *frames =
            name_frames(context, mark_of, gained_ticks < 0 ? MARK_LOST_TIME : MARK_GAINED_TIME);
        notes_warn(
            context->notes, "timing-uneven",
            "Pictures are often %s, with no pattern (%s), so counts of ticks and seconds "
            "may be off by %.0f%%. Record on an idle machine, or with the emulator's own recorder.",
            gained_ticks < 0 ? "repeated" : "dropped", frames,
            100 * fabs(gained_ticks) / moving_ticks);
    } else if (model->kind == CLOCK_WALL && model->jitter_ticks / model->rate > MOST_JITTER_S) {
        notes_warn(context->notes, "timing-uneven",
                   "Pictures lie about %.0f ms off their timestamps, with no pattern, so times and "
                   "gravity may be off. Record on an idle machine, at a higher frame rate.",
                   1000 * model->jitter_ticks / model->rate);
    }
}

static int is_slowed(const struct context *context, int index)
{
    return context->series->samples[index].slowness > 0;
}

static void note_speed(const struct context *context)
{
    int slowness = 0;
    int most_moves = -1;
    int best_first = 0;
    int best_last = 0;
    for (int i = 0, first = 0, moves = 0; i < context->series->count; i++) {
        if (is_slowed(context, i)) {
            slowness = context->series->samples[i].slowness;
            first = i + 1;
            moves = 0;
        } else if ((moves += context->series->samples[i].moved) >= most_moves) {
            most_moves = moves;
            best_first = first;
            best_last = i;
        }
    }
    g_autofree char *frames = name_frames(context, is_slowed, true);
    if (frames)
        notes_warn(
            context->notes, "speed-changes",
            "The video seems to be in slow motion, at %.2g times the speed, in %s. Ticks there are "
            "counted by the pictures, and seconds as in the rest. To measure at one speed, "
            "try --from %d --to %d.",
            1.0 / slowness, frames, context->observations[best_first].frame,
            context->observations[best_last].frame);
}

void clock_notes_add(const struct track *track, const struct series *series,
                     const struct timeline *timeline, struct clock_options given,
                     struct notes *notes)
{
    const struct context context = {track->observations, series, timeline, given, notes};
    if (track->count < 2)
        return;
    note_seconds(&context);
    note_rate(&context);
    note_stalls(&context);
    note_speed(&context);
    note_unevenness(&context);
    note_pauses(&context);
}
