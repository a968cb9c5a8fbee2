#include "base/words.h"
#include "cli/commands.h"
#include "cli/measure_request.h"
#include "cli/results.h"
#include "cli/terminal.h"
#include "marks/marked.h"
#include "output/name.h"
#include "report/debug.h"
#include "report/folder.h"
#include "report/lookup.h"
#include "report/study.h"

#include <stdio.h>

// One recording, and where its results go.
struct job {
    const struct measure_request *request;
    struct operands videos; // more than one are joined
    const char *folder;
    const char *name;    // or NULL
    struct study *study; // takes the report in place of the terminal, or NULL
};

// The page tells fixes apart by their frames.
static struct fix_option *fixes_by_frame(const struct measure_options *options,
                                         const struct measurement *measurement)
{
    struct fix_option *fixes = g_memdup2(options->fixes, options->fix_count * sizeof *fixes);
    for (int i = 0; i < options->fix_count; i++) {
        int frame = 0;
        struct failure known_to_be_there;
        game_frames_find_frame(measurement->game_frames, fixes[i].at, &frame, &known_to_be_there);
        fixes[i].at = (struct position){POSITION_FRAME, frame};
    }
    return fixes;
}

static bool report_on(const struct job *job, struct measurement *measurement, bool found,
                      struct debug_log *debug, struct failure *failure)
{
    const struct measure_request *request = job->request;
    g_autofree char *command = measure_request_command(request, job->videos);
    g_autofree char *default_folder = name_after_video(job->videos.words[0], ".jumpscope");
    g_autofree struct fix_option *fixes = fixes_by_frame(&request->measure, measurement);
    measurement->presentation =
        (struct presentation){.name = job->name,
                              .unit = request->presentation.unit,
                              .player_height_m = request->presentation.player_height_m,
                              .player_height_px = player_height_px(measurement),
                              .command = command,
                              .default_folder = default_folder,
                              .fixes = fixes,
                              .fix_count = request->measure.fix_count};
    enum length_unit unit = request->presentation.unit;
    if (found && unit >= LENGTH_HEIGHTS &&
        !unit_is_known(unit, measurement_yardsticks(measurement)))
        fprintf(stderr,
                "jumpscope: --unit %s was not used, since the player's size is not known; "
                "marks alone do not show it\n",
                length_unit_names[unit]);
    struct results_request results = {job->folder,        &request->guard, request->frames,
                                      request->animation, request->quiet,  request->open};
    if (!results_save(&results, measurement, found, failure))
        return false;
    debug_log_lap(debug, "report");
    if (debug && !debug_write(measurement, debug, request->debug_folder, &request->guard, failure))
        return false;
    if (job->study && jump_typical(&measurement->analysis))
        study_add(job->study, measurement, job->folder);
    else if (!job->study && (results_tracked_anything(measurement) || request->json))
        results_print(measurement, job->folder, request->json);
    return true;
}

// So that a file in the way is named before the long work, and not after it.
static bool check_outputs(const struct job *job, struct failure *failure)
{
    const struct measure_request *request = job->request;
    const struct guard *guard = &request->guard;
    const char *pictures[5] = {0};
    int count = 0;
    if (request->frames != FRAMES_NONE) {
        pictures[count++] = FILE_STROBE;
        pictures[count++] = FILE_SPRITE;
    }
    if (request->frames != FRAMES_NONE && box_is_empty(request->measure.player.sprite))
        pictures[count++] = FILE_PLAYER;
    if (request->animation != CLIP_NONE)
        pictures[count] = request->animation == CLIP_GIF ? FILE_GIF : FILE_MP4;
    return folder_check(job->folder, guard, failure) &&
           folder_check_files(job->folder, guard, pictures, failure) &&
           (!request->debug_folder || debug_check(request->debug_folder, guard, failure));
}

static bool run(const struct job *job, struct failure *failure)
{
    if (!check_outputs(job, failure))
        return false;
    const struct measure_request *request = job->request;
    struct measure_options options = request->measure;
    options.game_frames.path = job->videos.words[0];
    options.game_frames.more_paths =
        request->join ? job->videos.words + 1 : NULL; // argv ends in NULL
    options.debug = request->debug_folder ? debug_log_new() : NULL;
    struct progress_line line = {0};
    struct progress progress = terminal_progress(&line, request->quiet);
    struct unmarked unmarked = {0};
    struct marked marked = {0};
    bool measured =
        unmarked_measure(&options, request->marks_only, &progress, &unmarked, failure) &&
        marked_measure(&options, &unmarked, request->marks, &progress, &marked, failure);
    terminal_clear_progress(&line);
    bool reported = (measured || failure->status == STATUS_NOTHING) &&
                    report_on(job, &marked.measurement, measured, options.debug, failure);
    if (measured && reported && !job->study && !request->json && progress.tell)
        results_tell_folder(job->folder);
    marked_free(&marked);
    unmarked_free(&unmarked);
    debug_log_free(options.debug);
    return measured && reported;
}

// Numbered where an earlier video has taken the name. Some file systems ignore case.
static char *own_folder(const char *parent, const char *video, GHashTable *taken)
{
    for (int number = 1;; number++) {
        g_autofree char *ending =
            number > 1 ? g_strdup_printf("-%d.jumpscope", number) : g_strdup(".jumpscope");
        g_autofree char *name = name_after_video(video, ending);
        if (g_hash_table_add(taken, g_ascii_strdown(name, -1)))
            return parent ? g_build_filename(parent, name, NULL) : g_steal_pointer(&name);
    }
}

static bool has_namesake(struct operands videos, int index)
{
    g_autofree char *name = g_path_get_basename(videos.words[index]);
    for (int i = 0; i < videos.count; i++) {
        g_autofree char *other = g_path_get_basename(videos.words[i]);
        if (i != index && g_str_equal(other, name))
            return true;
    }
    return false;
}

static bool run_each(const struct measure_request *request, struct failure *failure)
{
    struct operands videos = request->videos;
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct study *study = study_new(request->json);
    enum status status = STATUS_DONE;
    int failed = 0;
    for (int i = 0; i < videos.count; i++) {
        char *video = videos.words[i];
        g_autofree char *folder = own_folder(request->folder, video, taken);
        struct job job = {
            request, {&video, 1}, folder, has_namesake(videos, i) ? video : NULL, study};
        struct failure reason = {0};
        terminal_announce(request->quiet, video, i, videos.count);
        if (run(&job, &reason))
            continue;
        study_add_failure(study, video, &reason);
        g_autofree char *line = g_strdup_printf("%s: %s", video, reason.message);
        g_autofree char *message = words_printable(line);
        fprintf(stderr, "jumpscope: %s\n", message);
        status = failed++ ? status : reason.status;
    }
    g_autofree char *text = study_finish(study);
    fputs(text, stdout);
    return !failed || fail_with(failure, status, "%d of the %d videos could not be measured",
                                failed, videos.count);
}

bool command_measure(int argc, char **argv, struct failure *failure)
{
    struct measure_request request;
    bool done = measure_request_read(argc, argv, &request, failure);
    if (done && request.videos.count > 1 && !request.join) {
        done = run_each(&request, failure);
    } else if (done) {
        g_autofree char *folder = name_after_video(request.videos.words[0], ".jumpscope");
        done = run(&(struct job){&request, request.videos, request.folder ? request.folder : folder,
                                 request.presentation.name, NULL},
                   failure);
    }
    measure_request_free(&request);
    return done;
}
