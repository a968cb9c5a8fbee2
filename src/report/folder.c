#include "report/folder.h"

#include "base/system.h"
#include "report/csv.h"
#include "report/draw/png.h"
#include "report/file.h"
#include "report/text.h"
#include "video/encoder.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define DRAFT ".jumpscope-draft"

enum { FOLDER_MODE = 0777, FRAME_DIGITS = 6 };

// In the order in which they are moved into place.
static const char *const FIXED_NAMES[] = {FILE_STROBE, FILE_PLOT, FILE_CLEARANCE, FILE_PLAYER,
                                          FILE_GIF,    FILE_MP4,  FILE_PAGE,      FILE_TRACK,
                                          FILE_TEXT,   FILE_JSON};

struct folder {
    char *path, *draft;
    struct folder_lock *lock;
    bool made_here;
};

static bool starts_with(const char *folder, const char *name, const char *start)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *found = g_malloc0(strlen(start) + 1);
    return file_read_start(path, found, strlen(start)) && g_str_equal(found, start);
}

bool folder_has_results(const char *path)
{
    return starts_with(path, FILE_TRACK, CSV_HEADER_START) ||
           starts_with(path, FILE_TEXT, TEXT_START);
}

static bool is_frame_name(const char *name)
{
    size_t digits = strspn(name, G_CSET_DIGITS);
    return digits >= FRAME_DIGITS && g_str_equal(name + digits, ".png");
}

// Those names in `folder` that a run might have written, relative to it.
static GPtrArray *result_names(const char *folder)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *frames = g_build_filename(folder, FOLDER_FRAMES, NULL);
    g_autoptr(GDir) listing = g_dir_open(frames, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (is_frame_name(name))
            g_ptr_array_add(names, g_build_filename(FOLDER_FRAMES, name, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(FIXED_NAMES); i++) {
        g_autofree char *path = g_build_filename(folder, FIXED_NAMES[i], NULL);
        if (access(path, F_OK) == 0)
            g_ptr_array_add(names, g_strdup(FIXED_NAMES[i]));
    }
    return names;
}

static bool is_animation(const char *name)
{
    return g_str_equal(name, FILE_GIF) || g_str_equal(name, FILE_MP4);
}

// Each picture carries our mark, since the user's own may well be frames/000001.png. The reports
// are known by the company that they keep.
static bool is_ours(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_str_has_suffix(name, ".png"))
        return png_is_ours(path);
    if (is_animation(name))
        return clip_is_ours(path);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) && folder_has_results(folder);
}

static bool may_replace(const char *folder, const char *name, struct failure *failure)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return access(path, F_OK) != 0 || is_ours(folder, name) ||
           fail_with(failure, STATUS_FILE,
                     "cannot write %s: something that jumpscope did not make is there; move it, or "
                     "choose another folder with -o",
                     path);
}

static char *nearest_that_exists(const char *path)
{
    char *place = g_canonicalize_filename(path, NULL);
    // On Windows, a drive may be missing too.
    while (access(place, F_OK) != 0 && errno == ENOENT && *g_path_skip_root(place)) {
        g_autofree char *missing = place;
        place = g_path_get_dirname(missing);
    }
    return place;
}

bool folder_check(const char *path, struct failure *failure)
{
    g_autofree char *place = nearest_that_exists(path);
    int error = file_probe(place);
    if (error)
        return file_fail(path, error, failure);
    for (size_t i = 0; i < G_N_ELEMENTS(FIXED_NAMES); i++)
        if (!g_str_has_suffix(FIXED_NAMES[i], ".png") && !is_animation(FIXED_NAMES[i]) &&
            !may_replace(path, FIXED_NAMES[i], failure))
            return false;
    return true;
}

static void remove_frames_folder_if_empty(const char *folder)
{
    g_autofree char *frames = g_build_filename(folder, FOLDER_FRAMES, NULL);
    rmdir(frames);
}

static void remove_draft(const struct folder *folder)
{
    if (g_file_test(folder->draft, G_FILE_TEST_IS_SYMLINK))
        return;
    g_autoptr(GPtrArray) names = result_names(folder->draft);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder->draft, names->pdata[i], NULL);
        unlink(path);
    }
    remove_frames_folder_if_empty(folder->draft);
    rmdir(folder->draft);
}

static bool start_draft(struct folder *folder)
{
    if (g_mkdir_with_parents(folder->path, FOLDER_MODE) != 0)
        return false;
    folder->lock = system_lock_folder(folder->path);
    if (!folder->lock)
        return false;
    remove_draft(folder); // of a run that was killed
    g_autofree char *frames = g_build_filename(folder->draft, FOLDER_FRAMES, NULL);
    return g_mkdir(folder->draft, FOLDER_MODE) == 0 && g_mkdir(frames, FOLDER_MODE) == 0;
}

struct folder *folder_open(const char *path, struct failure *failure)
{
    struct folder *folder = g_new(struct folder, 1);
    *folder = (struct folder){g_strdup(path), g_build_filename(path, DRAFT, NULL), NULL,
                              access(path, F_OK) != 0};
    if (start_draft(folder))
        return folder;
    file_fail(path, errno, failure);
    folder_close(folder);
    return NULL;
}

void folder_close(struct folder *folder)
{
    if (!folder)
        return;
    remove_draft(folder);
    if (folder->made_here)
        rmdir(folder->path); // only if nothing came of the run
    system_unlock_folder(folder->lock);
    g_free(folder->path);
    g_free(folder->draft);
    g_free(folder);
}

bool folder_add(const struct folder *folder, const char *name, GBytes *bytes,
                struct failure *failure)
{
    g_autofree char *draft = g_build_filename(folder->draft, name, NULL);
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    int error = file_write(draft, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return error ? file_fail(path, error, failure) : may_replace(folder->path, name, failure);
}

bool folder_add_text(const struct folder *folder, const char *name, const char *text,
                     struct failure *failure)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return folder_add(folder, name, bytes, failure);
}

bool folder_add_frame(const struct folder *folder, int frame, GBytes *png, struct failure *failure)
{
    g_autofree char *name = g_strdup_printf(FOLDER_FRAMES "/%0*d.png", FRAME_DIGITS, frame);
    return folder_add(folder, name, png, failure);
}

static GPtrArray *stale_paths(const struct folder *folder)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) names = result_names(folder->path);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *draft = g_build_filename(folder->draft, names->pdata[i], NULL);
        if (access(draft, F_OK) != 0 && is_ours(folder->path, names->pdata[i]))
            g_ptr_array_add(paths, g_build_filename(folder->path, names->pdata[i], NULL));
    }
    return paths;
}

static bool move_into_place(const struct folder *folder, const char *name, struct failure *failure)
{
    g_autofree char *draft = g_build_filename(folder->draft, name, NULL);
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    return (g_mkdir_with_parents(parent, FOLDER_MODE) == 0 && g_rename(draft, path) == 0) ||
           file_fail(path, errno, failure);
}

bool folder_commit(struct folder *folder, struct failure *failure)
{
    g_autoptr(GPtrArray) stale = stale_paths(folder);
    g_autoptr(GPtrArray) names = result_names(folder->draft);
    for (guint i = 0; i < names->len; i++)
        if (!move_into_place(folder, names->pdata[i], failure))
            return false;
    for (guint i = 0; i < stale->len; i++)
        if (unlink(stale->pdata[i]) != 0)
            return file_fail(stale->pdata[i], errno, failure);
    if (stale->len > 0)
        remove_frames_folder_if_empty(folder->path);
    return true;
}
