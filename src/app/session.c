#include "app/session.h"

#include "app/answer.h"
#include "base/words.h"
#include "marks/marked.h"
#include "page/command.h"
#include "page/crops.h"
#include "report/folder.h"
#include "report/lookup.h"
#include "report/report.h"

enum { PROGRESS_EVERY_US = 100000, WORDS_BYTES = 80 };

struct session {
    char *video, *folder;
    struct guard guard;
    struct news *news;
    struct game_frames *viewer; // for the page's pictures, so that they never wait for the thread
    GThread *thread;
    atomic_int cancelled; // stops the reading of frames
    atomic_int outdated;  // stops the saving

    GMutex lock; // of all below
    GCond changed;
    struct choices choices;
    int asked, taken, answered, finished; // each counts the choices
    bool closing, measuring, saved;
    GBytes *answer;
    int answer_number;
    struct failure problem;
    const char *stage;
    int done, total;
    char so_far[WORDS_BYTES];
    gint64 told_at_us;
};

// The thread's own: the long pass, and the choices that it was made for.
struct kept_pass {
    struct unmarked unmarked;
    struct choices choices; // without marks when there is no pass
};

static void note_progress(void *context, const char *stage, int done, int total)
{
    struct session *session = context;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    session->stage = stage;
    session->done = done;
    session->total = total;
    if (g_get_monotonic_time() - session->told_at_us < PROGRESS_EVERY_US)
        return;
    session->told_at_us = g_get_monotonic_time();
    news_tell(session->news);
}

static void note_answer(void *context, const char *words)
{
    struct session *session = context;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    g_strlcpy(session->so_far, words, sizeof session->so_far);
}

static void drop_pass(struct kept_pass *pass)
{
    unmarked_free(&pass->unmarked);
    choices_free(&pass->choices);
    *pass = (struct kept_pass){0};
}

static bool measure_choices(struct session *session, const struct choices *choices,
                            struct kept_pass *pass, struct marked *marked, struct failure *failure)
{
    struct measure_options options = choices_options(choices, session->video);
    options.game_frames.cancelled = &session->cancelled;
    struct progress progress = {.tell = note_progress, .answer = note_answer, .context = session};
    if (!pass->choices.marks || !choices_share_pass(&pass->choices, choices)) {
        drop_pass(pass);
        // A stage may go on without the frames that a cancel kept from it.
        if (!unmarked_measure(&options, choices->marks_only, &progress, &pass->unmarked, failure) ||
            session->cancelled)
            return false;
        pass->choices = choices_copy(choices);
    }
    return marked_measure(&options, &pass->unmarked, choices->marks, &progress, marked, failure);
}

// Takes `answer` over, which may be NULL.
static void publish(struct session *session, GBytes *answer, const struct failure *problem)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    g_bytes_unref(session->answer);
    session->answer = answer;
    session->answer_number++;
    session->answered = session->taken;
    session->problem = *problem;
    session->measuring = false;
    news_tell(session->news);
}

// Says whether it saved a report. As in `measure`, one without a jump replaces none.
static bool answer_choices(struct session *session, const struct choices *choices,
                           struct kept_pass *pass, struct failure *problem)
{
    struct marked marked = {0};
    struct measurement *measurement = &marked.measurement;
    struct failure failure = {0};
    bool found = measure_choices(session, choices, pass, &marked, &failure);
    bool whole = !session->cancelled && (found || failure.status == STATUS_NOTHING);
    g_autofree char *command = choices_command(choices, session->video, session->folder);
    measurement->presentation =
        (struct presentation){.player_height_px = whole ? player_height_px(measurement) : 0,
                              .command = command,
                              .default_folder = session->folder};
    if (!whole && !session->cancelled)
        *problem = failure;
    publish(session,
            whole ? answer_of(measurement, found ? "" : failure.message, choices->to == TO_THE_END)
                  : NULL,
            problem);
    struct report_options options = {
        .folder = session->folder, .guard = &session->guard, .interrupted = &session->outdated};
    bool saved =
        whole && found && !session->outdated && report_write(measurement, &options, &failure);
    if (whole && found && !saved && !session->outdated && !session->cancelled)
        *problem = failure;
    marked_free(&marked);
    return saved;
}

static void *work(void *context)
{
    struct session *session = context;
    struct kept_pass pass = {0};
    g_mutex_lock(&session->lock);
    while (!session->closing) {
        if (session->taken == session->asked) {
            g_cond_wait(&session->changed, &session->lock);
            continue;
        }
        struct choices choices = choices_copy(&session->choices);
        session->taken = session->asked;
        session->cancelled = session->outdated = session->done = session->total = 0;
        session->measuring = true;
        session->stage = NULL;
        session->so_far[0] = '\0';
        g_mutex_unlock(&session->lock);
        struct failure problem = {0};
        bool saved = answer_choices(session, &choices, &pass, &problem);
        choices_free(&choices);
        g_mutex_lock(&session->lock);
        session->finished = session->taken;
        session->saved = saved && !session->outdated;
        session->problem = problem;
        news_tell(session->news);
    }
    g_mutex_unlock(&session->lock);
    drop_pass(&pass);
    return NULL;
}

// Nothing is cropped or reduced, so that a click is a video pixel whatever grid is found.
static struct game_frames *open_viewer(const char *video, struct failure *failure)
{
    struct game_frames_options options = {.path = video, .scale_x = 1, .scale_y = 1};
    struct game_frames *first = game_frames_open(&options, failure);
    if (!first)
        return NULL;
    const struct game_frames_info *info = game_frames_info(first);
    options.crop = (struct box){0, 0, info->video_width, info->video_height};
    game_frames_close(first);
    return game_frames_open(&options, failure);
}

struct session *session_open(const struct clip_files *clip, bool force, struct news *news,
                             struct failure *failure)
{
    struct session *session = g_new(struct session, 1);
    *session = (struct session){.video = g_strdup(clip->video),
                                .folder = g_strdup(clip->folder),
                                .guard = {.force = force},
                                .news = news,
                                .viewer = open_viewer(clip->video, failure),
                                .choices = choices_new(),
                                .asked = 1};
    g_mutex_init(&session->lock);
    g_cond_init(&session->changed);
    guard_add_input(&session->guard, clip->video);
    if (!session->viewer || !folder_check(clip->folder, &session->guard, failure) ||
        !choices_load(clip->folder, &session->choices, failure)) {
        session_close(session);
        return NULL;
    }
    session->thread = g_thread_new("measure", work, session);
    return session;
}

void session_close(struct session *session)
{
    if (!session)
        return;
    g_mutex_lock(&session->lock);
    session->closing = true;
    session->cancelled |= session->measuring;
    g_cond_signal(&session->changed);
    g_mutex_unlock(&session->lock);
    if (session->thread)
        g_thread_join(session->thread);
    game_frames_close(session->viewer);
    guard_clear(&session->guard);
    choices_free(&session->choices);
    g_bytes_unref(session->answer);
    g_mutex_clear(&session->lock);
    g_cond_clear(&session->changed);
    g_free(session->video);
    g_free(session->folder);
    g_free(session);
}

const char *session_folder(const struct session *session)
{
    return session->folder;
}

bool session_is_saved(struct session *session)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    return session->saved && session->finished == session->asked;
}

bool session_choose(struct session *session, struct choices choices, struct failure *failure)
{
    bool saved = choices_save(&choices, session->folder, session->video, &session->guard, failure);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    session->cancelled |= !choices_share_pass(&session->choices, &choices);
    session->outdated = 1;
    choices_free(&session->choices);
    session->choices = choices;
    session->asked++;
    g_cond_signal(&session->changed);
    news_tell(session->news);
    return saved;
}

void session_cancel(struct session *session)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    session->cancelled |= session->measuring;
    if (session->taken == session->asked)
        return;
    session->taken = session->answered = session->finished = session->asked;
    session->saved = false;
    g_clear_pointer(&session->answer, g_bytes_unref);
    session->answer_number++;
    news_tell(session->news);
}

json_t *session_choices(struct session *session)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    return choices_json(&session->choices);
}

json_t *session_status(struct session *session)
{
    bool saved = session_is_saved(session);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    const struct game_frames_info *info = game_frames_info(session->viewer);
    g_autofree char *base_name = g_path_get_basename(session->video);
    g_autofree char *name = words_printable(base_name);
    g_autofree char *whole_folder = g_canonicalize_filename(session->folder, NULL);
    g_autofree char *folder = words_printable(whole_folder);
    g_autofree char *problem = words_printable(session->problem.message);
    g_autofree char *start = choices_command(&session->choices, session->video, session->folder);
    g_autoptr(GString) command = g_string_new(start);
    command_append_path(g_string_append(command, " -o "), session->folder);
    bool busy = session->answered < session->asked;
    return json_pack("{sb ss ss ss si si si sb sb si ss ss si si ss}", "saving",
                     !busy && session->finished < session->asked, "name", name, "folder", folder,
                     "command", command->str, "width", info->grid.width, "height",
                     info->grid.height, "frames", info->frames_expected, "busy", busy, "saved",
                     saved, "answer", session->answer ? session->answer_number : 0, "problem",
                     problem, "stage", session->stage ? session->stage : "Measuring", "done",
                     session->done, "total", session->total, "so_far", session->so_far);
}

GBytes *session_answer(struct session *session)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&session->lock);
    return session->answer ? g_bytes_ref(session->answer) : NULL;
}

GBytes *session_frame_png(struct session *session, int frame, struct failure *failure)
{
    const struct grid *grid = &game_frames_info(session->viewer)->grid;
    struct picture picture = picture_new(grid->width, grid->height);
    double time_s = 0;
    enum read_result read = game_frames_read(session->viewer, frame, &picture, &time_s, failure);
    if (read == READ_END)
        fail_with(failure, STATUS_USAGE, "frame %d is past the end of the video", frame);
    GBytes *png = read == READ_PICTURE ? crop_png(&picture, picture_box(&picture)) : NULL;
    picture_free(&picture);
    return png;
}
