// Times the program beside bare decoding, on clips of the test game.
// Usage: bench speed|large|length|hour|mark. Fails when a figure misses its target.
#include "app/session.h"
#include "e2e/fixture.h"
#include "marks/footholds.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define MEASURE "%s measure -q -o out "
#define DECODE "ffmpeg -nostdin -v error -i %s -f null -"

enum {
    ROUNDS = 3,
    LAP_S = 16,
    LAP_JUMPS = 12,
    MARKED_CLIP_S = 20,
    MOST_MIB = 300,
    HOUR_CAP_MIB = 500,
    KIB_PER_MIB = 1024,
};

struct cost {
    double wall_s, cpu_s, peak_mib;
};

static char *program;
static int missed;

static double seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / G_USEC_PER_SEC;
}

static void cap_memory(void *cap_mib)
{
    rlim_t bytes = (rlim_t)GPOINTER_TO_INT(cap_mib) * KIB_PER_MIB * KIB_PER_MIB;
    if (setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes}) != 0)
        abort();
}

// `cap_mib` limits all the memory that the command may write to; 0 does not.
static struct cost run_once(const char *command, int cap_mib)
{
    g_auto(GStrv) words = NULL;
    assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
    GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL;
    GPid process = 0;
    gint64 start_us = g_get_monotonic_time();
    assert_true(g_spawn_async(NULL, words, NULL, flags, cap_mib ? cap_memory : NULL,
                              GINT_TO_POINTER(cap_mib), &process, NULL));
    int status = 0;
    struct rusage usage = {0};
    if (wait4(process, &status, 0, &usage) != process || status != 0)
        fail_msg("failed: %s", command);
    return (struct cost){(double)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC,
                         seconds(usage.ru_utime) + seconds(usage.ru_stime),
                         (double)usage.ru_maxrss / KIB_PER_MIB};
}

static void print_cost(const char *name, struct cost cost)
{
    printf("     %-44s %7.2f s %7.2f s of CPU %5.0f MiB\n", name, cost.wall_s, cost.cpu_s,
           cost.peak_mib);
}

// The shortest times and the highest peak of several rounds.
G_GNUC_PRINTF(2, 3)
static struct cost cost_of(const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    struct cost best = {INFINITY, INFINITY, 0};
    for (int round = 0; round < ROUNDS; round++) {
        struct cost cost = run_once(command, 0);
        best = (struct cost){fmin(best.wall_s, cost.wall_s), fmin(best.cpu_s, cost.cpu_s),
                             fmax(best.peak_mib, cost.peak_mib)};
    }
    print_cost(name, best);
    return best;
}

static void judge(const char *name, double figure, double most)
{
    printf("%-4s %-44s %7.2f (at most %g)\n", figure <= most ? "ok" : "MISS", name, figure, most);
    missed += figure > most;
}

// A quick run counts only if it did the work.
static void assert_found_the_jumps(int laps)
{
    struct result result = result_read("out");
    assert_int_equal(json_array_size(json_object_get(result.report, "jumps")), laps * LAP_JUMPS);
    result_free(&result);
}

// A lap goes there and back in LAP_S seconds and ends as it began, so copies join without a seam.
static struct game *play_laps(int laps)
{
    g_autoptr(GString) script = g_string_new(NULL);
    for (int lap = 0; lap < laps; lap++)
        g_string_append(script, "40 30R 45RJ 25R 5RJ 55R 45RJ 25R 9RJ 51R 45RJ 25R 45RJ 15R 40 "
                                "30L 45LJ 25L 5LJ 55L 45LJ 25L 9LJ 51L 45LJ 25L 45LJ 19L 4R 32 ");
    struct game_options options = game_meadow();
    options.rule.run_speed = 2;
    options.status_bar = false;
    options.script = g_strchomp(script->str);
    struct game *game = game_new(&options);
    assert_int_equal(game->tick_count, laps * LAP_S * options.fps);
    assert_int_equal(game->jump_count, laps * LAP_JUMPS);
    return game;
}

static void write_lap(const char *path)
{
    struct game *game = play_laps(1);
    // In true colour, since ffmpeg cannot copy ZMBV with a palette from one AVI to another.
    game_write_clip(game, path, "-c:v zmbv -pix_fmt bgr0 -me_range 2");
    game_free(game);
}

static void write_hd(const char *native, const char *path)
{
    run_ffmpeg("-i %s -vf scale=1440:1080:flags=bicubic:out_color_matrix=bt709,"
               "format=yuv420p,pad=1920:1080:240:0 -colorspace bt709 "
               "-c:v libx264 -preset veryfast -b:v 6M %s",
               native, path);
}

// Errors that build up over time show only in a long clip.
static void assert_true_to_the_game(int laps)
{
    struct game *game = play_laps(laps);
    struct recording recording = {.game = game};
    struct result result = result_read("out");
    assert_jumps(&result, &recording);
    assert_track(&result, &recording);
    assert_rule(&result, &recording);
    assert_no_warning(&result);
    result_free(&result);
    game_free(game);
}

static void speed(void **state)
{
    (void)state;
    write_lap("native.avi");
    struct cost decoding = cost_of("Native lossless, decoding alone", DECODE, "native.avi");
    struct cost ours =
        cost_of("Native lossless", MEASURE "native.avi --frames none " MEADOW_BOX, program);
    assert_found_the_jumps(1);
    judge("time / decoding", ours.wall_s / decoding.wall_s, 4);
    judge("peak MiB", ours.peak_mib, MOST_MIB);

    struct cost plain =
        cost_of("Plain 3x PNGs by ffmpeg", "ffmpeg -nostdin -v error -y -i native.avi "
                                           "-vf scale=iw*3:ih*3:flags=neighbor plain-%%d.png");
    ours = cost_of("Every frame annotated", MEASURE "native.avi --frames all " MEADOW_BOX, program);
    judge("time / plain PNGs", ours.wall_s / plain.wall_s, 1);

    write_hd("native.avi", "hd.mp4");
    decoding = cost_of("1080p60 H.264, decoding alone", DECODE, "hd.mp4");
    ours =
        cost_of("1080p60 H.264", MEASURE "hd.mp4 --frames none --sprite 600,776,90,124", program);
    assert_found_the_jumps(1);
    judge("time / decoding", ours.wall_s / decoding.wall_s, 1.5);
    judge("peak MiB", ours.peak_mib, MOST_MIB);
    ours = cost_of("With the usual pictures", MEASURE "hd.mp4 --sprite 600,776,90,124", program);
    judge("time / decoding", ours.wall_s / decoding.wall_s, 2.5);
    ours = cost_of("With no box", MEASURE "hd.mp4 --frames none", program);
    assert_found_the_jumps(1);
    judge("time / decoding", ours.wall_s / decoding.wall_s, 1.7);
    assert_int_equal(missed, 0);
}

// Smooth art has no grid to shrink it by, and a box in mid-clip has the tracker go backwards too.
static void time_smooth_art(const char *name, int rows)
{
    struct game_options options = game_meadow();
    options.camera = GAME_CAMERA_EASED;
    options.script = "30 30R 45RJ 25R 5RJ 55R 45RJ 25R 30 45J 25L 9LJ 51L 45LJ 25L 30";
    struct game *game = game_new(&options);
    double zoom = (double)rows / options.height;
    g_autofree char *encoding =
        g_strdup_printf("-vf scale=%d:%d:flags=lanczos,gblur=sigma=%g -crf 20 -c:v libx264 -preset "
                        "veryfast -pix_fmt yuv420p",
                        (int)(options.width * zoom), (int)(options.height * zoom), zoom / 2);
    game_write_clip(game, "smooth.mp4", encoding);
    g_autofree char *sprite =
        sprite_options(&(struct recording){game, .scale_x = zoom, .scale_y = zoom}, 280);
    struct cost decoding = cost_of("Decoding alone", DECODE, "smooth.mp4");
    struct cost ours = cost_of(name, MEASURE "smooth.mp4 --frames none %s", program, sprite);
    struct result result = result_read("out");
    assert_int_equal(json_array_size(json_object_get(result.report, "jumps")), game->jump_count);
    judge("time / decoding", ours.wall_s / decoding.wall_s, 3);
    result_free(&result);
    game_free(game);
}

static void large(void **state)
{
    (void)state;
    time_smooth_art("Smooth art at 1080p, boxed in mid-clip", 1080);
    time_smooth_art("The same at 4K", 2160);
    assert_int_equal(missed, 0);
}

static void write_laps(const char *path, int laps)
{
    if (!g_file_test("lap.avi", G_FILE_TEST_EXISTS))
        write_lap("lap.avi");
    run_ffmpeg("-stream_loop %d -i lap.avi -c copy %s", laps - 1, path);
}

static void length(void **state)
{
    (void)state;
    write_laps("short.avi", 4);
    write_laps("long.avi", 40);
    struct cost once =
        cost_of("64 seconds", MEASURE "short.avi --frames none " MEADOW_BOX, program);
    assert_found_the_jumps(4);
    struct cost tenfold =
        cost_of("640 seconds", MEASURE "long.avi --frames none " MEADOW_BOX, program);
    assert_found_the_jumps(40);
    judge("ten times the length: time", tenfold.wall_s / once.wall_s, 11);
    judge("ten times the length: memory", tenfold.peak_mib / once.peak_mib, 1.5);
    assert_int_equal(missed, 0);
}

static void hour(void **state)
{
    (void)state;
    int laps = 60 * 60 / LAP_S;
    write_laps("hour.avi", laps);
    g_autofree char *command = g_strdup_printf(MEASURE "hour.avi " MEADOW_BOX, program);
    struct cost cost = run_once(command, HOUR_CAP_MIB);
    print_cost("One hour, with the usual pictures, capped", cost);
    judge("peak MiB", cost.peak_mib, HOUR_CAP_MIB);
    assert_true_to_the_game(laps);
    assert_int_equal(missed, 0);
}

// Waits for the answer that the app's page draws, and gives how many jumps it has.
static size_t await_jumps(struct session *session, struct news *news)
{
    for (int known = -1;; known = news_wait(news, known)) {
        json_auto_t *status = session_status(session);
        if (json_is_false(json_object_get(status, "busy")))
            break;
    }
    g_autoptr(GBytes) bytes = session_answer(session);
    assert_non_null(bytes);
    json_auto_t *answer =
        json_loadb(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0, NULL);
    return json_array_size(json_object_get(answer, "flights"));
}

// Clicks through two jumps that lie far apart, each click as soon as the last has its answer.
static void time_marks(const char *name, const struct recording *recording, char *video,
                       bool marks_only)
{
    static struct news news;
    struct failure failure = {0};
    struct session *session =
        session_open(&(struct clip_files){video, (char *)name, false}, false, &news, &failure);
    assert_non_null(session);
    struct choices choices = choices_new();
    choices.marks_only = marks_only;
    assert_true(session_choose(session, choices_copy(&choices), &failure));
    size_t jumps = await_jumps(session, &news);
    double slowest_s = 0;
    for (int jump = 0; jump < LAP_JUMPS; jump += LAP_JUMPS - 1) {
        const struct game *game = recording->game;
        for (int frame = game->jumps[jump].takeoff - FOOTHOLD_FRAMES;
             frame <= game->jumps[jump].landing + FOOTHOLD_FRAMES; frame++) {
            struct point foot = game->truth[frame].foot;
            g_autoptr(GArray) earlier = choices.marks;
            choices.marks = g_array_copy(earlier);
            marks_add(choices.marks,
                      (struct mark){
                          .frame = frame,
                          .scenery = NAN,
                          .foot = floor(recording->origin_x + (foot.x + 0.5) * recording->scale_x) +
                                  I * floor((foot.y + 0.5) * recording->scale_y)});
            gint64 start_us = g_get_monotonic_time();
            assert_true(session_choose(session, choices_copy(&choices), &failure));
            jumps = await_jumps(session, &news);
            slowest_s =
                fmax(slowest_s, (double)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC);
        }
    }
    assert_in_range(jumps, marks_only ? 2 : LAP_JUMPS, marks_only ? 2 : 2 * LAP_JUMPS);
    judge(name, slowest_s, 1);
    choices_free(&choices);
    session_close(session);
}

static void mark(void **state)
{
    (void)state;
    g_set_prgname("jumpscope");
    write_laps("laps.avi", 2);
    run_ffmpeg("-i laps.avi -t %d -c copy native.avi", MARKED_CLIP_S);
    write_hd("native.avi", "hd.mp4");
    struct game *game = play_laps(1);
    const struct recording native = {game, .scale_x = 1, .scale_y = 1};
    const struct recording hd = {game, .origin_x = 240, .scale_x = 1440.0 / game->options.width,
                                 .scale_y = 1080.0 / game->options.height};
    time_marks("slowest mark in s, native", &native, "native.avi", false);
    time_marks("slowest mark in s, native, marks only", &native, "native.avi", true);
    time_marks("slowest mark in s, 1080p60", &hd, "hd.mp4", false);
    time_marks("slowest mark in s, 1080p60, marks only", &hd, "hd.mp4", true);
    game_free(game);
    assert_int_equal(missed, 0);
}

int main(int argc, char **argv)
{
    const char *path = g_getenv("JUMPSCOPE");
    if (argc != 2 || !path) {
        g_printerr("run this through `meson test --benchmark`\n");
        return EXIT_FAILURE;
    }
    const struct CMUnitTest benchmarks[] = {
        cmocka_unit_test(speed), cmocka_unit_test(large), cmocka_unit_test(length),
        cmocka_unit_test(hour),  cmocka_unit_test(mark),
    };
    program = g_shell_quote(path);
    cmocka_set_test_filter(argv[1]);
    int failed = cmocka_run_group_tests(benchmarks, scratch_enter, scratch_leave);
    g_free(program);
    return failed;
}
