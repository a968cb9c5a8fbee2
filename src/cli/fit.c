#include "cli/commands.h"
#include "cli/options.h"
#include "cli/results.h"
#include "report/folder.h"
#include "report/lookup.h"

struct fit_request {
    const char *path;
    struct positions_options positions;
    struct presentation presentation;
    double tile, tick_rate;
    const char *folder;
    struct guard *guard;
    bool json, quiet;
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
        {"name", "TEXT", option_text, (void *)&request->presentation.name,
         "labels the report (the file's name)", 0},
        {"output", "DIR", option_text, (void *)&request->folder,
         "the output folder (TRACK-NAME.jumpscope)", 'o'},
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

static struct tiles tiles_of(const struct fit_request *request, const struct positions_info *info)
{
    if (request->tile > 0)
        return (struct tiles){.source = TILE_GIVEN, request->tile * info->px_per_unit};
    if (info->tile_px > 0)
        return (struct tiles){.source = TILE_GIVEN, info->tile_px};
    return (struct tiles){.source = TILE_ASSUMED, info->assumed_tile_px};
}

static bool fit_and_report(const struct fit_request *request, struct measurement *measurement,
                           struct failure *failure)
{
    if (!read_track(request, measurement, failure))
        return false;
    measurement->video_path = request->path;
    measurement->video.grid = (struct grid){.scale_x = 1, .scale_y = 1};
    measurement->tiles = tiles_of(request, &measurement->positions);
    struct measure_options options = {.game_frames.fps = request->positions.fps,
                                      .tick_rate = request->tick_rate};
    bool fitted = measure_track(&options, measurement, failure);
    measurement->presentation = request->presentation;
    measurement->presentation.player_height_px = player_height_px(measurement);
    struct results_request results = {.folder = request->folder,
                                      .guard = request->guard,
                                      .frames = FRAMES_NONE,
                                      .quiet = request->quiet};
    if (!results_save(&results, measurement, fitted, failure))
        return false;
    results_print(measurement, request->json);
    return fitted;
}

bool command_fit(int argc, char **argv, struct failure *failure)
{
    g_auto(Guard) guard = {0};
    struct fit_request request = {.guard = &guard};
    if (!read_request(argc, argv, &request, failure))
        return false;
    g_autofree char *default_folder = options_default_output(request.path, ".jumpscope");
    request.folder = request.folder ? request.folder : default_folder;
    struct measurement measurement = {0};
    bool done = folder_check(request.folder, &guard, failure) &&
                fit_and_report(&request, &measurement, failure);
    measurement_free(&measurement);
    return done;
}
