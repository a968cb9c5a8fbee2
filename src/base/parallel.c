#include "base/parallel.h"

#include <glib.h>
#include <pthread.h>

struct loop {
    void (*body)(void *context, int index);
    void *context;
    int count, next;
};

// ThreadSanitizer cannot see GLib's own locks, so every hand-over goes through this one too.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void run(void *data, void *unused G_GNUC_UNUSED)
{
    struct loop *loop = data;
    pthread_mutex_lock(&lock);
    for (int index; (index = loop->next++) < loop->count;) {
        pthread_mutex_unlock(&lock);
        loop->body(loop->context, index);
        pthread_mutex_lock(&lock);
    }
    pthread_mutex_unlock(&lock);
}

void parallel_for(int count, void (*body)(void *context, int index), void *context)
{
    if (count == 1) {
        body(context, 0);
        return;
    }
    struct loop loop = {body, context, count, 0};
    pthread_mutex_lock(&lock);
    GThreadPool *pool = g_thread_pool_new(run, NULL, PARALLEL_THREADS - 1, FALSE, NULL);
    for (int i = 1; i < MIN(count, PARALLEL_THREADS); i++)
        g_thread_pool_push(pool, &loop, NULL);
    pthread_mutex_unlock(&lock);
    run(&loop, NULL);
    g_thread_pool_free(pool, TRUE, TRUE);
    pthread_mutex_lock(&lock);
    pthread_mutex_unlock(&lock);
}
