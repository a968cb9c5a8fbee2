#include "grade/edits.h"

#include <math.h>

enum { LEAST_FOREIGN_JUMPS = 2 };

static bool note_pace(const struct analysis *analysis, struct notes *notes)
{
    g_autofree int *frames = g_new(int, analysis->jump_count);
    int count = 0;
    double pace = 0;
    for (int i = 0; i < analysis->jump_count; i++)
        if (analysis->jumps[i].pace > 0) {
            frames[count++] = analysis->jumps[i].takeoff_frame;
            pace = analysis->jumps[i].pace;
        }
    if (!count || notes_has(&notes->warnings, "speed-changes")) // the clock sees slow motion first
        return count > 0;
    g_autofree char *where = notes_name_frames(frames, count);
    notes_warn(notes, "speed-changes",
               "The same jump is played %.2g times as %s in a part of the clip (takeoff in %s), as "
               "by slow motion or fast-forward. All times, speeds and gravities are those of the "
               "other jumps. Measure the part at the game's true speed with --from and --to.",
               fmax(pace, 1 / pace), pace > 1 ? "fast" : "slowly", where);
    return true;
}

static bool is_used(const struct analysis *analysis, int model, int frame, bool after)
{
    for (int i = 0; i < analysis->jump_count && model != NO_MODEL; i++)
        if (analysis->jumps[i].model == model &&
            (analysis->jumps[i].takeoff_frame >= frame) == after)
            return true;
    return false;
}

// Jumps from the ground on one side of a frame that are not the first rule's, or -1 if any is.
static int count_foreign_jumps(const struct analysis *analysis, int frame, bool after)
{
    int count = 0;
    for (int i = 0; i < analysis->jump_count; i++) {
        const struct jump *jump = &analysis->jumps[i];
        if ((jump->takeoff_frame >= frame) != after)
            continue;
        // A tap or a bump is so short that it may suit any rule.
        if (jump->model == 0 && jump->kind != JUMP_BUMP &&
            jump->height_px > analysis->models[0].height_px / 2)
            return -1;
        // A running jump and a standing one may well come in different scenes of one game.
        if (jump->model != NO_MODEL &&
            analysis->models[jump->model].kind != analysis->models[0].kind)
            continue;
        count += jump->cause == CAUSE_GROUND && jump->model != 0 &&
                 !is_used(analysis, jump->model, frame, !after);
    }
    return count;
}

static bool note_other_game(const struct analysis *analysis, const struct track *track,
                            struct notes *notes)
{
    for (int i = 0; i < track->count; i++) {
        const struct observation *each = &track->observations[i];
        for (int after = 0; after < 2 && each->cut; after++)
            if (count_foreign_jumps(analysis, each->frame, after) >= LEAST_FOREIGN_JUMPS) {
                notes_warn(notes, "games-mixed",
                           "No jump %s the cut at frame %d follows the first rule, so the clip may "
                           "show two games or two characters. The figures are for the part %s it. "
                           "Measure each alone, with --to %d and with --from %d.",
                           after ? "after" : "before", each->frame, after ? "before" : "after",
                           each->frame - 1, each->frame);
                return true;
            }
    }
    return false;
}

bool edits_note(const struct track *track, const struct analysis *analysis, struct notes *notes)
{
    return analysis->model_count > 0 &&
           (note_pace(analysis, notes) || note_other_game(analysis, track, notes));
}
