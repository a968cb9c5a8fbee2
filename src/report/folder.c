#include "report/folder.h"

#include "base/png_mark.h"
#include "base/system.h"
#include "output/file.h"
#include "video/encoder.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

enum { FRAME_DIGITS = 6 };

// How each text begins, in every release.
static const struct {
    const char *name, *start;
} TEXT_STARTS[] = {
    {FILE_JSON, "{\n  \"format\": 1,\n  \"jumpscope\": \""},
    {FILE_TEXT, "jumpscope report on "},
    {FILE_TRACK, "frame,time_s,tick,status,foot_x,foot_y,camera_x,camera_y,height_px,body_px,"
                 "model_px,pose,match"},
    {FILE_PAGE, "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta name=\"generator\" content=\"jumpscope\">"},
};

// A run saves its texts at one moment, the page first. A copy of the folder takes a little longer.
static const double SAVED_TOGETHER_S = 10;

// NAN if it is not there.
static double saved_at_s(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GStatBuf status;
    return g_stat(path, &status) == 0 ? (double)status.st_mtime : NAN;
}

static bool was_saved_with_the_rest(const char *folder, const char *name)
{
    double run_s = fmin(saved_at_s(folder, FILE_JSON),
                        fmin(saved_at_s(folder, FILE_TEXT), saved_at_s(folder, FILE_TRACK)));
    return saved_at_s(folder, name) <= run_s + SAVED_TOGETHER_S;
}

static bool starts_as_ours(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = file_contents(path);
    for (size_t i = 0; bytes && i < G_N_ELEMENTS(TEXT_STARTS); i++) {
        const char *start = TEXT_STARTS[i].start;
        if (g_str_equal(name, TEXT_STARTS[i].name))
            return g_bytes_get_size(bytes) >= strlen(start) &&
                   memcmp(g_bytes_get_data(bytes, NULL), start, strlen(start)) == 0;
    }
    return false;
}

// For a folder from an earlier release, or one copied without its hidden files. It must hold a
// report, and each file must show by itself that it is jumpscope's.
static bool recognise(const char *folder, const char *name)
{
    if (!starts_as_ours(folder, FILE_JSON))
        return false;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_str_has_suffix(name, ".png"))
        return png_is_ours(path);
    if (g_str_equal(name, FILE_GIF) || g_str_equal(name, FILE_MP4))
        return clip_is_ours(path);
    return starts_as_ours(folder, name) && was_saved_with_the_rest(folder, name);
}

bool folder_check_files(const char *path, const struct guard *guard, const char *const *names,
                        struct failure *failure)
{
    return destination_check((struct destination){path, guard, recognise}, names, failure);
}

bool folder_check(const char *path, const struct guard *guard, struct failure *failure)
{
    static const char *const names[] = {FILE_JSON,  FILE_TEXT, FILE_PAGE,
                                        FILE_TRACK, FILE_PLOT, NULL};
    return folder_check_files(path, guard, names, failure);
}

struct draft *folder_open(const char *path, const struct guard *guard, struct failure *failure)
{
    return draft_open((struct destination){path, guard, recognise}, failure);
}

bool folder_add_frame(struct draft *draft, int frame, GBytes *png, struct failure *failure)
{
    g_autofree char *name = g_strdup_printf(FOLDER_FRAMES "/%0*d.png", FRAME_DIGITS, frame);
    return draft_add(draft, name, png, failure);
}

static void remove_earlier_frame(const char *file, void *draft)
{
    g_autofree char *name = g_strconcat(FOLDER_FRAMES "/", file, NULL);
    size_t digits = strspn(file, G_CSET_DIGITS);
    if (digits >= FRAME_DIGITS && g_str_equal(file + digits, ".png"))
        draft_remove(draft, name);
}

bool folder_commit(struct draft *draft, const char *path, struct failure *failure)
{
    static const char *const names[] = {FILE_STROBE, FILE_PLOT, FILE_CLEARANCE, FILE_PLAYER,
                                        FILE_SPRITE, FILE_GIF,  FILE_MP4,       FILE_PAGE,
                                        FILE_TRACK,  FILE_TEXT, FILE_JSON};
    g_autofree char *frames = g_build_filename(path, FOLDER_FRAMES, NULL);
    system_list_folder(frames, remove_earlier_frame, draft);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        draft_remove(draft, names[i]);
    return draft_commit(draft, failure);
}

void folder_remove(const char *path, const struct guard *guard)
{
    struct failure harmless;
    struct draft *draft = folder_open(path, guard, &harmless);
    if (draft)
        folder_commit(draft, path, &harmless);
    draft_close(draft);
    g_rmdir(path);
}
