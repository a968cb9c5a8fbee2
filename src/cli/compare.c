#include "cli/commands.h"
#include "cli/options.h"
#include "page/compare_page.h"
#include "report/compare/outputs.h"
#include "report/draw/png.h"
#include "report/file.h"
#include "report/json.h"

#include <stdio.h>
#include <string.h>

enum { MOST_REPORTS = 64 };

enum format { FORMAT_PNG, FORMAT_SVG, FORMAT_CSV, FORMAT_HTML, FORMAT_COUNT };

struct request {
    struct operands paths;
    const char *outputs[FORMAT_COUNT];
    enum length_unit unit;
    double player_height_m;
    bool all_models, check, json;
};

static bool option_output(const char *text, void *target, struct failure *failure)
{
    static const char *const endings[FORMAT_COUNT] = {".png", ".svg", ".csv", ".html"};
    const char **outputs = target;
    g_autofree char *lower = g_ascii_strdown(text, -1);
    for (enum format format = 0; format < FORMAT_COUNT; format++)
        if (g_str_has_suffix(lower, endings[format]))
            return option_text(text, (void *)&outputs[format], failure);
    return fail_with(failure, STATUS_USAGE,
                     "compare writes a PNG, an SVG, a CSV or a page, so end the name with .png, "
                     ".svg, .csv or .html");
}

static bool read_request(int argc, char **argv, struct request *request, struct failure *failure)
{
    const struct option_row rows[] = {
        {"check", NULL, option_flag, &request->check,
         "exit with status 4 when the jumps are different", 0},
        {"json", NULL, option_flag, &request->json, "print the verdict and the figures as JSON", 0},
        {"unit", "UNIT", option_unit, &request->unit,
         UNIT_NAMES "\n(tiles where they are known, or else px)", 0},
        {"player-height", "M", option_metres, &request->player_height_m,
         "each player's height in metres", 0},
        {"all-models", NULL, option_flag, &request->all_models,
         "a column for every rule of a report, such as\nstanding, running and double", 0},
        {"output", "FILE", option_output, (void *)request->outputs,
         "also write the arcs (.png, .svg), the table (.csv)\nor a page with both (.html); may be "
         "repeated",
         'o'},
        {0},
    };
    const struct usage usage = {
        .operands = "REPORT.json...",
        .least_operands = 1,
        .most_operands = MOST_REPORTS,
        .about =
            "Says whether each report's jumps are those of the first, and what to change if not.\n"
            "Then it shows them side by side. The output folder of `jumpscope measure` will do\n"
            "for REPORT.json.",
        .examples = "  jumpscope compare original.jumpscope remake.jumpscope --check\n"
                    "  jumpscope compare *.jumpscope --unit heights -o games.html -o games.csv\n"
                    "  jumpscope compare capture.jumpscope --all-models -o arcs.png\n",
        .options = rows,
    };
    if (!options_parse(&usage, argc, argv, &request->paths, failure))
        return false;
    if (request->player_height_m > 0 && request->unit == LENGTH_AUTOMATIC)
        request->unit = LENGTH_METRES;
    return !request->check || request->paths.count > 1 ||
           fail_with(failure, STATUS_USAGE, "--check needs two reports: the original, then yours");
}

static bool read_report(const struct request *request, const char *path,
                        struct saved_report *report, struct failure *failure)
{
    g_autofree char *file = saved_report_file(path);
    if (!saved_report_read(file, report, failure))
        return false;
    if (!report->has_article && report->model_count == 0)
        return fail_with(failure, STATUS_NOTHING,
                         "%.400s holds no jump to compare; leave it out, or measure a full jump",
                         path);
    if (request->player_height_m > 0)
        report->yardsticks.player_height_m = request->player_height_m;
    if (request->unit == LENGTH_AUTOMATIC || unit_is_known(request->unit, report->yardsticks))
        return true;
    if (report->yardsticks.player_height_px > 0)
        return fail_with(
            failure, STATUS_USAGE,
            "--unit metres needs the height of the player in %.400s, as in --player-height 1.5",
            path);
    return fail_with(failure, STATUS_USAGE,
                     "%.400s does not have the player's height; measure its clip again, or use "
                     "--unit tiles or px",
                     path);
}

static bool write_file(const struct comparison *comparison, const struct judgement *judgement,
                       enum format format, const char *path, struct failure *failure)
{
    if (format == FORMAT_PNG) {
        g_autoptr(cairo_surface_t) picture = comparison_picture(comparison);
        return png_save(picture, path, failure);
    }
    g_autofree char *text = format == FORMAT_SVG   ? comparison_svg(comparison)
                            : format == FORMAT_CSV ? comparison_csv(comparison)
                                                   : compare_page_html(comparison, judgement);
    return file_replace(path, text, strlen(text), failure);
}

static bool show(const struct request *request, const struct comparison *comparison,
                 const struct judgement *judgement, struct failure *failure)
{
    json_auto_t *json = request->json ? comparison_json(comparison, judgement) : NULL;
    g_autofree char *text = json ? report_json_text(json) : comparison_text(comparison, judgement);
    fputs(text, stdout);
    for (enum format format = 0; format < FORMAT_COUNT; format++)
        if (request->outputs[format] &&
            !write_file(comparison, judgement, format, request->outputs[format], failure))
            return false;
    return !request->check || judgement->verdict != VERDICT_DIFFERENT ||
           fail_with(failure, STATUS_DIFFERENT, "the jumps are different");
}

bool command_compare(int argc, char **argv, struct failure *failure)
{
    struct request request = {0};
    if (!read_request(argc, argv, &request, failure))
        return false;
    struct operands paths = request.paths;
    struct saved_report reports[MOST_REPORTS] = {0};
    bool done = true;
    for (int i = 0; done && i < paths.count; i++)
        done = read_report(&request, paths.words[i], &reports[i], failure);
    if (done) {
        struct comparison comparison =
            comparison_new(reports, paths.words, paths.count, request.unit, request.all_models);
        struct judgement judgement = judgement_new(&comparison);
        done = show(&request, &comparison, &judgement, failure);
        judgement_free(&judgement);
        comparison_free(&comparison);
    }
    for (int i = 0; i < paths.count; i++)
        saved_report_free(&reports[i]);
    return done;
}
