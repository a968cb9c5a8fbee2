// The game area and the pixel grid are found in what recorders make of a game.
#include "grid/game_frames.h"
#include "support/check.h"
#include "support/game.h"
#include "support/shell.h"

#include <math.h>

#define EXACT "-c:v utvideo -pix_fmt gbrp"
#define LOSSY LIBX264 "-preset veryfast -pix_fmt yuv420p -qp 26"
#define QUICK LIBX264 "-preset ultrafast -pix_fmt yuv420p -qp 20"
#define ONE "-vf trim=end_frame=1,"

struct clip {
    const char *name, *encoding;
    double scale_x, scale_y, left, top;
};

// Of a game of 256x192.
enum { WIDTH = 256, HEIGHT = 192 };

static const struct clip enlarged[] = {
    {"window.avi", ONE "scale=768:576:flags=neighbor,pad=812:604:22:14 " EXACT, 3, 3, 22, 14},
    {"fraction.avi", ONE "scale=1152:864:flags=neighbor " EXACT, 4.5, 4.5, 0, 0},
    {"narrow.avi", ONE "scale=480:360:flags=neighbor " EXACT, 1.875, 1.875, 0, 0},
    {"one-axis.avi", ONE "scale=512:192:flags=neighbor " EXACT, 2, 1, 0, 0},
    {"framed.avi", ONE "scale=512:384:flags=neighbor,pad=640:480:20:48:gray " EXACT, 2, 2, 20, 48},
    {"pillars.mkv", ONE "scale=1440:1080:flags=bicubic,pad=1920:1080:240:0 " LOSSY, 5.625, 5.625,
     240, 0},
    {"stretched.mkv", ONE "scale=922:576:flags=bilinear " LOSSY, 922.0 / WIDTH, 3, 0, 0},
    {"small.mkv", ONE "scale=384:288:flags=bicubic " LOSSY, 1.5, 1.5, 0, 0},
    {"flat.avi", ONE "scale=1024:384:flags=neighbor " EXACT, 4, 2, 0, 0},
    {"wide.mkv", ONE "scale=682:384:flags=bilinear " LOSSY, 682.0 / WIDTH, 2, 0, 0},
    {"fade-in.mkv", "-vf format=yuv420p,scale=512:384:flags=bicubic,fade=in:60:30 " QUICK, 2, 2, 0,
     0},
};

static const char *const others[] = {
    ONE "null " LOSSY " native.mkv",
    ONE "rotate=0.3 " EXACT " smooth.avi",
    ONE "scale=384:240:flags=bicubic " LOSSY " slight.mkv",
    ONE "scale=340:256:flags=bicubic " LOSSY " even.mkv",
    ONE "scale=768:576:flags=neighbor,drawgrid=-9:-1:9999:3:black@0.3:t=1 " LOSSY " lines-3.mkv",
    "-vf scale=1024:768:flags=neighbor,drawgrid=-9:-2:9999:4:black@0.5:t=2 " QUICK " lines-4.mkv",
    ONE "scale=768:576:flags=bicubic,rotate=0.3,gblur=sigma=2 " EXACT " blurred.avi",
    ONE "scale=768:576:flags=neighbor,crop=700:500:31:20 " EXACT " cut.avi",
    ONE "drawbox=h=130:c=black:t=fill,scale=768:576:flags=neighbor " EXACT " black-sky.avi",
    ONE "split[a][b];[a]scale=1280:768,noise=alls=100[desk];"
        "[b]scale=768:576:flags=neighbor[game];[desk][game]overlay=200:100 " EXACT " desktop.avi",
    ONE "split[a][b];[a]crop=256:40:0:152,scale=511:40:flags=neighbor,noise=alls=100[menu];"
        "[b]scale=512:384:flags=neighbor[game];[game][menu]overlay " EXACT " menu.avi",
    "-vf "
    "format=yuv420p,scale=512:384:flags=neighbor,split[a][b];[b]scale=576:432:flags=neighbor[c];"
    "[a][c]overlay=enable='gte(n\\,100)' " QUICK " zoom.mkv",
};

static struct game *game;

static int enter(void **state)
{
    if (scratch_enter(state) != 0)
        return -1;
    struct game_options options = game_meadow();
    options.width = WIDTH;
    options.height = HEIGHT;
    options.script = "20 50RJ 55R";
    game = game_new(&options);
    game_write_clip(game, "game.avi", EXACT);
    g_autoptr(GString) outputs = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(enlarged); i++)
        g_string_append_printf(outputs, " %s %s", enlarged[i].encoding, enlarged[i].name);
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        g_string_append_printf(outputs, " %s", others[i]);
    run_ffmpeg("-i game.avi %s", outputs->str);
    return 0;
}

static int leave(void **state)
{
    game_free(game);
    return scratch_leave(state);
}

static struct game_frames *open_game_frames(struct game_frames_options options)
{
    struct failure failure = {0};
    struct game_frames *game_frames = game_frames_open(&options, &failure);
    assert_string_equal(failure.message, "");
    return game_frames;
}

// The grid, after checking the code of the first note, which is "" for none.
static struct grid grid_of(struct game_frames_options options, const char *note)
{
    print_message("%s\n", options.path);
    struct game_frames *game_frames = open_game_frames(options);
    struct grid grid = game_frames_info(game_frames)->grid;
    struct picture picture = picture_new(grid.width, grid.height);
    struct failure failure = {0};
    double time_s = 0;
    for (int frame = 0;
         game_frames_read(game_frames, frame, &picture, &time_s, &failure) == READ_PICTURE;)
        frame += 60;
    struct notes notes = {0};
    game_frames_add_notes(game_frames, false, &notes);
    struct note_list list = notes.warnings.count > 0 ? notes.warnings : notes.remarks;
    assert_string_equal(list.count > 0 ? list.items[0].code : "", note);
    notes_free(&notes);
    picture_free(&picture);
    game_frames_close(game_frames);
    return grid;
}

static void assert_grid(struct grid grid, struct grid expected)
{
    assert_int_equal(grid.source, expected.source);
    assert_near(grid.scale_x, expected.scale_x, 0.001);
    assert_near(grid.scale_y, expected.scale_y, 0.001);
    assert_near(grid.origin_x, expected.origin_x, 0.3);
    assert_near(grid.origin_y, expected.origin_y, 0.3);
    assert_int_equal(grid.width, expected.width);
    assert_int_equal(grid.height, expected.height);
}

static void enlargements_and_borders_are_found(void **state)
{
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(enlarged); i++) {
        struct clip clip = enlarged[i];
        assert_grid(grid_of((struct game_frames_options){.path = clip.name}, ""),
                    (struct grid){.source = GRID_DETECTED,
                                  clip.scale_x,
                                  clip.scale_y,
                                  clip.left,
                                  clip.top,
                                  WIDTH,
                                  HEIGHT});
    }
}

static struct picture first_picture(const char *path)
{
    struct game_frames *game_frames = open_game_frames((struct game_frames_options){.path = path});
    struct picture picture = picture_new(WIDTH, HEIGHT);
    struct failure failure = {0};
    double time_s = 0;
    assert_int_equal(game_frames_read(game_frames, 0, &picture, &time_s, &failure), READ_PICTURE);
    game_frames_close(game_frames);
    return picture;
}

static void a_lossless_enlargement_gives_the_very_same_pixels(void **state)
{
    (void)state;
    struct picture native = first_picture("game.avi");
    const char *paths[] = {"window.avi", "fraction.avi", "one-axis.avi"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        struct picture picture = first_picture(paths[i]);
        for (int plane = 0; plane < PLANE_COUNT; plane++)
            assert_memory_equal(picture.plane[plane], native.plane[plane], WIDTH * HEIGHT);
        picture_free(&picture);
    }
    picture_free(&native);
}

static void tiles_and_smooth_art_are_no_enlargement(void **state)
{
    (void)state;
    struct grid native = {.source = GRID_NATIVE, 1, 1, 0, 0, WIDTH, HEIGHT};
    assert_grid(grid_of((struct game_frames_options){.path = "game.avi"}, ""), native);
    assert_grid(grid_of((struct game_frames_options){.path = "native.mkv"}, ""), native);
    assert_grid(grid_of((struct game_frames_options){.path = "smooth.avi"}, ""), native);
    assert_grid(grid_of((struct game_frames_options){.path = "blurred.avi"}, "grid-unknown"),
                (struct grid){.source = GRID_UNKNOWN, 1, 1, 0, 0, 768, 576});
}

// Nearly all edges are the rims of tiles, and an eighth or a seventh of a tile fits those too.
static void a_part_of_a_plain_tile_is_no_pixel(void **state G_GNUC_UNUSED)
{
    static const struct {
        int tile_px, scale;
        const char *scaler;
    } CASES[] = {{16, 2, "neighbor"}, {18, 2, "neighbor"}, {16, 3, "bicubic"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *name = g_strdup_printf("rims-%zu.avi", i);
        run_ffmpeg("-f lavfi -i \"color=s=256x192:d=0.04,format=gray,geq='st(0,%d);"
                   "if(gte(Y,(7-2*gte(X,9*ld(0)))*ld(0)),if(mod(X,ld(0))*mod(Y,ld(0)),"
                   "if(mod(X+1,ld(0))*mod(Y+1,ld(0)),120,60),180),"
                   "230*(1-%d*lt(abs(Y-40),2)*lt(mod(X*X,7),2)))'\" "
                   "-vf drawbox=51:71:13:17:black:fill,scale=iw*%d:-1:flags=%s " EXACT " %s",
                   CASES[i].tile_px, CASES[i].scale > 2, CASES[i].scale, CASES[i].scaler, name);
        struct grid grid = grid_of((struct game_frames_options){.path = name}, "");
        assert_near(grid.scale_x, CASES[i].scale, 0.001);
        assert_near(grid.scale_y, CASES[i].scale, 0.001);
    }
}

static void the_grid_need_not_start_at_the_corner(void **state)
{
    (void)state;
    assert_grid(grid_of((struct game_frames_options){.path = "cut.avi"}, ""),
                (struct grid){.source = GRID_DETECTED, 3, 3, -1, 1, 234, 166});
}

static void scanlines_do_not_halve_the_rows(void **state)
{
    (void)state;
    for (int scale = 3; scale <= 4; scale++) {
        g_autofree char *path = g_strdup_printf("lines-%d.mkv", scale);
        struct grid grid = grid_of((struct game_frames_options){.path = path}, "");
        assert_near(grid.scale_x, scale, 0.001);
        assert_near(grid.scale_y, scale, 0.001);
        assert_int_equal(grid.height, HEIGHT);
    }
}

static void a_slight_uneven_stretch_draws_a_warning(void **state)
{
    (void)state;
    grid_of((struct game_frames_options){.path = "slight.mkv"}, "grid-unclear");
}

static void a_black_sky_is_no_border(void **state)
{
    (void)state;
    assert_grid(grid_of((struct game_frames_options){.path = "black-sky.avi"}, ""),
                (struct grid){.source = GRID_DETECTED, 3, 3, 0, 0, WIDTH, HEIGHT});
}

static void a_small_video_with_a_menu_above_the_game(void **state)
{
    (void)state;
    assert_grid(grid_of((struct game_frames_options){.path = "menu.avi"}, "grid-unknown"),
                (struct grid){.source = GRID_DETECTED, 2, 2, 0, 0, WIDTH, HEIGHT});
}

static void a_game_in_a_window_on_a_busy_desktop(void **state)
{
    (void)state;
    struct grid grid = grid_of((struct game_frames_options){.path = "desktop.avi"}, "grid-unknown");
    assert_near(grid.scale_x, 3, 0.001);
    assert_near(grid.scale_y, 3, 0.001);
    assert_near(remainder(grid.origin_x - 200, 3), 0, 0.3);
    assert_grid(
        grid_of((struct game_frames_options){.path = "desktop.avi", .crop = {200, 100, 768, 576}},
                ""),
        (struct grid){.source = GRID_DETECTED, 3, 3, 200, 100, WIDTH, HEIGHT});
}

static void a_later_change_of_scale_draws_a_warning(void **state)
{
    (void)state;
    assert_near(grid_of((struct game_frames_options){.path = "zoom.mkv"}, "grid-changed").scale_x,
                2, 0);
}

static struct grid settled_grid(const char *path, bool shows_game)
{
    struct game_frames *game_frames = open_game_frames((struct game_frames_options){.path = path});
    game_frames_settle(game_frames, shows_game);
    struct grid grid = game_frames_info(game_frames)->grid;
    game_frames_close(game_frames);
    return grid;
}

// The first quarter has pixels twice as large. Keyframes are many, one, or not to be sought.
static void most_of_the_clip_decides_the_grid(void **state)
{
    (void)state;
    const char *paths[] = {"opening.mp4", "opening.mkv", "opening.ts", "opening.gif"};
    run_ffmpeg(
        "-i game.avi -vf split[a][b];[b]crop=iw/2:ih/2:0:ih/2,scale=iw*4:ih*4:flags=neighbor[c];"
        "[a]scale=iw*2:ih*2:flags=neighbor[d];[d][c]overlay=enable='lt(n\\,30)' " QUICK
        " opening.mkv");
    run_ffmpeg("-i opening.mkv -g 10 " QUICK " opening.mp4 -g 10 " QUICK " opening.ts "
               "-r 10 -pix_fmt gray opening.gif");
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        print_message("%s\n", paths[i]);
        assert_near(settled_grid(paths[i], false).scale_y, 2, 0);
    }
    assert_near(settled_grid(paths[0], true).scale_y, 4, 0);
}

// The art's pixels are 4 wide and move in steps of 2. At first, its two layers are in step across.
static void layers_in_step_along_one_axis_leave_pixels_square(void **state G_GNUC_UNUSED)
{
    run_ffmpeg("-i game.avi -vf crop=128:96:0:96,format=yuv420p,scale=512:384:flags=neighbor,"
               "split=3[a][b][c];[b]crop=256:384:0:0[left];[c][left]overlay=0:2[both];"
               "[a][both]overlay=x='2*gte(n\\,5)' -g 10 " QUICK " layers.mkv");
    struct grid grid = settled_grid("layers.mkv", true);
    assert_near(grid.scale_x, 2, 0);
    assert_near(grid.scale_y, 2, 0);
}

static void a_false_border_is_outvoted_in_a_slightly_enlarged_picture(void **state G_GNUC_UNUSED)
{
    run_ffmpeg("-i game.avi -vf format=yuv420p,scale=340:256:flags=bicubic,"
               "drawbox=w=60:c=black:t=fill:enable='lt(n\\,10)',"
               "drawbox=x=280:c=black:t=fill:enable='lt(n\\,10)' -g 10 " QUICK " curtains.mkv");
    assert_int_equal(settled_grid("curtains.mkv", true).width, 220);
    assert_int_equal(settled_grid("curtains.mkv", false).width, 340);
}

static void a_squeezed_picture_gets_square_tiles(void **state)
{
    (void)state;
    run_ffmpeg("-i game.avi " ONE
               "crop=16:16:32:170,scale=16:16,loop=179:1,tile=15x12 -frames:v 1 " EXACT
               " tiles.avi");
    run_ffmpeg("-i tiles.avi -vf scale=240:172 " LOSSY " squeezed.mkv -vf scale=260:192 " LOSSY
               " wide.mkv");
    struct grid squeezed = settled_grid("squeezed.mkv", true);
    assert_int_equal(squeezed.width, 240);
    assert_near(squeezed.height, 192, 1);
    struct grid wide = settled_grid("wide.mkv", true);
    assert_near(wide.width, 240, 1);
    assert_int_equal(wide.height, 192);
    assert_int_equal(settled_grid("native.mkv", true).height, HEIGHT);
}

// Two dashed lines, whose distance has nothing to do with the length of their dashes.
static void two_bands_are_no_squeezed_tiles(void **state)
{
    (void)state;
    run_ffmpeg("-f lavfi -i \"color=s=240x192:d=0.1,format=gray,geq='lum=40+180*lt(mod(X,8),4)*"
               "(between(Y,99,100)+between(Y,110,110)+(eq(Y,109)+eq(Y,111))/2)'\" " EXACT
               " bands.avi");
    assert_int_equal(settled_grid("bands.avi", true).height, 192);
}

static void a_given_scale_and_crop_are_honoured(void **state)
{
    (void)state;
    assert_grid(grid_of((struct game_frames_options){.path = "window.avi", .scale_x = 3}, ""),
                (struct grid){.source = GRID_GIVEN, 3, 3, 22, 14, WIDTH, HEIGHT});
    assert_grid(
        grid_of((struct game_frames_options){.path = "fraction.avi", .scale_x = 1}, "grid-unclear"),
        (struct grid){.source = GRID_GIVEN, 1, 1, 0, 0, 1152, 864});
    assert_grid(grid_of((struct game_frames_options){.path = "blurred.avi",
                                                     .scale_x = 4,
                                                     .scale_y = 2,
                                                     .crop = {10, 20, 400, 300}},
                        "grid-unknown"),
                (struct grid){.source = GRID_GIVEN, 4, 2, 10, 20, 100, 150});

    const struct game_frames_options wrong[] = {{.path = "game.avi", .crop = {200, 0, 100, 100}},
                                                {.path = "game.avi", .scale_x = 0.5},
                                                {.path = "game.avi", .scale_x = 100}};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        struct failure failure = {0};
        assert_null(game_frames_open(&wrong[i], &failure));
        assert_int_equal(failure.status, STATUS_USAGE);
    }
}

static void a_faint_grid_puts_only_a_given_tile_in_doubt(void **state G_GNUC_UNUSED)
{
    g_autofree char *sample = source_path("samples/article.avi");
    g_autofree char *quoted = g_shell_quote(sample);
    run_ffmpeg(
        "-i %s -frames:v 1 -vf scale=768:576:flags=neighbor,gblur=sigma=2.2 -c:v ffv1 faint.mkv",
        quoted);
    const char *const paths[] = {"faint.mkv", "even.mkv"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        struct game_frames *game_frames =
            open_game_frames((struct game_frames_options){.path = paths[i]});
        for (int tile_given = 0; tile_given < 2; tile_given++) {
            struct notes notes = {0};
            game_frames_add_notes(game_frames, tile_given, &notes);
            assert_int_equal(notes_has(&notes.warnings, "grid-unclear"), tile_given);
            assert_int_equal(notes_has(&notes.remarks, "grid-unknown"), !tile_given);
            notes_free(&notes);
        }
        game_frames_close(game_frames);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enlargements_and_borders_are_found),
        cmocka_unit_test(a_lossless_enlargement_gives_the_very_same_pixels),
        cmocka_unit_test(tiles_and_smooth_art_are_no_enlargement),
        cmocka_unit_test(a_part_of_a_plain_tile_is_no_pixel),
        cmocka_unit_test(the_grid_need_not_start_at_the_corner),
        cmocka_unit_test(scanlines_do_not_halve_the_rows),
        cmocka_unit_test(a_slight_uneven_stretch_draws_a_warning),
        cmocka_unit_test(a_black_sky_is_no_border),
        cmocka_unit_test(a_small_video_with_a_menu_above_the_game),
        cmocka_unit_test(a_game_in_a_window_on_a_busy_desktop),
        cmocka_unit_test(a_later_change_of_scale_draws_a_warning),
        cmocka_unit_test(most_of_the_clip_decides_the_grid),
        cmocka_unit_test(layers_in_step_along_one_axis_leave_pixels_square),
        cmocka_unit_test(a_false_border_is_outvoted_in_a_slightly_enlarged_picture),
        cmocka_unit_test(a_squeezed_picture_gets_square_tiles),
        cmocka_unit_test(two_bands_are_no_squeezed_tiles),
        cmocka_unit_test(a_given_scale_and_crop_are_honoured),
        cmocka_unit_test(a_faint_grid_puts_only_a_given_tile_in_doubt),
    };
    return cmocka_run_group_tests(tests, enter, leave);
}
