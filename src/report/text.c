#include "report/text.h"

#include "base/words.h"
#include "grade/warnings.h"
#include "report/lookup.h"
#include "report/movement_rows.h"
#include "report/numeral.h"
#include "report/text_layout.h"

#include <math.h>

enum {
    MOST_JUMPS_LISTED = 200, // the rest are in report.json
    MOST_SEGMENTS_LISTED = 40,
    MOST_WARNINGS_ON_SCREEN = 3,
};

static struct numeral frame_numeral(int frame)
{
    return numeral(frame == NO_FRAME ? NAN : (double)frame, 0);
}

static void add_jump_row(GString *rows, const struct measurement *measurement, int index)
{
    const struct jump *jump = &measurement->analysis.jumps[index];
    double rate = measurement->clock.tick_rate;
    struct ruler ruler = measurement_ruler(measurement);
    bool fall = jump->kind == JUMP_FALL;
    double height_px = fall ? -jump->drop_px : jump->height_px;
    g_string_append_printf(rows, "%d\t%s\t%d\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n", index + 1,
                           jump_kind_name(jump), jump->takeoff_frame,
                           frame_numeral(fall ? NO_FRAME : jump->apex_frame).text,
                           frame_numeral(jump->landing_frame).text,
                           ruler_number(measurement_source_ruler(measurement), height_px).text,
                           ruler.unit == LENGTH_PX ? "" : ruler_number(ruler, height_px).text,
                           numeral(fall ? NAN : jump->ticks_to_apex, 1).text,
                           numeral(jump->air_ticks > 0 ? jump->air_ticks / rate : NAN, 2).text,
                           numeral(fabs(jump->distance_px) / ruler.px,
                                   ruler.unit == LENGTH_PX ? ruler_decimals(ruler) : 1)
                               .text,
                           measurement->analysis.model_count > 1 && jump->model != NO_MODEL
                               ? numeral(jump->model, 0).text
                               : "");
}

static void add_jump_counts(GString *text, const struct analysis *analysis)
{
    int counts[JUMP_FALL + 1] = {0};
    for (int i = 0; i < analysis->jump_count; i++)
        counts[analysis->jumps[i].kind]++;
    const char *separator = "  Jumps:   ";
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
    const char *symbol = measurement_ruler(measurement).symbol;
    g_string_append(text, "\nThe jumps\n");
    g_autoptr(GString) rows = g_string_new(NULL);
    g_string_printf(rows, "#\tkind\ttakeoff\tapex\tlanding\t%s\t%s\tto apex\tair s\tdx %s\tmodel\n",
                    measurement_source_ruler(measurement).symbol, symbol, symbol);
    for (int i = 0; i < MIN(count, MOST_JUMPS_LISTED); i++)
        add_jump_row(rows, measurement, i);
    text_table(text, "rlrrrrrrrrr", rows->str);
    if (count > MOST_JUMPS_LISTED)
        g_string_append_printf(text, "  and %d more in report.json\n", count - MOST_JUMPS_LISTED);
}

static void add_video(GString *text, const struct measurement *measurement)
{
    const struct track *track = &measurement->track;
    if (is_from_positions(measurement))
        g_string_append(text, "  File:    positions");
    else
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
    // A squeeze that the tiles gave away has no pixel grid.
    enum grid_source source =
        grid->source != GRID_GIVEN && grid->scale_x != grid->scale_y ? GRID_DETECTED : grid->source;
    if (source == GRID_DETECTED || source == GRID_GIVEN)
        g_string_append_printf(words, ", scaled %s by %s", numeral(grid->scale_x, 3).text,
                               numeral(grid->scale_y, 3).text);
    text_paragraph(text, "  Game:    ", "%s (%s)", words->str, sources[source]);
}

static void add_tile(GString *text, const struct measurement *measurement)
{
    const struct tiles *tiles = &measurement->tiles;
    static const char *const sources[] = {[TILE_GIVEN] = "as given",
                                          [TILE_DETECTED] = "detected in the scenery",
                                          [TILE_ASSUMED] = "assumed; --tile sets it"};
    if (tiles->size_px > 0)
        g_string_append_printf(text, "  Tile:    %s (%s)\n",
                               source_length(measurement, tiles->size_px).text,
                               sources[tiles->source]);
}

static void add_player(GString *text, const struct measurement *measurement)
{
    static const char *const methods[] = {[CHOICE_BOX] = "as given",
                                          [CHOICE_POINT] = "found around the point given",
                                          [CHOICE_IMAGE] = "found from the cut-out",
                                          [CHOICE_AUTOMATIC] = "chosen automatically"};
    const struct choice *choice = &measurement->choice;
    if (choice->count == 0)
        return;
    g_autofree char *options = candidate_options(measurement, &choice->candidates[0]);
    double height_px = measurement_yardsticks(measurement).player_height_px;
    struct ruler ruler = measurement_ruler(measurement);
    bool sized = height_px > 0 && ruler.unit != LENGTH_HEIGHTS;
    text_paragraph(text, "  Player:  ", "%s (%s)%s%s%s", options, methods[choice->method],
                   sized ? ", " : "", sized ? ruler_length(ruler, height_px).text : "",
                   sized ? " tall" : "");
}

static void add_positions(GString *text, const struct measurement *measurement)
{
    if (!is_from_positions(measurement))
        return;
    g_autofree char *summary = positions_summary(&measurement->positions);
    text_paragraph(text, "  Read:    ", "%s", summary);
}

static void add_runners_up(GString *text, const struct measurement *measurement)
{
    for (int i = 1; i < measurement->choice.count; i++) {
        const struct candidate *candidate = &measurement->choice.candidates[i];
        g_autofree char *options = candidate_options(measurement, candidate);
        g_string_append_printf(text, "  Or else: %s (runner-up, %d jump%s seen)\n", options,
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

static void add_segments(GString *text, const struct track *track)
{
    g_autoptr(GArray) segments = track_segments(track);
    if (segments->len < 2)
        return;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(segments->len, MOST_SEGMENTS_LISTED); i++) {
        struct segment segment = g_array_index(segments, struct segment, i);
        g_string_append_printf(list, "%s%d-%d", i ? ", " : "", segment.first_frame,
                               segment.last_frame);
    }
    text_paragraph(text, "  Cuts:    ", "%u segments, of frames %s%s", segments->len, list->str,
                   segments->len > MOST_SEGMENTS_LISTED ? " and more in report.json" : "");
}

static void add_warnings(GString *text, const char *heading, const struct note_list *warnings,
                         int first, int end)
{
    if (first < warnings->count)
        g_string_append_printf(text, "\n%s\n", heading);
    for (int i = first; i < MIN(warnings->count, end); i++)
        text_paragraph(text, "  ! ", "%s Affects %s.", warnings->items[i].message,
                       reach_infos[warning_reach(warnings->items[i].code)].words);
}

static void add_remarks(GString *text, const struct note_list *remarks)
{
    if (remarks->count > 0)
        g_string_append(text, "\nRemarks\n");
    for (int i = 0; i < remarks->count; i++)
        text_paragraph(text, "  - ", "%s", remarks->items[i].message);
}

static void add_summary(GString *text, const struct measurement *measurement)
{
    const char *label = measurement->presentation.name;
    g_autofree char *name = words_printable(label ? label : measurement->video_path);
    g_string_printf(text, "jumpscope report on %s\n\n", name);
    g_autofree char *explanation = grade_explanation(&measurement->grade);
    text_paragraph(text, "Grade: ", "%s. %s", grade_names[measurement->grade.level], explanation);
    g_string_append_c(text, '\n');
    report_text_answer(text, measurement);
    g_string_append_c(text, '\n');
    const struct track *track = &measurement->track;
    if (track->count > 0)
        g_string_append_printf(text, "  Frames:  %d-%d\n", track->observations[0].frame,
                               track->observations[track->count - 1].frame);
    if (measurement->analysis.jump_count > 0)
        add_jump_counts(text, &measurement->analysis);
    g_autofree char *movement = movement_summary(measurement);
    if (movement)
        text_paragraph(text, "  Speed:   ", "%s", movement);
    add_player(text, measurement);
    add_positions(text, measurement);
    add_tile(text, measurement);
}

char *report_text_screen(const struct measurement *measurement, const char *folder)
{
    const struct notes *notes = &measurement->notes;
    GString *text = g_string_new(NULL);
    add_summary(text, measurement);
    add_warnings(text, "Warnings", &notes->warnings, 0, MOST_WARNINGS_ON_SCREEN);
    report_text_export(text, measurement, folder);
    g_string_append(text, "\nreport.txt has the details");
    int unshown = notes->warnings.count - MOST_WARNINGS_ON_SCREEN;
    if (unshown > 0)
        g_string_append_printf(text, "%s %d more warning%s", notes->remarks.count ? "," : " and",
                               unshown, plural(unshown));
    if (notes->remarks.count > 0)
        g_string_append_printf(text, " and %d remark%s", notes->remarks.count,
                               plural(notes->remarks.count));
    return g_string_free(g_string_append(text, ".\n"), FALSE);
}

static void add_rules(GString *text, const struct measurement *measurement)
{
    const struct analysis *analysis = &measurement->analysis;
    const struct model *leading = model_leading(analysis);
    if (leading)
        report_text_model(text, measurement, leading);
    for (int i = 0; i < analysis->model_count; i++)
        if (&analysis->models[i] != leading)
            report_text_model(text, measurement, &analysis->models[i]);
    if (analysis->has_article)
        report_text_article(text, measurement);
}

static void add_movement(GString *text, const struct measurement *measurement)
{
    g_autoptr(GPtrArray) rows = movement_rows(measurement);
    if (rows->len == 0)
        return;
    g_autoptr(GString) lines = g_string_new("\tvalue\t95% interval\n");
    for (guint i = 0; i < rows->len; i++) {
        g_autofree char *line = g_strjoinv("\t", rows->pdata[i]);
        g_string_append_printf(lines, "%s\n", line);
    }
    g_string_append(text, "\nSideways movement and special moves\n");
    text_table(text, "lll", lines->str);
}

char *report_text(const struct measurement *measurement, const char *folder)
{
    const struct notes *notes = &measurement->notes;
    g_autofree char *screen = report_text_screen(measurement, folder);
    GString *text = g_string_new(screen);
    add_warnings(text, "More warnings", &notes->warnings, MOST_WARNINGS_ON_SCREEN,
                 notes->warnings.count);
    add_remarks(text, &notes->remarks);
    add_rules(text, measurement);
    add_movement(text, measurement);
    add_jumps(text, measurement);

    g_string_append(text, "\nMeasured from\n");
    add_video(text, measurement);
    if (!is_from_positions(measurement))
        add_grid(text, &measurement->video.grid);
    add_sightings(text, &measurement->track);
    add_segments(text, &measurement->track);
    add_runners_up(text, measurement);
    return g_string_free(text, FALSE);
}
