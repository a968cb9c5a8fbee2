#include "video/encoder.h"

#include "video/palette.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
#include <libswscale/swscale.h>
#include <string.h>

enum { CS_PER_SECOND = 100, PALETTE_SAMPLES = 4, MPEG4_QUANTISER = 2 };

// Each file ends in our name: a GIF as a comment before its trailer, an MP4 as a box of free space.
static const char GIF_ENDING[] = "\x21\xfe\x09jumpscope\0;";
static const char MP4_ENDING[] = "\0\0\0\021freejumpscope";

struct encoder {
    const struct clip *clip;
    AVFormatContext *format;
    AVCodecContext *codec;
    AVFrame *frame;
    AVPacket *packet;
    struct palette *palette;   // of a GIF
    struct SwsContext *to_yuv; // of an MP4
};

// Not every FFmpeg is built with x264.
static const AVCodec *find_codec(enum clip_format format)
{
    if (format == CLIP_GIF)
        return avcodec_find_encoder(AV_CODEC_ID_GIF);
    const AVCodec *h264 = avcodec_find_encoder_by_name("libx264");
    return h264 ? h264 : avcodec_find_encoder(AV_CODEC_ID_MPEG4);
}

static int open_codec(struct encoder *encoder)
{
    const struct clip *clip = encoder->clip;
    const AVCodec *kind = find_codec(clip->format);
    AVCodecContext *codec = encoder->codec = kind ? avcodec_alloc_context3(kind) : NULL;
    if (!codec)
        return AVERROR_ENCODER_NOT_FOUND;
    codec->width = clip->width;
    codec->height = clip->height;
    codec->time_base = (AVRational){clip->frame_cs, CS_PER_SECOND};
    codec->pix_fmt = clip->format == CLIP_GIF ? AV_PIX_FMT_PAL8 : AV_PIX_FMT_YUV420P;
    codec->thread_count = 1; // the result would depend on the number
    codec->flags |= AV_CODEC_FLAG_BITEXACT;
    if (clip->format == CLIP_MP4) {
        codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
        codec->colorspace = AVCOL_SPC_SMPTE170M; // as swscale converts by default
        codec->max_b_frames = 0;
    }
    if (kind->id == AV_CODEC_ID_MPEG4)
        codec->qmin = codec->qmax = MPEG4_QUANTISER;
    if (kind->id == AV_CODEC_ID_H264)
        av_opt_set(codec->priv_data, "crf", "18", 0);
    return avcodec_open2(codec, kind, NULL);
}

static int open_container(struct encoder *encoder)
{
    int error = avformat_alloc_output_context2(
        &encoder->format, NULL, encoder->clip->format == CLIP_GIF ? "gif" : "mp4", NULL);
    if (error < 0)
        return error;
    encoder->format->flags |= AVFMT_FLAG_BITEXACT;
    AVStream *stream = avformat_new_stream(encoder->format, NULL);
    if (!stream || avcodec_parameters_from_context(stream->codecpar, encoder->codec) < 0 ||
        avio_open_dyn_buf(&encoder->format->pb) < 0)
        return AVERROR(ENOMEM);
    stream->time_base = encoder->codec->time_base;
    return avformat_write_header(encoder->format, NULL);
}

static int prepare_frame(struct encoder *encoder)
{
    const struct clip *clip = encoder->clip;
    if (clip->format == CLIP_GIF) {
        encoder->palette = palette_new();
        for (int i = 0; i < PALETTE_SAMPLES; i++)
            palette_count(encoder->palette,
                          clip->draw(clip->context, i * clip->frame_count / PALETTE_SAMPLES),
                          (size_t)clip->width * clip->height);
        palette_choose(encoder->palette);
    } else {
        encoder->to_yuv = sws_getContext(
            clip->width, clip->height, AV_PIX_FMT_RGB32, clip->width, clip->height,
            AV_PIX_FMT_YUV420P, SWS_BILINEAR | SWS_BITEXACT | SWS_ACCURATE_RND, NULL, NULL, NULL);
    }
    encoder->frame = av_frame_alloc();
    encoder->packet = av_packet_alloc();
    if (!encoder->frame || !encoder->packet || (!encoder->palette && !encoder->to_yuv))
        return AVERROR(ENOMEM);
    encoder->frame->format = encoder->codec->pix_fmt;
    encoder->frame->width = clip->width;
    encoder->frame->height = clip->height;
    return av_frame_get_buffer(encoder->frame, 0);
}

static void fill_frame(const struct encoder *encoder, const uint32_t *pixels)
{
    AVFrame *frame = encoder->frame;
    if (encoder->to_yuv) {
        sws_scale(encoder->to_yuv, (const uint8_t *[4]){(const uint8_t *)pixels},
                  (int[4]){frame->width * (int)sizeof *pixels}, 0, frame->height, frame->data,
                  frame->linesize);
        return;
    }
    memcpy(frame->data[1], palette_colours(encoder->palette), PALETTE_COLOURS * sizeof(uint32_t));
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            frame->data[0][y * frame->linesize[0] + x] = palette_index(encoder->palette, *pixels++);
}

// NULL ends the stream.
static int encode_frame(const struct encoder *encoder, const AVFrame *frame)
{
    int error = avcodec_send_frame(encoder->codec, frame);
    while (error >= 0 && (error = avcodec_receive_packet(encoder->codec, encoder->packet)) >= 0) {
        encoder->packet->duration = 1;
        av_packet_rescale_ts(encoder->packet, encoder->codec->time_base,
                             encoder->format->streams[0]->time_base);
        error = av_interleaved_write_frame(encoder->format, encoder->packet);
    }
    return error == AVERROR(EAGAIN) || error == AVERROR_EOF ? 0 : error;
}

static int encode_all(struct encoder *encoder)
{
    const struct clip *clip = encoder->clip;
    int error = open_codec(encoder);
    error = error < 0 ? error : open_container(encoder);
    error = error < 0 ? error : prepare_frame(encoder);
    for (int i = 0; i < clip->frame_count && error >= 0; i++) {
        error = av_frame_make_writable(encoder->frame);
        if (error < 0)
            return error;
        fill_frame(encoder, clip->draw(clip->context, i));
        encoder->frame->pts = i;
        error = encode_frame(encoder, encoder->frame);
    }
    error = error < 0 ? error : encode_frame(encoder, NULL);
    return error < 0 ? error : av_write_trailer(encoder->format);
}

static GBytes *signed_bytes(enum clip_format format, const uint8_t *bytes, int size)
{
    GByteArray *file = g_byte_array_append(g_byte_array_new(), bytes, size - (format == CLIP_GIF));
    if (format == CLIP_GIF)
        g_byte_array_append(file, (const uint8_t *)GIF_ENDING, sizeof GIF_ENDING - 1);
    else
        g_byte_array_append(file, (const uint8_t *)MP4_ENDING, sizeof MP4_ENDING - 1);
    return g_byte_array_free_to_bytes(file);
}

GBytes *clip_encode(const struct clip *clip, struct failure *failure)
{
    struct encoder encoder = {.clip = clip};
    int error = encode_all(&encoder);
    uint8_t *bytes = NULL;
    int size =
        encoder.format && encoder.format->pb ? avio_close_dyn_buf(encoder.format->pb, &bytes) : 0;
    GBytes *file = error >= 0 && size > 0 ? signed_bytes(clip->format, bytes, size) : NULL;
    if (!file)
        fail_with(failure, STATUS_FILE,
                  "this FFmpeg cannot write the animation (%s); try --animation %s",
                  av_err2str(error), clip->format == CLIP_GIF ? "mp4" : "gif");
    av_free(bytes);
    avformat_free_context(encoder.format);
    avcodec_free_context(&encoder.codec);
    av_frame_free(&encoder.frame);
    av_packet_free(&encoder.packet);
    sws_freeContext(encoder.to_yuv);
    palette_free(encoder.palette);
    return file;
}

static bool ends_with(GMappedFile *file, const char *ending, size_t size)
{
    size_t length = g_mapped_file_get_length(file);
    return length >= size &&
           memcmp(g_mapped_file_get_contents(file) + length - size, ending, size) == 0;
}

bool clip_is_ours(const char *path)
{
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    return file && (ends_with(file, GIF_ENDING, sizeof GIF_ENDING - 1) ||
                    ends_with(file, MP4_ENDING, sizeof MP4_ENDING - 1));
}
