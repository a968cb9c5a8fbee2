#include "cli/commands.h"
#include "cli/options.h"
#include "cli/results.h"
#include "cli/terminal.h"
#include "output/name.h"
#include "report/folder.h"
#include "report/lookup.h"

struct fit_request {
    const char *path;
    struct positions_options positions;
    struct presentation presentation;
    double tile, tick_rate;
    const char *folder;
    struct guard *guard;
    bool json, quiet, open;
};

static bool option_y_axis(const char *text, void *target, struct failure *failure)
{
    *(enum y_axis *)target = g_str_equal(text, "up") ? Y_AXIS_UP : Y_AXIS_DOWN;
    return g_str_equal(text, "up") || g_str_equal(text, "down") ||
           fail_with(failure, STATUS_USAGE, "expected up or down");
}

static bool read_request(int argc, char **argv, struct fit_request *request,
                         struct failure *failure)
{
    struct positions_options *positions = &request->positions;
    const struct option_row rows[] = {
        {"fps", "RATE", option_rate, &positions->fps,
         "frames per second; needed unless a column gives the time", 0},
        {"y-axis", "up|down", option_y_axis, &positions->y_axis,
         "the way in which y grows (found from the movement)", 0},
        {"x", "COLUMN", option_text, (void *)&positions->x_column,
         "the name or number of the column with x", 0},
        {"y", "COLUMN", option_text, (void *)&positions->y_column, "likewise for y", 0},
        {"tile", "N", option_positive, &request->tile, "one tile, in the file's unit", 0},
        {"from", "POS", option_position, &positions->from, "fit from here", 0},
        {"to", "POS", option_position, &positions->to, "fit up to here", 0},
        {"unit", "UNIT", option_unit, &request->presentation.unit,
         UNIT_NAMES ", where px is the file's own\n(tiles where they are given, or else that)", 0},
        {"player-height", "M", option_metres, &request->presentation.player_height_m,
         "the player's height in metres, for a track.csv", 0},
        {"name", "TEXT", option_text, (void *)&request->presentation.name,
         "labels the report (the file's name)", 0},
        {"output", "DIR", option_text, (void *)&request->folder,
         "the output folder (TRACK-NAME.jumpscope)", 'o'},
        {"open", NULL, option_flag, &request->open, "open report.html when it is written", 0},
        {"json", NULL, option_flag, &request->json, "print the report as JSON", 0},
        {"quiet", NULL, option_flag, &request->quiet, "show no progress", 'q'},
        {"tick-rate", "RATE", option_rate, &request->tick_rate,
         "the game's updates per second (detected)", 0},
        {0},
    };
    const struct usage usage = {
        .operands = "TRACK.csv",
        .least_operands = 1,
        .most_operands = 1,
        .about = "Measures each jump and fits the game's rule from positions, with no video. The\n"
                 "file has a header and a row for each picture, with x, y, and a time or a frame.\n"
                 "It may be a game's own log, a track.csv, or an export of Tracker or Kinovea.\n"
                 "Positions are in the world, in any unit, and the report keeps that unit.",
        .examples = "  jumpscope fit log.csv\n"
                    "  jumpscope fit frames.csv --fps 60 --tile 16\n"
                    "  jumpscope fit capture.jumpscope/track.csv --from 10s -o later\n",
        .options = rows,
        .guard = request->guard,
    };
    struct operands operands;
    if (!options_parse(&usage, argc, argv, &operands, failure))
        return false;
    request->path = operands.words[0];
    if (request->presentation.player_height_m > 0 && !request->presentation.unit)
        request->presentation.unit = LENGTH_METRES;
    return true;
}

static bool read_track(const struct fit_request *request, struct measurement *measurement,
                       struct failure *failure)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(request->path, &bytes, &size, &error))
        return fail_with(failure, STATUS_FILE, "%s; give a CSV file of positions", error->message);
    struct failure cause = {0};
    return positions_parse(bytes, size, &request->positions, &measurement->track,
                           &measurement->positions, &measurement->notes, &cause) ||
           fail_with(failure, cause.status, "%.400s %s", request->path, cause.message);
}

// A tile that is only assumed suits the file's unit, which must not change the rule. So the stages
// get the usual one.
static void assume_tile(struct measurement *measurement)
{
    struct article *article = &measurement->analysis.article;
    double factor = measurement->tiles.size_px / measurement->positions.assumed_tile_px;
    measurement->tiles.size_px = measurement->positions.assumed_tile_px;
    article->height_tiles *= factor;
    article->min_height_tiles *= factor;
    article->gravity_tiles_s2 *= factor;
    article->velocity_tiles_s *= factor;
    article->termination_velocity_tiles_s *= factor;
}

// A round fraction of what stands in for a pixel is none of the file's unit.
static void forget_candidates(struct measurement *measurement)
{
    for (int i = 0; i < measurement->analysis.model_count; i++) {
        struct model *model = &measurement->analysis.models[i];
        model->takeoff_speed.candidate_denominator = 0;
        for (enum part part = 0; part < PART_COUNT; part++)
            model->estimates[part].candidate_denominator = 0;
    }
}

static void restate(struct ruler ruler, char **message)
{
    g_autofree char *in_px = *message;
    *message = in_px ? ruler_restate(ruler, in_px) : NULL;
}

// The stages know nothing of the file's unit.
static void restate_messages(struct measurement *measurement)
{
    struct ruler ruler = measurement_source_ruler(measurement);
    struct notes *notes = &measurement->notes;
    for (int i = 0; i < notes->warnings.count; i++)
        restate(ruler, &notes->warnings.items[i].message);
    for (int i = 0; i < notes->remarks.count; i++)
        restate(ruler, &notes->remarks.items[i].message);
    restate(ruler, &measurement->grade.reason);
    restate(ruler, &measurement->grade.advice);
}

static bool fit_track(const struct fit_request *request, struct measurement *measurement,
                      struct failure *failure)
{
    const struct positions_info *info = &measurement->positions;
    double tile_px = request->tile > 0 ? request->tile * info->px_per_unit : info->tile_px;
    measurement->video_path = request->path;
    measurement->video.grid = (struct grid){.scale_x = 1, .scale_y = 1};
    measurement->tiles = tile_px > 0 ? (struct tiles){.source = TILE_GIVEN, tile_px}
                                     : (struct tiles){.source = TILE_ASSUMED, ASSUMED_TILE_PX};
    struct measure_options options = {.game_frames.fps = request->positions.fps,
                                      .tick_rate = request->tick_rate};
    bool found = measure_track(&options, measurement, failure);
    if (measurement->tiles.source == TILE_ASSUMED)
        assume_tile(measurement);
    if (info->px_per_unit != 1)
        forget_candidates(measurement);
    restate_messages(measurement);
    g_autofree char *summary = positions_summary(info);
    return found || fail_with(failure, STATUS_NOTHING,
                              "%.400s shows no jump from the ground. It was read as %s. Check that "
                              "these are the player's places in the world.",
                              request->path, summary);
}

// As `measure` bounds it in pixels.
static bool check_tile(const struct fit_request *request, const struct measurement *measurement,
                       struct failure *failure)
{
    const double most_px = 4096;
    double px_per_unit = measurement->positions.px_per_unit;
    double tile_px = request->tile * px_per_unit;
    return tile_px == 0 || (tile_px >= 1 && tile_px <= most_px) ||
           fail_with(failure, STATUS_USAGE,
                     "--tile is in the file's own unit, in which a tile lies between %.3g and %.3g",
                     1 / px_per_unit, most_px / px_per_unit);
}

static bool check_unit(const struct measurement *measurement, struct failure *failure)
{
    enum length_unit unit = measurement->presentation.unit;
    struct yardsticks yardsticks = measurement_yardsticks(measurement);
    if (!unit || unit_is_known(unit, yardsticks))
        return true;
    return fail_with(failure, STATUS_USAGE, "%s",
                     yardsticks.player_height_px > 0
                         ? "--unit metres needs the player's height, as in --player-height 1.5"
                         : "positions do not show how tall the player is; leave out --unit and "
                           "--player-height, and the report keeps the file's own unit");
}

static bool fit_and_report(const struct fit_request *request, struct measurement *measurement,
                           struct failure *failure)
{
    if (!read_track(request, measurement, failure) || !check_tile(request, measurement, failure))
        return false;
    bool found = fit_track(request, measurement, failure);
    measurement->presentation = request->presentation;
    measurement->presentation.player_height_px = player_height_px(measurement);
    struct results_request results = {.folder = request->folder,
                                      .guard = request->guard,
                                      .frames = FRAMES_NONE,
                                      .quiet = request->quiet,
                                      .open = request->open};
    if (!check_unit(measurement, failure) || !results_save(&results, measurement, found, failure))
        return false;
    results_print(measurement, request->folder, request->json);
    struct progress_line line = {0};
    if (found && !request->json && terminal_progress(&line, request->quiet).tell)
        results_tell_folder(request->folder);
    return found;
}

bool command_fit(int argc, char **argv, struct failure *failure)
{
    g_auto(Guard) guard = {0};
    struct fit_request request = {.guard = &guard};
    if (!read_request(argc, argv, &request, failure))
        return false;
    g_autofree char *default_folder = name_after_video(request.path, ".jumpscope");
    request.folder = request.folder ? request.folder : default_folder;
    struct measurement measurement = {0};
    bool done = folder_check(request.folder, &guard, failure) &&
                fit_and_report(&request, &measurement, failure);
    measurement_free(&measurement);
    return done;
}
