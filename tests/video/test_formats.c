// Interlaced video, bare streams and the formats of cameras and editors.
#include "support/check.h"
#include "support/shell.h"
#include "support/stripes.h"

#include <string.h>

#define X264 LIBX264 "-pix_fmt yuv420p -preset ultrafast -crf 12"

static int enter(void **state)
{
    if (scratch_enter(state) != 0)
        return -1;
    stripes_write("in.avi");
    return 0;
}

static void expect_frames(const char *path, double given_fps, double fps)
{
    print_message("%s\n", path);
    struct video *video = stripes_open(path, given_fps);
    assert_int_equal(stripes_count(video), STRIPES_FRAMES);
    static const int frames[] = {0, 1, 2, 77, 76, 119, 31};
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        assert_int_equal(stripes_number(video, frames[i]), frames[i]);
        assert_near(video_time_s(video, frames[i]), frames[i] / fps, 0.001);
    }
    assert_video_notes(video, "");
    video_close(video);
}

// A box that moves right by two pixels in each of 60 pictures a second, through `filters`.
static void write_box(const char *size, const char *filters, const char *output)
{
    run_ffmpeg("-f lavfi -i color=black:s=%s:r=60:d=0.6 -f lavfi -i color=white:s=40x200:r=60 "
               "-filter_complex overlay=x=2*n:y=20:shortest=1,%s %s",
               size, filters, output);
}

static int box_x(struct video *video, int frame)
{
    struct picture picture = stripes_picture(video, frame);
    int x = 0;
    while (picture_row(&picture, 0, 100)[x] < 128)
        x++;
    picture_free(&picture);
    return x;
}

static void expect_box(const char *path, double given_fps, double fps, const char *notes)
{
    print_message("%s\n", path);
    struct video *video = stripes_open(path, given_fps);
    assert_int_equal(stripes_count(video), 36);
    static const int frames[] = {1, 2, 3, 35, 20, 19};
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        assert_int_equal(box_x(video, frames[i]) - box_x(video, 0), 2 * frames[i]);
        assert_near(video_time_s(video, frames[i]), frames[i] / fps, 0.001);
    }
    assert_video_notes(video, notes);
    video_close(video);
}

static void each_field_is_a_frame(void **state G_GNUC_UNUSED)
{
    write_box("128x240", "tinterlace=interleave_top", "-flags +ilme+ildct -top 1 " X264 " top.mp4");
    expect_box("top.mp4", 0, 60, "allowed-for ");
    expect_box("top.mp4", 50, 50, "allowed-for ");
    write_box("720x480", "tinterlace=interleave_bottom", "-r 30000/1001 -pix_fmt yuv411p tape.dv");
    expect_box("tape.dv", 0, 60 / 1.001, "allowed-for ");
}

static void the_pictures_overrule_the_flags(void **state G_GNUC_UNUSED)
{
    write_box("128x240", "setfield=tff", "-flags +ilme+ildct " X264 " progressive.mp4");
    expect_box("progressive.mp4", 0, 60, "");
    write_box("128x240", "tinterlace=interleave_bottom",
              "-flags +ilme+ildct -top 1 " X264 " swapped.mp4");
    expect_box("swapped.mp4", 0, 60, "allowed-for ");
    write_box("128x480", "tinterlace=interleave_top,setfield=prog", "-c:v utvideo unflagged.avi");
    expect_box("unflagged.avi", 0, 60, "allowed-for ");
}

// The change falls between two frames, so that it has no comb of its own.
static void one_large_change_does_not_hide_the_fields(void **state G_GNUC_UNUSED)
{
    write_box("128x480",
              "drawbox=y=240:h=240:c=white:t=fill:enable='gte(n\\,2)',"
              "tinterlace=interleave_top,setfield=prog",
              "-c:v utvideo flood.avi");
    expect_box("flood.avi", 0, 60, "allowed-for ");
}

// Tiles end on even rows, so most edges lie between pairs of rows, as they do in doubled art.
static void tiles_are_not_taken_for_doubled_rows(void **state G_GNUC_UNUSED)
{
    write_box("128x240",
              "drawbox=y=224:h=8:c=white:t=fill,drawbox=y=234:h=1:c=white:t=fill,"
              "tinterlace=interleave_top",
              "-flags +ilme+ildct -top 1 " X264 " tiles.mp4");
    struct video *video = stripes_open("tiles.mp4", 0);
    for (int frame = 4; frame <= 5; frame++) {
        struct picture picture = stripes_picture(video, frame);
        assert_int_equal(picture.height, 240);
        for (int y = 233; y <= 235; y++)
            assert_int_equal(picture_row(&picture, 0, y)[64] > 128, y == 234);
        picture_free(&picture);
    }
    video_close(video);
}

static void bare_streams_and_mxf(void **state G_GNUC_UNUSED)
{
    run_ffmpeg("-i in.avi " X264 " -bf 2 -g 25 bare.h264 -c:v mpeg2video -q:v 2 editor.mxf");
    expect_frames("bare.h264", 0, STRIPES_FPS);
    expect_frames("bare.h264", 50, 50);
    expect_frames("editor.mxf", 0, STRIPES_FPS);
}

static void a_turn_in_the_stream_is_applied(void **state G_GNUC_UNUSED)
{
    run_ffmpeg("-i in.avi -vf transpose=clock " X264 " -bsf:v "
               "h264_metadata=display_orientation=insert:rotate=90 turned.mkv");
    expect_frames("turned.mkv", 0, STRIPES_FPS);
}

static void another_format_is_named_with_its_cure(void **state G_GNUC_UNUSED)
{
    run_ffmpeg("-i in.avi -frames:v 3 -c:v flv1 clip.swf -frames:v 3 clip.webp");
    struct failure failure = {0};
    assert_null(video_open("clip.swf", 0, &failure));
    assert_non_null(strstr(failure.message, "SWF"));
    assert_non_null(strstr(failure.message, "ffmpeg -i clip.swf"));
    struct video *video = video_open("clip.webp", 0, &failure);
    if (video)
        assert_int_equal(stripes_number(video, 2), 2);
    else
        assert_non_null(strstr(failure.message, "convert clip.webp"));
    video_close(video);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_field_is_a_frame),
        cmocka_unit_test(the_pictures_overrule_the_flags),
        cmocka_unit_test(one_large_change_does_not_hide_the_fields),
        cmocka_unit_test(tiles_are_not_taken_for_doubled_rows),
        cmocka_unit_test(bare_streams_and_mxf),
        cmocka_unit_test(a_turn_in_the_stream_is_applied),
        cmocka_unit_test(another_format_is_named_with_its_cure),
    };
    return cmocka_run_group_tests(tests, enter, scratch_leave);
}
