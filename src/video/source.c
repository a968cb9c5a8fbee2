#include "video/source.h"

#include "base/system.h"
#include "base/words.h"
#include "video/sequence.h"

#include <errno.h>
#include <libavformat/avformat.h>
#include <libavutil/avstring.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Containers that hold their own pictures. Playlists and scripts, which name other files, and the
// readers that would show any text as video are left out. Sound files are let in only so that
// the error can say what they are.
static const char FORMATS[] = "avi,matroska,mov,gif,apng,mpegts,mpeg,flv,asf,ogg,nut,ivf,"
                              "yuv4mpegpipe,dv,mxf,h264,hevc,webp_anim,png_pipe,wav,mp3,flac,aac";
static const char PLAYLISTS_AND_TEXT[] = "concat,hls,dash,imf,sdp,tty";

// How much earlier than declared a whole file may end: the last picture's length is often unknown.
static const double END_SLACK_S = 0.1;
static const double END_SLACK_FRAMES = 3;

enum { AVI_CHUNK_HEADER_BYTES = 8 };

struct source {
    struct source_info info;

    AVFormatContext *format;
    AVStream *stream;
    double reached_s;     // the latest end of a packet of any stream
    int64_t reached_byte; // likewise; 0 when packets have no position
    bool broke_off;
    bool lost_data; // since the last packet of video
    bool off_index; // an AVI's packets have stopped being where its index says

    GArray *stills;
    AVCodecParameters *still_codec;
    guint next_still;
};

static bool is_format(const AVFormatContext *format, const char *name)
{
    return strcmp(format->iformat->name, name) == 0;
}

// Prints nothing. A container that skips over damage says so only here.
static void hear_log(void *context, int level, const char *text G_GNUC_UNUSED,
                     va_list arguments G_GNUC_UNUSED)
{
    if (level > AV_LOG_ERROR || !context || *(const AVClass **)context != avformat_get_class())
        return;
    struct source *source = ((AVFormatContext *)context)->opaque;
    if (source)
        source->lost_data = true;
}

static bool check_readable(const char *path, struct failure *failure)
{
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0) {
        if (strstr(path, "://"))
            return fail_with(failure, STATUS_FILE, "%s is not a local file; download it first",
                             path);
        return fail_with(failure, STATUS_FILE, "cannot read %s: %s", path, g_strerror(errno));
    }
    if (!S_ISREG(status.st_mode))
        return fail_with(failure, STATUS_FILE,
                         "%s is a pipe or a device; save the recording to a file first", path);
    if (status.st_size == 0)
        return fail_with(failure, STATUS_FILE, "%s is empty; record it again", path);
    return true;
}

// The format that the file's first bytes plainly show, or NULL.
static const AVInputFormat *probe_format(const char *url)
{
    AVIOContext *file = NULL;
    const AVInputFormat *format = NULL;
    bool plain = avio_open(&file, url, AVIO_FLAG_READ) >= 0 &&
                 av_probe_input_buffer2(file, &format, "", NULL, 0, 0) > AVPROBE_SCORE_RETRY;
    avio_closep(&file);
    return plain ? format : NULL;
}

static bool fail_to_open(const char *path, const char *url, struct failure *failure)
{
    const AVInputFormat *format = probe_format(url);
    if (!format || av_match_list(format->name, FORMATS, ',') ||
        av_match_list(format->name, PLAYLISTS_AND_TEXT, ','))
        return fail_with(failure, STATUS_FILE,
                         "%s is not a video, or its recording was never finished; give an AVI, "
                         "MKV, MP4, GIF or similar file that plays",
                         path);
    g_autofree char *word = words_for_shell(path);
    if (g_str_equal(format->name, "webp_pipe"))
        return fail_with(failure, STATUS_FILE,
                         "%s is a WebP, whose animations FFmpeg reads only from version 9; convert "
                         "it with ImageMagick: convert %s -coalesce clip.gif",
                         path, word);
    return fail_with(failure, STATUS_FILE,
                     "%s is in a format that jumpscope does not read, %s; convert it with: ffmpeg "
                     "-i %s -c:v ffv1 clip.mkv",
                     path, format->long_name ? format->long_name : format->name, word);
}

static bool open_container(struct source *source, const char *path, struct failure *failure)
{
    // The prefix keeps a name such as run12:30.avi from being taken for a protocol.
    g_autofree char *url = g_strconcat("file:", path, NULL);
    AVDictionary *options = NULL;
    av_dict_set(&options, "protocol_whitelist", "file", 0);
    av_dict_set(&options, "format_whitelist", FORMATS, 0);
    // A GIF's delays of 10 ms and of 0 would both pass for true ones of 100 ms.
    av_dict_set(&options, "min_delay", "1", 0);
    av_dict_set(&options, "default_delay", "1", 0);
    int error = avformat_open_input(&source->format, url, NULL, &options);
    av_dict_free(&options);
    return error >= 0 || fail_to_open(path, url, failure);
}

bool source_check_size(const char *path, int width, int height, struct failure *failure)
{
    return MAX(width, height) <= LONGEST_SIDE_PX ||
           fail_with(failure, STATUS_FILE,
                     "%s has pictures of %dx%d, and the limit is %d pixels on a side; crop it to "
                     "the game",
                     path, width, height, LONGEST_SIDE_PX);
}

static bool check_size(const AVFormatContext *format, const char *path, struct failure *failure)
{
    for (unsigned i = 0; i < format->nb_streams; i++) {
        const AVCodecParameters *codec = format->streams[i]->codecpar;
        if (!source_check_size(path, codec->width, codec->height, failure))
            return false;
    }
    return true;
}

// A failure here settles nothing: what counts is whether the decoder gives pictures.
static void probe_streams(AVFormatContext *format)
{
    unsigned count = format->nb_streams;
    AVDictionary **options = g_new0(AVDictionary *, count);
    for (unsigned i = 0; i < count; i++)
        av_dict_set_int(&options[i], "max_pixels", MOST_PIXELS, 0);
    avformat_find_stream_info(format, options);
    for (unsigned i = 0; i < count; i++)
        av_dict_free(&options[i]);
    g_free((void *)options);
}

static const int32_t *display_matrix(const AVStream *stream)
{
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    const AVPacketSideData *side =
        av_packet_side_data_get(stream->codecpar->coded_side_data,
                                stream->codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    return side ? (const int32_t *)side->data : NULL;
#else
    return (const int32_t *)av_stream_get_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, NULL);
#endif
}

static double interval_s(AVRational rate)
{
    return rate.num > 0 && rate.den > 0 ? 1 / av_q2d(rate) : 0;
}

static double declared_interval_s(const AVFormatContext *format, const AVStream *stream)
{
    if (is_format(format, "gif"))
        return 0; // it has only its delays, and FFmpeg may offer their unit as a rate
    return MAX(interval_s(stream->avg_frame_rate), interval_s(stream->r_frame_rate));
}

static double start_s(const AVFormatContext *format)
{
    return format->start_time > 0 ? (double)format->start_time / AV_TIME_BASE : 0;
}

static double declared_length_s(const AVFormatContext *format, const AVStream *stream)
{
    // FFmpeg shortens the duration of an AVI to suit the size of the file, but not its count.
    if (is_format(format, "avi"))
        return (double)stream->nb_frames * av_q2d(stream->time_base);
    if (format->duration <= 0 || format->duration_estimation_method != AVFMT_DURATION_FROM_STREAM)
        return 0;
    // Most containers count their duration from 0, however late the first picture comes.
    double duration_s = (double)format->duration / AV_TIME_BASE;
    return duration_s > start_s(format) ? duration_s - start_s(format) : duration_s;
}

static bool open_file(struct source *source, const char *path, struct failure *failure)
{
    if (!check_readable(path, failure) || !open_container(source, path, failure) ||
        !check_size(source->format, path, failure))
        return false;
    AVFormatContext *format = source->format;
    probe_streams(format);
    if (!check_size(format, path, failure))
        return false;

    int index = av_find_best_stream(format, AVMEDIA_TYPE_VIDEO, -1, -1, NULL, 0);
    if (index < 0 || format->streams[index]->disposition & AV_DISPOSITION_ATTACHED_PIC) {
        bool has_sound = av_find_best_stream(format, AVMEDIA_TYPE_AUDIO, -1, -1, NULL, 0) >= 0;
        return fail_with(failure, STATUS_FILE, "%s has %s; give a recording of the screen", path,
                         has_sound ? "sound but no video" : "no video in it");
    }
    format->opaque = source;
    AVStream *stream = source->stream = format->streams[index];

    source->info = (struct source_info){
        .codec = stream->codecpar,
        .display_matrix = display_matrix(stream),
        .stamp_s = av_q2d(stream->time_base),
        .is_gif = is_format(format, "gif"),
        .is_bare_stream = format->iformat->flags & AVFMT_NOTIMESTAMPS,
        .may_restart = format->iformat->flags & AVFMT_TS_DISCONT,
        .declared_interval_s = declared_interval_s(format, stream),
        .declared_length_s = declared_length_s(format, stream),
    };
    return true;
}

static bool open_sequence(struct source *source, const char *path, struct failure *failure)
{
    struct sequence sequence;
    if (!sequence_find(path, &sequence, failure))
        return false;
    source->stills = sequence.stills;
    source->still_codec = avcodec_parameters_alloc();
    if (!source->still_codec)
        return fail_with(failure, STATUS_FILE, "out of memory while opening %s", path);
    source->still_codec->codec_type = AVMEDIA_TYPE_VIDEO;
    source->still_codec->codec_id = sequence.is_jpeg ? AV_CODEC_ID_MJPEG : AV_CODEC_ID_PNG;
    // One picture a second, until the user's rate replaces it.
    source->info = (struct source_info){.codec = source->still_codec,
                                        .stamp_s = 1,
                                        .declared_interval_s = 1,
                                        .declared_length_s = source->stills->len,
                                        .is_sequence = true,
                                        .number_step = sequence.number_step};
    return true;
}

struct source *source_open(const char *path, struct failure *failure)
{
    av_log_set_callback(hear_log);
    struct source *source = g_new0(struct source, 1);
    if (sequence_is_named_by(path) ? open_sequence(source, path, failure)
                                   : open_file(source, path, failure))
        return source;
    source_close(source);
    return NULL;
}

void source_close(struct source *source)
{
    if (!source)
        return;
    avformat_close_input(&source->format);
    avcodec_parameters_free(&source->still_codec);
    if (source->stills)
        g_array_unref(source->stills);
    g_free(source);
}

const struct source_info *source_info(const struct source *source)
{
    return &source->info;
}

// A file that cannot be read gives an empty packet that is marked as corrupt.
static bool read_still(struct source *source, AVPacket *packet)
{
    if (source->next_still >= source->stills->len)
        return false;
    const struct still *still = &g_array_index(source->stills, struct still, source->next_still);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (g_file_test(still->path, G_FILE_TEST_IS_REGULAR) &&
        g_file_get_contents(still->path, &bytes, &size, NULL) && size > 0 && size < INT_MAX &&
        av_new_packet(packet, (int)size) == 0)
        memcpy(packet->data, bytes, size);
    packet->flags = packet->size > 0 ? AV_PKT_FLAG_KEY : AV_PKT_FLAG_CORRUPT;
    packet->pts = packet->dts = still->number;
    packet->pos = source->next_still++;
    return true;
}

static void note_reach(struct source *source, const AVPacket *packet)
{
    int64_t stamp = packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;
    double unit_s = av_q2d(source->format->streams[packet->stream_index]->time_base);
    if (packet->pos > 0)
        source->reached_byte = MAX(source->reached_byte, packet->pos + packet->size);
    if (stamp != AV_NOPTS_VALUE)
        source->reached_s =
            MAX(source->reached_s, ((double)stamp + (double)packet->duration) * unit_s);
}

// An AVI has no timestamps, so frames that were skipped over leave no gap. Only its index tells.
static void check_index(struct source *source, const AVPacket *packet)
{
    const AVIndexEntry *entry =
        avformat_index_get_entry_from_timestamp(source->stream, packet->dts, AVSEEK_FLAG_ANY);
    if (!entry || entry->timestamp != packet->dts)
        return;
    bool off_index = packet->pos > entry->pos + AVI_CHUNK_HEADER_BYTES;
    source->lost_data |= off_index && !source->off_index;
    source->off_index = off_index;
}

static void mark_loss(struct source *source, AVPacket *packet)
{
    if (is_format(source->format, "avi"))
        check_index(source, packet);
    if (source->lost_data)
        packet->flags |= AV_PKT_FLAG_CORRUPT;
    source->lost_data = false;
}

// A GIF declares no length, but ends with a semicolon. Only extensions, such as an editor's
// metadata, may lie between the last picture and that.
static bool is_unfinished_gif(const struct source *source)
{
    AVIOContext *file = source->format->pb;
    int64_t last_byte = avio_size(file) - 1;
    int64_t place = avio_tell(file);
    avio_seek(file, source->reached_byte > 0 ? MIN(source->reached_byte, last_byte) : last_byte,
              SEEK_SET);
    int introducer;
    while ((introducer = avio_r8(file)) == '!') {
        avio_r8(file); // its label
        for (int bytes; (bytes = avio_r8(file)) > 0;)
            avio_skip(file, bytes);
    }
    avio_seek(file, place, SEEK_SET);
    return introducer != ';';
}

bool source_read(struct source *source, AVPacket *packet)
{
    av_packet_unref(packet);
    if (source->stills)
        return read_still(source, packet);
    int error;
    while ((error = av_read_frame(source->format, packet)) >= 0) {
        note_reach(source, packet);
        if (packet->stream_index == source->stream->index) {
            system_expect_blocks(packet->size);
            mark_loss(source, packet);
            return true;
        }
        av_packet_unref(packet);
    }
    source->broke_off = error != AVERROR_EOF || (source->info.is_gif && is_unfinished_gif(source));
    return false;
}

struct bookmark source_bookmark(const AVPacket *packet)
{
    return (struct bookmark){packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts,
                             packet->pos};
}

bool source_read_at(struct source *source, struct bookmark bookmark, AVPacket *packet)
{
    if (source->stills) {
        source->next_still = (guint)bookmark.position;
        return source_read(source, packet);
    }
    bool by_position = source->info.may_restart;
    if (av_seek_frame(source->format, source->stream->index,
                      by_position ? bookmark.position : bookmark.stamp,
                      by_position ? AVSEEK_FLAG_BYTE : AVSEEK_FLAG_BACKWARD) < 0)
        return false;
    source->lost_data = false;
    while (source_read(source, packet))
        if (packet->pos >= bookmark.position)
            return packet->pos == bookmark.position;
    return false;
}

int64_t source_stamp_at(const struct source *source, double share)
{
    if (source->stills)
        return g_array_index(source->stills, struct still, (guint)(share * source->stills->len))
            .number;
    double length_s = source->info.declared_length_s > 0
                          ? source->info.declared_length_s
                          : (double)source->format->duration / AV_TIME_BASE;
    double stamp = (start_s(source->format) + share * length_s) / source->info.stamp_s;
    return length_s > 0 && stamp < (double)INT64_MAX ? (int64_t)stamp : INT64_MAX;
}

bool source_leap(struct source *source, int64_t stamp, struct bookmark last, AVPacket *packet)
{
    if (source->stills) {
        while (source->next_still + 1 < source->stills->len &&
               g_array_index(source->stills, struct still, source->next_still).number < stamp)
            source->next_still++;
        return source_read(source, packet);
    }
    if (stamp == INT64_MAX || last.position < 0 || source->info.is_gif ||
        source->info.is_bare_stream)
        return false;
    bool read =
        av_seek_frame(source->format, source->stream->index, stamp, AVSEEK_FLAG_BACKWARD) >= 0 &&
        source_read(source, packet);
    // A transport stream has no index, and lands on any packet.
    while (read && !(packet->flags & AV_PKT_FLAG_KEY))
        read = source_read(source, packet);
    if (read && packet->pos > last.position)
        return true;
    source_read_at(source, last, packet);
    return false;
}

bool source_is_truncated(const struct source *source)
{
    if (source->stills)
        return false;
    double slack_s = MAX(END_SLACK_S, END_SLACK_FRAMES * source->info.declared_interval_s);
    double end_s = start_s(source->format) + source->info.declared_length_s;
    return source->broke_off ||
           (source->info.declared_length_s > 0 && source->reached_s < end_s - slack_s);
}
