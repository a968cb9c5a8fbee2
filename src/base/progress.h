// How a long stage tells its caller how far it is.
#pragma once

struct progress {
    // May be NULL. `total` is 0 when unknown. Called by one thread at a time.
    void (*tell)(void *context, const char *stage, int done, int total);
    void *context;
};

static inline void progress_tell(const struct progress *progress, const char *stage, int done,
                                 int total)
{
    if (progress && progress->tell)
        progress->tell(progress->context, stage, done, total);
}
