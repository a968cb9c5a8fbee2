#include "report/text.h"

#include "base/words.h"
#include "report/lookup.h"
#include "report/numeral.h"
#include "report/text_layout.h"

#include <math.h>

// The rest are in report.json.
enum { MOST_JUMPS_LISTED = 16, MOST_MODELS_LISTED = 4 };

static void add_time_in_air(GString *words, const struct measurement *measurement,
                            const struct jump *jump)
{
    double rate = measurement->clock.tick_rate;
    if (jump->crouch_ticks > 0)
        g_string_append_printf(words, " It starts after a crouch of %s s.",
                               numeral(jump->crouch_ticks / rate, 2).text);
    g_string_append_printf(words, " It stays at the top for %s s",
                           numeral(jump->apex_ticks / rate, 2).text);
    if (jump->air_ticks > 0)
        g_string_append_printf(words, " and in the air for %s s",
                               numeral(jump->air_ticks / rate, 2).text);
    g_string_append_c(words, '.');
}

static void add_answer(GString *text, const struct measurement *measurement)
{
    const struct jump *jump = jump_typical(&measurement->analysis);
    if (jump) {
        double tiles = jump->height_px / measurement->tiles.size_px;
        text_paragraph(text, "", "%s rises %s tile%s (%s px) in %s s (%d frame%s).",
                       measurement->analysis.has_article ? "A full jump"
                                                         : "No full jump was seen. The highest",
                       numeral(tiles, 2).text, plural(tiles), numeral(jump->height_px, 1).text,
                       numeral(jump->ticks_to_apex / measurement->clock.tick_rate, 3).text,
                       jump->ticks_to_apex, plural(jump->ticks_to_apex));
        g_autoptr(GString) words = g_string_new(NULL);
        add_time_in_air(words, measurement, jump);
        text_paragraph(text, "", "%s", g_strchug(words->str));
    } else {
        g_string_append(text, "No jump was found.\n");
    }
    int warnings = measurement->notes.warnings.count;
    if (jump && warnings > 0)
        g_string_append_printf(text, "Some figures may be wrong: see the warning%s at the end.\n",
                               plural(warnings));
}

static void add_gravity_difference(GString *text, const struct measurement *measurement)
{
    const struct analysis *analysis = &measurement->analysis;
    int model = analysis->jumps[analysis->article.jump].model;
    if (model == NO_MODEL)
        return;
    double rate = measurement->clock.tick_rate;
    double fitted =
        analysis->models[model].rule.gravity_rise * rate * rate / measurement->tiles.size_px;
    double percent = round(100 * (analysis->article.gravity_tiles_s2 / fitted - 1));
    if (isfinite(percent) && percent != 0)
        g_string_append_printf(text, "  That gravity is %.0f%% %s the game's own while rising.\n",
                               fabs(percent), percent > 0 ? "above" : "below");
}

static void add_article(GString *text, const struct measurement *measurement)
{
    const struct article *article = &measurement->analysis.article;
    g_string_append_printf(text,
                           "\nThe article's figures: the one parabola with that height and time\n"
                           "  gravity %.2f tiles/s², jump velocity %.2f tiles/s\n",
                           article->gravity_tiles_s2, article->velocity_tiles_s);
    if (isfinite(article->termination_velocity_tiles_s))
        text_paragraph(text, "  ",
                       "termination velocity %.2f tiles/s and time %.2f s (%s tiles after release)",
                       article->termination_velocity_tiles_s, article->termination_time_s,
                       numeral(article->min_height_tiles, 2).text);
    add_gravity_difference(text, measurement);
}

static void add_rules(GString *text, const struct measurement *measurement)
{
    const struct analysis *analysis = &measurement->analysis;
    if (analysis->model_count > 0)
        report_text_model(text, measurement, 0);
    if (analysis->has_article)
        add_article(text, measurement);
    for (int i = 1; i < MIN(analysis->model_count, MOST_MODELS_LISTED); i++)
        report_text_model(text, measurement, i);
    if (analysis->model_count > MOST_MODELS_LISTED)
        g_string_append_printf(text, "\nreport.json has all %d models.\n", analysis->model_count);
}

static struct numeral frame_numeral(int frame)
{
    return numeral(frame == NO_FRAME ? NAN : (double)frame, 0);
}

static void add_jump_row(GString *rows, const struct measurement *measurement, int index)
{
    const struct jump *jump = &measurement->analysis.jumps[index];
    double rate = measurement->clock.tick_rate;
    double tile_px = measurement->tiles.size_px;
    bool fall = jump->kind == JUMP_FALL;
    double height_px = fall ? -jump->drop_px : jump->height_px;
    g_string_append_printf(rows, "%d\t%s\t%d\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n", index + 1,
                           jump_kind_name(jump), jump->takeoff_frame,
                           frame_numeral(fall ? NO_FRAME : jump->apex_frame).text,
                           frame_numeral(jump->landing_frame).text, numeral(height_px, 1).text,
                           numeral(height_px / tile_px, 2).text,
                           numeral(fall ? NAN : (double)jump->ticks_to_apex, 0).text,
                           numeral(jump->air_ticks > 0 ? jump->air_ticks / rate : NAN, 2).text,
                           numeral(fabs(jump->distance_px) / tile_px, 1).text,
                           measurement->analysis.model_count > 1 && jump->model != NO_MODEL
                               ? numeral(jump->model, 0).text
                               : "");
}

static void add_jump_counts(GString *text, const struct analysis *analysis)
{
    int counts[JUMP_FALL + 1] = {0};
    for (int i = 0; i < analysis->jump_count; i++)
        counts[analysis->jumps[i].kind]++;
    const char *separator = "\nJumps: ";
    for (enum jump_kind kind = JUMP_FULL; kind <= JUMP_FALL; kind++) {
        bool noun = kind == JUMP_BUMP || kind == JUMP_BOUNCE || kind == JUMP_FALL;
        if (counts[kind] == 0)
            continue;
        g_string_append_printf(text, "%s%d %s%s", separator, counts[kind],
                               jump_kind_name(&(struct jump){.kind = kind}),
                               noun ? plural(counts[kind]) : "");
        separator = ", ";
    }
    g_string_append_c(text, '\n');
}

static void add_jumps(GString *text, const struct measurement *measurement)
{
    int count = measurement->analysis.jump_count;
    if (count == 0)
        return;
    add_jump_counts(text, &measurement->analysis);
    g_autoptr(GString) rows = g_string_new("#\tkind\ttakeoff\tapex\tlanding\tpx\ttiles\tto apex\t"
                                           "air s\tdx tiles\tmodel\n");
    for (int i = 0; i < MIN(count, MOST_JUMPS_LISTED); i++)
        add_jump_row(rows, measurement, i);
    text_table(text, "rlrrrrrrrrr", rows->str);
    if (count > MOST_JUMPS_LISTED)
        g_string_append_printf(text, "  and %d more in report.json\n", count - MOST_JUMPS_LISTED);
}

static void add_video(GString *text, const struct measurement *measurement)
{
    const struct track *track = &measurement->track;
    g_string_append_printf(text, "  Video:   %dx%d %s", measurement->video.video_width,
                           measurement->video.video_height, measurement->video.codec);
    if (track->count > 0)
        g_string_append_printf(
            text, ", frames %d-%d at %s fps; %s game ticks a second", track->observations[0].frame,
            track->observations[track->count - 1].frame, numeral(measurement->clock.fps, 3).text,
            numeral(measurement->clock.tick_rate, 3).text);
    g_string_append_c(text, '\n');
}

static void add_grid(GString *text, const struct grid *grid)
{
    static const char *const sources[] = {
        [GRID_NATIVE] = "the video's pixels are the game's",
        [GRID_DETECTED] = "detected",
        [GRID_GIVEN] = "as given",
        [GRID_UNKNOWN] = "no pixel grid was found, so video pixels were used",
    };
    g_autoptr(GString) words = g_string_new(NULL);
    g_string_printf(words, "%dx%d px", grid->width, grid->height);
    if (grid->origin_x != 0 || grid->origin_y != 0)
        g_string_append_printf(words, " at %s,%s", numeral(grid->origin_x, 1).text,
                               numeral(grid->origin_y, 1).text);
    if (grid->source == GRID_DETECTED || grid->source == GRID_GIVEN)
        g_string_append_printf(words, ", scaled %s by %s", numeral(grid->scale_x, 3).text,
                               numeral(grid->scale_y, 3).text);
    text_paragraph(text, "  Game:    ", "%s (%s)", words->str, sources[grid->source]);
}

static void add_tile(GString *text, const struct tiles *tiles)
{
    static const char *const sources[] = {[TILE_GIVEN] = "as given",
                                          [TILE_DETECTED] = "detected in the scenery",
                                          [TILE_ASSUMED] = "assumed; --tile sets it"};
    if (tiles->size_px > 0)
        g_string_append_printf(text, "  Tile:    %s px (%s)\n", numeral(tiles->size_px, 2).text,
                               sources[tiles->source]);
}

static void add_player(GString *text, const struct measurement *measurement)
{
    static const char *const methods[] = {[CHOICE_BOX] = "as given",
                                          [CHOICE_POINT] = "found around the point given",
                                          [CHOICE_IMAGE] = "found from the cut-out",
                                          [CHOICE_AUTOMATIC] = "chosen automatically"};
    const struct choice *choice = &measurement->choice;
    for (int i = 0; i < choice->count; i++) {
        const struct candidate *candidate = &choice->candidates[i];
        g_autofree char *options = candidate_options(measurement, candidate);
        if (i == 0)
            g_string_append_printf(text, "  Player:  %s (%s)\n", options, methods[choice->method]);
        else
            g_string_append_printf(text, "           %s (runner-up, %d jump%s seen)\n", options,
                                   candidate->jumps_seen, plural(candidate->jumps_seen));
    }
}

static void add_sightings(GString *text, const struct track *track)
{
    int frames[SIGHTING_SEEN + 1] = {0};
    for (int i = 0; i < track->count; i++)
        frames[track->observations[i].sighting]++;
    if (track->count > 0)
        g_string_append_printf(text, "  Track:   seen in %d frame%s, inferred in %d, lost in %d\n",
                               frames[SIGHTING_SEEN], plural(frames[SIGHTING_SEEN]),
                               frames[SIGHTING_INFERRED], frames[SIGHTING_LOST]);
}

static void add_notes(GString *text, const char *heading, const char *bullet,
                      const struct note_list *notes)
{
    if (notes->count > 0)
        g_string_append_printf(text, "\n%s%s\n", heading, plural(notes->count));
    for (int i = 0; i < notes->count; i++)
        text_paragraph(text, bullet, "%s", notes->items[i].message);
}

char *report_text(const struct measurement *measurement)
{
    g_autofree char *name = words_printable(measurement->video_path);
    GString *text = g_string_new(NULL);
    g_string_printf(text, TEXT_START "%s\n\n", name);
    add_answer(text, measurement);
    add_rules(text, measurement);
    add_jumps(text, measurement);

    g_string_append(text, "\nMeasured from\n");
    add_video(text, measurement);
    add_grid(text, &measurement->video.grid);
    add_tile(text, &measurement->tiles);
    add_player(text, measurement);
    add_sightings(text, &measurement->track);

    add_notes(text, "Remark", "  - ", &measurement->notes.remarks);
    add_notes(text, "Warning", "  ! ", &measurement->notes.warnings);
    return g_string_free(text, FALSE);
}
