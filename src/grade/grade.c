#include "grade/grade.h"

#include <math.h>

const char *const grade_names[GRADE_COUNT] = {"poor", "rough", "good"};

// How far an interval may reach from its value, as a share of that.
static const double GOOD_SHARE = 0.05, ROUGH_SHARE = 0.15;

static const char RECORD_AGAIN[] = "Record three full jumps on the spot, on level ground.";

static double widest_share(const struct model *model)
{
    double share = 0;
    for (enum part part = 0; part <= PART_GRAVITY_FALL; part++) {
        const struct estimate *estimate = &model->estimates[part];
        share = fmax(share, (estimate->high - estimate->low) / 2 / estimate->value);
    }
    return share;
}

struct grade grade_of(const struct analysis *analysis, const struct notes *notes)
{
    if (analysis->model_count == 0)
        return (struct grade){GRADE_POOR, g_strdup("No rule was found."), g_strdup(RECORD_AGAIN)};
    double share = widest_share(&analysis->models[0]);
    char *reason = g_strdup_printf("The launch and the gravities are known to within %.0f%%.",
                                   ceil(100 * share));
    if (share > GOOD_SHARE)
        return (struct grade){share > ROUGH_SHARE ? GRADE_POOR : GRADE_ROUGH, reason,
                              g_strdup(RECORD_AGAIN)};
    if (notes->warnings.count == 0)
        return (struct grade){GRADE_GOOD, reason, NULL};
    g_free(reason);
    return (struct grade){GRADE_ROUGH, g_strdup("A warning bears on the figures."),
                          g_strdup(notes->warnings.items[0].message)};
}

void grade_free(struct grade *grade)
{
    g_free(grade->reason);
    g_free(grade->advice);
    *grade = (struct grade){0};
}
