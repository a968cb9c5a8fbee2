// `measure` on several files, and its labels, units and animation.
#include "report/draw/canvas.h"
#include "support/check.h"
#include "support/files.h"
#include "support/game.h"
#include "support/shell.h"

#include <jansson.h>
#include <string.h>
#include <unistd.h>

#define BOX " --sprite 78,185,20,26 --frames none "

static void write_game(const char *path, const char *script)
{
    struct game_options options = game_article();
    options.script = script;
    struct game *game = game_new(&options);
    game_write_clip(game, path, NULL);
    game_free(game);
}

static int set_up(void **state)
{
    scratch_enter(state);
    write_text("other/broken.avi", "no video");
    write_game("clip.avi", "12 30J 28");
    write_game("other/clip.avi", "12 30J 24");
    return 0;
}

static void expect_in(const char *text, const char *words)
{
    if (!strstr(text, words))
        fail_msg("no '%s' in:\n%s", words, text);
}

static char *measure_quietly(const char *arguments)
{
    struct outcome outcome = run_jumpscope("measure %s", arguments);
    assert_string_equal(outcome.err, "");
    assert_int_equal(outcome.status, 0);
    g_free(outcome.err);
    return outcome.out;
}

static void measures_each_into_its_own_folder_past_a_bad_file(void **state G_GNUC_UNUSED)
{
    struct outcome outcome =
        run_jumpscope("measure clip.avi other/broken.avi other/clip.avi -o study" BOX);
    assert_int_equal(outcome.status, 1);
    expect_listing("study", "clip-2.jumpscope clip.jumpscope");
    expect_in(outcome.out, "other/clip.avi    rough     4.00    0.440     40.");
    expect_in(outcome.out, "study" G_DIR_SEPARATOR_S "clip-2.jumpscope");
    expect_in(outcome.err, "other/broken.avi is not a video");
    expect_in(outcome.err, "1 of the 3");
    outcome_free(&outcome);
}

static void sums_up_in_one_unit_within_a_terminal(void **state G_GNUC_UNUSED)
{
    // Only the first has tiles that can be detected.
    g_autofree char *meadow = source_path("samples/meadow.avi");
    run_ffmpeg("-i clip.avi -c copy a-recording-with-a-name-that-goes-on-and-on.avi");
    struct outcome outcome = run_jumpscope(
        "measure a-recording-with-a-name-that-goes-on-and-on.avi '%s' --frames none -o units",
        meadow);
    assert_true(g_regex_match_simple("px +s +px/s²\n.* 64.0 .*\n.* 57.0 ", outcome.out, 0, 0));
    assert_null(strstr(outcome.out, "tiles"));
    assert_false(g_regex_match_simple(".{81}", outcome.out, 0, 0));
    outcome_free(&outcome);
}

static int sprites_in_figure(const char *reports)
{
    struct outcome outcome = run_jumpscope("compare %s -o arcs.svg -o arcs.pdf", reports);
    assert_int_equal(outcome.status, 0);
    outcome_free(&outcome);
    g_autofree char *svg = read_text("arcs.svg");
    g_auto(GStrv) pieces = g_strsplit(svg, "<image ", -1);
    return (int)g_strv_length(pieces) - 1;
}

static void the_figure_shows_each_sprite_that_was_kept(void **state G_GNUC_UNUSED)
{
    g_free(measure_quietly("clip.avi --sprite 78,185,20,26 -o drawn"));
    g_free(measure_quietly("clip.avi -o bare" BOX));
    g_autoptr(cairo_surface_t) sprite = read_png("drawn/player-sprite.png");
    assert_int_equal(cairo_image_surface_get_height(sprite), 22);
    assert_int_equal(sprites_in_figure("drawn bare drawn/report.json"), 2);
    expect_refusal(run_jumpscope("compare drawn -o drawn/player-sprite.png --force"), 2, "input");

    g_autofree char *json = read_text("bare/report.json");
    write_text("drawn/other.json", json);
    write_text("bare/player-sprite.png", "damaged");
    assert_int_equal(sprites_in_figure("drawn/other.json bare"), 0);
}

static void lists_the_reports_as_json(void **state G_GNUC_UNUSED)
{
    struct outcome outcome = run_jumpscope("measure absent.avi clip.avi --json -o listed" BOX);
    json_auto_t *list = json_loads(outcome.out, 0, NULL);
    int status = 0;
    int height_px = 0;
    assert_int_equal(
        json_unpack(list, "[{si} {s{si}}!]", "status", &status, "article", "height_px", &height_px),
        0);
    assert_true(status == 1 && height_px == 64);
    outcome_free(&outcome);
}

static void says_when_it_replaces_another_videos_results(void **state G_GNUC_UNUSED)
{
    g_free(measure_quietly("clip.avi -o shared" BOX));
    g_free(measure_quietly("clip.avi -o shared" BOX));
    struct outcome outcome = run_jumpscope("measure other/clip.avi -o shared" BOX);
    assert_int_equal(outcome.status, 0);
    expect_in(outcome.err, "replaced the results of another video, clip.avi, in shared");
    outcome_free(&outcome);
}

static void takes_a_name_and_a_unit(void **state G_GNUC_UNUSED)
{
    g_autofree char *text =
        measure_quietly("clip.avi --name きつね --player-height 1.1 -o named" BOX);
    expect_in(text, "report on きつね");
    expect_in(text, "rises 3.2 m in");
    assert_true(g_regex_match_simple("Use gravity 32[.].. m/s² [(]3[.].. g[)]", text, 0, 0));
    struct outcome outcome = run_jumpscope("compare named --unit metres");
    expect_in(outcome.out, "きつね");
    expect_in(outcome.out, "3.20");
    outcome_free(&outcome);
}

static void joins_a_recording_that_was_split_in_mid_air(void **state G_GNUC_UNUSED)
{
    run_ffmpeg("-i clip.avi -frames:v 25 -c:v zmbv part.avi");
    run_ffmpeg("-i clip.avi -vf trim=start_frame=25:end_frame=40,setpts=PTS-STARTPTS -c:v ffv1 "
               "part_2.mkv");
    run_ffmpeg("-i clip.avi -vf trim=start_frame=40,setpts=PTS-STARTPTS -c:v zmbv part_3.avi");
    g_free(measure_quietly("clip.avi --at 65 -o whole" BOX));
    g_free(measure_quietly("part.avi part_2.mkv part_3.avi --join --at 65" BOX));
    g_autofree char *track = read_text("whole/track.csv");
    expect_text("part.jumpscope/track.csv", track);
    expect_refusal(run_jumpscope("measure part.avi other/broken.avi --join"), 1, "broken.avi");
}

static void expect_playable(const char *path)
{
    struct outcome outcome = run_command("ffmpeg -v error -xerror -i %s -f framecrc -", path);
    assert_string_equal(outcome.err, "");
    g_auto(GStrv) lines = g_strsplit(outcome.out, "\n", -1);
    g_autoptr(GHashTable) pictures = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **line = lines; *line; line++)
        if (strstr(*line, "0x"))
            g_hash_table_add(pictures, strstr(*line, "0x"));
    assert_in_range(g_hash_table_size(pictures), 45, 70); // the jump has 45 frames
    outcome_free(&outcome);
}

static void animates_a_jump_and_removes_only_its_own_animation(void **state G_GNUC_UNUSED)
{
    g_free(measure_quietly("clip.avi --animation gif -o moving" BOX));
    expect_playable("moving/jump.gif");
    g_free(measure_quietly("clip.avi --animation mp4 -o film" BOX));
    expect_playable("film/jump.mp4");

    write_text("moving/jump.gif", "mine");
    g_free(measure_quietly("clip.avi -o moving" BOX));
    expect_refusal(run_jumpscope("measure clip.avi --animation gif -o moving" BOX), 1,
                   "jump.gif is there already");
    expect_text("moving/jump.gif", "mine");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(measures_each_into_its_own_folder_past_a_bad_file),
        cmocka_unit_test(sums_up_in_one_unit_within_a_terminal),
        cmocka_unit_test(the_figure_shows_each_sprite_that_was_kept),
        cmocka_unit_test(lists_the_reports_as_json),
        cmocka_unit_test(says_when_it_replaces_another_videos_results),
        cmocka_unit_test(takes_a_name_and_a_unit),
        cmocka_unit_test(joins_a_recording_that_was_split_in_mid_air),
        cmocka_unit_test(animates_a_jump_and_removes_only_its_own_animation),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
