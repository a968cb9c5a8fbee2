// jumpscope pick: a page on which to mark the player, and copy the command.
#include "base/words.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "measure.h"
#include "output/name.h"
#include "output/seal.h"
#include "page/pick_page.h"
#include "page/reel.h"

#include <stdio.h>

// What `measure` makes of the start of the clip by itself.
struct suggestion {
    int frame;
    struct box box; // in video pixels; empty when no player was found
    double tile_px; // 0 unless it was detected
};

static bool suggest(const struct game_frames_options *options, struct suggestion *suggestion,
                    struct failure *failure)
{
    struct game_frames *game_frames = game_frames_open(options, failure);
    if (!game_frames)
        return false;
    int start = suggestion->frame = reel_first_lit_frame(game_frames);
    game_frames_close(game_frames);
    struct measure_options unaided = {.game_frames = *options,
                                      .from = {POSITION_FRAME, start},
                                      .to = {POSITION_FRAME, start + REEL_FRAMES}};
    if (start > 0)
        unaided.game_frames.look_at = unaided.from;
    struct progress_line line = {0};
    struct progress progress = terminal_progress(&line, false);
    struct measurement measurement = {0};
    bool found = measure(&unaided, &progress, &measurement, failure);
    terminal_clear_progress(&line);
    const struct candidate *player = &measurement.choice.candidates[0];
    if (found)
        *suggestion = (struct suggestion){
            player->frame, grid_box_to_video(&measurement.video.grid, player->frame, player->box),
            measurement.tiles.source == TILE_DETECTED ? measurement.tiles.size_px : 0};
    measurement_free(&measurement);
    return found || failure->status == STATUS_NOTHING;
}

static struct tiles guess_tiles(struct game_frames *game_frames, int frame, double tile_px)
{
    const struct grid *grid = &game_frames_info(game_frames)->grid;
    struct picture picture = picture_new(grid->width, grid->height);
    struct tile_finder *finder = tile_finder_new();
    struct failure unread; // the reel has shown that it can be
    double time_s = 0;
    if (game_frames_read(game_frames, frame, &picture, &time_s, &unread) == READ_PICTURE)
        tile_finder_offer(finder, &picture, 0, 0);
    // The page shows the grid, and the user judges it there.
    struct notes unused = {0};
    struct tiles tiles = tile_finder_result(finder, tile_px, &unused);
    notes_free(&unused);
    tile_finder_free(finder);
    picture_free(&picture);
    return tiles;
}

static bool write_page(struct game_frames *game_frames, const struct game_frames_options *options,
                       struct suggestion suggestion, const char *path, const struct guard *guard,
                       struct failure *failure)
{
    int frame = suggestion.frame;
    if (options->look_at.kind &&
        !game_frames_find_frame(game_frames, options->look_at, &frame, failure))
        return false;
    g_autoptr(GArray) reel = reel_around(game_frames, frame, failure);
    if (!reel)
        return false;
    if (options->look_at.kind == POSITION_UNSET)
        frame = reel_fullest_frame(reel);
    const struct grid *grid = &game_frames_info(game_frames)->grid;
    g_autofree char *html = pick_page_html(&(struct pick_page){
        .program = g_get_prgname(),
        .options = options,
        .grid = grid,
        .reel = reel,
        .frame = frame,
        .box = box_is_empty(suggestion.box) ? suggestion.box
                                            : grid_box_to_game(grid, frame, suggestion.box),
        .tiles = guess_tiles(game_frames, frame, suggestion.tile_px)});
    g_autoptr(GBytes) sealed = seal_markup(html);
    return guard_write(guard, path, sealed, failure);
}

bool command_pick(int argc, char **argv, struct failure *failure)
{
    struct game_frames_options options = {0};
    const char *output = NULL;
    g_auto(Guard) guard = {0};
    const struct option_row rows[] = {
        {"at", "POS", option_position, &options.look_at,
         "a frame (120) or a time (2.5s or 1:02.5) to start on;\nby default, one with the player "
         "boxed",
         0},
        {"output", "FILE", option_text, &output, "the page to write (VIDEO-NAME-pick.html)", 'o'},
        {0},
    };
    const struct usage usage = {
        .operands = "VIDEO",
        .least_operands = 1,
        .most_operands = 1,
        .about =
            "Writes a page on which to move through the clip. Open it in a browser, drag a box\n"
            "around the player, and copy the finished `jumpscope measure` command.",
        .examples = "  jumpscope pick capture.avi\n"
                    "  jumpscope pick capture.mp4 --at 2.5s -o pick.html\n",
        .options = rows,
        .game_frames = &options,
        .guard = &guard,
    };
    struct operands operands;
    if (!options_parse(&usage, argc, argv, &operands, failure))
        return false;
    options.path = operands.words[0];
    g_autofree char *path =
        output ? g_strdup(output) : name_after_video(options.path, "-pick.html");
    if (!guard_check_single(&guard, path, failure))
        return false;

    struct suggestion suggestion = {0};
    if (options.look_at.kind == POSITION_UNSET && !suggest(&options, &suggestion, failure))
        return false;
    if (!box_is_empty(suggestion.box))
        options.look_at = (struct position){POSITION_FRAME, suggestion.frame};
    struct game_frames *game_frames = game_frames_open(&options, failure);
    bool written =
        game_frames && write_page(game_frames, &options, suggestion, path, &guard, failure);
    game_frames_close(game_frames);
    if (written && g_file_test(path, G_FILE_TEST_IS_REGULAR)) { // not into a page on a pipe
        g_autofree char *name = words_printable(path);
        printf("Wrote %s. Open it in a browser.\n", name);
    }
    return written;
}
