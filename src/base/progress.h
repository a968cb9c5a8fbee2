// How a long job tells its caller how far it is.
#pragma once

struct progress {
    // May be NULL. `total` is 0 when unknown. Called by one thread at a time.
    void (*tell)(void *context, const char *stage, int done, int total);
    // Takes a few words on the result so far. NULL when `tell` is.
    void (*answer)(void *context, const char *words);
    void *context;
    int frames_read; // by all passes through the video
};

static inline void progress_tell(const struct progress *progress, const char *stage, int done,
                                 int total)
{
    if (progress && progress->tell)
        progress->tell(progress->context, stage, done, total);
}

static inline void progress_answer(const struct progress *progress, const char *words)
{
    if (progress && progress->answer)
        progress->answer(progress->context, words);
}

// Counts one frame of any pass, so that they share one bar. `frames_left` is negative when unknown.
static inline void progress_count_frame(struct progress *progress, int frames_left)
{
    if (!progress)
        return;
    int done = ++progress->frames_read;
    progress_tell(progress, "Measuring", done, frames_left < 0 ? 0 : done + frames_left);
}
