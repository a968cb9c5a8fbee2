// Every frame has its right number and time, in whatever order it is read.
#include "support/check.h"
#include "support/shell.h"
#include "support/stripes.h"

#include <glib/gstdio.h>

#define X264 LIBX264 "-pix_fmt yuv420p -preset veryfast"
#define B_FRAMES X264 " -bf 3 -b_strategy 0 -sc_threshold 0"
#define UNEVEN "-fps_mode passthrough"
#define GAPS "-vf select='not(between(n\\,20\\,21))' " UNEVEN

struct clip {
    const char *name, *encoding;
    double rounding_s;
};

static const struct clip clips[] = {
    {"zmbv.avi", "-c:v zmbv -me_range 1 -keyint_min 25", 0},
    {"palette.avi", "-c:v rawvideo -pix_fmt pal8", 0},
    {"millisecond.mkv", "-c:v libx264rgb -qp 0 -g 25 -preset ultrafast", 0.001},
    {"long-gop.mp4", B_FRAMES " -g 250", 0},
    {"short-gop.mp4", B_FRAMES " -g 25", 0},
    {"open-gop.mkv", B_FRAMES " -g 25 -x264-params open-gop=1", 0.001},
    {"refresh.mkv", X264 " -g 25 -intra-refresh 1", 0.001},
    {"b-frames.avi", B_FRAMES " -g 25", 0},
    {"mpeg4.avi", "-c:v mpeg4 -q:v 4 -bf 2 -g 25", 0},
    {"late-start.ts", B_FRAMES " -g 25", 0},
    {"delays.gif", "", 0.01},
};

static int enter(void **state)
{
    if (scratch_enter(state) != 0)
        return -1;
    stripes_write("in.avi");
    g_mkdir("stills", 0700);
    g_autoptr(GString) outputs = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(clips); i++)
        g_string_append_printf(outputs, " %s %s", clips[i].encoding, clips[i].name);
    run_ffmpeg("-i in.avi %s " GAPS " -c:v ffv1 gaps.avi "
               "-vf setpts=N/(50*TB) -r 50 -c:v ffv1 wrong-rate.avi "
               "-frames:v 12 stills/f%%d.png "
               "-t 1 " X264 " a.ts "
               "-ss 1 -vf scale=iw*2:ih*2:flags=neighbor " LIBX264 "-pix_fmt yuv444p b.ts",
               outputs->str);
    return 0;
}

static guint checksum_of(struct video *video, int frame)
{
    struct picture picture = stripes_picture(video, frame);
    g_autoptr(GBytes) luma = g_bytes_new(picture.plane[0], picture.stride * picture.height);
    picture_free(&picture);
    return g_bytes_hash(luma);
}

// Frame n must show the number n + `hidden`, and seeks must give the pixels of a plain decode.
static void assert_frames(const char *path, int hidden, double rounding_s)
{
    int count = STRIPES_FRAMES - hidden;
    guint checksums[STRIPES_FRAMES];
    struct video *video = stripes_open(path, 0);
    for (int frame = 0; frame < count; frame++) {
        assert_int_equal(stripes_number(video, frame), frame + hidden);
        assert_near(video_time_s(video, frame), (double)frame / STRIPES_FPS, rounding_s + 1e-4);
        checksums[frame] = checksum_of(video, frame);
    }
    assert_int_equal(stripes_count(video), count);
    video_close(video);

    // Each visit may go back, or on into frames that have not been seen yet.
    video = stripes_open(path, 0);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int reach = 10; reach <= count; reach += 5) {
        int first = g_rand_int_range(random, 0, reach);
        for (int frame = first; frame < MIN(first + 3, count); frame++) {
            assert_int_equal(stripes_number(video, frame), frame + hidden);
            assert_int_equal(checksum_of(video, frame), checksums[frame]);
        }
    }
    assert_int_equal(stripes_count(video), count);
    assert_int_equal(checksum_of(video, count - 5), checksums[count - 5]);
    assert_int_equal(checksum_of(video, 30), checksums[30]);
    if (!g_str_has_prefix(path, "resized"))
        assert_video_notes(video, "");
    video_close(video);
}

static void every_container_and_codec(void **state)
{
    (void)state;
    assert_frames("in.avi", 0, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(clips); i++) {
        print_message("%s\n", clips[i].name);
        assert_frames(clips[i].name, 0, clips[i].rounding_s);
    }
}

static void an_edit_list_hides_frames(void **state)
{
    (void)state;
    run_ffmpeg("-ss 0.5 -i short-gop.mp4 -c copy edit-list.mp4");
    assert_frames("edit-list.mp4", STRIPES_FPS / 2, 0);
}

static void two_streams_joined_with_another_size_and_format(void **state)
{
    (void)state;
    g_autoptr(GString) joined = g_string_new("");
    for (const char *part = "ab"; *part; part++) {
        g_autofree char *name = g_strdup_printf("%c.ts", *part);
        g_autofree char *bytes = NULL;
        gsize size = 0;
        assert_true(g_file_get_contents(name, &bytes, &size, NULL));
        g_string_append_len(joined, bytes, (gssize)size);
    }
    assert_true(g_file_set_contents("resized.ts", joined->str, (gssize)joined->len, NULL));
    assert_frames("resized.ts", 0, 0);

    struct video *video = stripes_open("resized.ts", 0);
    stripes_count(video);
    assert_video_notes(video, "allowed-for ");
    video_close(video);
}

static void a_gap_is_time_at_any_rate(void **state)
{
    (void)state;
    for (int fps = 0; fps <= 50; fps += 50) {
        struct video *video = stripes_open("gaps.avi", fps);
        assert_int_equal(stripes_number(video, 20), 22);
        assert_near(video_time_s(video, 20), 22.0 / (fps ? fps : STRIPES_FPS), 1e-9);
        assert_int_equal(stripes_count(video), STRIPES_FRAMES - 2);
        assert_video_notes(video, "");
        video_close(video);
    }
}

static void a_given_rate_replaces_the_clock(void **state)
{
    (void)state;
    const char *paths[] = {"wrong-rate.avi", "millisecond.mkv", "delays.gif"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        struct video *video = stripes_open(paths[i], 59.7275);
        assert_int_equal(stripes_number(video, 100), 100);
        assert_near(video_time_s(video, 100), 100 / 59.7275, 1e-9);
        video_close(video);
    }
}

static void numbered_pngs_in_the_order_of_their_numbers(void **state)
{
    (void)state;
    g_remove("stills/f5.png");
    g_file_set_contents("stills/notes.txt", "", 0, NULL);
    const char *paths[] = {"stills", "stills/f%d.png", "stills/f%04d.png", "stills/f*.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        struct video *video = stripes_open(paths[i], 50);
        assert_int_equal(stripes_count(video), 11);
        assert_int_equal(stripes_number(video, 9), 10);
        assert_int_equal(stripes_number(video, 1), 1);
        assert_near(video_time_s(video, 4), 5.0 / 50, 1e-9);
        assert_video_notes(video, "");
        video_close(video);
    }
}

// Copies the first of the stills under those numbers, and opens them.
static struct video *open_renamed(const char *folder, const char *format, const int *numbers,
                                  int count)
{
    g_mkdir(folder, 0700);
    for (int i = 0; i < count; i++) {
        g_autofree char *number = g_strdup_printf("%d", numbers[i]);
        g_autoptr(GString) name = g_string_new(format);
        g_string_replace(name, "#", number, 1);
        run_ffmpeg("-i stills/f%d.png -update 1 -q:v 1 %s/%s", i + 1, folder, name->str);
    }
    return stripes_open(folder, 60);
}

static void stills_named_by_milliseconds_are_a_frame_apart(void **state G_GNUC_UNUSED)
{
    struct video *video = open_renamed("timed", "#.png", (int[]){1000, 1017, 1030, 1066}, 4);
    assert_near(video_time_s(video, stripes_count(video) - 2), 2.0 / 60, 1e-9);
    assert_near(video_time_s(video, 3), 4.0 / 60, 1e-9);
    assert_video_notes(video, "");
    video_close(video);
}

static void stills_that_skip_numbers_draw_a_remark(void **state G_GNUC_UNUSED)
{
    struct video *video = open_renamed("even", "f#.JPG", (int[]){0, 2, 4}, 3);
    assert_int_equal(stripes_count(video), 3);
    assert_int_equal(stripes_number(video, 2), 2);
    assert_video_notes(video, "allowed-for ");
    video_close(video);
}

static void stills_may_have_other_numbers_after_their_own(void **state G_GNUC_UNUSED)
{
    struct video *video = open_renamed("split", "f_#_delay-0.02s@2x.png", (int[]){9, 10, 11}, 3);
    assert_int_equal(stripes_count(video), 3);
    assert_int_equal(stripes_number(video, 0), 0);
    assert_int_equal(stripes_number(video, 2), 2);
    video_close(video);
}

static void a_name_is_neither_a_protocol_nor_a_pattern(void **state)
{
    (void)state;
    const char *name = "zmbv.avi";
    const char *names[] = {"run12:30.avi", "跳跃 12:30 100%.avi", "take%d.avi", "zmbv.avi"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); name = names[i++]) {
        assert_int_equal(g_rename(name, names[i]), 0);
        struct video *video = stripes_open(names[i], 0);
        assert_int_equal(stripes_number(video, 7), 7);
        video_close(video);
    }
}

// Its colours would otherwise be purer than those of the first frames, which pixels share.
static void a_larger_frame_has_the_colours_of_the_first(void **state)
{
    (void)state;
    run_ffmpeg(
        "-f lavfi -i color=blue:s=64x64:d=0.2,format=rgb24,drawgrid=w=2:h=64:c=yellow " LIBX264
        "-qp 1 -pix_fmt yuv420p fine.ts "
        "-vf scale=128:128:flags=neighbor " LIBX264 "-qp 1 -pix_fmt yuv420p large.ts");
    run_ffmpeg("-i concat:fine.ts|large.ts -c copy grown.ts");
    struct video *video = stripes_open("grown.ts", 0);
    struct picture first = stripes_picture(video, 0);
    struct picture later = stripes_picture(video, 8);
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        for (int x = 30; x < 32; x++)
            assert_near(picture_row(&later, plane, 30)[x], picture_row(&first, plane, 30)[x], 8);
    picture_free(&first);
    picture_free(&later);
    video_close(video);
}

static void the_entry_to_a_frame_is_the_key_frame_before_it(void **state G_GNUC_UNUSED)
{
    run_ffmpeg("-f lavfi -i testsrc=s=64x48:r=60:d=1 " LIBX264 "-g 25 -sc_threshold 0 keyed.mp4");
    struct failure failure = {0};
    struct video *video = video_open("keyed.mp4", 0, &failure);
    assert_int_equal(video_reach(video, 59, &failure), READ_PICTURE);
    assert_int_equal(video_entry_frame(video, 24), 0);
    assert_int_equal(video_entry_frame(video, 25), 25);
    assert_int_equal(video_entry_frame(video, 59), 50);
    video_close(video);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_container_and_codec),
        cmocka_unit_test(an_edit_list_hides_frames),
        cmocka_unit_test(two_streams_joined_with_another_size_and_format),
        cmocka_unit_test(a_gap_is_time_at_any_rate),
        cmocka_unit_test(a_given_rate_replaces_the_clock),
        cmocka_unit_test(a_larger_frame_has_the_colours_of_the_first),
        cmocka_unit_test(numbered_pngs_in_the_order_of_their_numbers),
        cmocka_unit_test(stills_named_by_milliseconds_are_a_frame_apart),
        cmocka_unit_test(stills_that_skip_numbers_draw_a_remark),
        cmocka_unit_test(stills_may_have_other_numbers_after_their_own),
        cmocka_unit_test(a_name_is_neither_a_protocol_nor_a_pattern),
        cmocka_unit_test(the_entry_to_a_frame_is_the_key_frame_before_it),
    };
    return cmocka_run_group_tests(tests, enter, scratch_leave);
}
