// The files that a recorder split one recording into, decoded as one.
#pragma once

#include "video/decoder.h"

struct parts;

// `more_paths` ends with NULL, or is NULL.
struct parts *parts_open(const char *path, char *const *more_paths, struct failure *failure);
void parts_close(struct parts *parts); // accepts NULL

// It speaks for them all on the codec and the rate.
const struct decoder *parts_first(const struct parts *parts);
// 0 when the headers do not say.
double parts_declared_length_s(const struct parts *parts);

// These do as a decoder's do. Each part's clock runs on from the last frame of the one before.
enum read_result parts_discover(struct parts *parts, struct frame_facts *facts,
                                struct failure *failure);
const AVFrame *parts_fetch(struct parts *parts, int frame, struct failure *failure);
int parts_entry_frame(const struct parts *parts, int frame);
bool parts_is_truncated(const struct parts *parts);
