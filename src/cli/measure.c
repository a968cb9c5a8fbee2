#include "measure.h"
#include "base/words.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/parse.h"
#include "cli/terminal.h"
#include "report/debug.h"
#include "report/folder.h"
#include "report/json.h"
#include "report/lookup.h"
#include "report/report.h"
#include "report/text.h"

#include <stdio.h>
#include <string.h>

struct request {
    struct measure_options measure;
    GArray *fixes;
    enum frames frames;
    const char *folder, *debug_folder;
    bool json, quiet;
};

// Anything made only of numbers and commas is meant as a box, however wrong.
static bool option_sprite(const char *text, void *target, struct failure *failure)
{
    struct detect_options *player = target;
    player->sprite = (struct box){0};
    player->sprite_image = NULL;
    bool numbers = text[strspn(text, G_CSET_DIGITS ",.+- ")] == '\0';
    bool list = strchr(text, ',') && !g_str_has_suffix(text, ".png") &&
                !g_file_test(text, G_FILE_TEST_EXISTS);
    if (numbers || list)
        return parse_box(text, &player->sprite, failure);
    player->sprite_image = text;
    return true;
}

static bool option_foot(const char *text, void *target, struct failure *failure)
{
    struct detect_options *player = target;
    player->has_foot = true;
    return parse_point(text, &player->foot_x, &player->foot_y, failure);
}

static bool option_fix(const char *text, void *target, struct failure *failure)
{
    struct fix_option fix = {0};
    if (!parse_fix(text, &fix.at, &fix.x, &fix.y, failure))
        return false;
    g_array_append_val(target, fix);
    return true;
}

static bool option_frames(const char *text, void *target, struct failure *failure)
{
    static const char *const names[] = {[FRAMES_KEY] = "key",
                                        [FRAMES_JUMPS] = "jumps",
                                        [FRAMES_ALL] = "all",
                                        [FRAMES_NONE] = "none"};
    for (enum frames frames = FRAMES_KEY; frames <= FRAMES_NONE; frames++) {
        if (g_str_equal(text, names[frames])) {
            *(enum frames *)target = frames;
            return true;
        }
    }
    return fail_with(failure, STATUS_USAGE, "expected key, jumps, all or none");
}

static bool read_request(int argc, char **argv, struct request *request, struct failure *failure)
{
    struct measure_options *options = &request->measure;
    const struct option_row rows[] = {
        {"sprite", "X,Y,W,H", option_sprite, &options->player,
         "a loose box around the player, in video pixels;\nor FILE.png, a cut-out of the player",
         0},
        {"foot", "X,Y", option_foot, &options->player,
         "alone: a point on the player;\nwith --sprite: the pixel to count as the foot", 0},
        {"at", "POS", option_position, &options->player.at, "the frame that those refer to (0)", 0},
        {"tile", "N", option_tile, &options->tile_px, "game pixels per tile (detected, or 16)", 0},
        {"from", "POS", option_position, &options->from, "measure from here", 0},
        {"to", "POS", option_position, &options->to, "measure up to here", 0},
        {"fix", "POS=X,Y", option_fix, request->fixes,
         "the foot is here in that frame; may be repeated", 0},
        {"frames", "WHICH", option_frames, &request->frames,
         "annotated PNGs: key (takeoff, apex and landing; the\ndefault), jumps, all or none", 0},
        {"output", "DIR", option_text, &request->folder, "the output folder (VIDEO-NAME.jumpscope)",
         'o'},
        {"json", NULL, option_flag, &request->json, "print the report as JSON", 0},
        {"quiet", NULL, option_flag, &request->quiet, "show no progress", 'q'},
        {"tick-rate", "RATE", option_rate, &options->tick_rate,
         "the game's updates per second (detected)", 0},
        {"debug", "DIR", option_text, &request->debug_folder,
         "also write a picture or a table for each stage there", 0},
        {0},
    };
    const struct usage usage = {
        .operands = "VIDEO",
        .least_operands = 1,
        .most_operands = 1,
        .about = "Follows the player through a recording, measures each jump and fits the game's\n"
                 "rule. Without --sprite or --foot it finds the player itself. VIDEO may also be\n"
                 "a folder or pattern of numbered PNGs. POS is a frame (120) or a time (2.5s or\n"
                 "1:02.5).",
        .examples = "  jumpscope measure capture.avi\n"
                    "  jumpscope measure capture.avi --sprite 44,186,16,23\n"
                    "  jumpscope measure play.mp4 --foot 640,410 --at 1:02 --from 1:00 --to 1:30\n"
                    "  jumpscope measure shots/ --fps 50 --tile 16 --frames jumps -o results\n",
        .options = rows,
        .game_frames = &options->game_frames,
    };
    struct operands operands;
    if (!options_parse(&usage, argc, argv, &operands, failure))
        return false;
    if (options->to.kind && options->from.kind == options->to.kind &&
        options->from.value > options->to.value)
        return fail_with(failure, STATUS_USAGE, "--from lies after --to");
    options->game_frames.path = operands.words[0];
    options->game_frames.look_at = options->player.at.kind ? options->player.at : options->from;
    options->fixes = (const void *)request->fixes->data;
    options->fix_count = (int)request->fixes->len;
    return true;
}

static void print_report(const struct measurement *measurement, bool as_json)
{
    json_auto_t *json = as_json ? report_json(measurement) : NULL;
    g_autofree char *text = as_json ? report_json_text(json) : report_text_screen(measurement);
    fputs(text, stdout);
}

static void tell_folder(const struct request *request)
{
    g_autofree char *page = g_build_filename(request->folder, FILE_PAGE, NULL);
    g_autofree char *name = words_printable(page);
    if (fflush(stdout) == 0)
        fprintf(stderr, "\nOpen %s to see and check the result.\n", name);
}

static bool tracked_anything(const struct track *track)
{
    for (int i = 0; i < track->count; i++)
        if (track->observations[i].sighting != SIGHTING_LOST)
            return true;
    return false;
}

static bool write_results(const struct request *request, struct measurement *measurement,
                          struct failure *failure)
{
    struct progress_line line = {0};
    struct progress progress = terminal_progress(&line, request->quiet);
    struct report_options options = {request->folder, request->frames, &progress,
                                     terminal_hold_signals()};
    bool written = report_write(measurement, &options, failure);
    terminal_clear_progress(&line);
    terminal_release_signals();
    return written;
}

static bool run(const struct request *request, struct measurement *measurement,
                struct failure *failure)
{
    struct progress_line line = {0};
    struct progress progress = terminal_progress(&line, request->quiet);
    bool measured = measure(&request->measure, &progress, measurement, failure);
    terminal_clear_progress(&line);
    if (!measured && failure->status != STATUS_NOTHING)
        return false;

    measurement->presentation.player_height_px = player_height_px(measurement);

    // A mistyped box is not worth the results of the run before.
    bool tracked = tracked_anything(&measurement->track);
    bool keep_earlier = !tracked && folder_has_results(request->folder);
    if (!keep_earlier && !write_results(request, measurement, failure))
        return false;
    struct debug_log *debug = request->measure.debug;
    debug_log_lap(debug, "report");
    if (debug && !debug_write(measurement, debug, request->debug_folder, failure))
        return false;
    if (tracked || request->json)
        print_report(measurement, request->json);
    if (measured && !request->json && progress.tell)
        tell_folder(request);
    return measured;
}

bool command_measure(int argc, char **argv, struct failure *failure)
{
    g_autoptr(GArray) fixes = g_array_new(FALSE, FALSE, sizeof(struct fix_option));
    struct request request = {.fixes = fixes};
    if (!read_request(argc, argv, &request, failure))
        return false;
    g_autofree char *default_folder =
        options_default_output(request.measure.game_frames.path, ".jumpscope");
    if (!request.folder)
        request.folder = default_folder;
    if (!folder_check(request.folder, failure))
        return false;

    struct measurement measurement = {0};
    request.measure.debug = request.debug_folder ? debug_log_new() : NULL;
    bool done = run(&request, &measurement, failure);
    measurement_free(&measurement);
    debug_log_free(request.measure.debug);
    return done;
}
