// What cannot be read is refused with its cause; what is damaged is read as far as it goes.
#include "support/check.h"
#include "support/shell.h"
#include "support/stripes.h"

#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>

#define X264 LIBX264 "-pix_fmt yuv420p -preset veryfast -g 20"

static int enter(void **state)
{
    if (scratch_enter(state) != 0)
        return -1;
    stripes_write("in.avi");
    g_mkdir("stills", 0700);
    g_mkdir("wide", 0700);
    run_ffmpeg("-i in.avi -c:v ffv1 in.mkv " X264 " in.mp4 " X264 " -movflags faststart fast.mp4 "
               "in.gif -frames:v 6 stills/%%d.png "
               "-frames:v 1 -vf scale=8200:16 -c:v ffv1 wide.mkv "
               "-frames:v 1 -vf scale=8200:16 wide/%%d.png "
               "-frames:v 3 -vf setpts=N*45000/TB -fps_mode passthrough -c:v ffv1 long.mkv");
    run_ffmpeg("-i in.avi -f lavfi -i sine=d=3 -c:v copy -c:a flac sound.mkv -vn tone.mkv");
    return 0;
}

static void assert_refused(const char *path, enum status status, const char *cause)
{
    struct failure failure = {0};
    assert_null(video_open(path, 0, &failure));
    print_message("%s\n", failure.message);
    assert_int_equal(failure.status, status);
    assert_non_null(strstr(failure.message, cause));
    assert_non_null(strstr(failure.message, path));
}

// Copies a file with the part between two shares of its length cut off, or overwritten.
static void spoil(const char *from, const char *to, double start, double end)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents(from, &bytes, &size, NULL));
    memset(bytes + (size_t)(start * size), 0, (size_t)((end - start) * size));
    assert_true(g_file_set_contents(to, bytes, (gssize)(end < 1 ? size : start * size), NULL));
}

static void what_is_no_video_is_refused(void **state)
{
    (void)state;
    g_autofree char *text = g_strnfill(5000, 'a');
    g_file_set_contents("notes.txt", text, -1, NULL);
    g_file_set_contents("empty.avi", "", 0, NULL);
    g_mkdir("bare", 0700);
    spoil("in.mp4", "unfinished.mp4", 0.5, 1);

    assert_refused("absent.avi", STATUS_FILE, "cannot read");
    assert_refused("empty.avi", STATUS_FILE, "empty");
    assert_refused("notes.txt", STATUS_FILE, "not a video");
    assert_refused("unfinished.mp4", STATUS_FILE, "never finished");
    assert_refused("tone.mkv", STATUS_FILE, "sound but no video");
#ifndef _WIN32
    assert_int_equal(mkfifo("pipe.avi", 0600), 0);
    assert_refused("pipe.avi", STATUS_FILE, "pipe");
#endif
    assert_refused("bare", STATUS_FILE, "no numbered PNG");
    assert_refused("stills/g%d.png", STATUS_FILE, "no numbered PNG");
    assert_refused("stills/%d.png", STATUS_USAGE, "--fps");
}

static void only_the_named_file_is_read(void **state)
{
    (void)state;
    g_file_set_contents("script.avi", "ffconcat version 1.0\nfile in.avi\n", -1, NULL);
    g_file_set_contents("list.m3u8",
                        "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nin.mp4\n#EXT-X-ENDLIST\n",
                        -1, NULL);
    assert_refused("script.avi", STATUS_FILE, "not a video");
    assert_refused("list.m3u8", STATUS_FILE, "not a video");
    assert_refused("concat:in.avi|in.avi", STATUS_FILE, "cannot read");
    assert_refused("file://in.avi", STATUS_FILE, "not a local file");
}

static void the_limits_are_stated(void **state)
{
    (void)state;
    assert_refused("wide.mkv", STATUS_FILE, "8192 pixels on a side");
    assert_refused("long.mkv", STATUS_FILE, "24 hours");

    struct failure failure = {0};
    assert_null(video_open("wide", 60, &failure));
    assert_non_null(strstr(failure.message, "8200x16, and the limit is 8192 pixels on a side"));
}

static void the_largest_picture_is_read(void **state)
{
    (void)state;
    run_ffmpeg(
        "-f lavfi -i color=s=64x64 -frames:v 1 -vf format=gray,scale=8192:8192:flags=neighbor "
        "-c:v mjpeg square.avi");
    struct video *video = stripes_open("square.avi", 0);
    assert_int_equal(video_info(video)->height, 8192);
    video_close(video);
}

static void a_late_start_is_no_length(void **state)
{
    (void)state;
    const char *paths[] = {"late.mkv", "late.mp4", "late.flv"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        run_ffmpeg("-i in.mp4 -c copy -output_ts_offset 90000 %s", paths[i]);
        struct video *video = stripes_open(paths[i], 0);
        assert_int_equal(stripes_count(video), STRIPES_FRAMES);
        assert_near(video_time_s(video, 30), 30.0 / STRIPES_FPS, 0.002);
        assert_video_notes(video, "");
        video_close(video);
    }
}

static void assert_gif_notes(const char *path, double fps, const char *codes)
{
    struct video *video = stripes_open(path, fps);
    assert_int_equal(stripes_count(video), STRIPES_FRAMES);
    assert_video_notes(video, codes);
    video_close(video);
}

static int count_warnings_after_one_of_the_rate(const char *path)
{
    struct video *video = stripes_open(path, 0);
    struct notes notes = {0};
    notes_warn(&notes, "rate-unknown", "The jump is too quick.");
    video_add_notes(video, 0, stripes_count(video) - 1, &notes);
    int count = notes.warnings.count;
    notes_free(&notes);
    video_close(video);
    return count;
}

static void a_gif_without_delays_asks_for_its_rate(void **state)
{
    (void)state;
    g_autofree char *bytes = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents("in.gif", &bytes, &size, NULL));
    for (char delay = 0; delay <= 2; delay++) {
        for (gsize i = 0; i + 8 < size; i++)
            if (memcmp(bytes + i, "\x21\xf9\x04", 3) == 0 && bytes[i + 8] == ',')
                bytes[i + 4] = delay;
        assert_true(g_file_set_contents("delays.gif", bytes, (gssize)size, NULL));
        assert_gif_notes("delays.gif", 0, delay < 2 ? "rate-unknown " : "");
        assert_gif_notes("delays.gif", 60, "");
        assert_int_equal(count_warnings_after_one_of_the_rate("delays.gif"), 1);
    }
    assert_gif_notes("in.gif", 0, "");
}

static void metadata_at_the_end_of_a_gif_is_no_truncation(void **state)
{
    (void)state;
    g_autofree char *bytes = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents("in.gif", &bytes, &size, NULL));
    g_autoptr(GString) gif = g_string_new_len(bytes, (gssize)size - 1);
    g_string_append(gif, "!\xfe");
    for (int block = 0; block < 40; block++)
        g_string_append_printf(gif, "%c%100s", 100, "a comment");
    g_string_append_len(gif, "\0;", 2);
    assert_true(g_file_set_contents("comment.gif", gif->str, (gssize)gif->len, NULL));
    assert_gif_notes("comment.gif", 0, "");
}

static bool warns(struct video *video, int first, int last, const char *code)
{
    struct notes notes = {0};
    video_add_notes(video, first, last, &notes);
    bool found = false;
    for (int i = 0; i < notes.warnings.count; i++)
        found |= strcmp(notes.warnings.items[i].code, code) == 0;
    notes_free(&notes);
    return found;
}

static void half_a_file_is_read_with_a_warning(void **state)
{
    (void)state;
    const char *paths[] = {"in.avi", "in.mkv", "fast.mp4", "in.gif"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *half = g_strconcat("half-", paths[i], NULL);
        print_message("%s\n", half);
        spoil(paths[i], half, 0.6, 1);
        struct video *video = stripes_open(half, 0);
        int count = stripes_count(video);
        assert_in_range(count, 40, 80);
        assert_int_equal(stripes_number(video, 35), 35);
        assert_true(warns(video, 0, count - 1, "video-damaged"));
        assert_false(warns(video, 0, 35, "video-damaged"));
        video_close(video);
    }
}

static void a_hole_is_passed_over_with_a_warning(void **state)
{
    (void)state;
    const char *paths[] = {"in.avi", "in.mkv", "in.mp4"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *holed = g_strconcat("holed-", paths[i], NULL);
        spoil(paths[i], holed, 0.45, 0.5);
        struct video *video = stripes_open(holed, 0);
        int last = stripes_count(video) - 1;
        assert_int_equal(stripes_number(video, last), STRIPES_FRAMES - 1);
        assert_int_equal(stripes_number(video, 30), 30);
        assert_true(warns(video, 0, last, "video-damaged"));
        assert_false(warns(video, 0, 30, "video-damaged"));
        video_close(video);
    }
}

static void a_broken_png_leaves_a_gap(void **state)
{
    (void)state;
    g_file_set_contents("stills/3.png", "", 0, NULL);
    struct video *video = stripes_open("stills", 60);
    assert_int_equal(stripes_count(video), 5);
    assert_near(video_time_s(video, 2), 3.0 / 60, 1e-9);
    assert_video_notes(video, "video-damaged ");
    video_close(video);
}

static void sound_that_outlasts_the_pictures_is_no_truncation(void **state)
{
    (void)state;
    struct video *video = stripes_open("sound.mkv", 0);
    assert_int_equal(stripes_count(video), STRIPES_FRAMES);
    assert_video_notes(video, "");
    video_close(video);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_no_video_is_refused),
        cmocka_unit_test(only_the_named_file_is_read),
        cmocka_unit_test(the_limits_are_stated),
        cmocka_unit_test(the_largest_picture_is_read),
        cmocka_unit_test(a_late_start_is_no_length),
        cmocka_unit_test(a_gif_without_delays_asks_for_its_rate),
        cmocka_unit_test(metadata_at_the_end_of_a_gif_is_no_truncation),
        cmocka_unit_test(half_a_file_is_read_with_a_warning),
        cmocka_unit_test(a_hole_is_passed_over_with_a_warning),
        cmocka_unit_test(a_broken_png_leaves_a_gap),
        cmocka_unit_test(sound_that_outlasts_the_pictures_is_no_truncation),
    };
    return cmocka_run_group_tests(tests, enter, scratch_leave);
}
