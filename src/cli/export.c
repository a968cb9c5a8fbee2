#include "base/words.h"
#include "cli/commands.h"
#include "cli/engine_options.h"
#include "cli/terminal.h"
#include "export/project.h"
#include "export/saved.h"
#include "output/draft.h"
#include "report/json_read.h"

#include <stdio.h>

static bool refuse_no_model(const char *path, const struct saved_report *report,
                            struct failure *failure)
{
    if (!report->has_article)
        return fail_with(failure, STATUS_NOTHING,
                         "%.400s holds no jump to export; measure a recording of a full jump",
                         path);
    return fail_with(failure, STATUS_NOTHING,
                     "%.400s holds no fitted rule; for a parabola like its jump, use `jumpscope "
                     "design --height %g --time %g --engine NAME`",
                     path, report->height_px / report->yardsticks.tile_px, report->seconds_to_apex);
}

// Such as "0 standing, 1 running". Free with g_free.
static char *list_models(const struct saved_report *report)
{
    GString *list = g_string_new(NULL);
    for (int i = 0; i < report->model_count; i++)
        g_string_append_printf(list, "%s%d %s", i ? ", " : "", i,
                               model_kind_names[report->models[i].kind]);
    return g_string_free(list, FALSE);
}

static bool export_model(const char *path, const struct saved_report *report, int asked,
                         const struct engine_options *options, struct failure *failure)
{
    if (report->model_count == 0)
        return refuse_no_model(path, report, failure);
    g_autofree char *models = list_models(report);
    if (asked >= report->model_count)
        return fail_with(failure, STATUS_USAGE, "the report has no --model %d; its models are: %s",
                         asked, models);
    int index =
        asked == NO_MODEL ? export_default_model(report->models, report->model_count) : asked;
    struct export_jump jump =
        export_jump_of(report->name ? report->name : "the recording", report->models,
                       report->model_count, index, report->tick_rate, report->yardsticks.tile_px);
    jump.grade = &report->grade;
    jump.tile_assumed = report->yardsticks.tile_assumed;
    jump.doubles_seen = report->doubles_seen;
    if (!engine_options_write(options, &jump, failure))
        return false;
    if (asked == NO_MODEL && report->model_count > 1 + jump.has_double)
        fprintf(stderr, "jumpscope: exported model %d; --model picks among %s\n", index, models);
    terminal_repeat_doubts(&report->grade, report->warnings);
    return true;
}

static bool write_project(const char *folder, GHashTable *files, const struct guard *guard,
                          struct failure *failure)
{
    struct draft *draft = draft_open((struct destination){folder, guard, NULL}, failure);
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(files, NULL);
    bool written = draft != NULL;
    for (const char **name = names; written && *name; name++)
        written = draft_add_text(draft, *name, g_hash_table_lookup(files, *name), failure);
    written = written && draft_commit(draft, failure);
    draft_close(draft);
    return written;
}

static bool export_character(const char *path, const struct saved_report *report,
                             const char *project, const struct engine_options *options,
                             struct failure *failure)
{
    struct export_character character = saved_character(report);
    if (character.character.jump_count == 0)
        return refuse_no_model(path, report, failure);
    if (!controller_check(&character, options->target, failure))
        return false;
    if (project) {
        g_autoptr(GHashTable) files = project_files(&character, options->target);
        g_autofree char *folder = words_for_shell(project);
        if (!write_project(project, files, options->guard, failure))
            return false;
        printf("Run it with: %s %s\n",
               options->target.engine == ENGINE_LOVE ? "love" : "godot --path", folder);
    } else {
        g_autofree char *code = controller_code(&character, options->target);
        if (!engine_options_put(options, code, failure))
            return false;
    }
    terminal_repeat_doubts(&report->grade, report->warnings);
    return true;
}

static bool check_options(const struct engine_options *options, bool whole, const char *project,
                          int model, struct failure *failure)
{
    if (!options->has_engine)
        return fail_with(failure, STATUS_USAGE, "export needs --engine: %s",
                         project ? "godot4 or love" : ENGINE_NAMES);
    if (project && !project_has_engine(options->target.engine))
        return fail_with(failure, STATUS_USAGE,
                         "--project is for godot4 and love; for another engine, use --controller");
    if (project && options->output)
        return fail_with(failure, STATUS_USAGE,
                         "--project writes its own files; leave out --output");
    return !whole || model == NO_MODEL ||
           fail_with(failure, STATUS_USAGE,
                     "a controller has all of the game's jumps; leave out --model");
}

bool command_export(int argc, char **argv, struct failure *failure)
{
    g_auto(Guard) guard = {0};
    struct engine_options options = {.guard = &guard};
    int model = NO_MODEL;
    bool controller = false;
    const char *project = NULL;
    const struct option_row rows[] = {
        {"engine", "NAME", option_engine, &options, ENGINE_HELP, 0},
        {"controller", NULL, option_flag, &controller,
         "a whole character: running, air control,\nevery jump and the special moves", 0},
        {"project", "DIR", option_text, &project,
         "a small godot4 or love project in which to\ntry that character", 0},
        {"model", "N", option_index, &model,
         "which of the report's rules, counted from 0\n(the first that is not a double jump)", 0},
        {"tile", "SIZE", option_tile_size, &options.target.tile_size,
         "one tile of your game, in pixels (as measured)\nor in Unity's units (1)", 0},
        {"rate", "RATE", option_rate, &options.target.rate,
         "your physics steps per second (60; 50 in Unity)", 0},
        {"output", "FILE", option_text, &options.output, "write the code here, not to the terminal",
         'o'},
        {0},
    };
    const struct usage usage = {
        .operands = "REPORT.json",
        .least_operands = 1,
        .most_operands = 1,
        .about = "Writes a measured jump, or the whole character, as code for your engine.\n"
                 "The output folder of `jumpscope measure` will do for REPORT.json.",
        .examples = "  jumpscope export capture.jumpscope/report.json --engine godot4\n"
                    "  jumpscope export capture.jumpscope --engine love --tile 32 -o jump.lua\n"
                    "  jumpscope export capture.jumpscope --engine unity --rate 60 --model 1\n"
                    "  jumpscope export capture.jumpscope --engine godot4 --project try-it\n",
        .options = rows,
        .guard = &guard,
    };
    struct operands operands;
    if (!options_parse(&usage, argc, argv, &operands, failure))
        return false;
    bool whole = controller || project;
    if (!check_options(&options, whole, project, model, failure))
        return false;

    g_autofree char *path = saved_report_file(operands.words[0]);
    guard_add_input(&guard, path);
    struct saved_report report = {0};
    bool done = saved_report_read(path, &report, failure);
    bool rescales = options.target.tile_size > 0;
    options.target = project ? saved_project_target(&report, options.target)
                             : export_target_for(options.target, report.yardsticks);
    done = done && (whole ? export_character(path, &report, project, &options, failure)
                          : export_model(path, &report, model, &options, failure));
    if (done && rescales && report.yardsticks.tile_assumed)
        fprintf(stderr, "jumpscope: %s\n", TILE_ASSUMED_WORDS);
    saved_report_free(&report);
    return done;
}
