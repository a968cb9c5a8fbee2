#include "report/compare/verdict.h"

#include "base/words.h"
#include "report/compare/cause.h"

#include <math.h>

const char *const verdict_names[VERDICT_DIFFERENT + 1] = {"same", "unsure", "different"};

// By how much one game's running jump may differ from its standing one.
static const double OTHER_KIND_SHARE = 0.3;
// And a lesser rule from what a few more jumps would have made of it.
static const double FEW_JUMPS_SHARE = 0.15;
enum { ENOUGH_JUMPS = 3 };

static const char *kind_of(const struct compared_jump *jump)
{
    return jump->model ? model_kind_names[jump->model->kind] : "typical";
}

static bool are_of_a_kind(const struct compared_jump *a, const struct compared_jump *b)
{
    return !a->model || !b->model || a->model->kind == b->model->kind;
}

static bool is_double(const struct compared_jump *jump)
{
    return jump->model && jump->model->kind == MODEL_DOUBLE;
}

// The lower, the more alike. Rules of one kind come first, unless two of different kinds agree.
static double unlikeness(const struct compared_jump *a, const struct compared_jump *b)
{
    if (!a->model || !b->model)
        return a->leads && b->leads ? 0 : INFINITY;
    if (is_double(a) != is_double(b))
        return INFINITY;
    double gap = 0;
    for (enum figure figure = FIGURE_HEIGHT; figure <= FIGURE_AIR_TIME; figure++)
        gap += fabs(log(figure_read(a, figure).value / figure_read(b, figure).value));
    const double agreement = 0.06;
    return are_of_a_kind(a, b) || gap < agreement ? gap / (1 + gap) : 1 + gap;
}

static enum verdict worst_of(const GArray *findings)
{
    enum verdict verdict = findings->len > 0 ? VERDICT_SAME : VERDICT_UNSURE;
    for (guint i = 0; i < findings->len; i++)
        verdict = MAX(verdict, g_array_index(findings, struct finding, i).verdict);
    return verdict;
}

static bool is_scant(const struct compared_jump *jump)
{
    return !jump->leads && jump->model && jump->model->jump_count < ENOUGH_JUMPS;
}

// Many games jump higher from a run, and next to none lower.
static bool may_differ_by_kind(const struct compared_jump *a, const struct compared_jump *b)
{
    if (are_of_a_kind(a, b))
        return false;
    struct reading running = figure_read(a->model->kind == MODEL_RUNNING ? a : b, FIGURE_HEIGHT);
    struct reading standing = figure_read(a->model->kind == MODEL_RUNNING ? b : a, FIGURE_HEIGHT);
    return running.value + running.doubt + standing.doubt > standing.value;
}

static void add_caveats(struct judged_report *judged, const struct matched_jumps *match)
{
    const struct compared_jump *jumps[] = {&match->reference, &match->jump};
    if (may_differ_by_kind(jumps[0], jumps[1]) && worst_of(match->findings) == VERDICT_UNSURE)
        g_ptr_array_add(
            judged->caveats,
            g_strdup_printf("This sets a %s jump against a %s one, which differ in many "
                            "games. Record the same kind in both.",
                            kind_of(jumps[1]), kind_of(jumps[0])));
    for (int i = 0; i < 2 && jumps[0]->leads && jumps[0]->model && jumps[1]->model; i++)
        if (jumps[i]->model->rule.release == RELEASE_NONE &&
            jumps[!i]->model->rule.release != RELEASE_NONE)
            g_ptr_array_add(judged->caveats,
                            g_strdup_printf("Short jumps were not compared: %s shows none.",
                                            jumps[i]->report->label));
}

static bool has_ground_match(const struct judged_report *judged)
{
    for (guint i = 0; i < judged->matches->len; i++)
        if (!is_double(&g_array_index(judged->matches, struct matched_jumps, i).jump))
            return true;
    return false;
}

static void add_match(struct judged_report *judged, struct compared_jump reference,
                      struct compared_jump jump)
{
    double slack_share = may_differ_by_kind(&reference, &jump)     ? OTHER_KIND_SHARE
                         : is_scant(&reference) || is_scant(&jump) ? FEW_JUMPS_SHARE
                                                                   : 0;
    struct matched_jumps match = {reference, jump, findings_between(&reference, &jump, slack_share),
                                  NULL};
    if (!is_double(&jump) && !has_ground_match(judged) &&
        !findings_add_sideways(match.findings, reference, jump))
        g_ptr_array_add(
            judged->caveats,
            g_strdup("Sideways movement was not compared: the top speeds are so far apart "
                     "that one may be a walk and the other a run. Record both in each."));
    match.cause = cause_of(match.findings);
    g_array_append_val(judged->matches, match);
    judged->verdict = MAX(judged->verdict, worst_of(match.findings));
    add_caveats(judged, &match);
}

static GArray *jumps_of(const struct compared_report *report)
{
    GArray *jumps = g_array_new(FALSE, FALSE, sizeof(struct compared_jump));
    for (int index = 0; index < MAX(report->saved->model_count, 1); index++) {
        struct compared_jump jump = compared_jump_of(report, index);
        g_array_append_val(jumps, jump);
    }
    return jumps;
}

static struct compared_jump *jump_in(const GArray *jumps, guint index)
{
    return &g_array_index(jumps, struct compared_jump, index);
}

// Takes the most alike pair out of the two lists. Returns false when none is left.
static bool match_next(struct judged_report *judged, GArray *references, GArray *jumps)
{
    double least = judged->matches->len > 0 ? 1 : INFINITY; // unlike kinds are a last resort
    guint best[2] = {G_MAXUINT, G_MAXUINT};
    for (guint i = 0; i < references->len; i++) {
        for (guint j = 0; j < jumps->len; j++) {
            double here = unlikeness(jump_in(references, i), jump_in(jumps, j));
            if (here < least) {
                least = here;
                best[0] = i;
                best[1] = j;
            }
        }
    }
    if (best[0] == G_MAXUINT)
        return false;
    add_match(judged, *jump_in(references, best[0]), *jump_in(jumps, best[1]));
    g_array_remove_index(references, best[0]);
    g_array_remove_index(jumps, best[1]);
    return true;
}

static void note_unmatched(struct judged_report *judged, const GArray *jumps)
{
    for (guint i = 0; i < jumps->len; i++)
        g_ptr_array_add(judged->caveats,
                        g_strdup_printf("A %s jump was not compared: only %s shows it.",
                                        kind_of(jump_in(jumps, i)),
                                        jump_in(jumps, i)->report->label));
}

static void clear_match(void *match)
{
    g_array_unref(((struct matched_jumps *)match)->findings);
    g_free(((struct matched_jumps *)match)->cause);
}

static void weigh_units(struct judged_report *judged, const struct compared_report *reference)
{
    const char *symbols[] = {reference->ruler.symbol, judged->report->ruler.symbol};
    if (!g_str_equal(symbols[0], symbols[1])) {
        judged->verdict = MAX(judged->verdict, VERDICT_UNSURE);
        g_ptr_array_add(judged->caveats,
                        g_strdup_printf("Only times were compared, as one report is in %s and the "
                                        "other in %s. Make both with --tile to compare the rest.",
                                        symbols[0], symbols[1]));
    } else if (compared_grids_disagree(reference, judged->report)) {
        g_ptr_array_add(
            judged->caveats,
            g_strdup_printf("The jumps are about as high in video pixels, but were measured at the "
                            "scales %.4g and %.4g. If both games have pixels of one size, measure "
                            "them with the same --scale.",
                            reference->saved->scale_y, judged->report->saved->scale_y));
    } else if (!compared_lengths_match(reference, judged->report) &&
               judged->verdict != VERDICT_SAME) {
        g_ptr_array_add(judged->caveats,
                        g_strdup("One report is in video pixels, which may be of any size. Measure "
                                 "it with --scale or --tile, or compare with --unit heights."));
    } else if (judged->verdict != VERDICT_SAME &&
               compared_tiles_are_unused(reference, judged->report)) {
        g_ptr_array_add(
            judged->caveats,
            g_strdup("Lengths were compared in pixels, since a tile size is in doubt. "
                     "If the two games have tiles of the sizes below, add --unit tiles."));
    }
}

// The findings have allowed for the grade in each difference. Only good reports show a match.
static void weigh_grade(struct judged_report *judged, const struct compared_report *report)
{
    enum grade_level grade = compared_grade(report);
    if (grade == GRADE_GOOD || judged->verdict == VERDICT_DIFFERENT)
        return;
    judged->verdict = VERDICT_UNSURE;
    g_autofree char *reason = words_printable(report->saved->grade.reason);
    g_ptr_array_add(
        judged->caveats,
        g_strdup_printf("%s is graded %s, which %s. %s", report->label, grade_names[grade],
                        grade == GRADE_POOR ? "can show neither a match nor a difference"
                                            : "can show only a large difference",
                        reason));
}

static struct judged_report judge(const struct compared_report *reference,
                                  const struct compared_report *report)
{
    struct judged_report judged = {report, VERDICT_SAME,
                                   g_array_new(FALSE, FALSE, sizeof(struct matched_jumps)),
                                   g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(judged.matches, clear_match);
    g_autoptr(GArray) references = jumps_of(reference);
    g_autoptr(GArray) jumps = jumps_of(report);
    while (match_next(&judged, references, jumps))
        continue;
    note_unmatched(&judged, references);
    note_unmatched(&judged, jumps);
    if (judged.matches->len == 0)
        judged.verdict = VERDICT_UNSURE;
    weigh_units(&judged, reference);
    weigh_grade(&judged, reference);
    weigh_grade(&judged, report);
    return judged;
}

static bool is_in_table(const struct comparison *comparison, const struct compared_jump *jump)
{
    for (int i = 0; i < comparison->count; i++)
        if (comparison->jumps[i].report == jump->report &&
            comparison->jumps[i].model == jump->model)
            return true;
    return false;
}

static void note_unshown(struct judged_report *judged, const struct comparison *comparison)
{
    bool all_shown = true;
    for (guint i = 0; i < judged->matches->len; i++) {
        const struct matched_jumps *match =
            &g_array_index(judged->matches, struct matched_jumps, i);
        all_shown &=
            is_in_table(comparison, &match->reference) && is_in_table(comparison, &match->jump);
    }
    if (!all_shown)
        g_ptr_array_add(judged->caveats,
                        g_strdup("The table shows only each game's main jump. --all-models adds "
                                 "the others that were compared."));
}

struct judgement judgement_new(const struct comparison *comparison)
{
    int count = comparison->report_count - 1;
    struct judgement judgement = {count > 0 ? VERDICT_SAME : VERDICT_UNSURE,
                                  g_new(struct judged_report, count), count};
    for (int i = 0; i < count; i++) {
        judgement.reports[i] = judge(&comparison->reports[0], &comparison->reports[i + 1]);
        note_unshown(&judgement.reports[i], comparison);
        judgement.verdict = MAX(judgement.verdict, judgement.reports[i].verdict);
    }
    return judgement;
}

void judgement_free(struct judgement *judgement)
{
    for (int i = 0; i < judgement->count; i++) {
        g_array_unref(judgement->reports[i].matches);
        g_ptr_array_unref(judgement->reports[i].caveats);
    }
    g_free(judgement->reports);
    *judgement = (struct judgement){0};
}

char *judged_headline(const struct comparison *comparison, const struct judged_report *judged)
{
    static const char *const words[][2] = {{"Same", "jumps as"},
                                           {"Unsure", "may or may not jump as"},
                                           {"Different", "does not jump as"}};
    return g_strdup_printf("%s: %s %s %s does.", words[judged->verdict][0], judged->report->label,
                           words[judged->verdict][1], comparison->reports[0].label);
}

// Says which jumps are meant, where either game has several. Free with g_free.
static char *lead_of(const struct matched_jumps *match)
{
    if (match->reference.report->saved->model_count < 2 &&
        match->jump.report->saved->model_count < 2)
        return g_strdup("");
    if (are_of_a_kind(&match->reference, &match->jump))
        return g_strdup_printf("%s jump: ", kind_of(&match->jump));
    return g_strdup_printf("%s jump against %s: ", kind_of(&match->jump),
                           kind_of(&match->reference));
}

// With how far apart they came out, unless that is next to nothing.
static void add_to_list(GString *list, const struct finding *finding)
{
    g_string_append_printf(list, "%s%s", list->len ? ", " : "", finding->label);
    double percent = round(100 * (finding->ratio - 1));
    if (!finding->close && finding->ratio > 0 && fabs(percent) > 1)
        g_string_append_printf(list, " (%+.0f%%)", percent);
}

static void add_sentences(GPtrArray *sentences, const struct matched_jumps *match)
{
    g_autofree char *lead = lead_of(match);
    g_autoptr(GString) matching = g_string_new(NULL);
    g_autoptr(GString) loose = g_string_new(NULL);
    if (match->cause)
        g_ptr_array_add(sentences, g_strconcat(lead, match->cause, ".", NULL));
    for (guint i = 0; i < match->findings->len; i++) {
        const struct finding *finding = &g_array_index(match->findings, struct finding, i);
        if (finding->explained)
            continue;
        // Sideways movement is the whole game's.
        const char *own_lead = finding->figure < FIGURE_TOP_SPEED ? lead : "";
        if (finding->verdict == VERDICT_SAME)
            add_to_list(finding->close ? matching : loose, finding);
        else
            g_ptr_array_add(sentences,
                            g_strconcat(own_lead,
                                        finding->verdict == VERDICT_UNSURE ? "perhaps " : "",
                                        finding->words, ".", NULL));
    }
    if (matching->len > 0)
        g_ptr_array_add(sentences, g_strconcat(lead, "these match: ", matching->str, ".", NULL));
    if (loose->len > 0)
        g_ptr_array_add(sentences, g_strconcat(lead, "these are too loosely measured to tell: ",
                                               loose->str, ".", NULL));
}

char **judged_sentences(const struct judged_report *judged)
{
    GPtrArray *sentences = g_ptr_array_new();
    for (guint i = 0; i < judged->matches->len; i++)
        add_sentences(sentences, &g_array_index(judged->matches, struct matched_jumps, i));
    for (guint i = 0; i < sentences->len; i++)
        *(char *)sentences->pdata[i] = g_ascii_toupper(*(char *)sentences->pdata[i]);
    for (guint i = 0; i < judged->caveats->len; i++)
        g_ptr_array_add(sentences, g_strdup(judged->caveats->pdata[i]));
    g_ptr_array_add(sentences, NULL);
    return (char **)g_ptr_array_free(sentences, FALSE);
}
