#include "report/draw/canvas.h"
#include "report/draw/plot.h"
#include "report/draw/rulers.h"
#include "report/draw/scenery.h"
#include "report/lookup.h"
#include "report/report.h"
#include "support/check.h"
#include "support/files.h"
#include "support/measured.h"
#include "support/shell.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum { FRAME_ZOOM = 3 }; // of the test game's annotated frames

static struct measurement measurement;

static void measure_script(struct game_options options, const char *script)
{
    options.script = script;
    measurement = measured_game(&options);
}

// Jumps of ten ticks, for tests that write many frames.
static struct game_options game_of_hops(void)
{
    struct game_options options = game_article();
    options.rule = (struct game_rule){.launch = 5, .gravity_rise = 1, .gravity_fall = 1};
    options.height = 128;
    return options;
}

static int tear_down(void **state)
{
    measurement_free(&measurement);
    measurement = (struct measurement){0};
    return scratch_leave(state);
}

static bool write_report(enum frames frames, int interrupted)
{
    struct failure failure;
    atomic_int flag = interrupted;
    return report_write(
        &measurement,
        &(struct report_options){"out", &(struct guard){0}, frames, NULL, &flag, CLIP_NONE},
        &failure);
}

static int frames_written(void)
{
    g_autoptr(GDir) listing = g_dir_open("out/frames", 0, NULL);
    int count = 0;
    while (listing && g_dir_read_name(listing))
        count++;
    return count;
}

static struct box bounds_of(cairo_surface_t *surface, uint32_t colour)
{
    struct box bounds = {0};
    int width = cairo_image_surface_get_width(surface);
    int count = width * cairo_image_surface_get_height(surface);
    const uint32_t *words = (const void *)cairo_image_surface_get_data(surface);
    for (int i = 0; i < count; i++)
        if ((words[i] & COLOUR_WHITE) == colour)
            bounds = box_around_both(bounds, (struct box){i % width, i / width, 1, 1});
    return bounds;
}

static void writes_the_frames_asked_for(void **state G_GNUC_UNUSED)
{
    measure_script(game_of_hops(), "6 10J 6");
    const struct jump *jump = &measurement.analysis.jumps[0];
    assert_true(write_report(FRAMES_ALL, 0));
    assert_int_equal(frames_written(), measurement.track.count);
    assert_true(write_report(FRAMES_JUMPS, 0));
    assert_int_equal(frames_written(), jump->landing_frame - jump->takeoff_frame + 1);
    assert_true(write_report(FRAMES_KEY, 0));
    expect_listing("out/frames", "000005.png 000010.png 000016.png");

    assert_false(write_report(FRAMES_NONE, 1));
    expect_listing("out",
                   ".jumpscope-files frames height.png player-sprite.png report.html report.json "
                   "report.txt strobe.png track.csv");
    assert_true(write_report(FRAMES_NONE, 0));
    expect_listing("out",
                   ".jumpscope-files height.png report.html report.json report.txt track.csv");
}

static void marks_the_foot_and_the_takeoff_line_under_scrolling(void **state G_GNUC_UNUSED)
{
    struct game_options options = game_meadow();
    options.camera = GAME_CAMERA_LOCKED;
    measure_script(options, "6 6R 3RJ 30R");
    assert_true(write_report(FRAMES_KEY, 0));
    const struct jump *jump = &measurement.analysis.jumps[0];
    const struct observation *apex = observation_at(&measurement, jump->apex_frame);
    g_autofree char *path = g_strdup_printf("out/frames/%06d.png", apex->frame);
    g_autoptr(cairo_surface_t) frame = read_png(path);

    assert_int_equal(
        pixel_at(frame, (int)apex->foot_x * FRAME_ZOOM, (int)apex->foot_y * FRAME_ZOOM),
        COLOUR_FOOT);
    assert_near(bounds_of(frame, COLOUR_LEVEL).y, (apex->foot_y + jump->height_px + 1) * FRAME_ZOOM,
                0);
}

static void spreads_a_jump_on_the_spot(void **state G_GNUC_UNUSED)
{
    measure_script(game_article(), "6 30J 22");
    assert_true(write_report(FRAMES_KEY, 0));
    g_autoptr(cairo_surface_t) strobe = read_png("out/strobe.png");
    struct box dots = bounds_of(strobe, COLOUR_PATH);
    assert_true(dots.width > cairo_image_surface_get_width(strobe) / 2);
    assert_near(dots.height, bounds_of(strobe, COLOUR_LEVEL).height, 10);

    // Beside the arc there is only one colour and the tile grid, and no scenery to pass through.
    uint32_t air = pixel_at(strobe, dots.x / 3, dots.y + 20);
    int alike = 0;
    for (int y = dots.y; y < dots.y + dots.height; y++)
        alike += pixel_at(strobe, dots.x / 3, y) == air;
    assert_true(alike > 0.9 * dots.height);
}

static void draws_no_measurement_at_a_top_that_was_not_seen(void **state G_GNUC_UNUSED)
{
    enum { COLOUR_MEASURED = 0x1c2130 };
    measure_script(game_article(), "6 30J 22");
    const struct jump *jump = &measurement.analysis.jumps[0];
    struct box lines[3];
    int dot_pixels[3] = {0};
    for (enum sighting sighting = SIGHTING_LOST; sighting <= SIGHTING_SEEN; sighting++) {
        struct observation kept[25];
        struct observation *first = &measurement.track.observations[jump->apex_frame - 12];
        for (int i = 0; i < 25; i++) {
            kept[i] = first[i];
            if (sighting == SIGHTING_LOST)
                first[i] = (struct observation){kept[i].frame, kept[i].tick, .pose = NO_POSE};
            first[i].sighting = sighting;
        }
        assert_true(write_report(FRAMES_KEY, 0));
        memcpy(first, kept, sizeof kept);
        g_autoptr(cairo_surface_t) strobe = read_png("out/strobe.png");
        lines[sighting] = bounds_of(strobe, COLOUR_LEVEL);
        g_autoptr(cairo_surface_t) plot = read_png("out/height.png");
        for (int y = 0; y < cairo_image_surface_get_height(plot); y++)
            for (int x = 0; x < cairo_image_surface_get_width(plot); x++)
                dot_pixels[sighting] += pixel_at(plot, x, y) == COLOUR_MEASURED;
    }
    assert_near(lines[SIGHTING_LOST].height, lines[SIGHTING_SEEN].height, 2);
    assert_int_equal(dot_pixels[SIGHTING_INFERRED], dot_pixels[SIGHTING_LOST]);
    assert_true(dot_pixels[SIGHTING_INFERRED] < dot_pixels[SIGHTING_SEEN]);
}

static void takes_the_player_out_of_the_scenery(void **state G_GNUC_UNUSED)
{
    measure_script(game_article(), "6 30J 22");
    const struct jump *jump = &measurement.analysis.jumps[0];
    struct scenery scenery = scenery_new(&measurement, jump);
    struct picture picture =
        picture_new(measurement.video.grid.width, measurement.video.grid.height);
    for (int frame = 0; frame < measurement.track.count; frame++) {
        struct box player = observation_at(&measurement, frame)->box;
        picture_set_rgb(&picture, player.x, player.y, (struct rgb){255, 255, 255});
        scenery_offer_frame(&scenery, frame, &picture);
        for (int plane = 0; plane < PLANE_COUNT; plane++)
            picture_row(&picture, plane, player.y)[player.x] = 0;
    }
    g_autoptr(cairo_t) cr = canvas_new(picture.width, picture.height, COLOUR_WHITE);
    scenery_paint(&scenery, cr);
    assert_true(box_is_empty(bounds_of(cairo_get_target(cr), COLOUR_WHITE)));
    picture_free(&picture);
    scenery_free(&scenery);
}

static void leaves_no_patch_around_the_player_under_parallax(void **state G_GNUC_UNUSED)
{
    struct game_options options = game_meadow();
    options.camera = GAME_CAMERA_LOCKED;
    measure_script(options, "6 6R 3RJ 30R");
    const struct jump *jump = &measurement.analysis.jumps[0];
    const struct observation *takeoff = observation_at(&measurement, jump->takeoff_frame);
    struct scenery scenery = scenery_new(&measurement, jump);
    struct picture picture = picture_new(options.width, options.height);
    scenery_offer_frame(&scenery, jump->apex_frame, &picture);
    struct point beside = {takeoff->box.x - 1, takeoff->box.y};
    picture_set_rgb(&picture, beside.x, beside.y, (struct rgb){255, 255, 255});
    scenery_offer_frame(&scenery, jump->takeoff_frame, &picture);

    g_autoptr(cairo_t) cr = canvas_new(picture.width, picture.height, COLOUR_NIGHT);
    cairo_translate(cr, -takeoff->camera_x, -takeoff->camera_y);
    scenery_paint(&scenery, cr);
    assert_int_equal(pixel_at(cairo_get_target(cr), beside.x, beside.y), COLOUR_WHITE);
    picture_free(&picture);
    scenery_free(&scenery);
}

static void bounds_the_default_frames_and_says_so(void **state G_GNUC_UNUSED)
{
    enum { JUMPS = 28 };
    g_autoptr(GString) script = g_string_new("6");
    for (int i = 0; i < JUMPS; i++)
        g_string_append(script, " 10J 6");
    measure_script(game_of_hops(), script->str);
    assert_int_equal(measurement.analysis.jump_count, JUMPS);
    assert_true(write_report(FRAMES_KEY, 0));
    assert_in_range(frames_written(), 3 * 24, 3 * 25);
    g_autofree char *text = read_text("out/report.txt");
    assert_non_null(strstr(text, "Of the 28 jumps"));
}

static void shows_the_chosen_sprite_and_the_runners_up(void **state G_GNUC_UNUSED)
{
    measure_script(game_cavern(), "12");
    measurement.choice.method = CHOICE_AUTOMATIC;
    assert_true(write_report(FRAMES_KEY, 0));
    g_autoptr(cairo_surface_t) alone = read_png("out/player.png");
    assert_true(bounds_of(alone, COLOUR_PATH).height > 100);

    measurement.choice.candidates[measurement.choice.count++] =
        (struct candidate){.frame = 9, .box = {0, 0, 250, 1}};
    assert_true(write_report(FRAMES_KEY, 0));
    g_autoptr(cairo_surface_t) both = read_png("out/player.png");
    assert_true(cairo_image_surface_get_width(both) > cairo_image_surface_get_width(alone));
}

static void gives_the_height_of_the_player_as_it_stands(void **state G_GNUC_UNUSED)
{
    measure_script(game_article(), "12 30J 22");
    struct box standing = measurement.track.observations[0].box;
    for (int frame = 13; frame < 55; frame++) // most of the clip
        measurement.track.observations[frame].box.height += 5;
    assert_near(player_height_px(&measurement), standing.height, 0);
}

static void keeps_the_numbers_when_the_video_has_gone(void **state G_GNUC_UNUSED)
{
    measure_script(game_article(), "6 30J 22");
    assert_int_equal(truncate("clip.avi", 0), 0);
    assert_true(write_report(FRAMES_KEY, 0));
    g_autofree char *text = read_text("out/report.txt");
    assert_non_null(strstr(text, "41.32"));
    assert_non_null(strstr(text, "could not be read a second time"));
}

static void rules_a_scaled_picture_in_video_pixels(void **state G_GNUC_UNUSED)
{
    // The grey pixel starts at video pixel 100,100, which has a long tick on both rulers.
    struct grid grid = {.source = GRID_DETECTED, 4.5, 2, 10, 20, 64, 64};
    struct picture picture = picture_new(grid.width, grid.height);
    picture_set_rgb(&picture, 20, 40, (struct rgb){128, 128, 128});
    enum { ZOOM = 3, INTO_RULER = 10 };
    g_autoptr(cairo_surface_t) ruled = rulers_draw(&picture, &grid, ZOOM, "");
    struct rgb blank = picture_get_rgb(&picture, 0, 0);
    struct box area = bounds_of(ruled, blank.red << 16 | blank.green << 8 | blank.blue);
    int x = area.x + 20 * ZOOM;
    int y = area.y + area.height - 24 * ZOOM;
    assert_int_equal(pixel_at(ruled, x + 1, y + 1), 0x808080);
    assert_int_equal(pixel_at(ruled, x, area.y - INTO_RULER), COLOUR_WHITE);
    assert_int_equal(pixel_at(ruled, area.x - INTO_RULER, y), COLOUR_WHITE);
    assert_int_equal(pixel_at(ruled, x + ZOOM, area.y - INTO_RULER), COLOUR_NIGHT);
    picture_free(&picture);
}

static void plots_around_points_that_are_missing(void **state G_GNUC_UNUSED)
{
    const struct plot_point points[] = {{0, 0}, {1, NAN}, {INFINITY, 1}, {2, -3}};
    struct plot_series series = {"\xff", PLOT_DOTS, plot_colour(0), points, G_N_ELEMENTS(points),
                                 NULL};
    g_autoptr(cairo_surface_t) plot = plot_draw(
        &(struct plot){.x_label = "x", .y_label = "y", .series = &series, .series_count = 1});
    assert_true(bounds_of(plot, plot_colour(0)).width > cairo_image_surface_get_width(plot) * 0.8);
}

static void draws_a_script_that_the_main_font_lacks(void **state G_GNUC_UNUSED)
{
    struct outcome fonts = run_command("fc-list :lang=ja");
    bool has_font = *fonts.out != '\0';
    outcome_free(&fonts);
    if (!has_font)
        skip();
    uint32_t shades[2]; // two boxes would be alike
    for (int i = 0; i < 2; i++) {
        g_autoptr(cairo_t) cr = canvas_new(40, 40, COLOUR_NIGHT);
        canvas_text(cr, 2, 20, (struct type){32, COLOUR_WHITE, false, ALIGN_LEFT}, i ? "跳" : "一");
        shades[i] = canvas_mean_colour(cairo_get_target(cr));
    }
    assert_true(shades[1] > shades[0]);
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_enter, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(writes_the_frames_asked_for),
        IN_SCRATCH(marks_the_foot_and_the_takeoff_line_under_scrolling),
        IN_SCRATCH(spreads_a_jump_on_the_spot),
        IN_SCRATCH(draws_no_measurement_at_a_top_that_was_not_seen),
        IN_SCRATCH(takes_the_player_out_of_the_scenery),
        IN_SCRATCH(leaves_no_patch_around_the_player_under_parallax),
        IN_SCRATCH(bounds_the_default_frames_and_says_so),
        IN_SCRATCH(shows_the_chosen_sprite_and_the_runners_up),
        IN_SCRATCH(gives_the_height_of_the_player_as_it_stands),
        IN_SCRATCH(keeps_the_numbers_when_the_video_has_gone),
        cmocka_unit_test(rules_a_scaled_picture_in_video_pixels),
        cmocka_unit_test(draws_a_script_that_the_main_font_lacks),
        cmocka_unit_test(plots_around_points_that_are_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
