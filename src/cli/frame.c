#include "base/words.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/parse.h"
#include "output/name.h"
#include "output/seal.h"
#include "report/draw/png.h"
#include "report/draw/rulers.h"

#include <stdio.h>

enum { MOST_ZOOM = 64 };

struct request {
    struct game_frames_options game_frames;
    int zoom; // 0 chooses it
    const char *output;
    struct guard *guard;
};

static bool option_zoom(const char *text, void *target, struct failure *failure)
{
    return parse_integer(text, 1, MOST_ZOOM, target, failure);
}

static bool option_png(const char *text, void *target, struct failure *failure)
{
    *(const char **)target = text;
    return !g_regex_match_simple("\\.(jpe?g|gif|bmp|webp|tiff?|svg|pdf)$", text,
                                 G_REGEX_CASELESS | G_REGEX_RAW, 0) ||
           fail_with(failure, STATUS_USAGE, "the picture is a PNG, so end its name with .png");
}

static bool read_request(int argc, char **argv, struct request *request, struct failure *failure)
{
    const struct option_row rows[] = {
        {"at", "POS", option_position, &request->game_frames.look_at,
         "a frame (120) or a time (2.5s or 1:02.5); 0 by default", 0},
        {"zoom", "N", option_zoom, &request->zoom, "the size of a game pixel in the picture", 0},
        {"output", "FILE", option_png, &request->output, "the PNG (VIDEO-NAME-frame-N.png)", 'o'},
        {0},
    };
    const struct usage usage = {
        .operands = "VIDEO",
        .least_operands = 1,
        .most_operands = 1,
        .about = "Writes one enlarged frame with rulers and a pixel grid. The rulers are in video\n"
                 "pixels, which is what --sprite, --foot, --fix and --crop take.",
        .examples = "  jumpscope frame capture.avi\n"
                    "  jumpscope frame play.mp4 --at 1:02.5 -o player.png\n"
                    "  jumpscope frame play.mp4 --crop 600,400,320,240 --zoom 12\n",
        .options = rows,
        .game_frames = &request->game_frames,
        .guard = request->guard,
    };
    struct operands operands;
    if (!options_parse(&usage, argc, argv, &operands, failure))
        return false;
    request->game_frames.path = operands.words[0];
    return !request->output || guard_check_single(request->guard, request->output, failure);
}

static cairo_surface_t *draw(const struct request *request, struct game_frames *game_frames,
                             int frame, struct failure *failure)
{
    const struct grid *grid = &game_frames_info(game_frames)->grid;
    struct picture picture = picture_new(grid->width, grid->height);
    cairo_surface_t *surface = NULL;
    double time_s = 0;
    enum read_result result = game_frames_read(game_frames, frame, &picture, &time_s, failure);
    if (result == READ_PICTURE) {
        g_autofree char *name = g_path_get_basename(request->game_frames.path);
        g_autofree char *title = g_strdup_printf("frame %d · %.3f s · %s", frame, time_s, name);
        surface = rulers_draw(&picture, grid,
                              request->zoom ? request->zoom : rulers_default_zoom(grid), title);
    } else if (result == READ_END) {
        fail_with(failure, STATUS_USAGE, "frame %d is past the end of the video", frame);
    }
    picture_free(&picture);
    return surface;
}

static void print_warnings(const struct game_frames *game_frames)
{
    struct notes notes = {0};
    game_frames_add_notes(game_frames, false, &notes);
    for (int i = 0; i < notes.warnings.count; i++) {
        g_autofree char *message = words_printable(notes.warnings.items[i].message);
        fprintf(stderr, "jumpscope: warning: %s\n", message);
    }
    notes_free(&notes);
}

static bool run(const struct request *request, struct game_frames *game_frames,
                struct failure *failure)
{
    int most_zoom = rulers_most_zoom(&game_frames_info(game_frames)->grid);
    if (request->zoom > most_zoom)
        return fail_with(failure, STATUS_USAGE,
                         "--zoom may be at most %d for this picture; --crop shows a part of it "
                         "larger",
                         most_zoom);
    int frame = 0;
    if (!game_frames_find_frame(game_frames, request->game_frames.look_at, &frame, failure))
        return false;
    g_autoptr(cairo_surface_t) surface = draw(request, game_frames, frame, failure);
    g_autofree char *ending = g_strdup_printf("-frame-%d.png", frame);
    g_autofree char *default_path = name_after_video(request->game_frames.path, ending);
    const char *path = request->output ? request->output : default_path;
    if (!surface)
        return false;
    g_autoptr(GBytes) png = png_from_surface(surface);
    g_autoptr(GBytes) sealed = seal_png(png);
    if (!guard_write(request->guard, path, sealed, failure))
        return false;

    print_warnings(game_frames);
    g_autofree char *shown = words_printable(path);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) // otherwise it may be our own output
        printf("Wrote %s\n", shown);
    return true;
}

bool command_frame(int argc, char **argv, struct failure *failure)
{
    g_auto(Guard) guard = {0};
    struct request request = {.guard = &guard};
    if (!read_request(argc, argv, &request, failure))
        return false;
    struct game_frames *game_frames = game_frames_open(&request.game_frames, failure);
    bool done = game_frames && run(&request, game_frames, failure);
    game_frames_close(game_frames);
    return done;
}
