// What `measure` and `frame` print and leave on disk.
#include "report/draw/canvas.h"
#include "support/check.h"
#include "support/files.h"
#include "support/game.h"
#include "support/shell.h"

#include <jansson.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define MEASURE "measure clip.avi --sprite 78,185,20,26 "
#define REPORTS ".jumpscope-files height.png report.html report.json report.txt track.csv"

static int set_up(void **state)
{
    scratch_enter(state);
    struct game_options options = game_article();
    options.script = "12 30J 28";
    struct game *game = game_new(&options);
    game_write_clip(game, "clip.avi", NULL);
    game_free(game);
    return 0;
}

static void expect_success(struct outcome outcome)
{
    assert_string_equal(outcome.err, "");
    assert_int_equal(outcome.status, 0);
    outcome_free(&outcome);
}

static void writes_what_it_printed_to_the_default_folder(void **state G_GNUC_UNUSED)
{
    struct outcome outcome = run_jumpscope(MEASURE);
    assert_non_null(strstr(outcome.out, "22 frames, 64 px, 4 tiles: gravity 41.32"));
    g_autofree char *saved = read_text("clip.jumpscope/report.txt");
    assert_non_null(strstr(outcome.out, "export clip.jumpscope --engine"));
    assert_true(g_str_has_prefix(saved, outcome.out));
    expect_listing("clip.jumpscope/frames", "000011.png 000033.png 000056.png");
    expect_success(outcome);
}

static void takes_a_bare_video_for_measure(void **state G_GNUC_UNUSED)
{
    struct outcome outcome = run_jumpscope("clip.avi --frames none -o bare");
    assert_non_null(strstr(outcome.out, "22 frames, 64 px, 4 tiles: gravity 41.32"));
    expect_listing("bare", REPORTS);
    expect_success(outcome);
}

// The opener outlives the program, so the shell waits for its word on a pipe.
static void opens_the_page(void **state G_GNUC_UNUSED)
{
    skip_on_windows(); // windows/check has its own
    write_text("bin/xdg-open", "#!/bin/sh\nprintf '%s|' \"$@\" >opened\n");
    write_text("open", "chmod +x bin/xdg-open && cp bin/xdg-open bin/open && mkfifo opened\n"
                       "PATH=$PWD/bin \"$JUMPSCOPE\" " MEASURE
                       "--frames none --open -o '-a $page' >/dev/null && timeout 60 cat opened\n");
    struct outcome outcome = run_command("sh open");
    g_autofree char *expected = g_canonicalize_filename("-a $page/report.html|", NULL);
    assert_string_equal(outcome.out, expected);
    expect_success(outcome);

    outcome = run_command("sh -c 'PATH=/nowhere \"$JUMPSCOPE\" " MEASURE "--frames none --open'");
    assert_int_equal(outcome.status, 0);
    assert_non_null(strstr(outcome.err, "open it in a browser"));
    outcome_free(&outcome);
}

static void passes_its_options_on(void **state G_GNUC_UNUSED)
{
    struct outcome outcome =
        run_jumpscope(MEASURE "--at 4 --from 2 --to 65 --tile 8 --fps 25 --scale 1 --fix 8=86,208 "
                              "--frames none --json -q -o made/json");
    expect_text("made/json/report.json", outcome.out);
    expect_listing("made/json", REPORTS);
    json_auto_t *report = json_loads(outcome.out, 0, NULL);
    int frames = 0;
    double tiles = 0;
    double seconds = 0;
    assert_int_equal(json_unpack(report, "{s{si} s{sF sF}}", "video", "frames", &frames, "article",
                                 "height_tiles", &tiles, "seconds_to_apex", &seconds),
                     0);
    assert_int_equal(frames, 64);
    assert_near(tiles, 8, 0);
    assert_near(seconds, 0.88, 1e-6);
    g_autofree char *csv = read_text("made/json/track.csv");
    assert_non_null(strstr(csv, "\n8,0.32,6,seen,86,208,"));
    expect_success(outcome);
}

static void writes_the_track_of_a_clip_without_a_jump(void **state G_GNUC_UNUSED)
{
    struct outcome outcome = run_jumpscope(MEASURE "--to 18 -o still");
    assert_int_equal(outcome.status, 3);
    g_autofree char *csv = read_text("still/track.csv");
    assert_non_null(strstr(csv, "\n9,0.18,9,seen,"));
    outcome_free(&outcome);
}

static void keeps_earlier_results_when_a_run_fails(void **state G_GNUC_UNUSED)
{
    expect_success(run_jumpscope(MEASURE "--frames none -o kept"));
    g_autofree char *before = read_text("kept/report.json");
    expect_refusal(run_jumpscope("measure missing.avi -o kept"), 1, "missing.avi");
    expect_refusal(run_jumpscope("measure clip.avi --sprite 300,0,8,8 -o kept"), 2, "outside");
    expect_refusal(run_jumpscope("measure clip.avi --sprite 100,70,8,8 -o kept"), 3, "");
#ifndef _WIN32
    expect_refusal(run_command("sh -c 'ulimit -f 16; \"$JUMPSCOPE\" " MEASURE "--tile 8 -o kept'"),
                   1, "cannot write kept/");
#endif
    expect_listing("kept", REPORTS);
    expect_text("kept/report.json", before);
}

static void checks_the_folder_before_the_video(void **state G_GNUC_UNUSED)
{
    expect_refusal(run_jumpscope("measure missing.avi -o clip.avi/out"), 1, "write clip.avi/out");
    write_text("drawn/strobe.png", "mine");
    expect_refusal(run_jumpscope("measure missing.avi -o drawn"), 1, "strobe.png");
}

static void discards_its_draft_when_interrupted(void **state G_GNUC_UNUSED)
{
    skip_on_windows();
    write_text("stop", "\"$JUMPSCOPE\" " MEASURE "--frames all -o stopped >/dev/null &\n"
                       "until [ -e stopped/.jumpscope-draft ] || ! kill -0 $!; do :; done\n"
                       "kill $!; wait $!\n");
    write_text("stopped/notes.txt", "mine");
    struct outcome outcome = run_command("bash stop");
    // On a busy machine the run may finish before the signal comes.
    if (access("stopped/report.json", F_OK) != 0) {
        assert_int_equal(outcome.status, 128 + SIGTERM);
        expect_listing("stopped", "notes.txt");
    }
    assert_int_not_equal(access("stopped/.jumpscope-draft", F_OK), 0);
    outcome_free(&outcome);
}

static void writes_the_frame_at_a_time(void **state G_GNUC_UNUSED)
{
    struct outcome outcome = run_jumpscope("frame clip.avi --at 0.5s --zoom 5");
    assert_string_equal(outcome.out, "Wrote clip-frame-25.png\n");
    expect_success(outcome);
    g_autoptr(cairo_surface_t) picture = read_png("clip-frame-25.png");
    assert_in_range(cairo_image_surface_get_width(picture), 5 * 256, 6 * 256);

    expect_refusal(run_jumpscope("frame clip.avi --at 70"), 2, "end");
    expect_refusal(run_jumpscope("frame clip.avi --zoom 64"), 2, "at most 32");
    expect_refusal(run_jumpscope("frame clip.avi -o nowhere/a.png"), 1, "nowhere/a.png");
}

static void names_numbered_pictures_after_their_folder(void **state G_GNUC_UNUSED)
{
    write_text("shots.v2/notes.txt", "");
    run_ffmpeg("-i clip.avi -frames:v 2 shots.v2/%%03d.png");
    expect_success(run_jumpscope("frame shots.v2/%%03d.png --fps 50"));
    assert_int_equal(access("shots.v2-frame-0.png", F_OK), 0);
    expect_success(run_jumpscope("frame shots.v2/*.png --fps 50 --at 1"));
    assert_int_equal(access("shots.v2-frame-1.png", F_OK), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_what_it_printed_to_the_default_folder),
        cmocka_unit_test(takes_a_bare_video_for_measure),
        cmocka_unit_test(opens_the_page),
        cmocka_unit_test(passes_its_options_on),
        cmocka_unit_test(writes_the_track_of_a_clip_without_a_jump),
        cmocka_unit_test(keeps_earlier_results_when_a_run_fails),
        cmocka_unit_test(checks_the_folder_before_the_video),
        cmocka_unit_test(discards_its_draft_when_interrupted),
        cmocka_unit_test(writes_the_frame_at_a_time),
        cmocka_unit_test(names_numbered_pictures_after_their_folder),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
