#include "camera/window.h"

#include <pthread.h>

enum { BUDGET_BYTES = 64 << 20 };

struct window {
    struct game_frames *game_frames;
    struct decoded_frame *decoded_frames; // frame N lives at N % capacity
    int capacity;
    int first_frame, last_frame;
    pthread_t thread;
    bool running;
    struct failure failure;

    pthread_mutex_t lock; // guards the rest
    pthread_cond_t changed;
    int oldest_kept, next_frame;
    bool ended, stopping;
};

struct window *window_new(struct game_frames *game_frames, int most_frames)
{
    const struct grid *grid = &game_frames_info(game_frames)->grid;
    int64_t fitting = BUDGET_BYTES / ((int64_t)grid->width * grid->height * PLANE_COUNT);
    struct window *window = g_new0(struct window, 1);
    window->game_frames = game_frames;
    window->capacity = (int)CLAMP(fitting, SHORT_WINDOW_FRAMES, most_frames);
    window->decoded_frames = g_new0(struct decoded_frame, window->capacity);
    for (int i = 0; i < window->capacity; i++)
        window->decoded_frames[i].picture = picture_new(grid->width, grid->height);
    pthread_mutex_init(&window->lock, NULL);
    pthread_cond_init(&window->changed, NULL);
    return window;
}

void window_free(struct window *window)
{
    for (int i = 0; i < window->capacity; i++)
        picture_free(&window->decoded_frames[i].picture);
    pthread_mutex_destroy(&window->lock);
    pthread_cond_destroy(&window->changed);
    g_free(window->decoded_frames);
    g_free(window);
}

int window_capacity(const struct window *window)
{
    return window->capacity;
}

// Publishes the frames before `frame`, and waits until there is room for it.
static bool wait_for_room(struct window *window, int frame)
{
    pthread_mutex_lock(&window->lock);
    window->next_frame = frame;
    pthread_cond_broadcast(&window->changed);
    while (!window->stopping && frame <= window->last_frame &&
           frame - window->oldest_kept >= window->capacity)
        pthread_cond_wait(&window->changed, &window->lock);
    bool go_on = !window->stopping && frame <= window->last_frame;
    pthread_mutex_unlock(&window->lock);
    return go_on;
}

static void *fill(void *context)
{
    struct window *window = context;
    const struct grid *grid = &game_frames_info(window->game_frames)->grid;
    struct flow_meter *meter = flow_meter_new(grid->width, grid->height);
    const struct decoded_frame *before = NULL;
    for (int frame = window->first_frame; wait_for_room(window, frame); frame++) {
        struct decoded_frame *decoded = &window->decoded_frames[frame % window->capacity];
        if (game_frames_read(window->game_frames, frame, &decoded->picture, &decoded->time_s,
                             &window->failure) != READ_PICTURE)
            break;
        decoded->frame = frame;
        decoded->flow =
            before ? flow_measure(meter, &before->picture, &decoded->picture) : (struct flow){0};
        before = decoded;
    }
    flow_meter_free(meter);

    pthread_mutex_lock(&window->lock);
    window->ended = true;
    pthread_cond_broadcast(&window->changed);
    pthread_mutex_unlock(&window->lock);
    return NULL;
}

void window_start(struct window *window, int first_frame, int last_frame)
{
    window->first_frame = window->oldest_kept = window->next_frame = first_frame;
    window->last_frame = last_frame;
    window->failure = (struct failure){0};
    window->ended = window->stopping = false;
    int error = pthread_create(&window->thread, NULL, fill, window);
    window->running = error == 0;
    if (error) {
        window->ended = true;
        fail_with(&window->failure, STATUS_FILE,
                  "cannot start reading the video: %s. Close other programs and try again.",
                  g_strerror(error));
    }
}

const struct decoded_frame *window_get(struct window *window, int frame)
{
    pthread_mutex_lock(&window->lock);
    while (!window->ended && frame >= window->next_frame) {
        pthread_cond_broadcast(&window->changed);
        pthread_cond_wait(&window->changed, &window->lock);
    }
    bool held = frame >= window->oldest_kept && frame < window->next_frame;
    pthread_mutex_unlock(&window->lock);
    return held ? &window->decoded_frames[frame % window->capacity] : NULL;
}

void window_keep_from(struct window *window, int frame)
{
    pthread_mutex_lock(&window->lock);
    window->oldest_kept = MAX(window->oldest_kept, frame);
    // Waking the reader is slow, so it is left to sleep until there is room for several frames.
    if (window->next_frame - window->oldest_kept <= window->capacity - window->capacity / 8)
        pthread_cond_broadcast(&window->changed);
    pthread_mutex_unlock(&window->lock);
}

bool window_stop(struct window *window, struct failure *failure)
{
    pthread_mutex_lock(&window->lock);
    window->stopping = true;
    pthread_cond_broadcast(&window->changed);
    pthread_mutex_unlock(&window->lock);
    if (window->running)
        pthread_join(window->thread, NULL);
    window->running = false;
    if (window->failure.status == STATUS_DONE)
        return true;
    *failure = window->failure;
    return false;
}
