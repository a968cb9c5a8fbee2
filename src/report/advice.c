#include "report/advice.h"

// A limit on the fall is added to a parabola, and changes neither of its two numbers.
static bool has_one_gravity(const struct rule *rule)
{
    return rule->gravity_rise > 0 && rule->gravity_fall == rule->gravity_rise &&
           rule->hold_ticks <= 1 && rule->apex_speed == 0 && rule->thrust == 0 && rule->drag == 0 &&
           rule->table_ticks == 0;
}

static struct advice parabola_through(enum advice_source source, const struct model *model,
                                      struct rise rise)
{
    if (!(rise.ticks_to_apex > 0))
        return (struct advice){.source = ADVICE_NONE};
    double velocity = 2 * rise.height_px / rise.ticks_to_apex;
    return (struct advice){source, model, velocity / rise.ticks_to_apex, velocity, rise};
}

struct advice advice_of(const struct analysis *analysis)
{
    const struct model *model = model_leading(analysis);
    if (model && has_one_gravity(&model->rule)) {
        double velocity = model->takeoff_speed.value;
        double ticks = velocity / model->rule.gravity_rise;
        return parabola_through(ADVICE_GAME, model, (struct rise){velocity * ticks / 2, ticks});
    }
    if (model)
        return parabola_through(ADVICE_RULE, model,
                                (struct rise){model->height_px, model->ticks_to_apex});
    if (!analysis->has_article)
        return (struct advice){.source = ADVICE_NONE};
    return parabola_through(
        ADVICE_ARTICLE, NULL,
        (struct rise){analysis->article.height_px, analysis->article.ticks_to_apex});
}
