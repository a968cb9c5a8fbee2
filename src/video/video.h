// A video file as numbered, timed pictures. Only this folder knows FFmpeg.
// Each field of interlaced video counts as a frame, in numbers and in rates.
#pragma once

#include "base/failure.h"
#include "base/notes.h"
#include "image/picture.h"
#include "video/lattice.h"

struct video_info {
    int width, height; // of the first frame, upright
    char codec[32];
    int frames_expected; // from the header; 0 when unknown
};

enum read_result { READ_PICTURE, READ_END, READ_FAILED };

struct video;

// `fps` replaces the file's clock; 0 keeps it.
struct video *video_open(const char *path, double fps, struct failure *failure);
// `more_paths` continue the recording. It ends with NULL, or is NULL.
struct video *video_open_joined(const char *path, char *const *more_paths, double fps,
                                struct failure *failure);
void video_close(struct video *video); // accepts NULL
const struct video_info *video_info(const struct video *video);

// Decodes on until `frame` is known, unless it already is.
enum read_result video_reach(struct video *video, int frame, struct failure *failure);

// Samples a frame, upright, into a picture of the lattice's size. Frames are numbered as a decode
// from the start numbers them, in whatever order they are read. One of another size than the first
// is taken to be stretched over the same area.
enum read_result video_read(struct video *video, int frame, const struct lattice *lattice,
                            struct picture *picture, struct failure *failure);

// Samples a picture from about that share of the length of the recording's first file, at the cost
// of a few frames. It has no number. It never goes back, so a share of 0 gives the very next
// picture. False when there is none to be had, as in interlaced video.
bool video_glance(struct video *video, double share, const struct lattice *lattice,
                  struct picture *picture);
// Likewise, but decodes up to several seconds to get there.
bool video_glance_far(struct video *video, double share, const struct lattice *lattice,
                      struct picture *picture);
void video_stop_glancing(struct video *video);

// How many frames have been reached so far; after READ_END, how many there are.
int video_frames_known(const struct video *video);
// The last frame, at or before a known one, that can be read without decoding those before it.
int video_entry_frame(const struct video *video, int frame);
// For a known frame, or for the one after the last, which gives the time at which that ends.
double video_time_s(const struct video *video, int frame);

// Adds what reading has shown of the frames from `first` to `last`: damage, truncation and changes
// of size.
void video_add_notes(const struct video *video, int first, int last, struct notes *notes);
