#include "grade/grade.h"

#include "base/words.h"
#include "grade/doubts.h"
#include "grade/warnings.h"

#include <math.h>

const char *const grade_names[GRADE_COUNT] = {"poor", "rough", "good"};

// How far an interval may reach from its value. Only half of a jump shows the fall's gravity.
static const double GOOD_SHARE = 0.07, GOOD_FALL_SHARE = 0.1;
static const double LEAST_SEEN_SHARE = 0.6; // of the frames of its jumps
static const double REPEAT_SHARE = 0.1, SAME_HEIGHT_PX = 2;
static const double MOST_RUN_UP_RATIO = 1.5; // of a running jump's height to a standing one's

static struct grade grade_new(enum grade_level level, const char *reason, const char *advice)
{
    return (struct grade){level, g_strdup(reason), g_strdup(advice)};
}

// The one whose cause comes first, or NULL.
static const struct warning_kind *gravest_warning(const struct note_list *warnings)
{
    const struct warning_kind *gravest = NULL;
    for (int i = 0; i < warnings->count; i++) {
        const struct warning_kind *kind = warning_kind_of(warnings->items[i].code);
        if (!gravest || kind < gravest)
            gravest = kind;
    }
    return gravest;
}

static enum grade_level lowest_level(const struct note_list *warnings)
{
    enum grade_level level = GRADE_GOOD;
    for (int i = 0; i < warnings->count; i++)
        level = MIN(level, warning_kind_of(warnings->items[i].code)->best_grade);
    return level;
}

static bool is_same_height(double a_px, double b_px, double share)
{
    return fabs(a_px - b_px) <= fmax(SAME_HEIGHT_PX, share * fmin(a_px, b_px));
}

// Only a repeat, or the user, shows that the button was held to the end.
static bool shows_longest_hold(const struct analysis *analysis)
{
    const struct jump *typical = &analysis->jumps[analysis->article.jump];
    for (const struct jump *jump = analysis->jumps; jump < analysis->jumps + analysis->jump_count;
         jump++)
        if (jump != typical && jump->kind == JUMP_FULL && jump->model == typical->model &&
            is_same_height(jump->height_px, typical->height_px, REPEAT_SHARE))
            return true;
    return typical->marked_full;
}

// The main rule is the commonest, and stomps or short jumps may be commoner than full ones. Jumps
// that were measured against a backdrop give a far lower rule of their own.
static bool is_rival(const struct analysis *analysis, const struct model *model,
                     const struct jump *jump)
{
    const struct model *own = jump->model == NO_MODEL ? NULL : &analysis->models[jump->model];
    if (own == model || jump->cause != CAUSE_GROUND)
        return false;
    if (own && MOST_RUN_UP_RATIO * own->height_px < model->height_px)
        return true;
    if (own && own->kind == MODEL_RUNNING && model->kind == MODEL_STANDING)
        return own->height_px > MOST_RUN_UP_RATIO * model->height_px;
    return jump->height_px > model->height_px &&
           !is_same_height(jump->height_px, model->height_px, REPEAT_SHARE);
}

static bool has_rivals(const struct analysis *analysis, const struct model *model)
{
    int count = 0;
    for (int i = 0; i < analysis->jump_count; i++)
        count += is_rival(analysis, model, &analysis->jumps[i]);
    return count > 1;
}

// For a rule that has drawn no warning. The width of an interval is the best sign of a wrong
// figure.
static struct grade grade_of_rule(const struct analysis *analysis, const struct model *model)
{
    double share = fmax(estimate_share(model->estimates[PART_LAUNCH]),
                        estimate_share(model->estimates[PART_GRAVITY_RISE]));
    double fall_share = estimate_share(model->estimates[PART_GRAVITY_FALL]);
    g_autofree char *reason =
        model->rule.table_ticks
            ? g_strdup_printf(
                  "No formula fits, so the rule is a table of heights. It follows %d jumps.",
                  model->jump_count)
            : g_strdup_printf("The rule follows %d jump%s, and its launch and gravity are known to "
                              "within %.0f%%.",
                              model->jump_count, plural(model->jump_count),
                              ceil(100 * fmax(share, fall_share)));
    if (!analysis->has_article)
        return grade_new(GRADE_ROUGH, "No jump was seen to reach its top with the button held.",
                         "Record three jumps in the open, holding the button until each lands.");
    if (model->jump_count < 2 && analysis->jumps[analysis->article.jump].marked_full)
        return grade_new(GRADE_ROUGH, "The rule rests on one jump, with none to check it against.",
                         RECORD_AGAIN);
    if (model->jump_count < 2)
        return grade_new(GRADE_ROUGH, "The rule rests on one jump, which may not be a full one.",
                         RECORD_AGAIN);
    if (!shows_longest_hold(analysis))
        return grade_new(GRADE_ROUGH,
                         "The highest jump came once, and a longer press may go higher.",
                         RECORD_AGAIN);
    if (has_rivals(analysis, model))
        return grade_new(
            GRADE_ROUGH,
            "A higher jump, or a far lower one, recurs as well. Either may be the game's full one.",
            "Check both in the pictures. Go by the higher if the others are bounces or hops, or "
            "record full jumps alone.");
    if (model->seen_share < LEAST_SEEN_SHARE)
        return grade_new(GRADE_ROUGH, "The player was not seen in many frames of the jumps.",
                         "Mark its foot in more frames, or record again with it in full view.");
    if (analysis->noisy && (model->rule.thrust > 0 || model->rule.drag > 0))
        return grade_new(
            GRADE_ROUGH,
            "Through the noise of this track, a thrust or drag is hard to tell from another "
            "launch.",
            "Record without lossy compression, or log the game's positions for `jumpscope fit`.");
    if (analysis->deforms && (model->rule.hold_ticks > 1 || model->rule.apex_speed > 0))
        return grade_new(
            GRADE_ROUGH,
            "The sprite changes shape, which can pass for a steady rise or a lighter top.",
            "Go by the height and time, or log the game's positions for `jumpscope fit`.");
    if (!model->rule.table_ticks && (share > GOOD_SHARE || fall_share > GOOD_FALL_SHARE))
        return grade_new(GRADE_ROUGH, reason, RECORD_AGAIN);
    if (!is_same_height(analysis->article.height_px, model->height_px, GOOD_SHARE))
        return grade_new(GRADE_ROUGH,
                         "The foot and the rule, which follows the body, reach different heights.",
                         "Check the foot in the pictures, and pin it with --foot if it is wrong. "
                         "If the legs tuck up in the air, go by the rule.");
    return grade_new(GRADE_GOOD, reason, NULL);
}

struct grade grade_of(const struct analysis *analysis, const struct notes *notes)
{
    const struct warning_kind *warning = gravest_warning(&notes->warnings);
    const struct model *model = analysis_main_model(analysis);
    if (!model)
        return grade_new(GRADE_POOR, "No rule was found for a jump from the ground.",
                         warning ? warning->advice : RECORD_AGAIN);
    if (warning)
        return grade_new(lowest_level(&notes->warnings), warning->reason, warning->advice);
    return grade_of_rule(analysis, model);
}

void grade_free(struct grade *grade)
{
    g_free(grade->reason);
    g_free(grade->advice);
    *grade = (struct grade){0};
}
