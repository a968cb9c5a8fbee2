#include "video/parts.h"

#include <math.h>

struct part {
    struct decoder *decoder;
    char *path;
    int first_frame;
};

struct parts {
    struct part *items;
    int count;
    int current;      // the one being discovered
    int frames_known; // in them all
    double offset_s;  // added to the current one's stamps
    double last_stamp_s, last_step_s;
};

struct parts *parts_open(const char *path, char *const *more_paths, struct failure *failure)
{
    int count = 1 + (more_paths ? (int)g_strv_length((char **)more_paths) : 0);
    struct parts *parts = g_new(struct parts, 1);
    *parts =
        (struct parts){.items = g_new0(struct part, count), .count = count, .last_stamp_s = NAN};
    for (int i = 0; i < count; i++) {
        struct part *part = &parts->items[i];
        part->path = g_strdup(i > 0 ? more_paths[i - 1] : path);
        part->decoder = decoder_open(part->path, failure);
        if (!part->decoder) {
            parts_close(parts);
            return NULL;
        }
    }
    return parts;
}

void parts_close(struct parts *parts)
{
    if (!parts)
        return;
    for (int i = 0; i < parts->count; i++) {
        decoder_close(parts->items[i].decoder);
        g_free(parts->items[i].path);
    }
    g_free(parts->items);
    g_free(parts);
}

const struct decoder *parts_first(const struct parts *parts)
{
    return parts->items[0].decoder;
}

double parts_declared_length_s(const struct parts *parts)
{
    double length_s = 0;
    for (int i = 0; i < parts->count; i++)
        length_s += source_info(decoder_source(parts->items[i].decoder))->declared_length_s;
    return length_s;
}

static void continue_clock(struct parts *parts, struct frame_facts *facts)
{
    const struct part *part = &parts->items[parts->current];
    if (parts->current > 0 && parts->frames_known == part->first_frame) {
        double declared_s = source_info(decoder_source(part->decoder))->declared_interval_s;
        parts->offset_s = parts->last_stamp_s + (declared_s > 0 ? declared_s : parts->last_step_s) -
                          facts->stamp_s;
    }
    facts->stamp_s += isfinite(parts->offset_s) ? parts->offset_s : 0;
    parts->last_step_s = facts->stamp_s - parts->last_stamp_s;
    parts->last_stamp_s = facts->stamp_s;
}

enum read_result parts_discover(struct parts *parts, struct frame_facts *facts,
                                struct failure *failure)
{
    enum read_result result =
        decoder_discover(parts->items[parts->current].decoder, facts, failure);
    if (result == READ_END && parts->frames_known > 0 && parts->current + 1 < parts->count) {
        bool broke_off = parts_is_truncated(parts);
        struct part *part = &parts->items[++parts->current];
        part->first_frame = parts->frames_known;
        result = decoder_discover(part->decoder, facts, failure);
        if (result == READ_END) {
            fail_with(failure, STATUS_FILE,
                      "no picture in %s can be decoded; leave it out of --join", part->path);
            return READ_FAILED;
        }
        facts->damaged = result == READ_PICTURE && (facts->damaged || broke_off);
    }
    if (result == READ_PICTURE) {
        continue_clock(parts, facts);
        parts->frames_known++;
    }
    return result;
}

static const struct part *part_of(const struct parts *parts, int frame)
{
    const struct part *part = &parts->items[parts->current];
    while (frame < part->first_frame)
        part--;
    return part;
}

const AVFrame *parts_fetch(struct parts *parts, int frame, struct failure *failure)
{
    const struct part *part = part_of(parts, frame);
    return decoder_fetch(part->decoder, frame - part->first_frame, failure);
}

int parts_entry_frame(const struct parts *parts, int frame)
{
    const struct part *part = part_of(parts, frame);
    return part->first_frame + decoder_entry_frame(part->decoder, frame - part->first_frame);
}

bool parts_is_truncated(const struct parts *parts)
{
    return decoder_is_truncated(parts->items[parts->current].decoder);
}
