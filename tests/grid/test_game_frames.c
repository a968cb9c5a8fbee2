// Frames are found by their time, read in any order, and kept.
#include "grid/game_frames.h"
#include "support/check.h"
#include "support/game.h"
#include "support/shell.h"

#include <string.h>

#define EXACT "-c:v utvideo -pix_fmt gbrp"

enum { WIDTH = 256, HEIGHT = 192 };

static int enter(void **state)
{
    if (scratch_enter(state) != 0)
        return -1;
    struct game_options options = game_meadow();
    options.width = WIDTH;
    options.height = HEIGHT;
    options.script = "20 50RJ 55R";
    struct game *game = game_new(&options);
    game_write_clip(game, "game.avi", EXACT);
    game_free(game);
    return 0;
}

static struct game_frames *open_game_frames(struct game_frames_options options)
{
    struct failure failure = {0};
    struct game_frames *game_frames = game_frames_open(&options, &failure);
    assert_string_equal(failure.message, "");
    return game_frames;
}

// Runs of one, three and four black frames, read in any order.
static void only_a_short_blackout_repeats_the_picture(void **state)
{
    (void)state;
    run_ffmpeg("-i game.avi -vf \"drawbox=c=black:t=fill:enable='eq(n,0)+between(n,30,32)+"
               "between(n,40,43)'\" -frames:v 50 " EXACT " black.avi");
    struct game_frames *black = open_game_frames((struct game_frames_options){.path = "black.avi"});
    struct picture read = picture_new(WIDTH, HEIGHT);
    struct picture expected = picture_new(WIDTH, HEIGHT);
    struct failure failure = {0};
    double time_s = 0;
    static const int shown[][2] = {{0, 1},   {30, 29}, {31, 29}, {32, 29}, {33, 33},
                                   {40, -1}, {43, -1}, {32, 29}, {42, -1}, {44, 44}};
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++) {
        assert_int_equal(game_frames_read(black, shown[i][0], &read, &time_s, &failure),
                         READ_PICTURE);
        if (shown[i][1] < 0) {
            assert_int_equal(picture_row(&read, 0, 50)[50], 0);
            continue;
        }
        game_frames_read(black, shown[i][1], &expected, &time_s, &failure);
        assert_true(picture_row(&expected, 0, 50)[50] > 100);
        assert_memory_equal(read.plane[0], expected.plane[0], WIDTH * HEIGHT);
    }
    picture_free(&read);
    picture_free(&expected);
    game_frames_close(black);
}

static void a_time_finds_the_frame_on_screen(void **state)
{
    (void)state;
    run_ffmpeg("-i game.avi -vf format=yuv420p,scale=512:384:flags=bicubic,fade=in:60:30 " LIBX264
               "-preset ultrafast -qp 20 fade-in.mkv");
    struct game_frames *game_frames =
        open_game_frames((struct game_frames_options){.path = "fade-in.mkv"});
    struct failure failure = {0};
    const double times_s[] = {1.5, 0, 1.0 / 60, 0.51, 2.07};
    const int frames[] = {90, 0, 1, 30, 124};
    int frame = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        struct position position = {POSITION_SECONDS, times_s[i]};
        assert_true(game_frames_find_frame(game_frames, position, &frame, &failure));
        assert_int_equal(frame, frames[i]);
    }
    assert_false(game_frames_find_frame(game_frames, (struct position){POSITION_SECONDS, 3}, &frame,
                                        &failure));
    assert_false(game_frames_find_frame(game_frames, (struct position){POSITION_FRAME, 125}, &frame,
                                        &failure));
    assert_non_null(strstr(failure.message, "last frame is 124"));
    game_frames_close(game_frames);
}

static char *checksum_of(struct game_frames *game_frames, int frame)
{
    struct picture read = picture_new(WIDTH, HEIGHT);
    struct failure failure = {0};
    double time_s = 0;
    assert_int_equal(game_frames_read(game_frames, frame, &read, &time_s, &failure), READ_PICTURE);
    assert_near(time_s, frame / 60.0, 1e-6);
    char *sum = g_compute_checksum_for_data(G_CHECKSUM_MD5, read.plane[0],
                                            (size_t)PLANE_COUNT * read.stride * HEIGHT);
    picture_free(&read);
    return sum;
}

// There is room for some of them, so the second reading goes on from the kept ones into the file.
static void kept_pictures_are_those_of_the_file(void **state)
{
    (void)state;
    struct game_frames *game_frames =
        open_game_frames((struct game_frames_options){.path = "game.avi"});
    game_frames_keep(game_frames, (size_t)10 * PLANE_COUNT * WIDTH * HEIGHT);
    g_autoptr(GPtrArray) sums = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < 40; i++) {
        g_ptr_array_add(sums, checksum_of(game_frames, 20 + i % 20));
        assert_string_equal(sums->pdata[i], sums->pdata[i % 20]);
    }
    game_frames_close(game_frames);
}

// The file is emptied halfway, so what is read after that cannot have been decoded again.
static void pictures_that_are_kept_for_the_way_back_need_no_decoding(void **state G_GNUC_UNUSED)
{
    run_ffmpeg("-i game.avi -c:v ffv1 -g 25 keyed.avi");
    struct game_frames *game_frames =
        open_game_frames((struct game_frames_options){.path = "keyed.avi"});
    g_autoptr(GPtrArray) sums = g_ptr_array_new_with_free_func(g_free);
    for (int frame = 0; frame < 100; frame++)
        g_ptr_array_add(sums, checksum_of(game_frames, frame));
    assert_true(game_frames_keep_before(game_frames, 10, 80, 100, &(struct failure){0}));
    assert_int_equal(fclose(fopen("keyed.avi", "wb")), 0);
    for (int frame = 99; frame >= 10; frame--) {
        g_autofree char *sum = checksum_of(game_frames, frame);
        assert_string_equal(sum, sums->pdata[frame]);
    }
    game_frames_close(game_frames);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_short_blackout_repeats_the_picture),
        cmocka_unit_test(a_time_finds_the_frame_on_screen),
        cmocka_unit_test(kept_pictures_are_those_of_the_file),
        cmocka_unit_test(pictures_that_are_kept_for_the_way_back_need_no_decoding),
    };
    return cmocka_run_group_tests(tests, enter, scratch_leave);
}
