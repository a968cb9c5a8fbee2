#include "timing/clock.h"

#include "timing/cadence.h"
#include "timing/slots.h"
#include "timing/strays.h"

#include <math.h>

// A given rate this close to the file's only makes it more exact, as 60.0988 does for 60.
static const double SAME_RATE = 0.02;
// Most games update faster than this, so a recording that does not may hold only some ticks.
static const double LOW_RATE = 31;
// A gap that may hide a takeoff, an apex or a landing.
static const double STALL_S = 0.15;
// Strays only show while the player is fast. When they are this common there, others were missed.
static const double MOST_STRAY_SHARE = 0.12;
static const int FEWEST_STRAYS_TO_WARN = 6;

// A GIF counts in hundredths of a second, and many recorders round every delay the same way.
static const struct {
    double labelled, meant;
} MISLABELLED[] = {{100.0 / 3, 30}, {100.0 / 6, 15}, {100.0 / 7, 15}};
static const double LABEL_SLACK = 0.002;

static char *name_frames(const GArray *frames)
{
    return notes_name_frames(&g_array_index(frames, int, 0), (int)frames->len);
}

static double *steady_times_s(const struct track *track, const struct slots *slots)
{
    double *times_s = g_new(double, track->count);
    double beats = 0;
    for (int i = 0; i < track->count; i++) {
        beats += slots->passed[i];
        times_s[i] = slots->steady ? beats / slots->fps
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
static bool follow_held_pictures(const struct footage *footage, double fps, double given_rate,
                                 int *passed)
{
    double picture_rate = cadence_find_rate(footage, fps, passed);
    if (picture_rate == 0 || picture_rate > fps)
        return false;
    int ticks_each = (int)lround(given_rate / picture_rate);
    if (ticks_each < 2 || fabs(given_rate / picture_rate / ticks_each - 1) > SAME_RATE)
        return false;
    cadence_follow(footage, picture_rate, passed);
    for (int i = 0; i < footage->count; i++)
        passed[i] = MIN(passed[i], G_MAXINT / footage->count / ticks_each) * ticks_each;
    return true;
}

// Replaces `passed`, which starts as the recorder's beats, if the game has a rate of its own.
static double follow_game(const struct footage *footage, double fps, double given_rate, int *passed,
                          struct notes *notes)
{
    if (given_rate > 0 && follow_held_pictures(footage, fps, given_rate, passed))
        return given_rate;
    if (fabs(given_rate / fps - 1) < SAME_RATE)
        return given_rate;
    double rate = given_rate > 0 ? given_rate : cadence_find_rate(footage, fps, passed);
    if (rate == 0)
        return fps;
    double plain_cost = cadence_cost(footage, passed);
    double cost = cadence_follow(footage, rate, passed);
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
                      const struct slots *slots, struct notes *notes)
{
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GArray) stalls = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 1; i < track->count; i++) {
        if (slots->passed[i] == 1)
            continue;
        // A rest that is stored as one picture hides nothing, even between a landing and a takeoff.
        struct step before = steps[i - 1];
        struct step across = steps[i];
        bool takes_off = before.y_px > 0 && across.y_px < 0 && i + 1 < track->count &&
                         across.y_px > 2 * steps[i + 1].y_px;
        bool in_flight = fabs(before.y_px) > before.slack_px &&
                         fabs(across.y_px) > across.slack_px && !takes_off;
        bool is_long = (slots->passed[i] - 1) / slots->fps >= STALL_S;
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

static void remark_on_frames(struct notes *notes, const char *code, const char *before,
                             const GArray *list, const char *after)
{
    if (list->len == 0)
        return;
    g_autofree char *frames = name_frames(list);
    notes_remark(notes, code, "%s %s%s", before, frames, after);
}

static void note_strays(const struct footage *footage, const struct strays *strays,
                        struct notes *notes)
{
    int fast = steps_count_moves(footage->steps, footage->count);
    int count = (int)(strays->repeated->len + strays->skipping->len);
    if (count >= FEWEST_STRAYS_TO_WARN && count > MOST_STRAY_SHARE * fast) {
        g_autofree char *frames = name_frames(
            strays->repeated->len > strays->skipping->len ? strays->repeated : strays->skipping);
        notes_warn(
            notes, "timing-uneven",
            "Pictures are often repeated or dropped, with no pattern (%s), so counts of "
            "ticks may be off. Give --tick-rate, or record with the emulator's own recorder.",
            frames);
    }
    if (strays->hanging->len > 0) {
        g_autofree char *frames = name_frames(strays->hanging);
        notes_warn(notes, "paused-at-top",
                   "The player hangs at the top of a jump in %s. If the game was paused, that "
                   "jump's height and times may be wrong: leave it out with --from and --to.",
                   frames);
    }
    remark_on_frames(notes, "frames-repeated", "The picture is repeated in", strays->repeated,
                     "; no tick is counted there.");
    remark_on_frames(notes, "ticks-skipped", "The player's stride in", strays->skipping,
                     " does not suit the timestamps; ticks there are counted by the stride.");
    remark_on_frames(notes, "paused-in-flight", "The game is paused at the top of a jump in",
                     strays->paused_at_apex, "; no tick is counted there.");
    remark_on_frames(notes, "paused", "The game is paused in", strays->paused,
                     "; no tick is counted there.");
}

struct clock clock_recover(struct track *track, double tick_rate, struct notes *notes)
{
    struct slots slots = slots_find(track);
    g_autofree int *beats = slots.passed;
    struct clock clock = {slots.fps, tick_rate > 0 ? tick_rate : slots.fps};
    if (track->count == 0)
        return clock;
    g_autofree struct step *steps = steps_of(track);
    g_autofree double *times_s = steady_times_s(track, &slots);
    struct footage footage = {track->count, steps, times_s};

    g_autofree int *passed = g_memdup2(beats, track->count * sizeof *beats);
    clock.tick_rate = follow_game(&footage, slots.fps, tick_rate, passed, notes);
    struct strays strays = strays_mend(track, steps, passed);
    track->observations[0].tick = 0;
    for (int i = 1; i < track->count; i++)
        track->observations[i].tick = track->observations[i - 1].tick + passed[i];

    if (tick_rate == 0 && track->count > 1)
        remark_on_rate(clock, notes);
    note_gaps(track, steps, &slots, notes);
    note_strays(&footage, &strays, notes);
    strays_free(&strays);
    return clock;
}
