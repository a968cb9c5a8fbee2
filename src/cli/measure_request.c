#include "cli/measure_request.h"

#include "cli/parse.h"
#include "marks/marks.h"
#include "page/command.h"

#include <errno.h>
#include <string.h>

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

static bool option_animation(const char *text, void *target, struct failure *failure)
{
    *(enum clip_format *)target = g_str_equal(text, "gif") ? CLIP_GIF : CLIP_MP4;
    return g_str_equal(text, "gif") || g_str_equal(text, "mp4") ||
           fail_with(failure, STATUS_USAGE, "expected gif or mp4");
}

// What a shell makes of shots/*.png.
static bool are_numbered_pictures(struct operands videos)
{
    for (int i = 0; i < videos.count; i++)
        if (!g_regex_match_simple("\\d\\.(png|jpe?g)$", videos.words[i],
                                  G_REGEX_CASELESS | G_REGEX_RAW, 0))
            return false;
    return videos.count > 1;
}

static bool check_request(const struct measure_request *request, struct failure *failure)
{
    const struct measure_options *options = &request->measure;
    const char *for_one = request->presentation.name ? "--name"
                          : request->fixes->len > 0  ? "--fix"
                          : request->marks_path      ? "--marks"
                          : request->debug_folder    ? "--debug"
                                                     : NULL;
    if (options->to.kind && options->from.kind == options->to.kind &&
        options->from.value > options->to.value)
        return fail_with(failure, STATUS_USAGE, "--from lies after --to");
    if (request->marks_only && !request->marks_path && request->fixes->len == 0)
        return fail_with(failure, STATUS_USAGE, "--marks-only needs --marks FILE.csv");
    if (are_numbered_pictures(request->videos))
        return fail_with(failure, STATUS_USAGE,
                         "these look like the frames of one recording; give their folder, or put "
                         "the pattern in quotes");
    if (for_one && request->videos.count > 1 && !request->join)
        return fail_with(failure, STATUS_USAGE,
                         "%s is for one recording; measure each by itself, or add --join if they "
                         "are parts of one",
                         for_one);
    return request->presentation.unit != LENGTH_METRES ||
           request->presentation.player_height_m > 0 ||
           fail_with(failure, STATUS_USAGE,
                     "--unit metres needs the player's height, as in --player-height 1.5");
}

// Fills in what follows from the options, once all of them are known.
static void complete_request(struct measure_request *request)
{
    struct presentation *presentation = &request->presentation;
    struct measure_options *options = &request->measure;
    if (options->player.sprite_image)
        guard_add_input(&request->guard, options->player.sprite_image);
    if (presentation->player_height_m > 0 && presentation->unit == LENGTH_AUTOMATIC)
        presentation->unit = LENGTH_METRES;
    options->game_frames.look_at = options->player.at.kind ? options->player.at : options->from;
    options->fixes = (const void *)request->fixes->data;
    options->fix_count = (int)request->fixes->len;
    if (request->marks_path)
        guard_add_input(&request->guard, request->marks_path);
}

bool measure_request_read(int argc, char **argv, struct measure_request *request,
                          struct failure *failure)
{
    *request =
        (struct measure_request){.fixes = g_array_new(FALSE, FALSE, sizeof(struct fix_option)),
                                 .marks = marks_new(),
                                 .given = g_array_new(FALSE, FALSE, sizeof(struct given_option))};
    struct presentation *presentation = &request->presentation;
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
        {"quick", NULL, option_flag, &options->quick,
         "stop once the grade is good, or no longer improves", 0},
        {"fix", "POS=X,Y", option_fix, request->fixes,
         "the foot is here in that frame; may be repeated", 0},
        {"marks", "FILE.csv", option_text, &request->marks_path,
         "many such points, in columns frame, x and y", 0},
        {"marks-only", NULL, option_flag, &request->marks_only,
         "track nothing: the marks are the whole path", 0},
        {"frames", "WHICH", option_frames, &request->frames,
         "annotated PNGs: key (takeoff, apex and landing; the\ndefault), jumps, all or none", 0},
        {"animation", "gif|mp4", option_animation, &request->animation,
         "also write one jump, slowed, as jump.gif or jump.mp4", 0},
        {"unit", "UNIT", option_unit, &presentation->unit,
         UNIT_NAMES "\n(tiles where they are known, or else px)", 0},
        {"player-height", "M", option_metres, &presentation->player_height_m,
         "the player's height in metres", 0},
        {"name", "TEXT", option_text, (void *)&presentation->name,
         "labels the report (the video's name)", 0},
        {"join", NULL, option_flag, &request->join,
         "take the files as parts of one recording, in order", 0},
        {"output", "DIR", option_text, &request->folder,
         "the output folder (VIDEO-NAME.jumpscope); for\nseveral videos, where their folders go",
         'o'},
        {"open", NULL, option_flag, &request->open, "open report.html when it is written", 0},
        {"json", NULL, option_flag, &request->json, "print the report as JSON", 0},
        {"quiet", NULL, option_flag, &request->quiet, "show no progress", 'q'},
        {"tick-rate", "RATE", option_rate, &options->tick_rate,
         "the game's updates per second (detected)", 0},
        {"debug", "DIR", option_text, &request->debug_folder,
         "also write a picture or a table for each stage there", 0},
        {0},
    };
    const struct usage usage = {
        .operands = "VIDEO...",
        .least_operands = 1,
        .most_operands = INT_MAX,
        .about = "Follows the player through a recording, measures each jump and fits the game's\n"
                 "rule. Without --sprite or --foot it finds the player itself. VIDEO may also be\n"
                 "a folder or pattern of numbered PNGs or JPEGs. POS is a frame (120) or a time\n"
                 "(2.5s or 1:02.5). Several videos are measured one by one, and summed up in a\n"
                 "table.",
        .examples = "  jumpscope measure capture.avi\n"
                    "  jumpscope measure capture.avi --sprite 44,186,16,23\n"
                    "  jumpscope measure play.mp4 --foot 640,410 --at 1:02 --from 1:00 --to 1:30\n"
                    "  jumpscope measure shots/ --fps 50 --tile 16 --frames jumps -o results\n"
                    "  jumpscope measure clips/*.avi --unit heights --animation gif -o study\n",
        .options = rows,
        .game_frames = &options->game_frames,
        .given = request->given,
        .guard = &request->guard,
    };
    if (!options_parse(&usage, argc, argv, &request->videos, failure))
        return false;
    complete_request(request);
    return check_request(request, failure) &&
           (!request->marks_path || marks_read(request->marks_path, request->marks, failure));
}

void measure_request_free(struct measure_request *request)
{
    g_array_unref(request->fixes);
    g_array_unref(request->marks);
    g_array_unref(request->given);
    guard_clear(&request->guard);
}

char *measure_request_command(const struct measure_request *request, struct operands videos)
{
    static const char *const left_out[] = {"fix",   "output", "debug", "json",
                                           "quiet", "open",   "force", NULL};
    GString *command = g_string_new(NULL);
    command_append_program(command, g_get_prgname());
    g_string_append(command, " measure");
    for (int i = 0; i < videos.count; i++)
        command_append_path(g_string_append_c(command, ' '), videos.words[i]);
    for (guint i = 0; i < request->given->len; i++) {
        const struct given_option *option = &g_array_index(request->given, struct given_option, i);
        if (g_strv_contains(left_out, option->name))
            continue;
        g_string_append_printf(command, " --%s", option->name);
        if (option->text)
            command_append_word(g_string_append_c(command, ' '), option->text);
    }
    return g_string_free(command, FALSE);
}
