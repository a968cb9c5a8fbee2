#include "video/video.h"

#include "video/decoder.h"
#include "video/sampler.h"
#include "video/timeline.h"

#include <math.h>

enum { LONGEST_HOURS = 24, SECONDS_PER_HOUR = 3600, MOST_FRAMES = 24 * 3600 * 240 };

// Sizes whose shapes differ by less than this share are the same picture, enlarged.
static const double SAME_SHAPE = 0.01;

struct video {
    char *path;
    struct video_info info;
    struct decoder *decoder;
    struct sampler *sampler;
    struct timeline timeline;
    bool ended;

    int stored_width, stored_height; // of the first frame, before it is turned upright
    GArray *damaged;                 // of int: frame numbers
    GArray *resized, *reshaped;      // likewise
};

static bool fail_too_long(const struct video *video, struct failure *failure)
{
    return fail_with(failure, STATUS_FILE,
                     "%s is longer than the limit of %d hours; cut out the part with the jumps",
                     video->path, LONGEST_HOURS);
}

static void note_size(struct video *video, int frame, int width, int height)
{
    if (frame == 0) {
        video->stored_width = width;
        video->stored_height = height;
    }
    if (width == video->stored_width && height == video->stored_height)
        return;
    double stretch = (double)width * video->stored_height / height / video->stored_width;
    g_array_append_val(fabs(stretch - 1) < SAME_SHAPE ? video->resized : video->reshaped, frame);
}

static enum read_result discover(struct video *video, struct failure *failure)
{
    struct frame_facts facts;
    enum read_result result =
        video->ended ? READ_END : decoder_discover(video->decoder, &facts, failure);
    video->ended = result == READ_END;
    if (result != READ_PICTURE)
        return result;

    int frame = video_frames_known(video);
    timeline_add(&video->timeline, facts.stamp_s);
    note_size(video, frame, facts.width, facts.height);
    if (facts.damaged)
        g_array_append_val(video->damaged, frame);
    if (frame < MOST_FRAMES && video_time_s(video, frame) <= LONGEST_HOURS * SECONDS_PER_HOUR)
        return READ_PICTURE;
    fail_too_long(video, failure);
    return READ_FAILED;
}

enum read_result video_reach(struct video *video, int frame, struct failure *failure)
{
    enum read_result result = READ_PICTURE;
    while (frame >= video_frames_known(video) && result == READ_PICTURE)
        result = discover(video, failure);
    return result;
}

static bool start(struct video *video, double fps, struct failure *failure)
{
    const struct source_info *source = source_info(decoder_source(video->decoder));
    if (source->is_sequence && fps <= 0)
        return fail_with(failure, STATUS_USAGE,
                         "the PNG files of %s carry no frame rate; give it, as in --fps 60",
                         video->path);
    if (!source->is_sequence && source->declared_length_s > LONGEST_HOURS * SECONDS_PER_HOUR)
        return fail_too_long(video, failure);
    video->timeline = timeline_new(source->declared_interval_s, fps);
    g_strlcpy(video->info.codec, avcodec_get_name(source->codec->codec_id),
              sizeof video->info.codec);
    if (source->declared_interval_s > 0)
        video->info.frames_expected = (int)CLAMP(
            round(source->declared_length_s / source->declared_interval_s), 0, MOST_FRAMES);

    enum read_result result = video_reach(video, 0, failure);
    if (result == READ_END)
        fail_with(failure, STATUS_FILE,
                  "no picture in %s can be decoded: it is damaged, or larger than 8K", video->path);
    if (result != READ_PICTURE)
        return false;

    struct orientation orientation = orientation_of(source->display_matrix);
    video->info.width = orientation.transposed ? video->stored_height : video->stored_width;
    video->info.height = orientation.transposed ? video->stored_width : video->stored_height;
    video->sampler = sampler_new(video->stored_width, video->stored_height, orientation);
    return true;
}

struct video *video_open(const char *path, double fps, struct failure *failure)
{
    struct video *video = g_new0(struct video, 1);
    video->path = g_strdup(path);
    video->damaged = g_array_new(FALSE, FALSE, sizeof(int));
    video->resized = g_array_new(FALSE, FALSE, sizeof(int));
    video->reshaped = g_array_new(FALSE, FALSE, sizeof(int));
    video->decoder = decoder_open(path, failure);
    if (video->decoder && start(video, fps, failure))
        return video;
    video_close(video);
    return NULL;
}

void video_close(struct video *video)
{
    if (!video)
        return;
    sampler_free(video->sampler);
    decoder_close(video->decoder);
    timeline_free(&video->timeline);
    g_array_unref(video->damaged);
    g_array_unref(video->resized);
    g_array_unref(video->reshaped);
    g_free(video->path);
    g_free(video);
}

const struct video_info *video_info(const struct video *video)
{
    return &video->info;
}

enum read_result video_read(struct video *video, int frame, const struct lattice *lattice,
                            struct picture *picture, struct failure *failure)
{
    enum read_result result = video_reach(video, frame, failure);
    if (result != READ_PICTURE)
        return result;
    const AVFrame *decoded = decoder_fetch(video->decoder, frame, failure);
    bool sampled =
        decoded &&
        (sampler_run(video->sampler, decoded, lattice, picture) ||
         fail_with(failure, STATUS_FILE,
                   "cannot convert the pixel format of %s; record it again in RGB or YUV",
                   video->path));
    return sampled ? READ_PICTURE : READ_FAILED;
}

int video_frames_known(const struct video *video)
{
    return timeline_count(&video->timeline);
}

double video_time_s(const struct video *video, int frame)
{
    if (frame < video_frames_known(video))
        return timeline_time_s(&video->timeline, frame);
    return timeline_time_s(&video->timeline, frame - 1) + timeline_interval_s(&video->timeline);
}

void video_add_notes(const struct video *video, int first, int last, struct notes *notes)
{
    g_autofree char *damaged = notes_name_frames_within(video->damaged, first, last);
    if (damaged)
        notes_warn(notes, "video-damaged",
                   "The file is damaged: pictures may be wrong or missing in %s. Leave that out "
                   "with --from and --to, or record again.",
                   damaged);
    if (video->ended && last == video_frames_known(video) - 1 &&
        decoder_is_truncated(video->decoder))
        notes_warn(notes, "video-truncated",
                   "The file breaks off after frame %d (%.2f s) and was measured that far. Copy it "
                   "again, or stop the recorder before closing the game.",
                   last, video_time_s(video, last));
    g_autofree char *resized = notes_name_frames_within(video->resized, first, last);
    if (resized)
        notes_remark(notes, "video-resized",
                     "The picture has another size in %s. Positions are given for the first size, "
                     "%dx%d.",
                     resized, video->info.width, video->info.height);
    g_autofree char *reshaped = notes_name_frames_within(video->reshaped, first, last);
    if (reshaped)
        notes_warn(notes, "video-reshaped",
                   "The picture has another shape in %s and was stretched to the first, %dx%d, so "
                   "lengths there may be wrong. Leave those frames out with --from and --to.",
                   reshaped, video->info.width, video->info.height);
}
