#include "camera/window.h"
#include "support/check.h"
#include "support/game.h"
#include "support/shell.h"

#include <limits.h>
#include <string.h>

enum { FRAMES = 300, WIDTH = 96, HEIGHT = 64 };

static const char *const LEVEL[] = {" P f b  f", "#########", "#########", NULL};

static struct game *game;

static int enter(void **state)
{
    struct game_options options = game_meadow();
    options.width = WIDTH;
    options.height = HEIGHT;
    options.level = LEVEL;
    options.camera = GAME_CAMERA_LOCKED;
    options.parallax = options.status_bar = false;
    options.script = "300R";
    game = game_new(&options);
    int status = scratch_enter(state);
    if (status == 0)
        game_write_clip(game, "clip.avi", NULL);
    return status;
}

static int leave(void **state)
{
    game_free(game);
    return scratch_leave(state);
}

static struct game_frames *open_game_frames(const char *path, int width, int height)
{
    struct failure failure = {0};
    struct game_frames *game_frames = game_frames_open(
        &(struct game_frames_options){.path = path, .scale_x = 1, .crop = {0, 0, width, height}},
        &failure);
    assert_non_null(game_frames);
    return game_frames;
}

static void expect_shot(const struct decoded_frame *decoded, int frame)
{
    assert_non_null(decoded);
    assert_int_equal(decoded->frame, frame);
    assert_near(decoded->time_s, (double)frame / game->options.fps, 1e-6);
    struct picture drawn = picture_new(WIDTH, HEIGHT);
    game_draw(game, frame, &drawn);
    int worst = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            worst = MAX(
                worst, ABS(picture_row(&decoded->picture, 0, y)[x] - picture_row(&drawn, 0, y)[x]));
    assert_in_range(worst, 0, 1);
    picture_free(&drawn);
}

static bool shows_the_scroll(const struct decoded_frame *decoded)
{
    int step_px = game->truth[decoded->frame].camera.x - game->truth[decoded->frame - 1].camera.x;
    for (int i = 0; i < decoded->flow.layer_count; i++)
        if (decoded->flow.layers[i].shift.x == step_px && decoded->flow.layers[i].shift.y == 0)
            return true;
    return false;
}

static void finish(struct window *window, struct game_frames *game_frames)
{
    struct failure failure = {0};
    assert_true(window_stop(window, &failure));
    window_free(window);
    game_frames_close(game_frames);
}

static void keeps_a_whole_capacity_while_it_slides_to_the_end(void **state)
{
    (void)state;
    struct game_frames *game_frames = open_game_frames("clip.avi", WIDTH, HEIGHT);
    struct window *window = window_new(game_frames, LONG_WINDOW_FRAMES);
    int capacity = window_capacity(window);
    assert_true(2 * capacity < FRAMES);
    window_start(window, 0, INT_MAX);
    for (int frame = 0; frame < FRAMES; frame++) {
        int oldest = MAX(frame + 1 - capacity, 0);
        window_keep_from(window, oldest);
        expect_shot(window_get(window, frame), frame);
        expect_shot(window_get(window, oldest), oldest);
        assert_null(window_get(window, oldest - 1));
        assert_true(frame == 0 || shows_the_scroll(window_get(window, frame)));
    }
    window_keep_from(window, FRAMES - 1);
    assert_null(window_get(window, FRAMES));
    finish(window, game_frames);
}

static void starts_again_anywhere_and_ends_where_told(void **state)
{
    (void)state;
    struct game_frames *game_frames = open_game_frames("clip.avi", WIDTH, HEIGHT);
    struct window *window = window_new(game_frames, LONG_WINDOW_FRAMES);
    struct failure failure = {0};
    for (int first = 250; first >= 0; first -= 125) {
        window_start(window, first, first + 9);
        for (int frame = first + 9; frame >= first; frame--)
            expect_shot(window_get(window, frame), frame);
        assert_near(window_get(window, first)->flow.change, 0, 0);
        assert_true(window_get(window, first + 1)->flow.change > 0);
        assert_null(window_get(window, first - 1));
        assert_null(window_get(window, first + 10));
        assert_true(window_stop(window, &failure));
    }
    window_start(window, FRAMES, INT_MAX);
    assert_null(window_get(window, FRAMES));
    finish(window, game_frames);
}

static void stops_a_thread_that_waits_for_room(void **state)
{
    (void)state;
    struct game_frames *game_frames = open_game_frames("clip.avi", WIDTH, HEIGHT);
    struct window *window = window_new(game_frames, LONG_WINDOW_FRAMES);
    int last = window_capacity(window) - 1;
    window_start(window, 0, INT_MAX);
    expect_shot(window_get(window, last), last);
    finish(window, game_frames);
}

static void a_failure_to_read_comes_out_when_it_stops(void **state)
{
    (void)state;
    // At this rate the clip runs past the longest that a video may be.
    struct game_frames_options options = {
        .path = "clip.avi", .fps = 0.002, .scale_x = 1, .crop = {0, 0, WIDTH, HEIGHT}};
    struct failure failure = {0};
    struct game_frames *game_frames = game_frames_open(&options, &failure);
    assert_non_null(game_frames);
    struct window *window = window_new(game_frames, LONG_WINDOW_FRAMES);
    window_start(window, FRAMES - 1, INT_MAX);
    assert_null(window_get(window, FRAMES - 1));
    assert_false(window_stop(window, &failure));
    assert_int_equal(failure.status, STATUS_FILE);
    assert_non_null(strstr(failure.message, "longer than the limit"));

    window_start(window, 0, 0);
    assert_non_null(window_get(window, 0));
    finish(window, game_frames);
}

static void holds_fewer_large_pictures(void **state)
{
    (void)state;
    run_ffmpeg("-i clip.avi -frames:v 1 -s 1280x720 -c:v utvideo large.avi");
    struct game_frames *game_frames = open_game_frames("large.avi", 1280, 720);
    struct window *window = window_new(game_frames, LONG_WINDOW_FRAMES);
    assert_in_range(window_capacity(window), 16, (64 << 20) / (1280 * 720 * PLANE_COUNT));
    window_free(window);
    game_frames_close(game_frames);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_a_whole_capacity_while_it_slides_to_the_end),
        cmocka_unit_test(starts_again_anywhere_and_ends_where_told),
        cmocka_unit_test(stops_a_thread_that_waits_for_room),
        cmocka_unit_test(a_failure_to_read_comes_out_when_it_stops),
        cmocka_unit_test(holds_fewer_large_pictures),
    };
    return cmocka_run_group_tests(tests, enter, leave);
}
