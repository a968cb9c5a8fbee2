#include "support/stripes.h"

#include "support/check.h"
#include "support/shell.h"

enum { BITS = 8, STRIPE_PX = STRIPES_WIDTH / BITS };

// The upper half holds the stripes. A pattern drifts through the lower, so that codecs predict.
static uint8_t level_at(int frame, int x, int y)
{
    if (y < STRIPES_HEIGHT / 2)
        return frame >> (x / STRIPE_PX) & 1 ? 220 : 30;
    return (uint8_t)(((x + frame) / 4 * 37 + y / 4 * 91) % 256);
}

void stripes_write(const char *path)
{
    struct feed feed = feed_ffmpeg("-f rawvideo -pix_fmt gray -s %dx%d -r %d -i - -c:v ffv1 "
                                   "-pix_fmt bgr0 %s",
                                   STRIPES_WIDTH, STRIPES_HEIGHT, STRIPES_FPS, path);
    uint8_t levels[STRIPES_HEIGHT][STRIPES_WIDTH];
    for (int frame = 0; frame < STRIPES_FRAMES; frame++) {
        for (int y = 0; y < STRIPES_HEIGHT; y++)
            for (int x = 0; x < STRIPES_WIDTH; x++)
                levels[y][x] = level_at(frame, x, y);
        feed_write(&feed, levels, sizeof levels);
    }
    feed_finish(&feed);
}

struct video *stripes_open(const char *path, double fps)
{
    struct failure failure = {0};
    struct video *video = video_open(path, fps, &failure);
    assert_string_equal(failure.message, "");
    return video;
}

struct picture stripes_picture(struct video *video, int frame)
{
    struct failure failure = {0};
    struct picture picture = picture_new(video_info(video)->width, video_info(video)->height);
    struct lattice every_pixel = lattice_of_pixels(picture.width, picture.height);
    assert_int_equal(video_read(video, frame, &every_pixel, &picture, &failure), READ_PICTURE);
    return picture;
}

int stripes_number(struct video *video, int frame)
{
    struct picture picture = stripes_picture(video, frame);
    const uint8_t *row = picture_row(&picture, 0, STRIPES_HEIGHT / 4);
    int number = 0;
    for (int bit = 0; bit < BITS; bit++)
        number |= (row[bit * STRIPE_PX + STRIPE_PX / 2] > 128) << bit;
    picture_free(&picture);
    return number;
}

int stripes_count(struct video *video)
{
    struct failure failure = {0};
    assert_int_equal(video_reach(video, G_MAXINT, &failure), READ_END);
    return video_frames_known(video);
}

void assert_video_notes(const struct video *video, const char *expected)
{
    struct notes notes = {0};
    video_add_notes(video, 0, video_frames_known(video) - 1, &notes);
    g_autoptr(GString) codes = g_string_new("");
    for (int i = 0; i < notes.warnings.count; i++)
        g_string_append_printf(codes, "%s ", notes.warnings.items[i].code);
    for (int i = 0; i < notes.remarks.count; i++)
        g_string_append_printf(codes, "%s ", notes.remarks.items[i].code);
    notes_free(&notes);
    assert_string_equal(codes->str, expected);
}
