#include "video/decoder.h"

#include <libavutil/cpu.h>
#include <math.h>

enum {
    MOST_THREADS = 8, // each holds a frame of its own
    // A seek throws away the frames that the threads have in hand, so a short one does not pay.
    SHORTEST_SEEK_FRAMES = 8,
    // A keyframe comes out of the decoder within this many packets, or never.
    LONGEST_DELAY_PACKETS = 64,
};

// A place from which decoding can start.
struct entry {
    struct bookmark bookmark;
    int64_t label;
    int frame;
};

// A packet's label is its pts, which the decoder hands on to its frame. After a seek, frames are
// recognised by their labels, and a frame that is not the expected one sends us back to the start.
struct decoder {
    char *path;
    struct source *source;
    AVCodecContext *codec;
    AVPacket *packet;
    AVFrame *incoming, *current, *previous;
    int current_frame, previous_frame; // -1 when empty
    int next_frame;
    struct bookmark last_sent;

    GArray *labels;  // of int64_t, one for each frame discovered
    GArray *entries; // of struct entry, ascending
    GArray *awaited; // of struct entry: keyframes that are still in the decoder
    GArray *corrupt; // of int64_t: the labels of damaged packets that are still in the decoder

    bool started;        // a packet has been read since the file was opened
    bool lacks_pts;      // the container only has decoding times, which stand in as labels
    bool labels_ascend;  // so a packet's label tells whether it comes before a frame
    bool can_seek;       // false once a seek has gone astray
    bool from_start;     // no frame has been passed over, so counting is enough
    int64_t skip_before; // frames with earlier labels are not wanted
    bool damage_pending; // the decoder has reported an error since the last frame
    bool tainted;        // there was damage since the last keyframe

    bool truncated;
};

static int64_t label_of(const struct decoder *decoder, int frame)
{
    return g_array_index(decoder->labels, int64_t, frame);
}

static int frames_known(const struct decoder *decoder)
{
    return (int)decoder->labels->len;
}

static bool open_codec(struct decoder *decoder, struct failure *failure)
{
    const AVCodecParameters *parameters = source_info(decoder->source)->codec;
    const AVCodec *codec = avcodec_find_decoder(parameters->codec_id);
    if (!codec)
        return fail_with(failure, STATUS_FILE,
                         "%s uses a video codec (%s) that this FFmpeg cannot decode; record it "
                         "again with another, such as FFV1 or H.264",
                         decoder->path, avcodec_get_name(parameters->codec_id));
    decoder->codec = avcodec_alloc_context3(codec);
    int error = decoder->codec ? avcodec_parameters_to_context(decoder->codec, parameters)
                               : AVERROR(ENOMEM);
    if (error >= 0) {
        decoder->codec->max_pixels = MOST_PIXELS;
        decoder->codec->thread_count = MIN(av_cpu_count() + 1, MOST_THREADS);
        decoder->codec->flags |= AV_CODEC_FLAG_BITEXACT;
        error = avcodec_open2(decoder->codec, codec, NULL);
    }
    return error >= 0 || fail_with(failure, STATUS_FILE, "cannot decode the %s video in %s: %s",
                                   codec->name, decoder->path, av_err2str(error));
}

static bool start_over(struct decoder *decoder, struct failure *failure)
{
    struct source *source = source_open(decoder->path, failure);
    if (!source)
        return false;
    source_close(decoder->source);
    decoder->source = source;
    decoder->can_seek &= !source_info(source)->is_bare_stream;
    avcodec_free_context(&decoder->codec);
    g_array_set_size(decoder->awaited, 0);
    g_array_set_size(decoder->corrupt, 0);
    decoder->next_frame = 0;
    decoder->started = false;
    decoder->from_start = true;
    decoder->skip_before = INT64_MIN;
    return open_codec(decoder, failure);
}

struct decoder *decoder_open(const char *path, struct failure *failure)
{
    struct decoder *decoder = g_new(struct decoder, 1);
    *decoder = (struct decoder){
        .path = g_strdup(path),
        .packet = av_packet_alloc(),
        .incoming = av_frame_alloc(),
        .current = av_frame_alloc(),
        .previous = av_frame_alloc(),
        .current_frame = -1,
        .previous_frame = -1,
        .labels = g_array_new(FALSE, FALSE, sizeof(int64_t)),
        .entries = g_array_new(FALSE, FALSE, sizeof(struct entry)),
        .awaited = g_array_new(FALSE, FALSE, sizeof(struct entry)),
        .corrupt = g_array_new(FALSE, FALSE, sizeof(int64_t)),
        .labels_ascend = true,
        .can_seek = true,
    };
    if (!decoder->packet || !decoder->incoming || !decoder->current || !decoder->previous)
        fail_with(failure, STATUS_FILE, "out of memory while opening %s", path);
    else if (start_over(decoder, failure))
        return decoder;
    decoder_close(decoder);
    return NULL;
}

void decoder_close(struct decoder *decoder)
{
    if (!decoder)
        return;
    avcodec_free_context(&decoder->codec);
    source_close(decoder->source);
    av_packet_free(&decoder->packet);
    av_frame_free(&decoder->incoming);
    av_frame_free(&decoder->current);
    av_frame_free(&decoder->previous);
    g_array_unref(decoder->labels);
    g_array_unref(decoder->entries);
    g_array_unref(decoder->awaited);
    g_array_unref(decoder->corrupt);
    g_free(decoder->path);
    g_free(decoder);
}

const struct source *decoder_source(const struct decoder *decoder)
{
    return decoder->source;
}

double decoder_coded_interval_s(const struct decoder *decoder)
{
    AVRational rate = decoder->codec->framerate;
    return rate.num > 0 && rate.den > 0 ? 1 / av_q2d(rate) : 0;
}

bool decoder_is_truncated(const struct decoder *decoder)
{
    return decoder->truncated;
}

static void note_corruption(struct decoder *decoder, const AVPacket *packet)
{
    GArray *corrupt = decoder->corrupt;
    if (packet->flags & AV_PKT_FLAG_CORRUPT)
        g_array_append_val(corrupt, packet->pts);
    // Where two transport streams are joined, the first one's last packet only seems damaged.
    else if (packet->flags & AV_PKT_FLAG_KEY && corrupt->len > 0 &&
             packet->pts < g_array_index(corrupt, int64_t, corrupt->len - 1))
        g_array_set_size(corrupt, corrupt->len - 1);
}

static void send_packet(struct decoder *decoder)
{
    AVPacket *packet = decoder->packet;
    struct bookmark bookmark = decoder->last_sent = source_bookmark(packet);
    if (!decoder->started)
        decoder->lacks_pts = packet->pts == AV_NOPTS_VALUE;
    else if (av_packet_get_side_data(packet, AV_PKT_DATA_PALETTE, NULL))
        decoder->can_seek = false; // a seek could miss a change of palette
    decoder->started = true;
    if (decoder->lacks_pts)
        packet->pts = packet->dts;
    note_corruption(decoder, packet);
    if (packet->size == 0)
        return; // to the decoder, that would be the end

    bool labelled = packet->pts != AV_NOPTS_VALUE;
    if (packet->flags & AV_PKT_FLAG_KEY && labelled && packet->pos >= 0) {
        struct entry entry = {bookmark, packet->pts, 0};
        if (decoder->awaited->len == LONGEST_DELAY_PACKETS)
            g_array_remove_index(decoder->awaited, 0);
        g_array_append_val(decoder->awaited, entry);
    }
    bool unwanted = labelled && packet->pts < decoder->skip_before;
    decoder->codec->skip_frame = unwanted ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
    decoder->damage_pending |= avcodec_send_packet(decoder->codec, packet) < 0;
}

// Fills `incoming`, passing over whatever cannot be decoded. Returns false at the end.
static bool receive_frame(struct decoder *decoder)
{
    for (int errors = 0; errors < LONGEST_DELAY_PACKETS;) {
        int error = avcodec_receive_frame(decoder->codec, decoder->incoming);
        if (error == 0 || error == AVERROR_EOF)
            return error == 0;
        if (error != AVERROR(EAGAIN)) {
            decoder->damage_pending = true;
            errors++;
        } else if (source_read(decoder->source, decoder->packet)) {
            send_packet(decoder);
            errors = 0;
        } else {
            decoder->damage_pending |= avcodec_send_packet(decoder->codec, NULL) < 0;
            errors++;
        }
    }
    return false;
}

// Whether the incoming frame is damaged, or one was lost just before it.
static bool take_damage(struct decoder *decoder)
{
    const AVFrame *picture = decoder->incoming;
    bool damaged = decoder->damage_pending || picture->decode_error_flags ||
                   picture->flags & AV_FRAME_FLAG_CORRUPT;
    decoder->damage_pending = false;
    for (guint i = decoder->corrupt->len; i-- > 0;) {
        if (g_array_index(decoder->corrupt, int64_t, i) <= picture->pts) {
            g_array_remove_index_fast(decoder->corrupt, i);
            damaged = true;
        }
    }
    return damaged;
}

// A packet's flag is not enough: an AVI that has lost its index calls every packet a keyframe.
static bool stands_alone(const AVFrame *picture)
{
#ifdef AV_FRAME_FLAG_KEY
    bool is_key = picture->flags & AV_FRAME_FLAG_KEY;
#else
    bool is_key = picture->key_frame;
#endif
    return is_key && picture->pict_type == AV_PICTURE_TYPE_I;
}

// Whether the incoming frame is a keyframe, and where its packet is.
static bool take_entry(struct decoder *decoder, struct entry *entry)
{
    for (guint i = 0; i < decoder->awaited->len; i++) {
        *entry = g_array_index(decoder->awaited, struct entry, i);
        if (entry->label == decoder->incoming->pts) {
            g_array_remove_range(decoder->awaited, 0, i + 1);
            return stands_alone(decoder->incoming);
        }
    }
    return false;
}

static void keep_incoming(struct decoder *decoder, int frame)
{
    struct entry entry;
    bool is_key = take_entry(decoder, &entry);
    bool damaged = take_damage(decoder);

    if (frame == frames_known(decoder)) {
        decoder->tainted = damaged || (decoder->tainted && !is_key);
        entry.frame = frame;
        if (is_key && !damaged)
            g_array_append_val(decoder->entries, entry);
    }
    av_frame_unref(decoder->previous);
    av_frame_move_ref(decoder->previous, decoder->current);
    av_frame_move_ref(decoder->current, decoder->incoming);
    decoder->previous_frame = decoder->current_frame;
    decoder->current_frame = frame;
    decoder->next_frame = frame + 1;
}

// The last entry at or before `frame`, or NULL.
static const struct entry *entry_before(const struct decoder *decoder, int frame)
{
    guint low = 0;
    for (guint high = decoder->entries->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(decoder->entries, struct entry, middle).frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &g_array_index(decoder->entries, struct entry, low - 1) : NULL;
}

int decoder_entry_frame(const struct decoder *decoder, int frame)
{
    const struct entry *entry = decoder->can_seek ? entry_before(decoder, frame) : NULL;
    return entry ? entry->frame : 0;
}

static bool seek_to(struct decoder *decoder, const struct entry *entry)
{
    if (!source_read_at(decoder->source, entry->bookmark, decoder->packet))
        return false;
    avcodec_flush_buffers(decoder->codec);

    g_array_set_size(decoder->awaited, 0);
    g_array_set_size(decoder->corrupt, 0);
    decoder->from_start = false;
    decoder->skip_before = INT64_MIN;
    send_packet(decoder);
    // Pictures that lead up to the keyframe may come out first.
    for (int i = 0; i < LONGEST_DELAY_PACKETS && receive_frame(decoder); i++) {
        if (decoder->incoming->pts == entry->label) {
            keep_incoming(decoder, entry->frame);
            return true;
        }
    }
    return false;
}

// Decodes on to a known frame. Returns false if other frames come than did the first time.
static bool run_to(struct decoder *decoder, int frame)
{
    // The decoder reads ahead, so labels have to ascend beyond the known frames too.
    bool may_skip =
        decoder->can_seek && decoder->labels_ascend && !source_info(decoder->source)->may_restart;
    if (may_skip && frame > decoder->next_frame) {
        decoder->skip_before = label_of(decoder, frame);
        decoder->from_start = false;
    }
    while (decoder->next_frame <= frame) {
        if (!receive_frame(decoder))
            return false;
        int number = decoder->next_frame;
        while (number < frame && label_of(decoder, number) < decoder->skip_before &&
               label_of(decoder, number) != decoder->incoming->pts)
            number++;
        if (!decoder->from_start && label_of(decoder, number) != decoder->incoming->pts)
            return false;
        keep_incoming(decoder, number);
    }
    return true;
}

// Leaves the decoder just after a known frame.
static bool move_to(struct decoder *decoder, int frame, struct failure *failure)
{
    const struct entry *entry = decoder->can_seek ? entry_before(decoder, frame) : NULL;
    bool behind = frame < decoder->next_frame;
    bool on_course = true;
    if (entry && (behind || entry->frame > decoder->next_frame + SHORTEST_SEEK_FRAMES))
        on_course = seek_to(decoder, entry);
    else if (behind && !start_over(decoder, failure))
        return false;
    if (on_course && run_to(decoder, frame))
        return true;

    decoder->can_seek = false;
    if (!start_over(decoder, failure))
        return false;
    return run_to(decoder, frame) ||
           fail_with(failure, STATUS_FILE,
                     "%s changed while it was being read; stop the recording first", decoder->path);
}

const AVFrame *decoder_fetch(struct decoder *decoder, int frame, struct failure *failure)
{
    if (frame == decoder->previous_frame)
        return decoder->previous;
    if (frame == decoder->current_frame || move_to(decoder, frame, failure))
        return decoder->current;
    return NULL;
}

const AVFrame *decoder_glance(struct decoder *decoder, double share, int most_frames)
{
    if (!decoder->started && !receive_frame(decoder))
        return NULL;
    int64_t stamp = share > 0 ? source_stamp_at(decoder->source, share) : INT64_MIN;
    if (decoder->incoming->pts < stamp &&
        source_leap(decoder->source, stamp, decoder->last_sent, decoder->packet)) {
        avcodec_flush_buffers(decoder->codec);
        send_packet(decoder);
        most_frames = 1;
    }
    do {
        if (!receive_frame(decoder))
            return NULL;
    } while (--most_frames > 0 && decoder->incoming->pts < stamp);
    return decoder->incoming;
}

enum read_result decoder_discover(struct decoder *decoder, struct frame_facts *facts,
                                  struct failure *failure)
{
    int frame = frames_known(decoder);
    if (decoder->next_frame < frame && !move_to(decoder, frame - 1, failure))
        return READ_FAILED;
    if (!receive_frame(decoder)) {
        decoder->truncated = decoder->damage_pending || decoder->corrupt->len > 0 ||
                             source_is_truncated(decoder->source);
        return READ_END;
    }
    keep_incoming(decoder, frame);
    const AVFrame *picture = decoder->current;
    if (picture->pts == AV_NOPTS_VALUE ||
        (frame > 0 && picture->pts <= label_of(decoder, frame - 1)))
        decoder->labels_ascend = false;
    g_array_append_val(decoder->labels, picture->pts);

    int64_t stamp = decoder->lacks_pts ? picture->pkt_dts : picture->pts;
    const struct source_info *source = source_info(decoder->source);
    *facts = (struct frame_facts){
        .stamp_s = stamp == AV_NOPTS_VALUE || source->is_bare_stream
                       ? NAN
                       : (double)stamp * source->stamp_s,
        .damaged = decoder->tainted,
        .width = picture->width,
        .height = picture->height,
    };
    return READ_PICTURE;
}
