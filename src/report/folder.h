// A report's folder: the names in it, and which files there are an earlier run's.
#pragma once

#include "output/draft.h"

#define FILE_TEXT "report.txt"
#define FILE_JSON "report.json"
#define FILE_PAGE "report.html"
#define FILE_TRACK "track.csv"
#define FILE_STROBE "strobe.png"
#define FILE_PLOT "height.png"
#define FILE_CLEARANCE "clearance.png"
#define FILE_PLAYER "player.png"
#define FILE_SPRITE "player-sprite.png"
#define FILE_GIF "jump.gif"
#define FILE_MP4 "jump.mp4"
#define FOLDER_FRAMES "frames"

// Finds out before the long work whether results could go to `path`. Leaves nothing behind.
bool folder_check(const char *path, const struct guard *guard, struct failure *failure);
// The same for files that only some runs write. The list ends with NULL.
bool folder_check_files(const char *path, const struct guard *guard, const char *const *names,
                        struct failure *failure);

// As draft_open does.
struct draft *folder_open(const char *path, const struct guard *guard, struct failure *failure);
bool folder_add_frame(struct draft *draft, int frame, GBytes *png, struct failure *failure);
// Moves the draft into place, and removes the earlier run's files that it does not replace.
bool folder_commit(struct draft *draft, const char *path, struct failure *failure);

// Removes the results there, and the folder too unless it holds something of the user's.
void folder_remove(const char *path, const struct guard *guard);
