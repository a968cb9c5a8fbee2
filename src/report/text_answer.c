#include "base/words.h"
#include "export/export.h"
#include "report/advice.h"
#include "report/text.h"
#include "report/text_layout.h"

#include <math.h>

static struct numeral seconds(const struct measurement *measurement, double ticks, int decimals)
{
    return numeral(ticks / measurement->clock.tick_rate, decimals);
}

// "4 tiles in 0.44 s"
static void add_rise(GString *words, const struct measurement *measurement, struct rise rise)
{
    g_string_append_printf(words, "%s in %s s",
                           ruler_length(measurement_ruler(measurement), rise.height_px).text,
                           seconds(measurement, rise.ticks_to_apex, 3).text);
}

static void add_time_in_air(GString *words, const struct measurement *measurement,
                            const struct jump *jump)
{
    double air_s = measurement->analysis.article.air_seconds;
    if (air_s > 0)
        g_string_append_printf(words, ", and is in the air for %s s", numeral(air_s, 2).text);
    if (jump->crouch_ticks > 0)
        g_string_append_printf(words, ". It starts after a crouch of %s s",
                               seconds(measurement, jump->crouch_ticks, 2).text);
}

// Without a full jump, the rule says what one would be.
static void add_jump(GString *text, const struct measurement *measurement, const struct jump *jump)
{
    const struct model *model = model_leading(&measurement->analysis);
    bool full = measurement->analysis.has_article;
    g_autoptr(GString) words = g_string_new(
        full ? "A full jump rises " : "No full jump was seen clearly. The highest rises ");
    add_rise(words, measurement, (struct rise){jump->height_px, jump->ticks_to_apex});
    if (full) {
        add_time_in_air(words, measurement, jump);
    } else if (model) {
        g_string_append(words, ". Going by these jumps, a full one would rise ");
        add_rise(words, measurement, rise_leading(&measurement->analysis));
    }
    g_string_append_c(words, '.');
    text_paragraph(text, "", "%s", words->str);
}

// "gravity 41.32 tiles/s² and jump velocity 18.18 tiles/s"
static void add_parabola(GString *words, struct ruler ruler, double tick_rate, struct rise answer)
{
    double time_s = answer.ticks_to_apex / tick_rate;
    double velocity = 2 * answer.height_px / ruler.px / time_s;
    int decimals = MIN(ruler_decimals(ruler), velocity < 1 ? MOST_DECIMALS : 2);
    g_string_append_printf(words, "gravity %.*f %s/s²", decimals, velocity / time_s, ruler.symbol);
    if (ruler_is_metres(ruler))
        g_string_append_printf(words, " (%.2f g)", velocity / time_s / STANDARD_GRAVITY_M_S2);
    g_string_append_printf(words, " and jump velocity %.*f %s/s", decimals, velocity, ruler.symbol);
}

static void add_source(GString *text, const struct measurement *measurement, struct advice advice)
{
    if (advice.source == ADVICE_ARTICLE) {
        g_string_append(text, "They give that height and time. The game's own were not found.\n");
        return;
    }
    g_autofree char *jump = measurement->analysis.model_count > 1
                                ? g_strconcat(model_kind_names[advice.model->kind], " jump", NULL)
                                : g_strdup("jump");
    g_autoptr(GString) words = g_string_new(NULL);
    struct ruler ruler = measurement_ruler(measurement);
    double limit_px_s = advice.model->rule.terminal * measurement->clock.tick_rate;
    if (advice.source == ADVICE_RULE) {
        g_string_printf(words,
                        "One gravity cannot copy the game's %s, but these reach the peak of its "
                        "fitted rule, which is ",
                        jump);
        add_rise(words, measurement, advice.rise);
    } else {
        g_string_printf(words, "The game's own %s %s these", jump,
                        measurement->grade.level == GRADE_GOOD ? "follows" : "seems to follow");
        if (limit_px_s > 0)
            g_string_append_printf(words, ". It also limits a fall to %s/s",
                                   ruler_length(ruler, limit_px_s).text);
    }
    text_paragraph(text, "", "%s.", words->str);
}

static void add_advice(GString *text, const struct measurement *measurement, struct advice advice)
{
    g_autoptr(GString) pair = g_string_new(NULL);
    add_parabola(pair, measurement_ruler(measurement), measurement->clock.tick_rate, advice.rise);
    g_string_append_c(text, '\n');
    text_paragraph(text, "", "%s %s.",
                   measurement->grade.level == GRADE_POOR ? "A first guess is" : "Use", pair->str);
    add_source(text, measurement, advice);
}

// In tiles, as the article has it. A tile that is only assumed says nothing of a log in metres.
static void add_count(GString *text, const struct measurement *measurement)
{
    const struct article *article = &measurement->analysis.article;
    struct ruler own = measurement_source_ruler(measurement);
    bool in_tiles = measurement->tiles.source != TILE_ASSUMED || g_str_equal(own.symbol, "px");
    struct ruler ruler =
        in_tiles ? ruler_of(LENGTH_TILES, measurement_yardsticks(measurement)) : own;
    g_autoptr(GString) words = g_string_new(NULL);
    g_string_printf(words, "%s frame%s, %s", numeral(article->ticks_to_apex, 1).text,
                    plural(article->ticks_to_apex), ruler_length(own, article->height_px).text);
    if (in_tiles)
        g_string_append_printf(words, ", %s", ruler_length(ruler, article->height_px).text);
    double time_s = article->ticks_to_apex / measurement->clock.tick_rate;
    double velocity = 2 * article->height_px / ruler.px / time_s;
    int decimals = velocity < 1 ? ruler_decimals(ruler) : 2;
    g_string_append(text, "\nFor comparison, as the article \"Platformer Physics 101\" counts:\n");
    text_paragraph(text, "  ", "%s: gravity %.*f %s/s², velocity %.*f %s/s", words->str, decimals,
                   velocity / time_s, ruler.symbol, decimals, velocity, ruler.symbol);
}

void report_text_answer(GString *text, const struct measurement *measurement)
{
    const struct analysis *analysis = &measurement->analysis;
    const struct jump *jump = jump_typical(analysis);
    if (!jump) {
        g_string_append(text, "No jump was found.\n");
        return;
    }
    add_jump(text, measurement, jump);
    struct advice advice = advice_of(analysis);
    if (advice.source != ADVICE_NONE)
        add_advice(text, measurement, advice);
    if (analysis->has_article)
        add_count(text, measurement);
}

void report_text_export(GString *text, const struct measurement *measurement, const char *report)
{
    const struct analysis *analysis = &measurement->analysis;
    if (analysis->model_count == 0)
        return;
    g_autofree char *printable = words_printable(report);
    g_autofree char *path = g_strconcat(*report == '-' ? "./" : "", printable, NULL);
    g_autofree char *word = words_for_shell(path);
    g_string_append_printf(text,
                           "\nFor the game's exact jump as code (--help lists the engines):\n"
                           "  jumpscope export %s --engine godot4",
                           word);
    int model = (int)(model_leading(analysis) - analysis->models);
    if (model != export_default_model(analysis->models, analysis->model_count))
        g_string_append_printf(text, " --model %d", model);
    g_string_append_c(text, '\n');
}

static void add_gaps(GString *text, const struct measurement *measurement,
                     const struct model *model)
{
    const struct article *article = &measurement->analysis.article;
    double rate = measurement->clock.tick_rate;
    double fitted = model->rule.gravity_rise * rate * rate / measurement->tiles.size_px;
    double percent = round(100 * (article->gravity_tiles_s2 / fitted - 1));
    if (isfinite(percent) && percent != 0 && model_shows(model, PART_GRAVITY_RISE) &&
        !model->rule.table_ticks)
        text_paragraph(text, "  ",
                       "The article's gravity is %.0f%% %s the game's own while rising.",
                       fabs(percent), percent > 0 ? "above" : "below");
    if (measurement->track.pose_count > 0)
        text_paragraph(
            text, "  ",
            "The article counts the foot, in whole pixels, up to its first frame on the top "
            "row: %s px in %s frames. The rule follows the body, which no pose moves, to its "
            "true peak: %s px in %s.",
            numeral(article->height_px, 1).text, numeral(article->ticks_to_apex, 1).text,
            numeral(model->height_px, 1).text, numeral(model->ticks_to_apex, 1).text);
}

void report_text_article(GString *text, const struct measurement *measurement)
{
    const struct analysis *analysis = &measurement->analysis;
    const struct article *article = &analysis->article;
    const struct jump *jump = &analysis->jumps[article->jump];
    struct ruler ruler = measurement_ruler(measurement);
    double tile_px = measurement->tiles.size_px;
    g_autoptr(GString) words = g_string_new(NULL);
    add_parabola(words, ruler, measurement->clock.tick_rate,
                 (struct rise){jump->height_px, jump->ticks_to_apex});
    g_string_append(text, "\nThe article's figures\n");
    text_paragraph(text, "  ", "%s", words->str);
    text_paragraph(text, "  ", "the foot stays on its top row for %s s",
                   seconds(measurement, jump->apex_ticks, 2).text);
    if (isfinite(article->termination_velocity_tiles_s))
        text_paragraph(text, "  ",
                       "termination velocity %.2f %s/s and time %.2f s (%s after release)",
                       article->termination_velocity_tiles_s * tile_px / ruler.px, ruler.symbol,
                       article->termination_time_s,
                       ruler_length(ruler, article->min_height_tiles * tile_px).text);
    if (jump->model != NO_MODEL)
        add_gaps(text, measurement, &analysis->models[jump->model]);
}
