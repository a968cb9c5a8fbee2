#include "app/routes.h"

#include "app/downloads.h"
#include "export/project.h"
#include "page/bundle.h"

#include <string.h>

#define HTML "text/html; charset=utf-8"
#define JSON "application/json"

static const char *const SAMPLES[] = {"meadow.avi", "cavern.avi", "article.avi", "modern.mp4"};

static bool open_clip(struct app *app, const struct clip_files *clip, struct failure *failure)
{
    struct session *old = app->session;
    // Two sessions must not write to one folder.
    if (old && g_str_equal(session_folder(old), clip->folder)) {
        g_clear_pointer(&app->session, session_close);
        old = NULL;
    }
    struct session *session = session_open(clip, app->force, &app->news, failure);
    if (!session) {
        clip_discard(clip);
        return false;
    }
    if (old && session_is_saved(old)) {
        g_free(app->earlier_folder);
        app->earlier_folder = g_strdup(session_folder(old));
    }
    session_close(old);
    app->session = session;
    app->clip_number++;
    news_tell(&app->news);
    return true;
}

bool app_open_file(struct app *app, const char *video, struct failure *failure)
{
    struct clip_files clip = clip_of_file(video);
    bool opened = open_clip(app, &clip, failure);
    clip_files_free(&clip);
    return opened;
}

void app_close(struct app *app)
{
    g_clear_pointer(&app->session, session_close);
    g_clear_pointer(&app->earlier_folder, g_free);
}

// The samples lie beside the program, or beside the folder in which it was built. NULL if not.
static char *sample_path(const char *name)
{
    static const char *const places[] = {"samples", "../samples"};
    g_autofree char *home = g_path_get_dirname(g_get_prgname());
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = g_build_filename(home, places[i], name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_canonicalize_filename(path, NULL);
    }
    return NULL;
}

static const char *word_of(const struct request *request, const char *key)
{
    const char *word = g_hash_table_lookup(request->query, key);
    return word ? word : "";
}

// -1 unless it is a whole number from 0 up.
static int number_of(const struct request *request, const char *key)
{
    gint64 number = -1;
    g_ascii_string_to_signed(word_of(request, key), 10, 0, G_MAXINT / 2, &number, NULL);
    return (int)number;
}

static GBytes *bytes_of(json_t *json)
{
    char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    return g_bytes_new_take(text, strlen(text));
}

static GBytes *nothing_if(bool done)
{
    return done ? bytes_of(json_object()) : NULL;
}

struct call {
    struct app *app;
    struct request *request;
    struct failure *failure;
    int news_number;
};

static GBytes *get_page(const struct call *call G_GNUC_UNUSED)
{
    json_auto_t *samples = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(SAMPLES); i++) {
        g_autofree char *path = sample_path(SAMPLES[i]);
        if (path)
            json_array_append_new(samples, json_string(SAMPLES[i]));
    }
    char *html = bundle_page("app", samples);
    return g_bytes_new_take(html, strlen(html));
}

static bool can_compare(const struct app *app)
{
    return app->session && app->earlier_folder &&
           !g_str_equal(app->earlier_folder, session_folder(app->session));
}

static GBytes *get_news(const struct call *call)
{
    struct app *app = call->app;
    return bytes_of(json_pack("{si si sb so?}", "number", call->news_number, "clip",
                              app->clip_number, "compares", can_compare(app), "status",
                              app->session ? session_status(app->session) : NULL));
}

static GBytes *get_choices(const struct call *call)
{
    return bytes_of(session_choices(call->app->session));
}

static GBytes *get_answer(const struct call *call)
{
    GBytes *answer = session_answer(call->app->session);
    return answer ? answer : g_bytes_new_static("null", strlen("null"));
}

static GBytes *get_frame(const struct call *call)
{
    return session_frame_png(call->app->session, MAX(number_of(call->request, "number"), 0),
                             call->failure);
}

static GBytes *get_report(const struct call *call)
{
    return download_report(session_folder(call->app->session), call->failure);
}

static GBytes *get_project(const struct call *call)
{
    for (enum engine engine = 0; engine < ENGINE_COUNT; engine++)
        if (project_has_engine(engine) &&
            g_str_equal(engine_info(engine)->name, word_of(call->request, "engine")))
            return download_project(session_folder(call->app->session), engine, call->failure);
    return nothing_if(fail_with(call->failure, STATUS_USAGE, "a project is for godot4 or love"));
}

static GBytes *get_comparison(const struct call *call)
{
    if (!can_compare(call->app))
        return nothing_if(fail_with(call->failure, STATUS_USAGE, "open a second clip first"));
    g_autofree char *folder = g_strdup(session_folder(call->app->session));
    return download_comparison(call->app->earlier_folder, folder, call->failure);
}

static GBytes *post_clip(const struct call *call)
{
    struct clip_files clip = {0};
    bool opened = upload_finish(&call->request->upload, word_of(call->request, "name"), &clip,
                                call->failure) &&
                  open_clip(call->app, &clip, call->failure);
    clip_files_free(&clip);
    return nothing_if(opened);
}

static GBytes *post_sample(const struct call *call)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SAMPLES); i++) {
        g_autofree char *path = sample_path(SAMPLES[i]);
        if (path && g_str_equal(SAMPLES[i], word_of(call->request, "name")))
            return nothing_if(app_open_file(call->app, path, call->failure));
    }
    return nothing_if(fail_with(call->failure, STATUS_USAGE, "there is no such sample"));
}

static GBytes *post_choices(const struct call *call)
{
    const GByteArray *body = call->request->body;
    json_auto_t *json = json_loadb((const char *)body->data, body->len, 0, NULL);
    struct choices choices = choices_new();
    if (choices_from_json(json, &choices, call->failure))
        return nothing_if(session_choose(call->app->session, choices, call->failure));
    choices_free(&choices);
    return NULL;
}

static GBytes *post_cancel(const struct call *call)
{
    session_cancel(call->app->session);
    return nothing_if(true);
}

static const struct route {
    const char *name, *type;
    GBytes *(*answer)(const struct call *call);
    bool changes, is_of_clip;
} ROUTES[] = {
    {"", HTML, get_page, false, false},
    {ROUTE_NEWS, JSON, get_news, false, false},
    {"choices", JSON, get_choices, false, true},
    {"answer", JSON, get_answer, false, true},
    {"frame", "image/png", get_frame, false, true},
    {"report", HTML, get_report, false, true},
    {"project", "application/zip", get_project, false, true},
    {"comparison", HTML, get_comparison, false, true},
    {ROUTE_UPLOAD, JSON, post_clip, true, false},
    {"sample", JSON, post_sample, true, false},
    {"choices", JSON, post_choices, true, true},
    {"cancel", JSON, post_cancel, true, true},
};

struct reply app_reply(struct app *app, struct request *request, struct failure *failure)
{
    struct call call = {app, request, failure, 0};
    if (g_str_equal(request->name, ROUTE_NEWS))
        call.news_number = news_wait(&app->news, number_of(request, "after"));
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&app->lock);
    for (const struct route *route = ROUTES; route < ROUTES + G_N_ELEMENTS(ROUTES); route++) {
        if (route->changes != request->changes || !g_str_equal(route->name, request->name))
            continue;
        if (!route->is_of_clip || (app->session && number_of(request, "clip") == app->clip_number))
            return (struct reply){route->type, route->answer(&call)};
        fail_with(failure, STATUS_USAGE, "that clip is no longer open");
        return (struct reply){0};
    }
    fail_with(failure, STATUS_USAGE, "there is no such page");
    return (struct reply){0};
}
