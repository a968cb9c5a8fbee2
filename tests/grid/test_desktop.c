// A game's window is found on a desktop, and nothing else is taken for one.
#include "grid/game_frames.h"
#include "grid/rectangle.h"
#include "support/check.h"
#include "support/game.h"
#include "support/shell.h"

#include <string.h>

#define QUICK LIBX264 "-preset ultrafast -pix_fmt yuv420p -qp 16"
// A title bar and a frame make the game's 256x192 a window of 260x218, at 400,200.
#define WINDOW "pad=iw+4:ih+26:2:24:navy,pad=960:540:400:200:white,drawbox=20:20:300:400:gray"

static int enter(void **state)
{
    if (scratch_enter(state) != 0)
        return -1;
    struct game_options options = game_meadow();
    options.width = 256;
    options.height = 192;
    options.script = "5 45J 70R";
    struct game *game = game_new(&options);
    game_write_clip(game, "game.avi", NULL);
    game_free(game);
    return 0;
}

static struct game_frames *settled(const char *filters)
{
    run_ffmpeg("-i game.avi -filter_complex \"%s\" " QUICK " clip.mkv", filters);
    struct game_frames *frames =
        game_frames_open(&(struct game_frames_options){.path = "clip.mkv"}, &(struct failure){0});
    game_frames_settle(frames, false);
    return frames;
}

static void assert_area(const char *filters, struct box expected, bool in_window)
{
    struct game_frames *frames = settled(filters);
    const struct grid *grid = &game_frames_info(frames)->grid;
    struct box area = grid_box_to_video(grid, 0, (struct box){0, 0, grid->width, grid->height});
    assert_near(area.x, expected.x, 2);
    assert_near(area.y, expected.y, 2);
    assert_near(area.width, expected.width, 4);
    assert_near(area.height, expected.height, 4);
    struct notes notes = {0};
    game_frames_add_notes(frames, false, &notes);
    assert_int_equal(notes_has(&notes.remarks, "allowed-for"), in_window);
    notes_free(&notes);
    game_frames_close(frames);
}

static const struct box WINDOW_WITH_MARGIN = {394, 194, 272, 230};

static void a_window_is_the_game_area(void **state G_GNUC_UNUSED)
{
    assert_area(WINDOW, WINDOW_WITH_MARGIN, true);
}

static void a_wall_in_the_game_is_not_the_side_of_the_window(void **state G_GNUC_UNUSED)
{
    assert_area("drawbox=238:0:3:192:black:fill," WINDOW, WINDOW_WITH_MARGIN, true);
}

static void the_recorder_may_be_stopped_outside_the_window(void **state G_GNUC_UNUSED)
{
    assert_area(WINDOW ",drawbox=50:50:200:100:red:fill:enable='gt(n,105)'", WINDOW_WITH_MARGIN,
                true);
}

// It changes between any two glances, and over a larger area than the game does.
static void a_terminal_may_print_beside_the_window(void **state G_GNUC_UNUSED)
{
    assert_area("trim=start_frame=5:end_frame=35,loop=11:30,setpts=N/60/TB," WINDOW
                ":fill,drawbox=50:50:200:100:black:fill:enable='lt(mod(n,80),40)'",
                WINDOW_WITH_MARGIN, true);
}

static void a_fine_title_does_not_hide_the_pixel_grid(void **state G_GNUC_UNUSED)
{
    struct game_frames *frames =
        settled("format=yuv444p,scale=512:384:flags=neighbor[game];"
                "color=gray:520x432:60,noise=c0s=100[frame];"
                "[frame][game]overlay=4:44:shortest=1,pad=1280:720:400:200:white,"
                "drawbox=20:20:300:600:gray");
    const struct grid *grid = &game_frames_info(frames)->grid;
    assert_near(grid->scale_y, 2, 0);
    assert_near(grid->height, 216, 16);
    game_frames_close(frames);
}

// The player keeps to one screen, so the webcam is the largest thing that changes.
#define WEBCAM                                                                                     \
    "setpts=N/60/TB,scale=1024:768:flags=neighbor[game];"                                          \
    "color=gray:240x180:60,noise=alls=100:allf=t,pad=248:188:4:4[cam];"                            \
    "[game][cam]overlay=700:60:shortest=1"

static void a_webcam_is_no_window(void **state G_GNUC_UNUSED)
{
    assert_area("trim=start_frame=5:end_frame=45," WEBCAM, (struct box){0, 0, 1024, 768}, false);
}

static void a_player_who_mostly_waits_is_no_clock(void **state G_GNUC_UNUSED)
{
    assert_area("trim=start_frame=5:end_frame=45,tpad=stop=50:stop_mode=clone,loop=2:90," WEBCAM,
                (struct box){0, 0, 1024, 768}, false);
}

static void fill(struct picture *picture, struct box box, uint8_t luma)
{
    for (int y = box.y; y < box.y + box.height; y++)
        memset(picture_row(picture, 0, y) + box.x, luma, box.width);
}

static void lines_that_run_on_close_no_rectangle(void **state G_GNUC_UNUSED)
{
    struct picture picture = picture_new(960, 540);
    for (int place_px = 50; place_px < 500; place_px += 100) {
        fill(&picture, (struct box){place_px, 0, 2, 540}, 80);
        fill(&picture, (struct box){0, place_px, 960, 2}, 80);
    }
    struct box player = {290, 290, 20, 20};
    assert_true(box_is_empty(rectangle_find(&picture, player)));
    struct box window = {210, 200, 320, 220};
    fill(&picture, window, 200);
    struct box found = rectangle_find(&picture, player);
    assert_memory_equal(&found, &window, sizeof window);
    picture_free(&picture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_window_is_the_game_area),
        cmocka_unit_test(a_wall_in_the_game_is_not_the_side_of_the_window),
        cmocka_unit_test(the_recorder_may_be_stopped_outside_the_window),
        cmocka_unit_test(a_terminal_may_print_beside_the_window),
        cmocka_unit_test(a_fine_title_does_not_hide_the_pixel_grid),
        cmocka_unit_test(a_webcam_is_no_window),
        cmocka_unit_test(a_player_who_mostly_waits_is_no_clock),
        cmocka_unit_test(lines_that_run_on_close_no_rectangle),
    };
    return cmocka_run_group_tests(tests, enter, scratch_leave);
}
