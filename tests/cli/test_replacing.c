// The rule for replacing files, through every command that writes one.
#include "support/check.h"
#include "support/files.h"
#include "support/game.h"

#include <string.h>
#include <unistd.h>

#define MEASURE "measure clip.avi --sprite 78,185,20,26 --frames none "
#define PROJECT "export saved --engine godot4 --project "
#define REPORTS "height.png report.html report.json report.txt track.csv"

static void expect_status(struct outcome outcome, int status)
{
    if (outcome.status != status)
        fail_msg("expected status %d, not %d: %s", status, outcome.status, outcome.err);
    outcome_free(&outcome);
}

static int set_up(void **state)
{
    scratch_enter(state);
    struct game_options options = game_article();
    options.script = "12 30J 28";
    struct game *game = game_new(&options);
    game_write_clip(game, "clip.avi", NULL);
    game_free(game);
    expect_status(run_jumpscope(MEASURE "-o saved"), 0);
    return 0;
}

static void append_to(const char *path)
{
    FILE *file = fopen(path, "ab");
    assert_non_null(file);
    fputs("mine\n", file);
    fclose(file);
}

static void expect_same(const char *path, const char *other)
{
    expect_status(run_command("diff -r %s %s", path, other), 0);
}

static void each_command_replaces_only_its_own_unchanged_file(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *command, *file;
    } cases[] = {
        {"export saved --engine godot4 -o player.gd", "player.gd"},
        {"export saved --engine unity --controller -o Character.cs", "Character.cs"},
        {PROJECT "game", "game/player.gd"},
        {"design --height 4 --time 0.4 --engine love -o jump.lua", "jump.lua"},
        {"compare saved -o arcs.png", "arcs.png"},
        {"compare saved -o arcs.svg", "arcs.svg"},
        {"compare saved -o arcs.pdf", "arcs.pdf"},
        {"compare saved -o games.csv", "games.csv"},
        {"compare saved -o games.html", "games.html"},
        {"frame clip.avi", "clip-frame-0.png"},
        {"pick clip.avi --at 0", "clip-pick.html"},
        {MEASURE "-o debugged --debug stages", "stages/4-track.csv"},
        {MEASURE "-o results", "results/track.csv"},
        {"fit saved/track.csv", "track.jumpscope/report.txt"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *file = cases[i].file;
        write_text(file, "mine");
        expect_refusal(run_jumpscope("%s", cases[i].command), 1, strrchr(file, '.'));
        expect_text(file, "mine");
        expect_status(run_jumpscope("%s --force", cases[i].command), 0);
        expect_status(run_jumpscope("%s", cases[i].command), 0);

        append_to(file);
        expect_status(run_command("cp %s edited", file), 0);
        expect_refusal(run_jumpscope("%s", cases[i].command), 1, "--force");
        expect_same(file, "edited");
    }
}

static void knows_its_files_where_they_were_copied(void **state G_GNUC_UNUSED)
{
    struct outcome outcome = run_jumpscope("export saved --engine c");
    write_text("elsewhere/renamed.c", outcome.out);
    outcome_free(&outcome);
    expect_status(run_jumpscope("export saved --engine c --tile 32 -o elsewhere/renamed.c"), 0);
    expect_status(run_command("cp -R saved elsewhere/copy"), 0);
    expect_status(run_jumpscope(MEASURE "--tile 8 -o elsewhere/copy"), 0);
}

static void writes_over_no_input(void **state G_GNUC_UNUSED)
{
    static const char *const commands[] = {
        "frame clip.avi -o ./clip.avi",
        "pick clip.avi -o shots/../clip.avi",
        "frame clip.avi -o hard.png",
        "frame shots --fps 50 -o shots/2.png",
        "frame shots/%d.png --fps 50 -o shots/2.png",
        "export saved --engine c -o saved/report.json",
        "compare saved -o hard.csv",
        "fit saved/track.csv -o saved",
        "measure linked/track.csv -o linked",
#ifndef _WIN32
        "frame clip.avi -o soft.png",
        "frame soft.png -o clip.avi",
#endif
    };
    write_text("shots/notes.txt", "");
    run_ffmpeg("-i clip.avi -frames:v 2 shots/%%d.png");
    expect_status(
        run_command("sh -c 'mkdir linked before && ln clip.avi linked/track.csv && "
                    "ln clip.avi hard.png && ln -s clip.avi soft.png && "
                    "ln saved/report.json hard.csv && cp -R clip.avi shots saved before'"),
        0);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        expect_refusal(run_jumpscope("%s --force", commands[i]), 2, "input");
    expect_refusal(run_jumpscope("export saved --engine c -o clip.avi"), 1, "clip.avi");
    expect_same("clip.avi", "before/clip.avi");
    expect_same("shots", "before/shots");
    expect_same("saved", "before/saved");
}

static void writes_through_a_link_and_into_an_empty_file(void **state G_GNUC_UNUSED)
{
    skip_on_windows();
    write_text("target.c", "");
    expect_status(run_command("ln -s target.c link.c"), 0);
    expect_status(run_jumpscope("export saved --engine c -o link.c"), 0);
    assert_true(g_file_test("link.c", G_FILE_TEST_IS_SYMLINK));
    struct outcome outcome = run_jumpscope("export saved --engine c -o /dev/stdout");
    expect_text("target.c", outcome.out);
    expect_status(outcome, 0);
}

static void takes_no_folder_for_a_track_in_it(void **state G_GNUC_UNUSED)
{
    static const char *const names[] = {"report.json", "report.html", "report.txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_strdup_printf("work%zu/%s", i, names[i]);
        write_text(path, "mine");
        expect_status(run_command("cp saved/track.csv work%zu", i), 0);
        expect_refusal(run_jumpscope(MEASURE "-o work%zu", i), 1, names[i]);
        expect_text(path, "mine");
    }
}

// The report is one that a release wrote, and the other files have not changed their looks.
static void make_folder_of_an_earlier_release(const char *folder)
{
    g_autofree char *released = source_path("tests/report/format-1.json");
    expect_status(run_command("sh -c \"mkdir %s && cp saved/* %s && cp '%s' %s/report.json\"",
                              folder, folder, released, folder),
                  0);
    g_autofree char *track = g_build_filename(folder, "track.csv", NULL);
    write_text(track, "frame,time_s,tick,status,foot_x,foot_y,camera_x,camera_y,height_px,body_px,"
                      "model_px,pose,match\n");
}

static void measures_again_into_the_folder_of_an_earlier_release(void **state G_GNUC_UNUSED)
{
    make_folder_of_an_earlier_release("old");
    expect_status(run_jumpscope(MEASURE "-o old"), 0);
    expect_same("old/report.json", "saved/report.json");

    make_folder_of_an_earlier_release("mixed");
    write_text("mixed/report.html", "mine");
    expect_refusal(run_jumpscope(MEASURE "-o mixed"), 1, "report.html");

    make_folder_of_an_earlier_release("noted");
    expect_status(run_command("sh -c 'touch -t 202001010000 noted/*'"), 0);
    append_to("noted/report.txt");
    expect_refusal(run_jumpscope(MEASURE "-o noted"), 1, "report.txt");
}

static void says_that_it_removes_an_earlier_animation(void **state G_GNUC_UNUSED)
{
    expect_status(run_jumpscope(MEASURE "--animation gif -o animated"), 0);
    expect_status(run_command("cp animated/jump.gif ."), 0);
    struct outcome outcome = run_jumpscope(MEASURE "-o animated");
    assert_non_null(strstr(outcome.err, "jump.gif, which showed the earlier results"));
    expect_status(outcome, 0);
    expect_listing("animated", ".jumpscope-files " REPORTS);

    // One that the user put there is not the earlier run's.
    expect_status(run_command("cp jump.gif animated"), 0);
    expect_status(run_jumpscope(MEASURE "-o animated"), 0);
    expect_same("jump.gif", "animated/jump.gif");
}

static void keeps_the_results_when_a_run_finds_no_jump(void **state G_GNUC_UNUSED)
{
    expect_status(run_command("cp -R saved good"), 0);
    for (int run = 0; run < 2; run++) {
        struct outcome outcome = run_jumpscope(MEASURE "--to 18 -o good");
        assert_non_null(strstr(outcome.err, "no-jump"));
        expect_status(outcome, 3);
    }
    expect_same("-x no-jump good", "saved");
    g_autofree char *csv = read_text("good/no-jump/track.csv");
    assert_non_null(strstr(csv, "\n9,0.18,9,seen,"));

    expect_status(run_jumpscope(MEASURE "-o good"), 0);
    expect_listing("good", ".jumpscope-files " REPORTS);
}

static void leaves_no_half_project(void **state G_GNUC_UNUSED)
{
    skip_on_windows();
    // In blocks of 512 bytes, which is room for some of the files.
    expect_refusal(run_command("sh -c 'ulimit -f 2; \"$JUMPSCOPE\" " PROJECT "new/project'"), 1,
                   "cannot write new/project/");
    assert_int_not_equal(access("new", F_OK), 0);
    expect_status(run_jumpscope(PROJECT "new/project"), 0);
}

static void takes_its_own_picture_for_no_frame(void **state G_GNUC_UNUSED)
{
    write_text("reel/notes.txt", "");
    run_ffmpeg("-i clip.avi -frames:v 2 reel/%%d.png");
    assert_int_equal(chdir("reel"), 0);
    expect_status(run_jumpscope("frame . --fps 50"), 0);
    expect_status(run_jumpscope("frame . --fps 50 -o ../again.png"), 0);
    assert_int_equal(chdir(".."), 0);
    expect_same("reel/reel-frame-0.png", "again.png");
}

static void compare_writes_every_file_or_none(void **state G_GNUC_UNUSED)
{
    expect_status(run_jumpscope("compare saved -o a.png -o b.png"), 0);
    expect_same("a.png", "b.png");
    write_text("d.png", "mine");
    expect_refusal(run_jumpscope("compare saved -o c.png -o d.png"), 1, "d.png");
    assert_int_not_equal(access("c.png", F_OK), 0);
}

static void cuts_a_long_name_between_characters(void **state G_GNUC_UNUSED)
{
    skip_on_windows(); // whose paths are too short for it
    g_autoptr(GString) stem = g_string_new(NULL);
    write_text("long/notes.txt", "");
    assert_int_equal(chdir("long"), 0);
    for (int characters = 1; characters <= 82; characters++) {
        g_string_append(stem, "跳");
        if (characters != 70 && characters < 81)
            continue;
        expect_status(run_command("cp ../clip.avi %s.avi", stem->str), 0);
        struct outcome outcome = run_jumpscope("frame %s.avi", stem->str);
        assert_true(characters != 70 || strstr(outcome.out, stem->str));
        expect_status(outcome, 0);
    }
    int pictures = 0;
    g_autoptr(GDir) listing = g_dir_open(".", 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing));)
        pictures += g_str_has_suffix(name, "-frame-0.png") && g_utf8_validate(name, -1, NULL);
    assert_int_equal(chdir(".."), 0);
    assert_int_equal(pictures, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_command_replaces_only_its_own_unchanged_file),
        cmocka_unit_test(knows_its_files_where_they_were_copied),
        cmocka_unit_test(writes_over_no_input),
        cmocka_unit_test(writes_through_a_link_and_into_an_empty_file),
        cmocka_unit_test(takes_no_folder_for_a_track_in_it),
        cmocka_unit_test(measures_again_into_the_folder_of_an_earlier_release),
        cmocka_unit_test(says_that_it_removes_an_earlier_animation),
        cmocka_unit_test(keeps_the_results_when_a_run_finds_no_jump),
        cmocka_unit_test(leaves_no_half_project),
        cmocka_unit_test(takes_its_own_picture_for_no_frame),
        cmocka_unit_test(compare_writes_every_file_or_none),
        cmocka_unit_test(cuts_a_long_name_between_characters),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
