// jumpscope pick: a page on which to mark the player, and copy the command.
#include "base/words.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "page/pick_page.h"
#include "report/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static struct tiles guess_tiles(const struct picture *picture)
{
    struct tile_finder *finder = tile_finder_new();
    tile_finder_offer(finder, picture, 0, 0);
    // The page shows the grid, and the user judges it there.
    struct notes unused = {0};
    struct tiles tiles = tile_finder_result(finder, 0, &unused);
    notes_free(&unused);
    tile_finder_free(finder);
    return tiles;
}

static bool write_page(struct game_frames *game_frames, const struct game_frames_options *options,
                       const char *path, struct failure *failure)
{
    int frame = 0;
    if (!game_frames_find_frame(game_frames, options->look_at, &frame, failure))
        return false;
    const struct grid *grid = &game_frames_info(game_frames)->grid;
    struct picture picture = picture_new(grid->width, grid->height);
    double time_s = 0;
    enum read_result result = game_frames_read(game_frames, frame, &picture, &time_s, failure);
    if (result == READ_END)
        fail_with(failure, STATUS_USAGE, "frame %d is past the end of the video", frame);

    g_autofree char *html = NULL;
    if (result == READ_PICTURE)
        html = pick_page_html(&(struct pick_page){.program = program_invocation_name,
                                                  .options = options,
                                                  .grid = grid,
                                                  .frame = frame,
                                                  .picture = &picture,
                                                  .tiles = guess_tiles(&picture)});
    picture_free(&picture);
    return html && file_replace(path, html, strlen(html), failure);
}

bool command_pick(int argc, char **argv, struct failure *failure)
{
    struct game_frames_options options = {0};
    const char *output = NULL;
    const struct option_row rows[] = {
        {"at", "POS", option_position, &options.look_at,
         "a frame (120) or a time (2.5s or 1:02.5); 0 by default", 0},
        {"output", "FILE", option_text, &output, "the page to write (VIDEO-NAME-pick.html)", 'o'},
        {0},
    };
    const struct usage usage = {
        .operands = "VIDEO",
        .least_operands = 1,
        .most_operands = 1,
        .about = "Writes a page that shows one frame. Open it in a browser, drag a box around the\n"
                 "player, and copy the finished `jumpscope measure` command.",
        .examples = "  jumpscope pick capture.avi\n"
                    "  jumpscope pick capture.mp4 --at 2.5s -o pick.html\n",
        .options = rows,
        .game_frames = &options,
    };
    struct operands operands;
    if (!options_parse(&usage, argc, argv, &operands, failure))
        return false;
    options.path = operands.words[0];
    if (!options_check_output(output, options.path, failure))
        return false;

    g_autofree char *path =
        output ? g_strdup(output) : options_default_output(options.path, "-pick.html");
    struct game_frames *game_frames = game_frames_open(&options, failure);
    bool written = game_frames && write_page(game_frames, &options, path, failure);
    game_frames_close(game_frames);
    if (written && g_file_test(path, G_FILE_TEST_IS_REGULAR)) { // not into a page on a pipe
        g_autofree char *name = words_printable(path);
        printf("Wrote %s. Open it in a browser.\n", name);
    }
    return written;
}
