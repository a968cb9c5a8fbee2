#include "report/compare/findings.h"

#include <math.h>

enum { PATH_SAMPLES = 200, PATH_SHIFTS = 4, RELEASES_TRIED = 8 };

// A file's rate may be off by as much as 60 is from a console's 60.1. That enters a gravity twice.
static const double CLOCK_SHARE = 0.005;
static const double SAME_RATE_SHARE = 0.02;
// What a warning adds to the doubt of the figures that it affects, and a rough grade to that of
// all.
static const double WARNED_SHARE = 0.12;
// The intervals of a rough report are less sure themselves.
static const double ROUGH_DOUBTS = 2;
// With more doubt than this in the launch or the gravity, agreement shows little.
static const double LOOSEST_SHARE = 0.3;
// Figures match when they are this near, and each is known this well.
static const double CLOSE_SHARE = 0.02;
static const double WELL_KNOWN_SHARE = 0.05;
// Of the full height. Releases of different kinds can make much the same short jumps.
static const double SAME_PATH_SHARE = 0.02;
static const double SAME_SHORT_JUMP_SHARE = 0.12;
// A limit that cuts less than this off the last speed of a fall may go unseen.
static const double UNSEEN_LIMIT_SHARE = 0.18;
// Where the feet agree, a small gap between the rules comes from how each fit lined up the poses,
// and a large one means that a fit has failed.
static const double POSE_DOUBT_PX = 2;
static const double POSE_DOUBT_TICKS = 1;
// Top speeds further apart than this may be a walk and a run.
static const double SAME_GAIT_SHARE = 0.2;

struct pair {
    const struct compared_jump *jumps[2];
    double slack_share;
    bool feet_agree; // the feet were seen to rise as far in as long
    GArray *findings;
};

static double rate_of(const struct compared_jump *jump)
{
    return jump->report->saved->tick_rate;
}

static double rate_gap_share(const struct pair *pair)
{
    return fabs(rate_of(pair->jumps[1]) / rate_of(pair->jumps[0]) - 1);
}

static bool have_same_rate(const struct pair *pair)
{
    return rate_gap_share(pair) < SAME_RATE_SHARE;
}

// Other than that of its recording.
static bool has_own_rate(const struct compared_jump *jump)
{
    return rate_of(jump) != jump->report->saved->fps;
}

static bool is_warned(const struct compared_jump *jump, enum dimension dimension)
{
    const bool *warned = jump->report->saved->warned;
    return warned[REACH_ALL] || warned[jump->model ? REACH_RULE : REACH_FOOT] ||
           (warned[REACH_LENGTHS] && dimension != DIMENSION_TIME) ||
           (warned[REACH_TIMES] && dimension != DIMENSION_LENGTH);
}

// In the unit that the second report's lengths came in.
static struct numeral own_length(const struct pair *pair, double px)
{
    return ruler_length(source_ruler(pair->jumps[1]->report->saved->yardsticks), px);
}

static enum verdict judge_gap(const struct pair *pair, enum dimension dimension, double gap,
                              double doubt, double size)
{
    if (gap <= doubt)
        return VERDICT_SAME;
    const struct compared_report *reports[] = {pair->jumps[0]->report, pair->jumps[1]->report};
    enum grade_level grade = MIN(compared_grade(reports[0]), compared_grade(reports[1]));
    if (grade == GRADE_POOR ||
        (dimension_has_length(dimension) && !compared_lengths_match(reports[0], reports[1])))
        return VERDICT_UNSURE;
    double slack_share = pair->slack_share;
    // A rate that is read from the movement may be taken for a usual one beside it.
    if (have_same_rate(pair) && dimension != DIMENSION_LENGTH &&
        (has_own_rate(pair->jumps[0]) || has_own_rate(pair->jumps[1])))
        slack_share += 2 * rate_gap_share(pair);
    if (grade == GRADE_ROUGH)
        doubt *= ROUGH_DOUBTS;
    if (grade == GRADE_ROUGH || is_warned(pair->jumps[0], dimension) ||
        is_warned(pair->jumps[1], dimension))
        slack_share += WARNED_SHARE;
    return gap <= doubt + slack_share * size ? VERDICT_UNSURE : VERDICT_DIFFERENT;
}

// A rule of one gravity may leave room for a heavier fall.
static bool may_fall_otherwise(const struct model *model)
{
    return rule_has_value(&model->rule, PART_GRAVITY_FALL) ||
           model->estimates[PART_GRAVITY_FALL].high >
               (1 + WELL_KNOWN_SHARE) * model->estimates[PART_GRAVITY_RISE].high;
}

// In either rule.
static bool has_two_gravities(const struct pair *pair)
{
    return may_fall_otherwise(pair->jumps[0]->model) || may_fall_otherwise(pair->jumps[1]->model);
}

// A fit that missed the limit of a fall makes up for it with a lower gravity.
static bool may_hide_a_limit(const struct pair *pair, const struct reading *falls)
{
    int lower = falls[1].value < falls[0].value;
    return pair->jumps[lower]->model->rule.terminal == 0 &&
           pair->jumps[!lower]->model->rule.terminal > 0;
}

static const char *label_in(const struct pair *pair, enum figure figure)
{
    bool is_part = figure >= FIGURE_PARTS && figure < FIGURE_SHORTEST;
    if (!is_part || (figure == FIGURE_PARTS + PART_GRAVITY_RISE && has_two_gravities(pair)))
        return figure_label(figure);
    return rule_label(&pair->jumps[1]->model->rule, figure - FIGURE_PARTS);
}

// "launch is 2.3% high (20.13 tiles/s against 19.67)", "height is 4 px high (...)"
static char *describe_gap(const struct pair *pair, enum figure figure,
                          const struct reading *readings)
{
    struct ruler ruler = pair->jumps[1]->report->ruler;
    enum dimension dimension = readings[0].dimension;
    double gap = readings[1].value - readings[0].value;
    GString *words = g_string_new(label_in(pair, figure));
    if (dimension == DIMENSION_TIME)
        g_string_append_printf(words, " is %s s %s", numeral(fabs(gap), 3).text,
                               gap > 0 ? "long" : "short");
    else if (dimension == DIMENSION_LENGTH)
        g_string_append_printf(words, " is %s %s", own_length(pair, fabs(gap) * ruler.px).text,
                               figure >= FIGURE_HANDLING ? (gap > 0 ? "long" : "short")
                                                         : (gap > 0 ? "high" : "low"));
    else
        g_string_append_printf(words, " is %s%% %s",
                               numeral(100 * fabs(gap) / readings[0].value, 1).text,
                               gap > 0 ? "high" : "low");
    g_string_append_printf(words, " (%.4g%s%s against %.4g)", readings[1].value,
                           dimension == DIMENSION_NONE ? "" : " ",
                           dimension_unit(dimension, ruler).text, readings[0].value);
    return g_string_free(words, FALSE);
}

static void compare_figure(const struct pair *pair, enum figure figure)
{
    const struct reading readings[] = {figure_read(pair->jumps[0], figure),
                                       figure_read(pair->jumps[1], figure)};
    if (isnan(readings[0].value) || isnan(readings[1].value))
        return;
    enum dimension dimension = readings[0].dimension;
    if (dimension_has_length(dimension) &&
        !g_str_equal(pair->jumps[0]->report->ruler.symbol, pair->jumps[1]->report->ruler.symbol))
        return;
    double size = fmin(readings[0].value, readings[1].value);
    double doubt = readings[0].doubt + readings[1].doubt +
                   CLOCK_SHARE * size * (dimension == DIMENSION_GRAVITY ? 2 : 1);
    if (pair->feet_agree && figure == FIGURE_HEIGHT)
        doubt += POSE_DOUBT_PX / pair->jumps[1]->report->ruler.px;
    if (pair->feet_agree && (figure == FIGURE_TIME || figure == FIGURE_AIR_TIME))
        doubt += POSE_DOUBT_TICKS / rate_of(pair->jumps[1]);
    if (figure == FIGURE_PARTS + PART_GRAVITY_FALL && may_hide_a_limit(pair, readings))
        doubt += UNSEEN_LIMIT_SHARE * size;
    double gap = fabs(readings[1].value - readings[0].value);
    struct finding finding = {figure_key(figure),
                              judge_gap(pair, dimension, gap, doubt, size),
                              .saved = {readings[0].saved, readings[1].saved},
                              .label = label_in(pair, figure),
                              .close = gap <= CLOSE_SHARE * size &&
                                       fmax(readings[0].doubt, readings[1].doubt) <=
                                           WELL_KNOWN_SHARE * size,
                              .figure = figure,
                              .dimension = dimension,
                              .ratio = size > 0 ? readings[1].value / readings[0].value : 0,
                              .doubt_share = size > 0 ? doubt / size : 0};
    if (finding.verdict != VERDICT_SAME) {
        finding.words = describe_gap(pair, figure, readings);
    } else if (figure_is_decisive(figure) && doubt > LOOSEST_SHARE * size) {
        finding.verdict = VERDICT_UNSURE;
        finding.words = g_strdup_printf("%s is too loosely measured to tell", finding.label);
    }
    g_array_append_val(pair->findings, finding);
}

// No interval covers the choice of a rule's parts, which noise in the track can sway.
static struct pair doubting_parts(const struct pair *pair)
{
    struct pair doubting = *pair;
    if (!model_fits_cleanly(pair->jumps[0]->model) || !model_fits_cleanly(pair->jumps[1]->model))
        doubting.slack_share += WARNED_SHARE;
    return doubting;
}

// Of a held jump, in the comparison's unit.
static double height_at(const struct compared_jump *jump, double seconds)
{
    double ticks = CLAMP(seconds * rate_of(jump), 0, MOST_AIR_TICKS);
    struct flight flight = {0};
    while (flight.tick < ticks)
        rule_step(&jump->model->rule, &flight, true);
    return (flight.height_px - (flight.tick - ticks) * flight.speed) / jump->report->ruler.px;
}

// The widest gap between the held jumps, whose takeoffs may be read up to a tick apart.
static double path_gap(const struct pair *pair)
{
    double tick_s = 1 / fmin(rate_of(pair->jumps[0]), rate_of(pair->jumps[1]));
    double air_s = fmin(figure_read(pair->jumps[0], FIGURE_AIR_TIME).value,
                        figure_read(pair->jumps[1], FIGURE_AIR_TIME).value) -
                   2 * tick_s;
    double least = INFINITY;
    for (int shift = -PATH_SHIFTS; shift <= PATH_SHIFTS; shift++) {
        double widest = 0;
        for (int i = 0; i < PATH_SAMPLES; i++) {
            double seconds = air_s * i / PATH_SAMPLES;
            widest = fmax(widest,
                          fabs(height_at(pair->jumps[1], seconds + tick_s * shift / PATH_SHIFTS) -
                               height_at(pair->jumps[0], seconds)));
        }
        least = fmin(least, widest);
    }
    return least;
}

static const char *shape_words(const struct rule *rule)
{
    if (rule->table_ticks > 0)
        return "a table of heights";
    if (rule->hold_ticks > 1)
        return rule_is_steady(rule) ? "constant speeds" : "a steady rise";
    if (rule->thrust > 0)
        return rule->thrust_lasts ? "a steady thrust" : "a thrust";
    if (rule->drag > 0)
        return "drag";
    return rule->apex_speed > 0 ? "another gravity at the top" : "gravity alone";
}

// Constants of rules with different parts do not mean the same, so only their paths can be
// compared.
static void compare_paths(const struct pair *pair)
{
    struct reading heights[] = {figure_read(pair->jumps[0], FIGURE_HEIGHT),
                                figure_read(pair->jumps[1], FIGURE_HEIGHT)};
    double gap = path_gap(pair);
    double doubt = 2 * (heights[0].doubt + heights[1].doubt) + SAME_PATH_SHARE * heights[0].value;
    struct finding finding = {
        "shape", judge_gap(pair, DIMENSION_SPEED, gap, doubt, heights[0].value),
        .saved = {NAN, NAN}, .label = "path", .close = gap <= CLOSE_SHARE * heights[0].value};
    for (int i = 0; i < 2; i++)
        finding.saved_words[i] = shape_words(&pair->jumps[i]->model->rule);
    finding.words =
        finding.verdict == VERDICT_SAME
            ? NULL
            : g_strdup_printf("the path is up to %s off (%s against %s)",
                              own_length(pair, gap * pair->jumps[1]->report->ruler.px).text,
                              finding.saved_words[1], finding.saved_words[0]);
    g_array_append_val(pair->findings, finding);
}

// As a share of the full jump, after a press of that share of the time to the apex.
static double short_jump_share(const struct model *model, double press_share)
{
    int held_ticks = (int)fmax(round(press_share * model->ticks_to_apex), 1);
    return rule_summary(&model->rule, held_ticks + 1).height_px / model->height_px;
}

// The widest gap between the two rules' short jumps, as a share of the full one.
static double short_jump_gap(const struct model *const *models, bool only_shown)
{
    double gap = 0;
    for (int i = 1; i < RELEASES_TRIED; i++) {
        double shares[2];
        bool is_shown = true;
        for (int j = 0; j < 2; j++) {
            shares[j] = short_jump_share(models[j], (double)i / RELEASES_TRIED);
            if (shares[j] + SAME_SHORT_JUMP_SHARE <
                models[j]->shortest_height_px / models[j]->height_px)
                is_shown = false;
        }
        if ((is_shown || !only_shown) && fabs(shares[1] - shares[0]) > fabs(gap))
            gap = shares[1] - shares[0];
    }
    return gap;
}

static void compare_releases(const struct pair *pair)
{
    const struct model *models[] = {pair->jumps[0]->model, pair->jumps[1]->model};
    enum release releases[] = {models[0]->rule.release, models[1]->rule.release};
    if (releases[0] == RELEASE_NONE || releases[1] == RELEASE_NONE)
        return;
    bool valued = models[0]->rule.release_value > 0 && models[1]->rule.release_value > 0;
    if (releases[0] == releases[1] && valued &&
        (have_same_rate(pair) || release_changes_gravity(releases[0]))) {
        compare_figure(pair, FIGURE_PARTS + PART_RELEASE);
        return;
    }
    double gap = short_jump_gap(models, false);
    struct pair doubting = doubting_parts(pair);
    // For a briefer press than its clip showed, a rule only guesses.
    doubting.slack_share += fabs(gap) - fabs(short_jump_gap(models, true));
    struct finding finding = {
        part_key(PART_RELEASE),
        judge_gap(&doubting, DIMENSION_NONE, fabs(gap), SAME_SHORT_JUMP_SHARE, 1),
        .saved = {NAN, NAN}, .label = "short jumps", .close = fabs(gap) <= CLOSE_SHARE};
    for (int i = 0; i < 2; i++)
        finding.saved_words[i] = parameter_of(PART_RELEASE, releases[i])->key;
    finding.words =
        finding.verdict == VERDICT_SAME
            ? NULL
            : g_strdup_printf("short jumps are up to %s %s (letting go %s; there it %s)",
                              own_length(pair, fabs(gap) * models[1]->height_px).text,
                              gap > 0 ? "high" : "low",
                              parameter_of(PART_RELEASE, releases[1])->remark,
                              parameter_of(PART_RELEASE, releases[0])->remark);
    g_array_append_val(pair->findings, finding);
}

// The speed of the last tick of a held jump on level ground, in the comparison's unit.
static double landing_speed(const struct compared_jump *jump)
{
    struct flight flight = {0};
    while (flight.tick < jump->model->air_ticks)
        rule_step(&jump->model->rule, &flight, true);
    return -flight.speed * rate_of(jump) / jump->report->ruler.px;
}

// A rule without a limit may just never have reached it, unless it falls well past it.
static void compare_limit_with_none(const struct pair *pair)
{
    bool limited = pair->jumps[1]->model->rule.terminal > 0; // and so the index of the one that is
    struct reading limit = figure_read(pair->jumps[limited], FIGURE_PARTS + PART_TERMINAL);
    double speed = landing_speed(pair->jumps[!limited]);
    // Even on a clean track, a fit often misses a limit that cuts a quarter off that speed.
    struct pair doubting = *pair;
    doubting.slack_share += WARNED_SHARE;
    struct finding finding = {part_key(PART_TERMINAL),
                              judge_gap(&doubting, DIMENSION_SPEED, speed - limit.value,
                                        limit.doubt + UNSEEN_LIMIT_SHARE * speed, speed),
                              .saved = {NAN, NAN}};
    if (finding.verdict == VERDICT_SAME)
        return;
    finding.saved[limited] = limit.saved;
    struct numeral unit = dimension_unit(DIMENSION_SPEED, pair->jumps[1]->report->ruler);
    finding.words = limited
                        ? g_strdup_printf("the fall is limited to %.4g %s, and should reach %.4g",
                                          limit.value, unit.text, speed)
                        : g_strdup_printf("the fall reaches %.4g %s, and should be limited to %.4g",
                                          speed, unit.text, limit.value);
    g_array_append_val(pair->findings, finding);
}

static void compare_constants(const struct pair *pair)
{
    // A launch is the mean speed of one tick, and drag a share of one.
    bool same_rate = have_same_rate(pair);
    compare_figure(pair, same_rate ? FIGURE_PARTS + PART_LAUNCH : FIGURE_TAKEOFF_SPEED);
    for (enum part part = PART_GRAVITY_RISE; part < PART_RELEASE; part++)
        if (part == PART_GRAVITY_FALL ? has_two_gravities(pair) : part != PART_DRAG || same_rate)
            compare_figure(pair, FIGURE_PARTS + part);
}

static bool agree_on(const struct compared_jump *a, const struct compared_jump *b,
                     enum figure figure, double slack_px)
{
    struct reading readings[] = {figure_read(a, figure), figure_read(b, figure)};
    return fabs(readings[0].value - readings[1].value) <=
           1.01 * fmax(readings[0].doubt, readings[1].doubt) + slack_px / b->report->ruler.px;
}

static void clear_finding(void *finding)
{
    g_free(((struct finding *)finding)->words);
}

GArray *findings_between(const struct compared_jump *reference, const struct compared_jump *jump,
                         double slack_share)
{
    bool feet_agree = agree_on(reference, jump, FIGURE_FOOT_HEIGHT, 0) &&
                      agree_on(reference, jump, FIGURE_FOOT_TIME, 0);
    struct pair pair = {{reference, jump},
                        slack_share,
                        feet_agree,
                        g_array_new(FALSE, FALSE, sizeof(struct finding))};
    g_array_set_clear_func(pair.findings, clear_finding);
    if (!reference->model || !jump->model) {
        compare_figure(&pair, FIGURE_FOOT_HEIGHT);
        compare_figure(&pair, FIGURE_FOOT_TIME);
        return pair.findings;
    }
    const struct rule *rule = &reference->model->rule;
    bool same_shape = g_str_equal(shape_words(rule), shape_words(&jump->model->rule));
    // The shape and the limit seldom depend on the kind of jump.
    struct pair strict = pair;
    strict.slack_share = 0;
    if (feet_agree && !agree_on(reference, jump, FIGURE_HEIGHT, POSE_DOUBT_PX))
        pair.slack_share = strict.slack_share = INFINITY;
    if (same_shape && rule->table_ticks == 0)
        compare_constants(&pair);
    else
        compare_paths(same_shape ? &pair : &strict);
    if ((rule->terminal > 0) != (jump->model->rule.terminal > 0))
        compare_limit_with_none(&strict);
    compare_releases(&pair);
    for (enum figure figure = FIGURE_HEIGHT; figure <= FIGURE_AIR_TIME; figure++)
        compare_figure(&pair, figure);
    return pair.findings;
}

static bool walks_as_other_runs(const struct compared_jump *jump, const struct compared_jump *other)
{
    struct reading walk = figure_read(jump, FIGURE_TOP_SPEED);
    struct reading run = figure_read(other, FIGURE_RUN_SPEED);
    return fabs(walk.value - run.value) <= walk.doubt + run.doubt;
}

bool findings_add_sideways(GArray *findings, struct compared_jump reference,
                           struct compared_jump jump)
{
    reference.leads = jump.leads = true;
    const struct pair pair = {{&reference, &jump}, .findings = findings};
    double ratio = figure_read(&jump, FIGURE_TOP_SPEED).value /
                   figure_read(&reference, FIGURE_TOP_SPEED).value;
    bool both_run = reference.report->saved->steering.run_speed.value > 0 &&
                    jump.report->saved->steering.run_speed.value > 0;
    // Of three gaits, each clip may show two.
    if (fabs(log(ratio)) > SAME_GAIT_SHARE &&
        (!both_run || walks_as_other_runs(&reference, &jump) ||
         walks_as_other_runs(&jump, &reference)))
        return false;
    for (enum figure figure = FIGURE_TOP_SPEED; figure < FIGURE_COUNT; figure++)
        compare_figure(&pair, figure);
    return true;
}
