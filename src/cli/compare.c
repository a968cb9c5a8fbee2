#include "cli/commands.h"
#include "cli/options.h"
#include "output/seal.h"
#include "page/compare_page.h"
#include "report/compare/outputs.h"
#include "report/draw/png.h"
#include "report/json.h"

#include <stdio.h>

enum { MOST_REPORTS = 64 };

enum format { FORMAT_PNG, FORMAT_SVG, FORMAT_CSV, FORMAT_MARKDOWN, FORMAT_HTML, FORMAT_COUNT };

struct request {
    struct operands paths;
    GPtrArray *outputs; // paths
    struct guard *guard;
    enum length_unit unit;
    double player_height_m;
    bool all_models, check, json;
};

// FORMAT_COUNT when the ending is none of them.
static enum format format_of(const char *path)
{
    static const char *const endings[FORMAT_COUNT] = {".png", ".svg", ".csv", ".md", ".html"};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    enum format format = 0;
    while (format < FORMAT_COUNT && !g_str_has_suffix(lower, endings[format]))
        format++;
    return format;
}

static bool option_output(const char *text, void *target, struct failure *failure)
{
    g_ptr_array_add(target, (char *)text);
    return format_of(text) != FORMAT_COUNT ||
           fail_with(failure, STATUS_USAGE,
                     "compare writes a PNG, an SVG, a CSV, Markdown or a page, so end the name "
                     "with .png, "
                     ".svg, .csv, .md or .html");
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
        {"output", "FILE", option_output, request->outputs,
         "also write the arcs (.png, .svg), the table (.csv, .md)\nor a page with both (.html); "
         "may be "
         "repeated",
         'o'},
        {0},
    };
    const struct usage usage = {
        .operands = "REPORT.json...",
        .least_operands = 1,
        .most_operands = MOST_REPORTS,
        .about =
            "Shows the reports' jumps side by side. Of two reports, or with --check, it first "
            "says\n"
            "whether each jumps as the first does, and what to change if not. The output folder\n"
            "of `jumpscope measure` will do for REPORT.json.",
        .examples = "  jumpscope compare original.jumpscope remake.jumpscope --check\n"
                    "  jumpscope compare *.jumpscope --unit heights -o games.html -o games.csv\n"
                    "  jumpscope compare capture.jumpscope --all-models -o arcs.png\n",
        .options = rows,
        .guard = request->guard,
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
    guard_add_input(request->guard, file);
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

static GBytes *sealed_file(const struct comparison *comparison, const struct judgement *judgement,
                           enum format format)
{
    if (format == FORMAT_PNG) {
        g_autoptr(cairo_surface_t) picture = comparison_picture(comparison);
        g_autoptr(GBytes) png = png_from_surface(picture);
        return seal_png(png);
    }
    g_autofree char *text = format == FORMAT_SVG        ? comparison_svg(comparison)
                            : format == FORMAT_CSV      ? comparison_csv(comparison)
                            : format == FORMAT_MARKDOWN ? comparison_markdown(comparison)
                                                        : compare_page_html(comparison, judgement);
    return format == FORMAT_CSV ? seal_csv(text) : seal_markup(text);
}

static bool show(const struct request *request, const struct comparison *comparison,
                 const struct judgement *judgement, struct failure *failure)
{
    // A study of several games is no contest against the first.
    const struct judgement none = {0};
    const struct judgement *told = request->check || judgement->count == 1 ? judgement : &none;
    json_auto_t *json = request->json ? comparison_json(comparison, judgement) : NULL;
    g_autofree char *text = json ? report_json_text(json) : comparison_text(comparison, told);
    fputs(text, stdout);
    for (guint i = 0; i < request->outputs->len; i++) {
        const char *path = request->outputs->pdata[i];
        g_autoptr(GBytes) sealed = sealed_file(comparison, told, format_of(path));
        if (!guard_write(request->guard, path, sealed, failure))
            return false;
    }
    return !request->check || judgement->verdict != VERDICT_DIFFERENT ||
           fail_with(failure, STATUS_DIFFERENT, "the jumps are different");
}

bool command_compare(int argc, char **argv, struct failure *failure)
{
    g_auto(Guard) guard = {0};
    g_autoptr(GPtrArray) outputs = g_ptr_array_new();
    struct request request = {.outputs = outputs, .guard = &guard};
    if (!read_request(argc, argv, &request, failure))
        return false;
    struct operands paths = request.paths;
    struct saved_report reports[MOST_REPORTS] = {0};
    bool done = true;
    for (int i = 0; done && i < paths.count; i++)
        done = read_report(&request, paths.words[i], &reports[i], failure);
    for (guint i = 0; done && i < outputs->len; i++)
        done = guard_check_single(&guard, outputs->pdata[i], failure);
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
