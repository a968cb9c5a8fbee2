#include "motion/blind_spots.h"

#include <math.h>

enum {
    LONGEST_SAFE_GAP = 4, // frames; a longer one can hide an apex
    MANY_DOUBTS = 3,
};

static const float NOISE_CHANGE = 4; // as in struct flow
static const double NEARBY_S = 0.25;
// A settled rule outweighs flaws in up to this share of the frames.
static const double MOST_FLAWED_SHARE = 0.2;
static const double LEVEL_SHARE = 0.2; // of the player's height

enum flaw {
    FLAW_LOST,
    FLAW_LOST_HARMLESSLY,
    FLAW_HIDDEN,
    FLAW_HIDDEN_HARMLESSLY,
    FLAW_CAMERA,
    FLAW_CAMERA_HARMLESS,
    FLAW_COUNT
};

// A rule that explains a jump vouches for the frames in it: a slip there would show as a misfit.
enum footing { ON_GROUND, IN_EXPLAINED_FLIGHT, IN_OTHER_FLIGHT };

struct survey {
    const struct track *track;
    enum footing *footings; // for each observation
    GArray *frames[FLAW_COUNT];
};

static void mark_flights(struct survey *survey, const struct analysis *analysis)
{
    int first_frame = survey->track->observations[0].frame;
    for (int i = 0; i < analysis->jump_count; i++) {
        const struct jump *jump = &analysis->jumps[i];
        bool explained = jump->model != NO_MODEL && jump->kind != JUMP_BUMP;
        for (int frame = jump->takeoff_frame; frame <= MAX(jump->landing_frame, jump->apex_frame);
             frame++)
            survey->footings[frame - first_frame] =
                explained ? IN_EXPLAINED_FLIGHT : IN_OTHER_FLIGHT;
    }
}

static void add(struct survey *survey, enum flaw flaw, int first, int last)
{
    for (int i = first; i <= last; i++)
        g_array_append_val(survey->frames[flaw], survey->track->observations[i].frame);
}

// The observations from `first` to `last` are inferred, so those on both sides were seen.
static bool gap_is_harmless(const struct survey *survey, const struct heights *heights, int first,
                            int last)
{
    double lowest_px = INFINITY;
    double highest_px = -INFINITY;
    for (int i = first - 1; i <= last + 1; i++) {
        if (survey->footings[i] == IN_OTHER_FLIGHT)
            return false;
        if (survey->footings[i] == ON_GROUND) {
            lowest_px = fmin(lowest_px, heights[i].foot_px);
            highest_px = fmax(highest_px, heights[i].foot_px);
        }
    }
    return highest_px - lowest_px <= LEVEL_SHARE * survey->track->observations[first].box.height;
}

// Nothing can jump in a still picture, such as a black screen or a title.
static bool is_still(const struct track *track, int first, int last)
{
    int changes = 0;
    for (int i = first; i <= last; i++)
        changes += track->observations[i].change > NOISE_CHANGE;
    return changes < LONGEST_SAFE_GAP;
}

static void find_gaps(struct survey *survey, const struct heights *heights)
{
    const struct track *track = survey->track;
    for (int first = 0, last; first < track->count; first = last + 1) {
        enum sighting sighting = track->observations[first].sighting;
        for (last = first;
             last + 1 < track->count && track->observations[last + 1].sighting == sighting;)
            last++;
        bool at_one_end = (first == 0) != (last == track->count - 1);
        if (sighting == SIGHTING_LOST && !(at_one_end && is_still(track, first, last)))
            add(survey, FLAW_LOST, first, last);
        else if (sighting == SIGHTING_INFERRED && last - first >= LONGEST_SAFE_GAP)
            add(survey,
                gap_is_harmless(survey, heights, first, last) ? FLAW_HIDDEN_HARMLESSLY
                                                              : FLAW_HIDDEN,
                first, last);
    }
}

// Many doubts together may be a whole jump seen against the wrong layer, which a rule fits too.
static void find_camera_doubts(struct survey *survey, double tick_rate)
{
    const struct track *track = survey->track;
    int reach = (int)ceil(NEARBY_S * tick_rate);
    for (int i = 0; i < track->count; i++) {
        if (!track->observations[i].camera_in_doubt)
            continue;
        int nearby = 0;
        for (int other = MAX(i - reach, 0); other <= MIN(i + reach, track->count - 1); other++)
            nearby += track->observations[other].camera_in_doubt;
        bool harmless = nearby < MANY_DOUBTS && survey->footings[i] != IN_OTHER_FLIGHT;
        add(survey, harmless ? FLAW_CAMERA_HARMLESS : FLAW_CAMERA, i, i);
    }
}

static int ascending(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static void excuse(struct survey *survey, enum flaw flaw, enum flaw milder)
{
    GArray *frames = survey->frames[flaw];
    g_array_append_vals(survey->frames[milder], frames->data, frames->len);
    g_array_sort(survey->frames[milder], ascending);
    g_array_set_size(frames, 0);
}

static void excuse_few_flaws(struct survey *survey)
{
    guint count = survey->frames[FLAW_LOST]->len + survey->frames[FLAW_HIDDEN]->len;
    if (count <= MOST_FLAWED_SHARE * survey->track->count) {
        excuse(survey, FLAW_LOST, FLAW_LOST_HARMLESSLY);
        excuse(survey, FLAW_HIDDEN, FLAW_LOST_HARMLESSLY);
    }
    // Doubts come a frame here and there, and each stands for the frames around it.
    if (survey->frames[FLAW_CAMERA]->len <= MOST_FLAWED_SHARE / 4 * survey->track->count)
        excuse(survey, FLAW_CAMERA, FLAW_CAMERA_HARMLESS);
}

static void note_flaw(enum flaw flaw, const char *where, struct notes *notes)
{
    switch (flaw) {
    case FLAW_LOST:
        notes_warn(notes, "sprite-lost",
                   "The player was lost in %s, so a jump there may be missing or cut short. If it "
                   "is on screen, point to its foot with --fix FRAME=X,Y; if not, leave those "
                   "frames out with --from and --to.",
                   where);
        break;
    case FLAW_LOST_HARMLESSLY:
        notes_remark(notes, "sprite-missed",
                     "The player was not seen clearly in %s, so a jump there may be missing from "
                     "the list. The rule rests on other jumps.",
                     where);
        break;
    case FLAW_HIDDEN:
        notes_warn(notes, "sprite-hidden",
                   "The player was hidden in %s, and its path there is a guess. Point to its foot "
                   "with --fix FRAME=X,Y, or record a jump in the open.",
                   where);
        break;
    case FLAW_HIDDEN_HARMLESSLY:
        notes_remark(
            notes, "sprite-bridged",
            "The player was hidden in %s, on level ground or in a jump that the rule explains.",
            where);
        break;
    case FLAW_CAMERA:
        notes_warn(notes, "camera-unsure",
                   "The scrolling is uncertain in %s, so heights there may be off. Record where "
                   "the screen stands still or shows more scenery, or leave those frames out with "
                   "--from and --to.",
                   where);
        break;
    default:
        notes_remark(notes, "camera-close-call",
                     "The scrolling was a close call in %s, which does not affect the rule.",
                     where);
    }
}

void blind_spots_note(const struct track *track, const struct analysis *analysis, double tick_rate,
                      bool settled, struct notes *notes)
{
    g_autofree enum footing *footings = g_new0(enum footing, track->count);
    struct survey survey = {.track = track, .footings = footings};
    for (enum flaw flaw = 0; flaw < FLAW_COUNT; flaw++)
        survey.frames[flaw] = g_array_new(FALSE, FALSE, sizeof(int));
    mark_flights(&survey, analysis);
    find_gaps(&survey, analysis->heights);
    find_camera_doubts(&survey, tick_rate);
    if (settled)
        excuse_few_flaws(&survey);
    for (enum flaw flaw = 0; flaw < FLAW_COUNT; flaw++) {
        g_autoptr(GArray) frames = survey.frames[flaw];
        if (frames->len == 0)
            continue;
        g_autofree char *where =
            notes_name_frames(&g_array_index(frames, int, 0), (int)frames->len);
        note_flaw(flaw, where, notes);
    }
}
