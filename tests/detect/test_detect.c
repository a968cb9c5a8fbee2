#include "detect/detect.h"
#include "support/check.h"
#include "support/game.h"
#include "support/shell.h"

#include <cairo.h>
#include <string.h>

static const char *const FIELD[] = {
    "                ", "                ", "  P       L     ",
    "################", "################", NULL,
};
static const char *const EMPTY_FIELD[] = {
    "                ", "  P             ", "################", "################", NULL,
};
static const char ENLARGED[] =
    "-vf scale=iw*3:ih*3:flags=neighbor -c:v libx264rgb -qp 0 -preset ultrafast";
static const char LOSSY[] = LIBX264 "-pix_fmt yuv420p -preset ultrafast -crf 23";

struct trial {
    struct game *game;
    struct choice choice;
    struct notes notes;
    struct failure failure;
};

static struct trial record(struct game_options options, const char *encoding)
{
    struct trial trial = {.game = game_new(&options)};
    game_write_clip(trial.game, "clip.mkv", encoding);
    return trial;
}

static void finish(struct trial *trial)
{
    game_free(trial->game);
    notes_free(&trial->notes);
}

static bool choose(struct trial *trial, struct detect_options options)
{
    notes_free(&trial->notes);
    trial->notes = (struct notes){0};
    struct game_frames *game_frames =
        game_frames_open(&(struct game_frames_options){.path = "clip.mkv"}, &trial->failure);
    assert_non_null(game_frames);
    struct passes passes = {game_frames, .notes = &trial->notes};
    bool done = detect_player(&passes, &options, 0, INT_MAX, &trial->choice, &trial->failure);
    game_frames_close(game_frames);
    return done;
}

static bool lies_within(struct box inner, struct box outer)
{
    struct box both = box_overlap(inner, outer);
    return both.width == inner.width && both.height == inner.height;
}

static void expect_player(struct trial *trial, struct detect_options options, int slack_px)
{
    if (!choose(trial, options))
        fail_msg("%s", trial->failure.message);
    struct candidate chosen = trial->choice.candidates[0];
    struct box truth = trial->game->truth[chosen.frame].box;
    struct box room = truth; // a crouch may be given the room of the standing pose before it
    room.y = MIN(truth.y, trial->game->truth[MAX(chosen.frame - 3, 0)].box.y);
    room.height += truth.y - room.y;
    if (!lies_within(box_grown(truth, -1, -1), chosen.box) ||
        !lies_within(chosen.box, box_grown(room, slack_px, slack_px)))
        fail_msg("chose %d,%d,%d,%d in frame %d, where the player is %d,%d,%d,%d", chosen.box.x,
                 chosen.box.y, chosen.box.width, chosen.box.height, chosen.frame, truth.x, truth.y,
                 truth.width, truth.height);
    assert_int_equal(trial->choice.doubt, CHOICE_SURE);
    if (trial->notes.warnings.count > 0)
        fail_msg("%s", trial->notes.warnings.items[0].message);
}

static void expect_failure(struct trial *trial, struct detect_options options, enum status status,
                           const char *words)
{
    assert_false(choose(trial, options));
    assert_int_equal(trial->failure.status, status);
    assert_non_null(strstr(trial->failure.message, words));
}

static struct game_options field(const char *const *level, const char *script)
{
    struct game_options options = game_meadow();
    options.level = level;
    options.script = script;
    options.width = 192;
    options.height = 144;
    options.camera = GAME_CAMERA_FIXED;
    return options;
}

static struct detect_options point_on_player(const struct game *game, int frame, int scale)
{
    struct box box = game->truth[frame].box;
    return (struct detect_options){.has_foot = true,
                                   .foot_x = scale * (box.x + box.width / 2.0),
                                   .foot_y = scale * (box.y + box.height - 3),
                                   .at = {POSITION_FRAME, frame}};
}

static void clips_a_box_and_refuses_one_outside(void **state)
{
    (void)state;
    struct trial trial = record(field(EMPTY_FIELD, "5"), NULL);
    assert_true(choose(
        &trial, (struct detect_options){.sprite = {-4, 10, 20, 30}, .at = {POSITION_FRAME, 3}}));
    assert_int_equal(trial.choice.candidates[0].frame, 3);
    assert_memory_equal(&trial.choice.candidates[0].box, (&(struct box){0, 10, 16, 30}),
                        sizeof(struct box));
    expect_failure(&trial, (struct detect_options){.sprite = {5000, 10, 20, 30}}, STATUS_USAGE,
                   "outside the picture");
    expect_failure(&trial, (struct detect_options){.has_foot = true, .foot_x = -3}, STATUS_USAGE,
                   "outside the picture");
    finish(&trial);
}

static void finds_the_player_in_each_game(void **state)
{
    (void)state;
    struct game_options games[] = {game_article(), game_meadow(), game_cavern(), game_meadow()};
    games[3].camera = GAME_CAMERA_LOCKED;
    games[3].parallax = false;
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        struct trial trial = record(games[i], NULL);
        expect_player(&trial, (struct detect_options){0}, 4);
        finish(&trial);
    }
}

static void finds_the_player_in_lossy_video(void **state)
{
    (void)state;
    struct trial trial = record(game_meadow(), LOSSY);
    expect_player(&trial, (struct detect_options){0}, 5);
    finish(&trial);
}

static void waits_for_the_player_while_a_look_alike_hops(void **state)
{
    (void)state;
    struct trial trial = record(field(FIELD, "400 40J 40 6J 50 40J 30 10J 50"), NULL);
    expect_player(&trial, (struct detect_options){0}, 2);
    finish(&trial);
}

static void warns_of_a_toss_up(void **state)
{
    (void)state;
    struct trial trial = record(field(EMPTY_FIELD, "10 40J 30 8J 50"),
                                "-vf split[a][b];[b]negate[c];[a][c]hstack -c:v ffv1");
    assert_true(choose(&trial, (struct detect_options){0}));
    assert_int_equal(trial.choice.count, 2);
    assert_int_equal(trial.choice.doubt, CHOICE_TOSS_UP);
    finish(&trial);
}

static void grows_a_point_into_a_box(void **state)
{
    (void)state;
    struct trial trial = record(field(FIELD, "150 40J 30 30R 20"), NULL);
    expect_player(&trial, point_on_player(trial.game, 0, 1), 2);   // long before it moves
    expect_player(&trial, point_on_player(trial.game, 158, 1), 3); // in the air
    expect_player(&trial, point_on_player(trial.game, 265, 1), 4); // after its last move
    expect_failure(&trial, (struct detect_options){.has_foot = true, .foot_x = 100, .foot_y = 60},
                   STATUS_NOTHING, "nothing moves");
    finish(&trial);
}

static void takes_what_moves_through_the_point_and_not_what_ended_there(void **state)
{
    (void)state;
    struct game_options options = field(EMPTY_FIELD, "60 70R 60");
    struct trial trial = {.game = game_new(&options)};
    struct detect_options point = point_on_player(trial.game, 90, 1);
    g_autofree char *encoding = g_strdup_printf(
        "-vf \"color=red:14x14[b];[in][b]overlay=%.0f:%.0f-60*(0.8-t):enable='lte(t,0.8)':"
        "shortest=1:format=rgb\" -c:v ffv1",
        point.foot_x - 7, point.foot_y - 7);
    game_write_clip(trial.game, "clip.mkv", encoding);
    expect_player(&trial, point, 4);
    finish(&trial);
}

static void grows_a_point_when_the_camera_is_locked(void **state)
{
    (void)state;
    struct game_options options = game_meadow();
    options.camera = GAME_CAMERA_LOCKED;
    options.parallax = false;
    options.script = "10 40J 20";
    struct trial trial = record(options, NULL);
    expect_player(&trial, point_on_player(trial.game, 0, 1), 4);
    finish(&trial);
}

static void cut_out(const struct game *game, int frame, int scale, const char *filters)
{
    struct box box = box_grown(game->truth[frame].box, 1, 0);
    run_ffmpeg(
        "-i clip.mkv -vf 'select=eq(n\\,%d),format=rgb24,crop=%d:%d:%d:%d,%s' -frames:v 1 cut.png",
        frame, scale * box.width, scale * box.height, scale * box.x, scale * box.y, filters);
}

static void finds_a_cutout_in_video_or_game_pixels(void **state)
{
    (void)state;
    struct trial trial = record(field(FIELD, "10 25J"), ENLARGED);
    struct detect_options options = {.sprite_image = "cut.png"};
    cut_out(trial.game, 0, 3, "hflip");
    expect_player(&trial, point_on_player(trial.game, 0, 3), 2);
    expect_player(&trial, options, 2);
    assert_int_equal(trial.choice.candidates[0].frame, 0);
    cut_out(trial.game, 25, 3, "scale=iw/3:ih/3:flags=neighbor");
    expect_player(&trial, options, 2);
    assert_int_equal(trial.game->truth[trial.choice.candidates[0].frame].pose, GAME_RISE);
    finish(&trial);
}

// The pixels of the first frame that differ once the player has jumped away.
static void write_transparent_cutout(const struct game *game, int away_frame)
{
    int width = game->options.width;
    g_autofree uint8_t *with = g_new(uint8_t, (size_t)3 * width * game->options.height);
    g_autofree uint8_t *without = g_new(uint8_t, (size_t)3 * width * game->options.height);
    game_draw_rgb(game, 0, with);
    game_draw_rgb(game, away_frame, without);
    struct box box = box_grown(game->truth[0].box, 8, 8);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, box.width, box.height);
    uint32_t *pixels = (void *)cairo_image_surface_get_data(image);
    for (int i = 0; i < box.width * box.height; i++) {
        int at = 3 * ((box.y + i / box.width) * width + box.x + i % box.width);
        if (memcmp(with + at, without + at, 3) != 0)
            pixels[i] = 0xff000000U | with[at] << 16 | with[at + 1] << 8 | with[at + 2];
    }
    cairo_surface_mark_dirty(image);
    assert_int_equal(cairo_surface_write_to_png(image, "cut.png"), CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(image);
}

static void finds_a_transparent_cutout_beside_a_look_alike(void **state)
{
    (void)state;
    struct trial trial = record(field(FIELD, "10 25J"), LOSSY);
    write_transparent_cutout(trial.game, 30);
    expect_player(&trial, (struct detect_options){.sprite_image = "cut.png"}, 2);
    finish(&trial);
}

static void refuses_a_useless_cutout(void **state)
{
    (void)state;
    struct trial trial = record(field(EMPTY_FIELD, "5"), NULL);
    struct detect_options options = {.sprite_image = "cut.png"};
    expect_failure(&trial, options, STATUS_FILE, "no such file");
    assert_true(g_file_set_contents("cut.png", "not a picture", -1, NULL));
    expect_failure(&trial, options, STATUS_FILE, "not a readable PNG");
    run_ffmpeg("-f lavfi -i testsrc=s=900x700 -frames:v 1 cut.png");
    expect_failure(&trial, options, STATUS_USAGE, "larger than the picture");
    run_ffmpeg("-f lavfi -i testsrc=s=20x20 -frames:v 1 cut.png");
    expect_failure(&trial, options, STATUS_NOTHING, "looks like the cut-out");
    finish(&trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(clips_a_box_and_refuses_one_outside, scratch_enter,
                                        scratch_leave),
        cmocka_unit_test_setup_teardown(finds_the_player_in_each_game, scratch_enter,
                                        scratch_leave),
        cmocka_unit_test_setup_teardown(finds_the_player_in_lossy_video, scratch_enter,
                                        scratch_leave),
        cmocka_unit_test_setup_teardown(waits_for_the_player_while_a_look_alike_hops, scratch_enter,
                                        scratch_leave),
        cmocka_unit_test_setup_teardown(warns_of_a_toss_up, scratch_enter, scratch_leave),
        cmocka_unit_test_setup_teardown(grows_a_point_into_a_box, scratch_enter, scratch_leave),
        cmocka_unit_test_setup_teardown(takes_what_moves_through_the_point_and_not_what_ended_there,
                                        scratch_enter, scratch_leave),
        cmocka_unit_test_setup_teardown(grows_a_point_when_the_camera_is_locked, scratch_enter,
                                        scratch_leave),
        cmocka_unit_test_setup_teardown(finds_a_cutout_in_video_or_game_pixels, scratch_enter,
                                        scratch_leave),
        cmocka_unit_test_setup_teardown(finds_a_transparent_cutout_beside_a_look_alike,
                                        scratch_enter, scratch_leave),
        cmocka_unit_test_setup_teardown(refuses_a_useless_cutout, scratch_enter, scratch_leave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
