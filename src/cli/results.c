#include "cli/results.h"

#include "base/system.h"
#include "base/words.h"
#include "cli/terminal.h"
#include "output/file.h"
#include "report/earlier.h"
#include "report/folder.h"
#include "report/json.h"
#include "report/lookup.h"
#include "report/text.h"

#include <stdio.h>

#define FOLDER_NO_JUMP "no-jump"

static char *printable_path(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return words_printable(path);
}

static bool holds(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_exists(path);
}

static void tell_of_lost_animation(const char *folder, const char *name, const char *format)
{
    g_autofree char *path = printable_path(folder, name);
    if (!holds(folder, name))
        fprintf(stderr,
                "jumpscope: removed %s, which showed the earlier results; --animation %s makes a "
                "new one\n",
                path, format);
}

// The results are whole either way, so this is no failure.
static void open_page(const char *folder)
{
    g_autofree char *page = g_build_filename(folder, FILE_PAGE, NULL);
    g_autofree char *name = words_printable(page);
    if (!system_open(page))
        fprintf(stderr, "jumpscope: found no program to open %s; open it in a browser\n", name);
}

static bool write_report(const struct results_request *request, const char *folder,
                         struct measurement *measurement, struct failure *failure)
{
    bool had_gif = holds(folder, FILE_GIF);
    bool had_mp4 = holds(folder, FILE_MP4);
    struct progress_line line = {0};
    struct progress progress = terminal_progress(&line, request->quiet);
    struct report_options options = {.folder = folder,
                                     .guard = request->guard,
                                     .frames = request->frames,
                                     .progress = &progress,
                                     .interrupted = terminal_hold_signals(),
                                     .animation = request->animation};
    bool written = report_write(measurement, &options, failure);
    terminal_clear_progress(&line);
    terminal_release_signals();
    if (had_gif)
        tell_of_lost_animation(folder, FILE_GIF, "gif");
    if (had_mp4)
        tell_of_lost_animation(folder, FILE_MP4, "mp4");
    if (written && request->open)
        open_page(folder);
    return written;
}

// What an earlier run that found nothing left beside the results is of no use once they are new.
static void remove_failed_run(const char *folder, const struct guard *guard, const char *video_path)
{
    struct earlier earlier = earlier_in(folder, video_path);
    g_free(earlier.other_video);
    if (earlier.has_report && !earlier.has_jump)
        folder_remove(folder, guard);
}

bool results_tracked_anything(const struct measurement *measurement)
{
    for (int i = 0; i < measurement->track.count; i++)
        if (measurement->track.observations[i].sighting != SIGHTING_LOST)
            return true;
    return false;
}

// The first of the folder, its FOLDER_NO_JUMP, and so on, that holds no jump. A run that was
// corrected from the page in there may have found one.
static char *folder_without_a_jump(const char *start, const char *video_path)
{
    for (char *folder = g_strdup(start);;) {
        struct earlier earlier = earlier_in(folder, video_path);
        g_free(earlier.other_video);
        if (!earlier.has_jump)
            return folder;
        g_autofree char *outer = folder;
        folder = g_build_filename(outer, FOLDER_NO_JUMP, NULL);
    }
}

bool results_save(const struct results_request *request, struct measurement *measurement,
                  bool found, struct failure *failure)
{
    const char *video_path = measurement->video_path;
    bool tracked = results_tracked_anything(measurement);
    g_autofree char *folder = found || !tracked
                                  ? g_strdup(request->folder)
                                  : folder_without_a_jump(request->folder, video_path);
    struct earlier earlier = earlier_in(folder, video_path);
    g_autofree char *other_video = earlier.other_video;
    // A mistyped box has nothing to show.
    if (earlier.has_report && !tracked)
        return true;
    if (!write_report(request, folder, measurement, failure))
        return false;
    g_autofree char *inner = g_build_filename(folder, FOLDER_NO_JUMP, NULL);
    remove_failed_run(inner, request->guard, video_path);
    g_autofree char *shown = words_printable(folder);
    if (!g_str_equal(folder, request->folder))
        fprintf(stderr, "jumpscope: kept the earlier results; what this run tracked is in %s\n",
                shown);
    else if (other_video)
        fprintf(stderr, "jumpscope: this replaced the results of another %s, %s, in %s\n",
                is_from_positions(measurement) ? "file" : "video", other_video, shown);
    return true;
}

void results_print(const struct measurement *measurement, const char *folder, bool as_json)
{
    json_auto_t *json = as_json ? report_json(measurement) : NULL;
    g_autofree char *text =
        as_json ? report_json_text(json) : report_text_screen(measurement, folder);
    fputs(text, stdout);
}

void results_tell_folder(const char *folder)
{
    g_autofree char *page = printable_path(folder, FILE_PAGE);
    if (fflush(stdout) == 0)
        fprintf(stderr, "\nOpen %s to see and check the result.\n", page);
}
