// What an output is called when the user does not say.
#pragma once

// The video's own name with `ending` in place of its own, in the current folder. Free with g_free.
char *name_after_video(const char *video_path, const char *ending);
