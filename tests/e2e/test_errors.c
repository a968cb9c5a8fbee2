// What cannot be measured gets one clear line and the right exit status.
#include "e2e/fixture.h"

#include "base/failure.h"

#include <string.h>

struct refusal {
    const char *arguments;
    enum status status;
    const char *cause; // words that the message must have
};

static const struct refusal refusals[] = {
    {"measure absent.avi", STATUS_FILE, "absent.avi"},
    {"measure empty.avi", STATUS_FILE, "empty"},
    {"measure notes.txt", STATUS_FILE, "not a video"},
    {"measure tone.wav", STATUS_FILE, "sound"},
    {"measure playlist.avi", STATUS_FILE, "playlist.avi"},
    {"measure article.avi " ARTICLE_BOX " -o notes.txt/out", STATUS_FILE, "notes.txt"},
    {"measure article.avi --sprite absent.png", STATUS_FILE, "absent.png"},
    {"export notes.txt --engine c", STATUS_FILE, "notes.txt"},
    {"measure stills", STATUS_USAGE, "--fps"},
    {"measure article.avi --sprite 300,10,16,22", STATUS_USAGE, "outside"},
    {"measure article.avi " ARTICLE_BOX " --foot 10,10", STATUS_USAGE, "far from"},
    {"measure article.avi --sprite 80,187,16", STATUS_USAGE, "--sprite"},
    {"measure article.avi " ARTICLE_BOX " --tile 16,5", STATUS_USAGE, "--tile"},
    {"measure article.avi " ARTICLE_BOX " --at 500", STATUS_USAGE, "500"},
    {"measure article.avi --from 100 --to 50", STATUS_USAGE, "--from"},
    {"measure endless.ts " ARTICLE_BOX " --to 29", STATUS_FILE, "24 hours"},
    {"measure article.avi --colour", STATUS_USAGE, "--colour"},
    {"frame article.avi -o frame.JPG", STATUS_USAGE, ".png"},
    {"leap", STATUS_USAGE, "leap"},
    {"measure article.avi --sprite 150,20,16,12", STATUS_NOTHING, "box"},
    {"measure article.avi " ARTICLE_BOX " --to 25", STATUS_NOTHING, "jump"},
    {"measure stills/1.png", STATUS_NOTHING, "single picture"},
    {"measure blank.avi", STATUS_NOTHING, "no player"},
};

static int enter(void **state)
{
    if (fixture_enter(state) != 0)
        return -1;
    g_mkdir_with_parents("stills", 0700);
    g_file_set_contents("empty.avi", "", 0, NULL);
    g_file_set_contents("notes.txt", "Jumps felt floaty today.\n", -1, NULL);
    g_file_set_contents("playlist.avi", "ffconcat version 1.0\nfile article.avi\n", -1, NULL);
    // It declares no length, and only its last frame is past the limit.
    run_ffmpeg("-i article.avi -frames:v 30 -vf setpts=N*3000/TB -vsync passthrough " LIBX264
               "-qp 0 endless.ts");
    run_ffmpeg("-f lavfi -i sine=d=0.2 tone.wav");
    run_ffmpeg("-f lavfi -i color=gray:s=128x96:d=1 -c:v ffv1 blank.avi");
    run_ffmpeg("-i article.avi -frames:v 3 stills/%%d.png");
    return 0;
}

static void is_refused(void **state)
{
    const struct refusal *refusal = *state;
    struct outcome outcome = run_jumpscope("%s", refusal->arguments);
    const char *line_end = strchr(outcome.err, '\n');
    bool one_line = line_end && line_end[1] == '\0';
    if (outcome.status != (int)refusal->status || !one_line || !strstr(outcome.err, refusal->cause))
        fail_msg("wanted status %d and a line with \"%s\", but got %d and: %s", refusal->status,
                 refusal->cause, outcome.status, outcome.err);
    outcome_free(&outcome);
}

static void a_clip_without_a_jump_still_gets_its_track(void **state)
{
    (void)state;
    struct outcome outcome = run_jumpscope("measure meadow.avi " MEADOW_BOX " --to 45 -o walk");
    assert_int_equal(outcome.status, STATUS_NOTHING);
    outcome_free(&outcome);
    struct result result = result_read("walk");
    assert_true(json_is_null(json_object_get(result.report, "article")));
    assert_track(&result, &(struct recording){.game = meadow, .frames = 46});
    result_free(&result);
}

static void a_failed_run_keeps_the_earlier_results(void **state)
{
    (void)state;
    struct result result = measure_clip("article.avi " ARTICLE_BOX);
    result_free(&result);
    struct outcome outcome = run_jumpscope("measure empty.avi -o out");
    assert_int_equal(outcome.status, STATUS_FILE);
    outcome_free(&outcome);
    result = result_read("out");
    assert_article_figures(&result);
    result_free(&result);
}

int main(void)
{
    struct CMUnitTest tests[2 + G_N_ELEMENTS(refusals)] = {
        cmocka_unit_test(a_clip_without_a_jump_still_gets_its_track),
        cmocka_unit_test(a_failed_run_keeps_the_earlier_results),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++)
        tests[2 + i] = (struct CMUnitTest){.name = refusals[i].arguments,
                                           .test_func = is_refused,
                                           .initial_state = (void *)&refusals[i]};
    return cmocka_run_group_tests(tests, enter, fixture_leave);
}
