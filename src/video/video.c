#include "video/video.h"

#include "video/deinterlacer.h"
#include "video/fields.h"
#include "video/parts.h"
#include "video/sampler.h"
#include "video/timeline.h"

#include <math.h>

enum { LONGEST_HOURS = 24, SECONDS_PER_HOUR = 3600, MOST_FRAMES = 24 * 3600 * 240 };

enum { MOST_COMBING_FRAMES = 150 };

// What one glance may decode where there is no keyframe to leap to.
enum { MOST_GLANCE_FRAMES = 40, MOST_GLANCE_PIXELS = 16 << 20 };
enum { MOST_FAR_GLANCE_FRAMES = 300 }; // recorders put key frames closer together than this

// Sizes whose shapes differ by less than this share are the same picture, enlarged.
static const double SAME_SHAPE = 0.01;

// A GIF counts in hundredths of a second, and players take one or none for "unspecified".
static const double SHORTEST_GIF_DELAY_S = 0.015;

struct video {
    char *path;
    struct video_info info;
    struct parts *parts;
    struct decoder *glancer; // or NULL
    struct sampler *sampler;
    struct timeline timeline;
    GArray *field_times_s; // of double, for interlaced video
    enum field_order fields;
    struct deinterlacer *deinterlacer; // NULL unless each field lacks half of the rows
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

static int per_stored_frame(const struct video *video)
{
    return video->fields == FIELDS_NONE ? 1 : 2;
}

static void add_field_times(struct video *video)
{
    GArray *times_s = video->field_times_s;
    double time_s = timeline_time_s(&video->timeline, timeline_count(&video->timeline) - 1);
    for (int field = 0; field < 2; field++) {
        if (times_s->len > 0)
            time_s = fmax(time_s, g_array_index(times_s, double, times_s->len - 1) + 1e-4);
        g_array_append_val(times_s, time_s);
        time_s += timeline_interval_s(&video->timeline) / 2;
    }
}

static enum read_result discover(struct video *video, struct failure *failure)
{
    struct frame_facts facts;
    enum read_result result =
        video->ended ? READ_END : parts_discover(video->parts, &facts, failure);
    video->ended = result == READ_END;
    if (result != READ_PICTURE)
        return result;
    if (!source_check_size(video->path, facts.width, facts.height, failure))
        return READ_FAILED;

    int first = video_frames_known(video);
    timeline_add(&video->timeline, facts.stamp_s);
    if (video->fields != FIELDS_NONE)
        add_field_times(video);
    for (int frame = first; frame < video_frames_known(video); frame++) {
        note_size(video, frame, facts.width, facts.height);
        if (facts.damaged)
            g_array_append_val(video->damaged, frame);
    }
    if (first < MOST_FRAMES && video_time_s(video, first) <= LONGEST_HOURS * SECONDS_PER_HOUR)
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

// A stream's own turn stands in where the container has none.
static struct orientation find_orientation(const struct source_info *source, const AVFrame *first)
{
    const AVFrameSideData *side = av_frame_get_side_data(first, AV_FRAME_DATA_DISPLAYMATRIX);
    return orientation_of(source->display_matrix || !side ? source->display_matrix
                                                          : (const int32_t *)side->data);
}

static bool start(struct video *video, double fps, struct failure *failure)
{
    const struct source_info *source = source_info(decoder_source(parts_first(video->parts)));
    if (source->is_sequence && fps <= 0)
        return fail_with(failure, STATUS_USAGE,
                         "the pictures of %s carry no frame rate; give it, as in --fps 60",
                         video->path);
    if (!source->is_sequence && source->declared_length_s > LONGEST_HOURS * SECONDS_PER_HOUR)
        return fail_too_long(video, failure);
    fps /= per_stored_frame(video);
    video->timeline = timeline_new(source->declared_interval_s, fps);
    g_strlcpy(video->info.codec, avcodec_get_name(source->codec->codec_id),
              sizeof video->info.codec);
    if (source->declared_interval_s > 0)
        video->info.frames_expected =
            per_stored_frame(video) *
            (int)CLAMP(round(parts_declared_length_s(video->parts) / source->declared_interval_s),
                       0, MOST_FRAMES);

    enum read_result result = video_reach(video, 0, failure);
    if (result == READ_END)
        fail_with(failure, STATUS_FILE,
                  "no picture in %s can be decoded: it is damaged, or over %d pixels on a side",
                  video->path, LONGEST_SIDE_PX);
    if (result != READ_PICTURE)
        return false;
    if (source->is_bare_stream && fps <= 0) {
        if (decoder_coded_interval_s(parts_first(video->parts)) == 0)
            return fail_with(
                failure, STATUS_USAGE,
                "%s is a bare stream that carries no frame rate; give it, as in --fps 60",
                video->path);
        video->timeline.fps = 1 / decoder_coded_interval_s(parts_first(video->parts));
    }

    const AVFrame *first = parts_fetch(video->parts, 0, failure);
    struct orientation orientation = find_orientation(source, first);
    video->info.width = orientation.transposed ? video->stored_height : video->stored_width;
    video->info.height = orientation.transposed ? video->stored_width : video->stored_height;
    video->sampler = sampler_new(first, orientation);
    return true;
}

static struct video *open_with(const char *path, char *const *more_paths, double fps,
                               enum field_order fields, struct failure *failure)
{
    struct video *video = g_new0(struct video, 1);
    video->path = g_strdup(path);
    video->fields = fields;
    video->field_times_s = g_array_new(FALSE, FALSE, sizeof(double));
    video->damaged = g_array_new(FALSE, FALSE, sizeof(int));
    video->resized = g_array_new(FALSE, FALSE, sizeof(int));
    video->reshaped = g_array_new(FALSE, FALSE, sizeof(int));
    video->parts = parts_open(path, more_paths, failure);
    if (video->parts && start(video, fps, failure))
        return video;
    video_close(video);
    return NULL;
}

// Captures of analogue television are often saved without the flag.
static bool is_television(const struct video *video)
{
    int rows = video->stored_height;
    return (rows == 480 || rows == 486 || rows == 576) &&
           source_info(decoder_source(parts_first(video->parts)))->declared_interval_s > 1.0 / 31;
}

// Always judges by the first frames, so that every command numbers the frames alike.
static enum field_order find_fields(struct video *video, struct combing *combing)
{
    struct failure later; // whoever reads that far will meet it again
    const AVFrame *first = parts_fetch(video->parts, 0, &later);
    enum field_order flagged = fields_flagged(first);
    if (flagged == FIELDS_NONE && !is_television(video))
        return FIELDS_NONE;
    int width = video->stored_width;
    int height = video->stored_height;
    struct sampler *as_stored = sampler_new(first, (struct orientation){0});
    struct lattice every_pixel = lattice_of_pixels(width, height);
    struct picture pictures[2] = {picture_new(width, height), picture_new(width, height)};
    for (int frame = 0; frame < MOST_COMBING_FRAMES && !combing_is_enough(*combing) &&
                        video_reach(video, frame, &later) == READ_PICTURE;
         frame++) {
        const AVFrame *decoded = parts_fetch(video->parts, frame, &later);
        if (decoded && sampler_run(as_stored, decoded, &every_pixel, &pictures[frame % 2]) &&
            frame > 0)
            combing_add(combing, &pictures[1 - frame % 2], &pictures[frame % 2]);
    }
    picture_free(&pictures[0]);
    picture_free(&pictures[1]);
    sampler_free(as_stored);
    return fields_decide(flagged, *combing);
}

struct video *video_open(const char *path, double fps, struct failure *failure)
{
    return video_open_joined(path, NULL, fps, failure);
}

struct video *video_open_joined(const char *path, char *const *more_paths, double fps,
                                struct failure *failure)
{
    struct video *video = open_with(path, more_paths, fps, FIELDS_NONE, failure);
    struct combing combing = {0};
    enum field_order fields = video ? find_fields(video, &combing) : FIELDS_NONE;
    if (fields == FIELDS_NONE)
        return video;
    video_close(video);
    video = open_with(path, more_paths, fps, fields, failure);
    if (video && !fields_are_whole(combing))
        video->deinterlacer = deinterlacer_new(parts_fetch(video->parts, 0, failure));
    return video;
}

void video_close(struct video *video)
{
    if (!video)
        return;
    sampler_free(video->sampler);
    deinterlacer_free(video->deinterlacer);
    video_stop_glancing(video);
    parts_close(video->parts);
    timeline_free(&video->timeline);
    g_array_unref(video->field_times_s);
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

// `spare` may come to hold the result. NULL on failure.
static const AVFrame *fetch_field(struct video *video, int frame, AVFrame *spare,
                                  struct failure *failure)
{
    bool bottom = (frame % 2 == 0) == (video->fields == FIELDS_BOTTOM_FIRST);
    if (!video->deinterlacer) {
        const AVFrame *decoded = parts_fetch(video->parts, frame / 2, failure);
        if (decoded)
            fields_pick(decoded, bottom, spare);
        return decoded ? spare : NULL;
    }
    if (video_reach(video, frame + 1 + (frame == 0), failure) == READ_FAILED)
        return NULL;
    // At either end of the clip, the one neighbour has to do.
    int other = frame / 2 + (frame % 2 ? 1 : -1);
    int last = timeline_count(&video->timeline) - 1;
    other = CLAMP(other > last ? last - 1 : abs(other), 0, last);
    return deinterlacer_run(video->deinterlacer, video->parts, frame / 2, other, bottom, failure);
}

enum read_result video_read(struct video *video, int frame, const struct lattice *lattice,
                            struct picture *picture, struct failure *failure)
{
    enum read_result result = video_reach(video, frame, failure);
    if (result != READ_PICTURE)
        return result;
    AVFrame field;
    const AVFrame *decoded = video->fields == FIELDS_NONE
                                 ? parts_fetch(video->parts, frame, failure)
                                 : fetch_field(video, frame, &field, failure);
    if (decoded && sampler_run(video->sampler, decoded, lattice, picture))
        return READ_PICTURE;
    if (decoded)
        fail_with(failure, STATUS_FILE,
                  "cannot convert the pixel format of %s; record it again in RGB or YUV",
                  video->path);
    return READ_FAILED;
}

static bool glance(struct video *video, double share, int most_frames,
                   const struct lattice *lattice, struct picture *picture)
{
    struct failure later; // whoever reads that far will meet it again
    if (!video->glancer && video->fields == FIELDS_NONE)
        video->glancer = decoder_open(video->path, &later);
    const AVFrame *decoded =
        video->glancer ? decoder_glance(video->glancer, share, most_frames) : NULL;
    return decoded && sampler_run(video->sampler, decoded, lattice, picture);
}

bool video_glance(struct video *video, double share, const struct lattice *lattice,
                  struct picture *picture)
{
    int most_frames =
        MIN(MOST_GLANCE_PIXELS / (video->stored_width * video->stored_height), MOST_GLANCE_FRAMES);
    return glance(video, share, most_frames, lattice, picture);
}

bool video_glance_far(struct video *video, double share, const struct lattice *lattice,
                      struct picture *picture)
{
    return glance(video, share, MOST_FAR_GLANCE_FRAMES, lattice, picture);
}

void video_stop_glancing(struct video *video)
{
    g_clear_pointer(&video->glancer, decoder_close);
}

int video_frames_known(const struct video *video)
{
    return timeline_count(&video->timeline) * per_stored_frame(video);
}

int video_entry_frame(const struct video *video, int frame)
{
    return parts_entry_frame(video->parts, frame / per_stored_frame(video)) *
           per_stored_frame(video);
}

double video_time_s(const struct video *video, int frame)
{
    int known = MIN(frame, video_frames_known(video) - 1);
    double time_s = video->fields == FIELDS_NONE
                        ? timeline_time_s(&video->timeline, known)
                        : g_array_index(video->field_times_s, double, known);
    return frame == known
               ? time_s
               : time_s + timeline_interval_s(&video->timeline) / per_stored_frame(video);
}

static bool lacks_clock(const struct video *video)
{
    if (video->timeline.fps > 0 || !source_info(decoder_source(parts_first(video->parts)))->is_gif)
        return false;
    int count = video_frames_known(video);
    int unspecified = 0;
    for (int frame = 1; frame < count; frame++)
        unspecified +=
            video_time_s(video, frame) - video_time_s(video, frame - 1) < SHORTEST_GIF_DELAY_S;
    return 2 * unspecified > count;
}

void video_add_notes(const struct video *video, int first, int last, struct notes *notes)
{
    if (lacks_clock(video) && !notes_has(&notes->warnings, "rate-unknown"))
        notes_warn(notes, "rate-unknown",
                   "The GIF's delays are 0 or 10 ms, which does not say how fast the game ran, so "
                   "all times and speeds rest on a guess of 100 fps. Give the rate at which it was "
                   "recorded, as in --fps 30.");
    double step = source_info(decoder_source(parts_first(video->parts)))->number_step;
    bool counts_milliseconds = fabs(step * video->timeline.fps / 1000 - 1) < 0.1;
    if (step > 1 && !counts_milliseconds)
        notes_remark(notes, "allowed-for",
                     "The files' numbers go up by %.0f, and each file was taken for one frame at "
                     "%.4g fps. If it is the numbers that count frames at that rate, give --fps "
                     "%.4g.",
                     step, video->timeline.fps, video->timeline.fps / step);
    if (video->fields != FIELDS_NONE)
        notes_remark(notes, "allowed-for",
                     "The video is interlaced, so each of its fields counts as a frame. Frame "
                     "numbers are twice those that a player shows.");
    g_autofree char *damaged = notes_name_frames_within(video->damaged, first, last);
    if (damaged)
        notes_warn(notes, "video-damaged",
                   "The file is damaged: pictures may be wrong or missing in %s. Leave that out "
                   "with --from and --to, or record again.",
                   damaged);
    if (video->ended && last == video_frames_known(video) - 1 && parts_is_truncated(video->parts))
        notes_warn(notes, "video-damaged",
                   "The file breaks off after frame %d (%.2f s) and was measured that far. Copy it "
                   "again, or stop the recorder before closing the game.",
                   last, video_time_s(video, last));
    g_autofree char *resized = notes_name_frames_within(video->resized, first, last);
    if (resized)
        notes_remark(notes, "allowed-for",
                     "The picture has another size in %s. Positions are given for the first size, "
                     "%dx%d.",
                     resized, video->info.width, video->info.height);
    g_autofree char *reshaped = notes_name_frames_within(video->reshaped, first, last);
    if (reshaped)
        notes_warn(notes, "grid-changed",
                   "The picture has another shape in %s and was stretched to the first, %dx%d, so "
                   "lengths there may be wrong. Leave those frames out with --from and --to.",
                   reshaped, video->info.width, video->info.height);
}
