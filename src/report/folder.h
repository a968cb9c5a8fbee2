// The output folder. Files gather in a hidden draft inside it, and take the place of the earlier
// results only once all of them are written. Files that jumpscope did not make are never touched.
#pragma once

#include "base/failure.h"

#define FILE_TEXT "report.txt"
#define FILE_JSON "report.json"
#define FILE_PAGE "report.html"
#define FILE_TRACK "track.csv"
#define FILE_STROBE "strobe.png"
#define FILE_PLOT "height.png"
#define FILE_CLEARANCE "clearance.png"
#define FILE_PLAYER "player.png"
#define FILE_GIF "jump.gif"
#define FILE_MP4 "jump.mp4"
#define FOLDER_FRAMES "frames"

struct folder;

// Finds out before the long work whether results could go to `path`. Leaves nothing behind.
bool folder_check(const char *path, struct failure *failure);
bool folder_has_results(const char *path);

// Makes the folder if need be, and waits for any other run that is writing to it.
struct folder *folder_open(const char *path, struct failure *failure);
// Discards whatever was not committed. Accepts NULL.
void folder_close(struct folder *folder);

// Several threads may add at once. `name` is one of those above.
bool folder_add(const struct folder *folder, const char *name, GBytes *bytes,
                struct failure *failure);
bool folder_add_text(const struct folder *folder, const char *name, const char *text,
                     struct failure *failure);
bool folder_add_frame(const struct folder *folder, int frame, GBytes *png, struct failure *failure);

// Moves the draft into place, and removes the earlier run's pictures that it does not replace.
bool folder_commit(struct folder *folder, struct failure *failure);
