// Where a video and its results are kept. A browser does not tell where a dropped file lies, so
// the app keeps a copy of it in the results' folder.
#pragma once

#include "base/failure.h"

#include <stdio.h>

struct clip_files {
    char *video, *folder;
    bool is_new_copy;
};

// For a video on this machine: the folder that `measure` would use, unless that holds the marks of
// another video.
struct clip_files clip_of_file(const char *video);
// Removes a new copy again, as when it is no video.
void clip_discard(const struct clip_files *clip);
void clip_files_free(struct clip_files *clip);

// A file on its way from the browser. Starts zeroed.
struct upload {
    char *path;
    FILE *file;
    int error; // the errno of the first thing that went wrong
};

void upload_start(struct upload *upload);
void upload_take(struct upload *upload, const char *bytes, size_t size);
// The same file, dropped again, finds its earlier folder.
bool upload_finish(struct upload *upload, const char *name, struct clip_files *clip,
                   struct failure *failure);
// Removes whatever was not finished.
void upload_free(struct upload *upload);
