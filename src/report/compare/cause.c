#include "report/compare/cause.h"

#include <math.h>

enum common_cause { COMMON_SIZE, COMMON_PACE, COMMON_COUNT };

// The power of the cause's factor by which a figure grows.
static const int POWERS[COMMON_COUNT][DIMENSION_GRAVITY + 1] = {
    [COMMON_SIZE] = {[DIMENSION_LENGTH] = 1, [DIMENSION_SPEED] = 1, [DIMENSION_GRAVITY] = 1},
    [COMMON_PACE] = {[DIMENSION_TIME] = -1, [DIMENSION_SPEED] = 1, [DIMENSION_GRAVITY] = 2},
};

// Of the cause's own effect. A change to the launch or the gravity alone misses by over a half.
static const double MOST_MISS_SHARE = 1.0 / 3;

// The launch, the gravity and the height: between them, they tell the causes from all else.
enum { TELLING_FIGURES = 3 };

static bool is_telling(const struct finding *finding)
{
    return finding->ratio > 0 &&
           (figure_is_decisive(finding->figure) || finding->figure == FIGURE_HEIGHT);
}

static double miss_of(const struct finding *finding, enum common_cause cause, double log_factor)
{
    return fabs(log(finding->ratio) - POWERS[cause][finding->dimension] * log_factor);
}

// The logarithm of the factor, or NAN where the telling figures do not share one.
static double fit_cause(const GArray *findings, enum common_cause cause)
{
    double sum = 0;
    double weight = 0;
    for (guint i = 0; i < findings->len; i++) {
        const struct finding *finding = &g_array_index(findings, struct finding, i);
        int power = POWERS[cause][finding->dimension];
        if (is_telling(finding)) {
            sum += power * log(finding->ratio);
            weight += power * power;
        }
    }
    double log_factor = weight > 0 ? sum / weight : NAN;
    int agreeing = 0;
    for (guint i = 0; i < findings->len; i++) {
        const struct finding *finding = &g_array_index(findings, struct finding, i);
        agreeing += is_telling(finding) &&
                    miss_of(finding, cause, log_factor) <
                        fmin(finding->doubt_share, MOST_MISS_SHARE * fabs(log_factor));
    }
    return agreeing == TELLING_FIGURES ? log_factor : NAN;
}

static bool explains(const struct finding *finding, enum common_cause cause, double log_factor)
{
    return finding->ratio > 0 && miss_of(finding, cause, log_factor) <
                                     fmin(finding->doubt_share, fabs(log(finding->ratio)));
}

// `labels` lists what it explains. `upright` where the sideways speed does not follow.
static char *describe(enum common_cause cause, double log_factor, bool upright, const char *labels)
{
    struct numeral percent = numeral(100 * fabs(expm1(log_factor)), 0);
    if (cause == COMMON_PACE)
        return g_strdup_printf(
            "it runs %s%% %s. That explains these: %s. Check the game's speed and "
            "the recording's frame rate before changing them",
            percent.text, log_factor > 0 ? "fast" : "slow", labels);
    return g_strdup_printf(
        "all %slengths are %s%% %s. That explains these: %s. Check the picture's "
        "scale and the tile size before changing them",
        upright ? "vertical " : "", percent.text, log_factor > 0 ? "larger" : "smaller", labels);
}

static char *try_cause(GArray *findings, enum common_cause cause)
{
    double log_factor = fit_cause(findings, cause);
    enum verdict verdict = VERDICT_SAME;
    bool upright = false;
    for (guint i = 0; i < findings->len; i++) {
        const struct finding *finding = &g_array_index(findings, struct finding, i);
        if (!isnan(log_factor) && explains(finding, cause, log_factor))
            verdict = MAX(verdict, finding->verdict);
        else
            upright |= finding->figure == FIGURE_TOP_SPEED;
    }
    if (verdict == VERDICT_SAME)
        return NULL;
    g_autoptr(GString) labels = g_string_new(NULL);
    for (guint i = 0; i < findings->len; i++) {
        struct finding *finding = &g_array_index(findings, struct finding, i);
        finding->explained = explains(finding, cause, log_factor);
        // What the cause would change is not shown to match.
        finding->close &= POWERS[cause][finding->dimension] == 0;
        if (finding->explained)
            g_string_append_printf(labels, "%s%s", labels->len ? ", " : "", finding->label);
    }
    g_autofree char *words = describe(cause, log_factor, upright, labels->str);
    return g_strconcat(verdict == VERDICT_UNSURE ? "perhaps " : "", words, NULL);
}

char *cause_of(GArray *findings)
{
    char *words = NULL;
    for (enum common_cause cause = 0; cause < COMMON_COUNT && !words; cause++)
        words = try_cause(findings, cause);
    return words;
}
