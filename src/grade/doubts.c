// No limit here grows with the track's noise, and a rule that fits excuses no flaw of the frames
// that it was fitted to: either way, a doubt would excuse itself.
#include "grade/doubts.h"

#include <complex.h>
#include <math.h>

#include "grade/edits.h"

static const double LOOSE_SHARE = 0.15; // of a value, on either side
// By how much a rule may miss its jumps: a pixel, and these shares of their height.
static const double MISFIT_RMS_SHARE = 0.02, MISFIT_WORST_SHARE = 0.2;
static const double QUICKEST_RISE_S = 0.1; // no player could steer a quicker jump
static const double HIGHER_RATIO = 1.3;
static const double MOST_LOST_SHARE = 0.25;
static const float NOISE_CHANGE = 4;          // as in struct flow
static const double FOLLOW_S = 0.4;           // over which a shake or a camera's lag evens out
static const double TELLING_SCROLL_SIZES = 5; // of the sprite's height
static const double LEAST_FOLLOWED_SHARE = 0.35;

struct subject {
    const struct analysis *analysis;
    const struct model *model; // the main one, or NULL
    int model_index;
};

static bool note_misfit(const struct subject *subject, struct notes *notes)
{
    const struct model *model = subject->model;
    if (model->replay_rms_px <= 1 + MISFIT_RMS_SHARE * model->height_px &&
        model->replay_max_error_px <= 1 + MISFIT_WORST_SHARE * model->height_px)
        return false;
    const struct jump *worst = subject->analysis->jumps;
    while (worst->model != subject->model_index ||
           worst->replay_max_error_px < model->replay_max_error_px)
        worst++;
    notes_warn(notes, "rule-misfit",
               "The rule misses the jump that starts in frame %d by up to %.0f%% of a full jump's "
               "height, so its constants are only approximate. " RECORD_AGAIN,
               worst->takeoff_frame, 100 * model->replay_max_error_px / model->height_px);
    return true;
}

// A bounce or a jump off a wall or a lift has its own cause, and needs no rule. Nor does a bump,
// unless it is higher than the rule goes.
static void note_unexplained(const struct subject *subject, struct notes *notes)
{
    const struct analysis *analysis = subject->analysis;
    g_autofree int *frames = g_new(int, analysis->jump_count + 1);
    int unexplained = 0;
    int explained = 0;
    int higher = 0; // than the rule goes, so that it may be only a short jump's
    for (int i = 0; i < analysis->jump_count; i++) {
        const struct jump *jump = &analysis->jumps[i];
        bool is_higher =
            subject->model && jump->height_px > HIGHER_RATIO * subject->model->height_px;
        bool is_excused = jump->cause != CAUSE_GROUND || (jump->kind == JUMP_BUMP && !is_higher);
        explained += jump->model != NO_MODEL;
        if (jump->model != NO_MODEL || jump->kind == JUMP_FALL || (subject->model && is_excused))
            continue;
        frames[unexplained++] = jump->takeoff_frame;
        higher += is_higher;
    }
    if (unexplained <= 2 * explained && 4 * higher <= explained)
        return;
    g_autofree char *where = notes_name_frames(frames, unexplained);
    notes_warn(notes, "jumps-unexplained",
               "No rule explains %d of the %d jumps (takeoff in %s): the game does something that "
               "is not modelled, or the track is wrong there. " RECORD_AGAIN,
               unexplained, unexplained + explained, where);
}

static void note_looseness(const struct model *model, struct notes *notes)
{
    // A launch that a thrust soon outgrows counts beside the speed that the jump needs.
    double speed = 2 * model->height_px / model->ticks_to_apex;
    double share = 0;
    for (enum part part = 0; part <= PART_GRAVITY_FALL; part++) {
        struct estimate each = model->estimates[part];
        double whole = part == PART_LAUNCH ? fmax(each.value, speed) : each.value;
        // A rival rule widens one side. Where both are wide, the jumps themselves say too little.
        share = fmax(share, fmin(each.value - each.low, each.high - each.value) / whole);
    }
    if (share > LOOSE_SHARE && !model->rule.table_ticks)
        notes_warn(
            notes, "rule-loose",
            "The jumps leave the launch or a gravity open by more than %.0f%%. " RECORD_AGAIN,
            100 * LOOSE_SHARE);
}

static void note_releases(const struct subject *subject, struct notes *notes)
{
    int first_tick = 0;
    bool varied = false;
    int lower = 0; // and unexplained
    for (int i = 0; i < subject->analysis->jump_count; i++) {
        const struct jump *jump = &subject->analysis->jumps[i];
        lower += jump->kind == JUMP_OTHER && jump->cause == CAUSE_GROUND &&
                 jump->height_px < subject->model->height_px;
        if (jump->kind != JUMP_SHORT)
            continue;
        varied |= first_tick && jump->release_tick != first_tick;
        first_tick = jump->release_tick;
    }
    if (varied && !model_fits_cleanly(subject->model))
        notes_remark(notes, "release-unsure",
                     "The track is too rough to show for sure what letting go does, so the game "
                     "may make its short jumps in another way than the rule. Record without lossy "
                     "compression, at the game's own rate, to settle it.");
    if (varied)
        return;
    const char *finding = "All short jumps were let go at one tick, so letting go may do something "
                          "else than the rule says.";
    if (subject->model->rule.release == RELEASE_NONE)
        finding = lower > 0 ? "The rule ignores the button, but leaves lower jumps unexplained, "
                              "which may have been cut short."
                            : "No jump was seen to be cut short, so the rule ignores the button.";
    notes_remark(notes, "no-short-jump", "%s Record taps of several lengths to settle it.",
                 finding);
}

static const struct {
    const char *code, *cause, *advice;
} FLAWS[FLAW_COUNT] = {
    [FLAW_HIDDEN] = {"sprite-lost", "The player was not seen at the takeoff or the top of a jump",
                     "If a video shows it there, point to its foot with --fix FRAME=X,Y."},
    [FLAW_CAMERA] = {"camera-unsure", "The scrolling is uncertain during a jump",
                     "Record where the screen stands still or shows more scenery, or leave those "
                     "jumps out with "
                     "--from and --to."},
    [FLAW_FOOT] =
        {"foot-unsure", "The foot rises by much more or less than the body",
         "If the outline in the pictures takes in scenery, dust or a shadow, pin the foot with "
         "--foot."},
};

// A flaw draws a warning where the figures rest on it: in the typical jump, or in half of the
// rule's.
static void note_flaw(const struct subject *subject, enum flaw flaw, struct notes *notes)
{
    const struct analysis *analysis = subject->analysis;
    g_autofree int *frames = g_new(int, analysis->jump_count + 1);
    int flawed = 0;
    int count = 0;
    bool in_headline = false;
    for (int i = 0; i < analysis->jump_count; i++) {
        const struct jump *jump = &analysis->jumps[i];
        if (jump->model != subject->model_index || jump->kind == JUMP_FALL)
            continue;
        count++;
        if (!jump->flaws[flaw])
            continue;
        frames[flawed++] = jump->takeoff_frame;
        in_headline |= analysis->has_article && i == analysis->article.jump;
    }
    if (flawed == 0)
        return;
    g_autofree char *where = notes_name_frames(frames, flawed);
    g_autofree char *words = g_strdup_printf("%s (takeoff in %s), so those heights may be off. %s",
                                             FLAWS[flaw].cause, where, FLAWS[flaw].advice);
    if (in_headline || 2 * flawed >= count)
        notes_warn(notes, FLAWS[flaw].code, "%s", words);
    else
        notes_remark(notes, "jump-unsure", "%s", words);
}

static bool scrolls(const struct track *track, int index)
{
    const struct observation *now = &track->observations[index];
    return index > 0 && (now->camera_x != now[-1].camera_x || now->camera_y != now[-1].camera_y);
}

// Nothing jumps in a still picture. What comes before the player may be a title screen, unless it
// scrolls and belongs to the same scene.
static void note_losses(const struct track *track, struct notes *notes)
{
    g_autofree int *frames = g_new(int, track->count + 1);
    int lost = 0;
    int seen = 0;
    for (int i = 0; i < track->count; i++) {
        const struct observation *observation = &track->observations[i];
        if (observation->cut && seen == 0)
            lost = 0;
        seen += observation->sighting != SIGHTING_LOST;
        if (observation->sighting == SIGHTING_LOST && !observation->left_out &&
            (seen > 0 || scrolls(track, i)) && observation->change > NOISE_CHANGE)
            frames[lost++] = observation->frame;
    }
    if (lost <= MOST_LOST_SHARE * (lost + seen))
        return;
    g_autofree char *where = notes_name_frames(frames, lost);
    notes_warn(notes, "sprite-lost",
               "The player was lost in %s, so jumps there may be missing or cut short. If it is on "
               "screen, point to its foot with --fix FRAME=X,Y; if not, leave those frames out "
               "with --from and --to.",
               where);
}

// A game scrolls to keep up with its player. If it mostly scrolls where the sprite does not go, one
// of the two was mistaken.
static void note_stray_camera(const struct track *track, double sprite_height_px,
                              struct notes *notes)
{
    double scrolled_px = 0;
    double followed_px = 0;
    const struct observation *from = NULL;
    for (int i = 0; i < track->count; i++) {
        const struct observation *to = &track->observations[i];
        if (!from || to->cut || to->sighting == SIGHTING_LOST)
            from = to->sighting == SIGHTING_LOST ? NULL : to;
        if (!from || to->time_s - from->time_s < FOLLOW_S)
            continue;
        double complex scroll = to->camera_x - from->camera_x + I * (to->camera_y - from->camera_y);
        double complex way = scroll + to->body_x - from->body_x + I * (to->body_y - from->body_y);
        scrolled_px += cabs(scroll);
        followed_px += scroll == 0 ? 0 : CLAMP(creal(way / scroll), 0, 1) * cabs(scroll);
        from = to;
    }
    if (scrolled_px > TELLING_SCROLL_SIZES * sprite_height_px &&
        followed_px < LEAST_FOLLOWED_SHARE * scrolled_px)
        notes_warn(notes, "camera-astray",
                   "The picture seems to scroll by %.0f px, and the sprite goes along for only "
                   "%.0f%% of that. Either it is not the player, or a moving platform or a light "
                   "was taken for the level. Check the pictures, and record on still ground.",
                   scrolled_px, 100 * followed_px / scrolled_px);
}

static void note_lost_rise(const struct analysis *analysis, struct notes *notes)
{
    double highest_px = 0;
    for (int i = 0; i < analysis->model_count; i++)
        highest_px = fmax(highest_px, analysis->models[i].height_px);
    if (analysis->climb.rise_px > HIGHER_RATIO * highest_px)
        notes_warn(
            notes, analysis->climb.stays_in_view ? "camera-unsure" : "sprite-lost",
            "From frame %d the player rises %.0f px in a jump whose top was not seen, so the "
            "rule's %.0f px may be only a short jump. Record where the whole jump and some "
            "of the level stay in view.",
            analysis->climb.frame, analysis->climb.rise_px, highest_px);
}

// A GIF without delays keeps its false clock when it is turned into a video.
static void note_haste(const struct analysis *analysis, struct notes *notes)
{
    if (analysis->has_article && analysis->article.seconds_to_apex < QUICKEST_RISE_S &&
        !notes_has(&notes->warnings, "rate-unknown"))
        notes_warn(
            notes, "rate-unknown",
            "By the file's clock the jump reaches its top in %.2f s, which is too quick for a "
            "game, so all times and speeds may be far out. Give the rate at which it was "
            "recorded, as in --fps 30.",
            analysis->article.seconds_to_apex);
}

void doubts_note(const struct track *track, const struct analysis *analysis, struct notes *notes)
{
    const struct model *model = analysis_main_model(analysis);
    const struct subject subject = {analysis, model,
                                    model ? (int)(model - analysis->models) : NO_MODEL};
    note_losses(track, notes);
    note_stray_camera(track, analysis->sprite_height_px, notes);
    note_haste(analysis, notes);
    for (enum flaw flaw = 0; flaw < FLAW_COUNT; flaw++)
        note_flaw(&subject, flaw, notes);
    if (!edits_note(track, analysis, notes) && !(model && note_misfit(&subject, notes)))
        note_unexplained(&subject, notes);
    if (!model)
        return;
    note_lost_rise(analysis, notes);
    note_looseness(model, notes);
    note_releases(&subject, notes);
    if (analysis->unseen_tick_rate > 0)
        notes_remark(
            notes, "low-rate",
            "Jumps seem to start between frames, so the game may update more often than it "
            "is shown, and the launch is the rise in a whole frame. If the game runs at %.4g "
            "ticks a second, --tick-rate %.4g gives its own constants.",
            analysis->unseen_tick_rate, analysis->unseen_tick_rate);
}
