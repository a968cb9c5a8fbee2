#include "base/words.h"
#include "report/lookup.h"
#include "report/text.h"
#include "report/text_layout.h"

#include <math.h>

static struct numeral seconds(const struct measurement *measurement, double ticks, int decimals)
{
    return numeral(ticks / measurement->clock.tick_rate, decimals);
}

// "4 tiles (64 px) in 0.44 s (22 frames)"
static void add_rise(GString *words, const struct measurement *measurement, struct rise rise)
{
    struct ruler ruler = measurement_ruler(measurement);
    double player_px = measurement_yardsticks(measurement).player_height_px;
    g_string_append(words, ruler_length(ruler, rise.height_px).text);
    if (ruler.unit != LENGTH_PX)
        g_string_append_printf(words, " (%s)", source_length(measurement, rise.height_px).text);
    else if (player_px > 0)
        g_string_append_printf(words, " (%s times the player's height)",
                               numeral(rise.height_px / player_px, 2).text);
    g_string_append_printf(words, " in %s s (%s frame%s)",
                           seconds(measurement, rise.ticks_to_apex, 3).text,
                           numeral(rise.ticks_to_apex, 1).text, plural(rise.ticks_to_apex));
}

static void add_time_in_air(GString *words, const struct measurement *measurement,
                            const struct jump *jump)
{
    if (jump->crouch_ticks > 0)
        g_string_append_printf(words, " It starts after a crouch of %s s.",
                               seconds(measurement, jump->crouch_ticks, 2).text);
    g_string_append_printf(words, " It stays at the top for %s s",
                           seconds(measurement, jump->apex_ticks, 2).text);
    if (jump->air_ticks > 0)
        g_string_append_printf(words, " and in the air for %s s",
                               seconds(measurement, jump->air_ticks, 2).text);
    g_string_append_c(words, '.');
}

// Without a full jump, the rule says what one would be.
static void add_jump(GString *text, const struct measurement *measurement, const struct jump *jump)
{
    const struct model *model = model_leading(&measurement->analysis);
    bool full = measurement->analysis.has_article;
    g_autoptr(GString) words =
        g_string_new(full ? "A full jump rises " : "No full jump was seen. The highest rises ");
    add_rise(words, measurement, (struct rise){jump->height_px, jump->ticks_to_apex});
    g_string_append_c(words, '.');
    if (full) {
        add_time_in_air(words, measurement, jump);
    } else if (model) {
        g_string_append(words, " By the rule that fits these jumps, a full one would rise ");
        add_rise(words, measurement, rise_leading(&measurement->analysis));
        g_string_append_c(words, '.');
    }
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

static void add_advice(GString *text, const struct measurement *measurement, struct rise answer)
{
    const struct analysis *analysis = &measurement->analysis;
    double rate = measurement->clock.tick_rate;
    g_autoptr(GString) words = g_string_new("For a simple jump like it, use ");
    add_parabola(words, measurement_ruler(measurement), rate, answer);
    if (analysis->model_count > 0)
        g_string_append(words, "; for the game's exact feel, `jumpscope export` writes the rule "
                               "below as code");
    g_string_append_c(words, '.');
    if (analysis->has_article)
        g_string_append(words,
                        " Those two numbers are the article's figures: the one parabola with "
                        "that height and time, as in \"Platformer Physics 101\".");
    if (measurement->tiles.source == TILE_ASSUMED && !measurement->presentation.unit &&
        g_str_equal(measurement_source_ruler(measurement).symbol, "px")) {
        struct ruler tiles = ruler_of(LENGTH_TILES, measurement_yardsticks(measurement));
        g_string_append_printf(words, " If a tile is %s, that is %s, ",
                               source_length(measurement, tiles.px).text,
                               ruler_length(tiles, answer.height_px).text);
        add_parabola(words, tiles, rate, answer);
        g_string_append_c(words, '.');
    }
    g_string_append_c(text, '\n');
    text_paragraph(text, "", "%s", words->str);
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
    struct rise answer = rise_leading(analysis);
    if (answer.ticks_to_apex > 0 && (analysis->has_article || analysis->model_count > 0))
        add_advice(text, measurement, answer);
}

static void add_gaps(GString *text, const struct measurement *measurement,
                     const struct model *model)
{
    const struct article *article = &measurement->analysis.article;
    double rate = measurement->clock.tick_rate;
    double fitted = model->rule.gravity_rise * rate * rate / measurement->tiles.size_px;
    double percent = round(100 * (article->gravity_tiles_s2 / fitted - 1));
    if (isfinite(percent) && percent != 0 && rule_shows(&model->rule, PART_GRAVITY_RISE))
        text_paragraph(text, "  ", "That gravity is %.0f%% %s the game's own while rising.",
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
    if (isfinite(article->termination_velocity_tiles_s))
        text_paragraph(text, "  ",
                       "termination velocity %.2f %s/s and time %.2f s (%s after release)",
                       article->termination_velocity_tiles_s * tile_px / ruler.px, ruler.symbol,
                       article->termination_time_s,
                       ruler_length(ruler, article->min_height_tiles * tile_px).text);
    if (jump->model != NO_MODEL)
        add_gaps(text, measurement, &analysis->models[jump->model]);
}
