// Pixels come out upright and in their true colours, from any pixel format.
#include "support/check.h"
#include "support/shell.h"
#include "support/stripes.h"
#include "video/taps.h"

#include <math.h>

enum { WIDTH = 48, HEIGHT = 32, PATCH_PX = 16, ACROSS = WIDTH / PATCH_PX };

static const struct rgb patches[] = {{255, 0, 0}, {0, 255, 0},     {0, 0, 255},
                                     {0, 0, 0},   {255, 255, 255}, {198, 123, 41}};

#define BT709 "-colorspace bt709 -vf scale=out_color_matrix=bt709"

static const struct {
    const char *name, *encoding;
    int tolerance;
} clips[] = {
    {"bottom-up.avi", "-vf vflip -c:v rawvideo -pix_fmt rgb555le -flipped_raw_rgb 1", 8},
    {"rgb565.nut", "-c:v rawvideo -pix_fmt rgb565le", 8},
    {"bgr24.avi", "-c:v rawvideo -pix_fmt bgr24", 2},
    {"bgr0.avi", "-c:v ffv1 -pix_fmt bgr0", 2},
    {"planar.avi", "-c:v utvideo -pix_fmt gbrp", 2},
    {"rgb48.nut", "-c:v rawvideo -pix_fmt rgb48be", 3},
    {"palette.gif", "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none", 2},
    {"bt601.mkv", "-c:v ffv1 -pix_fmt yuv420p", 4},
    {"bt709.mkv", "-c:v ffv1 -pix_fmt yuv420p " BT709, 4},
    {"full.mkv", "-c:v ffv1 -pix_fmt yuv444p -color_range pc " BT709 ":out_range=pc", 4},
    {"ten-bit.mkv", "-c:v ffv1 -pix_fmt yuv420p10le " BT709, 5},
    {"nv12.nut", "-c:v rawvideo -pix_fmt nv12", 4},
    {"yuyv.avi", "-c:v rawvideo -pix_fmt yuyv422", 4},
    {"jpeg.avi", "-c:v mjpeg -q:v 2 -pix_fmt yuvj420p", 4},
    {"odd-size.mkv", "-vf crop=47:31:0:0 -c:v ffv1 -pix_fmt yuv420p", 4},
};

// What undoes each of these when the file is played.
static const struct {
    const char *filter;
    int degrees;
} turns[] = {{"transpose=1", 90}, {"hflip,vflip", 180}, {"transpose=2", 270}};

static int enter(void **state)
{
    if (scratch_enter(state) != 0)
        return -1;
    g_autoptr(GString) outputs = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(clips); i++)
        g_string_append_printf(outputs, " %s %s", clips[i].encoding, clips[i].name);
    for (size_t i = 0; i < G_N_ELEMENTS(turns); i++)
        g_string_append_printf(outputs, " -vf %s -c:v libx264 -qp 0 -pix_fmt yuv420p side%d.mp4",
                               turns[i].filter, turns[i].degrees);
    struct feed feed =
        feed_ffmpeg("-f rawvideo -pix_fmt rgb24 -s %dx%d -i - %s", WIDTH, HEIGHT, outputs->str);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        feed_write(&feed, &patches[i / WIDTH / PATCH_PX * ACROSS + i % WIDTH / PATCH_PX], 3);
    feed_finish(&feed);
    return 0;
}

static void assert_colour(const struct picture *picture, int x, int y, struct rgb expected,
                          int tolerance)
{
    struct rgb colour = picture_get_rgb(picture, x, y);
    assert_near(colour.red, expected.red, tolerance);
    assert_near(colour.green, expected.green, tolerance);
    assert_near(colour.blue, expected.blue, tolerance);
}

// Both pixel by pixel, and through a lattice that leaves out the first column of patches.
static void assert_patches(const char *path, int tolerance)
{
    print_message("%s\n", path);
    struct video *video = stripes_open(path, 0);
    struct picture whole = stripes_picture(video, 0);
    struct picture cells = picture_new(ACROSS - 1, HEIGHT / PATCH_PX);
    struct lattice lattice = {
        {PATCH_PX, PATCH_PX, cells.width}, {0, PATCH_PX, cells.height}, false};
    struct failure failure = {0};
    assert_int_equal(video_read(video, 0, &lattice, &cells, &failure), READ_PICTURE);
    for (int i = 0; i < (int)G_N_ELEMENTS(patches); i++) {
        int x = i % ACROSS;
        int y = i / ACROSS;
        assert_colour(&whole, x * PATCH_PX + 8, y * PATCH_PX + 8, patches[i], tolerance);
        if (x > 0)
            assert_colour(&cells, x - 1, y, patches[i], tolerance);
    }
    picture_free(&whole);
    picture_free(&cells);
    video_close(video);
}

static void every_pixel_format_matrix_and_range(void **state)
{
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(clips); i++)
        assert_patches(clips[i].name, clips[i].tolerance);
}

static void a_rotated_picture_is_turned_upright(void **state)
{
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(turns); i++) {
        int degrees = turns[i].degrees;
        // FFmpeg 6 replaced the tag with this option.
        struct outcome outcome =
            run_command("ffmpeg -nostdin -y -display_rotation %d -i side%d.mp4 -c copy rotated.mp4",
                        degrees, degrees);
        if (outcome.status != 0)
            run_ffmpeg("-i side%d.mp4 -c copy -metadata:s:v rotate=%d rotated.mp4", degrees,
                       degrees);
        outcome_free(&outcome);
        assert_patches("rotated.mp4", 4);
    }
}

enum { MOST_CELLS = 70, ROW_PX = 9 * MOST_CELLS };

static void fill_randomly(GRand *random, uint8_t *bytes, int count)
{
    for (int i = 0; i < count; i++)
        bytes[i] = (uint8_t)g_rand_int(random);
}

static void a_sharp_enlargement_gives_back_its_pixels_exactly(void **state)
{
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    uint8_t cells[MOST_CELLS];
    uint8_t row[ROW_PX + TAP_COUNT] = {0};
    uint8_t out[MOST_CELLS];
    uint32_t scratch[MOST_CELLS];
    for (int count = 1; count <= MOST_CELLS; count++) {
        double scale = g_rand_double_range(random, 1, 9);
        int length = (int)lround(count * scale);
        fill_randomly(random, cells, count);
        for (int x = 0; x < length; x++)
            row[x] = cells[MIN((int)((x + 0.5) / scale), count - 1)];
        struct taps taps = taps_new((struct lattice_axis){0, scale, count}, length, true);
        taps_shrink_row(&taps, row + taps.start, scratch, out);
        assert_memory_equal(out, cells, count);
        taps_free(&taps);
    }
}

static void the_kernels_agree_with_plain_sums(void **state)
{
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    uint8_t pixels[TAP_COUNT][ROW_PX + TAP_COUNT];
    const uint8_t *rows[] = {pixels[0], pixels[1], pixels[2], pixels[3]};
    uint8_t shrunk[MOST_CELLS];
    uint8_t blended[MOST_CELLS];
    uint32_t scratch[MOST_CELLS];
    for (int count = 1; count <= MOST_CELLS; count++) {
        fill_randomly(random, (uint8_t *)pixels, sizeof pixels);
        struct lattice_axis axis = {0, g_rand_double_range(random, 0.5, 9), count};
        struct taps taps = taps_new(axis, ROW_PX, false);
        taps_shrink_row(&taps, rows[0] + taps.start, scratch, shrunk);
        taps_blend_rows(rows, taps.weights[0], blended, count);
        for (int x = 0; x < count; x++) {
            int along = TAP_UNIT / 2;
            int down = TAP_UNIT / 2;
            for (int i = 0; i < TAP_COUNT; i++) {
                along += rows[0][taps.first[x] + i] * taps.weights[x][i];
                down += rows[i][x] * taps.weights[0][i];
            }
            assert_int_equal(shrunk[x], along / TAP_UNIT);
            assert_int_equal(blended[x], down / TAP_UNIT);
        }
        taps_free(&taps);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pixel_format_matrix_and_range),
        cmocka_unit_test(a_rotated_picture_is_turned_upright),
        cmocka_unit_test(a_sharp_enlargement_gives_back_its_pixels_exactly),
        cmocka_unit_test(the_kernels_agree_with_plain_sums),
    };
    return cmocka_run_group_tests(tests, enter, scratch_leave);
}
