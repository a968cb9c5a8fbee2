#include "timing/clock.h"

#include "timing/cadence.h"
#include "timing/glitches.h"
#include "timing/timestamps.h"

#include <math.h>

// A given rate this close to the file's only makes it more exact, as 60.0988 does for 60.
static const double SAME_RATE = 0.02;
// Most games update faster than this, so a recording that does not may hold only some ticks.
static const double LOW_RATE = 31;
// A gap that may hide a takeoff, an apex or a landing.
static const double STALL_S = 0.15;
// Glitches only show while the player is fast. When they are this common there, others were missed.
static const double MOST_GLITCH_SHARE = 0.12;
static const int FEWEST_GLITCHES_TO_WARN = 6;

// A GIF counts in hundredths of a second, and many recorders round every delay the same way.
static const struct {
    double labelled, meant;
} MISLABELLED[] = {{100.0 / 3, 30}, {100.0 / 6, 15}, {100.0 / 7, 15}};
static const double LABEL_SLACK = 0.002;

static char *name_frames(const GArray *frames)
{
    return notes_name_frames(&g_array_index(frames, int, 0), (int)frames->len);
}

static double *steady_times_s(const struct track *track, const struct frame_grid *grid)
{
    double *times_s = g_new(double, track->count);
    double beats = 0;
    for (int i = 0; i < track->count; i++) {
        beats += grid->passed[i];
        times_s[i] = grid->steady ? beats / grid->fps
                                  : track->observations[i].time_s - track->observations[0].time_s;
    }
    return times_s;
}

static void remark_on_rate(struct clock clock, struct notes *notes)
{
    if (clock.tick_rate != clock.fps) {
        notes_remark(notes, "tick-rate",
                     "The video has %.4g pictures a second, but the movement shows that the game "
                     "updates %.4g times a second. Frames are counted in those ticks.",
                     clock.fps, clock.tick_rate);
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(MISLABELLED); i++) {
        if (fabs(clock.fps / MISLABELLED[i].labelled - 1) > LABEL_SLACK)
            continue;
        double meant = MISLABELLED[i].meant;
        notes_remark(notes, "rate-mislabelled",
                     "The file says %.1f fps, which is what a GIF makes of %.0f. If the game ran "
                     "at %.0f, give --fps %.0f: gravity per second is off by %.0f%% as it stands.",
                     clock.fps, meant, meant, meant, 100 * fabs(pow(clock.fps / meant, 2) - 1));
        return;
    }
    if (clock.fps < LOW_RATE)
        notes_remark(
            notes, "low-rate",
            "Each of the video's %.4g pictures a second was taken as one tick. If the game "
            "updates faster, give --tick-rate; figures per second hold either way.",
            clock.fps);
}

// A video that passed through 30 fps shows each picture twice, and each is two ticks of a game
// at 60.
static bool follow_held_pictures(const struct step_series *series, double fps, double given_rate,
                                 int *passed)
{
    double picture_rate = cadence_find_rate(series, fps, passed);
    if (picture_rate == 0 || picture_rate > fps)
        return false;
    int ticks_each = (int)lround(given_rate / picture_rate);
    if (ticks_each < 2 || fabs(given_rate / picture_rate / ticks_each - 1) > SAME_RATE)
        return false;
    cadence_follow(series, picture_rate, passed);
    for (int i = 0; i < series->count; i++)
        passed[i] = MIN(passed[i], G_MAXINT / series->count / ticks_each) * ticks_each;
    return true;
}

// Replaces `passed`, which starts as the recorder's beats, if the game has a rate of its own.
static double follow_game(const struct step_series *series, double fps, double given_rate,
                          int *passed, struct notes *notes)
{
    if (given_rate > 0 && follow_held_pictures(series, fps, given_rate, passed))
        return given_rate;
    if (fabs(given_rate / fps - 1) < SAME_RATE)
        return given_rate;
    double rate = given_rate > 0 ? given_rate : cadence_find_rate(series, fps, passed);
    if (rate == 0)
        return fps;
    double plain_cost = cadence_cost(series, passed);
    double cost = cadence_follow(series, rate, passed);
    // More ticks than pictures make every step's rounding count for more.
    bool is_multiple = fabs(remainder(rate / fps, 1)) < SAME_RATE;
    if (given_rate > 0 && !is_multiple && cadence_is_clearly_better(plain_cost, cost))
        notes_warn(
            notes, "tick-rate-contradicted",
            "In all frames the player moves as if each picture were one tick, which does not "
            "suit --tick-rate %.6g in a video of %.4g fps. If the file's rate is what is "
            "wrong, give --fps %.6g instead.",
            rate, fps, rate);
    return rate;
}

static void note_gaps(const struct track *track, const struct step *steps,
                      const struct frame_grid *grid, struct notes *notes)
{
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GArray) stalls = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 1; i < track->count; i++) {
        if (grid->passed[i] == 1)
            continue;
        // A rest that is stored as one picture hides nothing, even between a landing and a takeoff.
        struct step before = steps[i - 1];
        struct step across = steps[i];
        bool takes_off = before.y_px > 0 && across.y_px < 0 && i + 1 < track->count &&
                         across.y_px > 2 * steps[i + 1].y_px;
        bool in_flight = fabs(before.y_px) > before.slack_px &&
                         fabs(across.y_px) > across.slack_px && !takes_off;
        bool is_long = (grid->passed[i] - 1) / grid->fps >= STALL_S;
        g_array_append_val(in_flight && is_long ? stalls : gaps, track->observations[i].frame);
    }
    if (stalls->len > 0) {
        g_autofree char *frames = name_frames(stalls);
        notes_warn(notes, "recording-stalled",
                   "The recording stalls before %s, so a jump there may be mismeasured. Leave it "
                   "out with --from and --to, or record at a constant frame rate.",
                   frames);
    }
    if (gaps->len > 0) {
        g_autofree char *frames = name_frames(gaps);
        notes_remark(notes, "frames-missing",
                     "The file has no pictures for a while before %s. That time is counted.",
                     frames);
    }
}

static void note_glitches(const struct track *track, const struct step *steps,
                          const enum glitch *glitches, struct notes *notes)
{
    static const struct {
        const char *code, *before, *after;
    } TEXTS[] = {
        [GLITCH_REPEAT] = {"frames-repeated", "The picture is repeated in",
                           "; no tick is counted there."},
        [GLITCH_SKIP] = {"ticks-skipped", "The player's stride in",
                         " does not suit the timestamps; ticks there are counted by the stride."},
        [GLITCH_PAUSE] = {"paused", "The game is paused in", "; no tick is counted there."},
        [GLITCH_PAUSE_AT_APEX] = {"paused-in-flight", "The game is paused at the top of a jump in",
                                  "; no tick is counted there."},
        [GLITCH_HANG] = {"paused-at-top", "The player hangs at the top of a jump in",
                         ". If the game was paused, that jump's height and times may be wrong: "
                         "leave it out with --from and --to."},
    };
    g_autofree int *frames = g_new(int, track->count);
    int uneven = 0;
    for (int i = 0; i < track->count; i++)
        if (glitches[i] == GLITCH_REPEAT || glitches[i] == GLITCH_SKIP)
            frames[uneven++] = track->observations[i].frame;
    if (uneven >= FEWEST_GLITCHES_TO_WARN &&
        uneven > MOST_GLITCH_SHARE * steps_count_moves(steps, track->count)) {
        g_autofree char *names = notes_name_frames(frames, uneven);
        notes_warn(
            notes, "timing-uneven",
            "Pictures are often repeated or dropped, with no pattern (%s), so counts of "
            "ticks may be off. Give --tick-rate, or record with the emulator's own recorder.",
            names);
    }
    for (enum glitch kind = GLITCH_REPEAT; kind <= GLITCH_HANG; kind++) {
        int count = 0;
        for (int i = 0; i < track->count; i++)
            if (glitches[i] == kind)
                frames[count++] = track->observations[i].frame;
        g_autofree char *names = count ? notes_name_frames(frames, count) : NULL;
        if (names)
            (kind == GLITCH_HANG ? notes_warn : notes_remark)(
                notes, TEXTS[kind].code, "%s %s%s", TEXTS[kind].before, names, TEXTS[kind].after);
    }
}

struct clock clock_recover(struct track *track, double tick_rate, struct notes *notes)
{
    struct frame_grid grid = frame_grid_fit(track);
    g_autofree int *beats = grid.passed;
    struct clock clock = {grid.fps, tick_rate > 0 ? tick_rate : grid.fps};
    if (track->count == 0)
        return clock;
    g_autofree struct step *steps = steps_of(track);
    g_autofree double *times_s = steady_times_s(track, &grid);
    struct step_series series = {track->count, steps, times_s};

    g_autofree int *passed = g_memdup2(beats, track->count * sizeof *beats);
    clock.tick_rate = follow_game(&series, grid.fps, tick_rate, passed, notes);
    g_autofree enum glitch *glitches = glitches_repair(track, steps, passed);
    track->observations[0].tick = 0;
    for (int i = 1; i < track->count; i++)
        track->observations[i].tick = track->observations[i - 1].tick + passed[i];

    if (tick_rate == 0 && track->count > 1)
        remark_on_rate(clock, notes);
    note_gaps(track, steps, &grid, notes);
    note_glitches(track, steps, glitches, notes);
    return clock;
}
