#include "base/words.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/parse.h"
#include "output/seal.h"
#include "page/compare_page.h"
#include "report/compare/outputs.h"
#include "report/json.h"
#include "report/sprite.h"

#include <stdio.h>
#include <string.h>

enum { MOST_REPORTS = 64 };

enum format {
    FORMAT_PNG,
    FORMAT_SVG,
    FORMAT_PDF,
    FORMAT_CSV,
    FORMAT_MARKDOWN,
    FORMAT_HTML,
    FORMAT_COUNT,
};

struct request {
    struct operands paths;
    GPtrArray *outputs; // paths
    GPtrArray *labels;  // printable, and its own
    const char *title;
    struct plot_size size;
    struct guard *guard;
    enum length_unit unit;
    double player_height_m;
    bool all_models, check, json;
};

// FORMAT_COUNT when the ending is none of them.
static enum format format_of(const char *path)
{
    static const char *const endings[FORMAT_COUNT] = {".png", ".svg", ".pdf",
                                                      ".csv", ".md",  ".html"};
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
                     "end the name with .png, .svg or .pdf for the figure, .csv or .md for the "
                     "table, or .html for a page");
}

static bool option_label(const char *text, void *target, struct failure *failure)
{
    char *label = g_strstrip(words_printable(text));
    bool taken = g_ptr_array_find_with_equal_func(target, label, g_str_equal, NULL);
    g_ptr_array_add(target, label);
    return (*label && !taken) ||
           fail_with(failure, STATUS_USAGE, "each report needs a label of its own");
}

// It may be empty.
static bool option_title(const char *text, void *target, struct failure *failure G_GNUC_UNUSED)
{
    *(const char **)target = text;
    return true;
}

static bool option_size(const char *text, void *target, struct failure *failure)
{
    enum { LEAST_WIDTH_PX = 226, LEAST_HEIGHT_PX = 151, MOST_DOTS = 8192, PRINT_DPI = 300 };
    static const struct {
        const char *ending;
        double per_inch;
    } units[] = {{"mm", 25.4}, {"cm", 2.54}, {"in", 1}, {"px", 0}, {"", 0}};
    size_t unit = 0;
    while (!g_str_has_suffix(text, units[unit].ending))
        unit++;
    g_autofree char *numbers = g_strndup(text, strlen(text) - strlen(units[unit].ending));
    g_auto(GStrv) sides = g_strsplit(numbers, "x", -1);
    struct plot_size size = {0};
    struct failure unused;
    if (g_strv_length(sides) != 2 ||
        !parse_number(sides[0], 0, G_MAXINT, &size.width_px, &unused) ||
        !parse_number(sides[1], 0, G_MAXINT, &size.height_px, &unused))
        return fail_with(failure, STATUS_USAGE,
                         "give a width and a height, such as 85x60mm, 6.5x4in or 1280x720");
    bool on_paper = units[unit].per_inch > 0;
    double px = on_paper ? PLOT_PX_PER_INCH / units[unit].per_inch : 1;
    size = (struct plot_size){size.width_px * px, size.height_px * px,
                              on_paper ? (double)PRINT_DPI / PLOT_PX_PER_INCH : 1};
    if (size.width_px < LEAST_WIDTH_PX || size.height_px < LEAST_HEIGHT_PX)
        return fail_with(failure, STATUS_USAGE,
                         "the figure needs at least 60x40mm, or %dx%d pixels", LEAST_WIDTH_PX,
                         LEAST_HEIGHT_PX);
    if (MAX(size.width_px, size.height_px) * size.dots_per_px > MOST_DOTS)
        return fail_with(failure, STATUS_USAGE, "a side may be 690mm at most, or %d pixels",
                         MOST_DOTS);
    *(struct plot_size *)target = size;
    return true;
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
        {"label", "TEXT", option_label, request->labels,
         "a report's name; give one for each, in their order", 0},
        {"title", "TEXT", option_title, &request->title,
         "of the figure, the page and the Markdown; '' for none", 0},
        {"size", "WxH", option_size, &request->size,
         "of the figure: 85x60mm, 6.5x4in, or 1280x720 pixels", 0},
        {"output", "FILE", option_output, request->outputs,
         "also write the figure (.png, .svg, .pdf), the table\n(.csv, .md) or a page (.html); may "
         "be repeated",
         'o'},
        {0},
    };
    const struct usage usage = {
        .operands = "REPORT.json...",
        .least_operands = 1,
        .most_operands = MOST_REPORTS,
        .about =
            "Shows the reports' jumps side by side. Of two reports, or with --check, it first\n"
            "says whether each jumps as the first does, and what to change if not. The output\n"
            "folder of `jumpscope measure` will do for REPORT.json.",
        .examples =
            "  jumpscope compare original.jumpscope remake.jumpscope --check\n"
            "  jumpscope compare *.jumpscope --unit heights -o games.html -o games.csv\n"
            "  jumpscope compare capture.jumpscope --all-models --size 85x60mm -o arcs.pdf\n",
        .options = rows,
        .guard = request->guard,
    };
    if (!options_parse(&usage, argc, argv, &request->paths, failure))
        return false;
    if (request->player_height_m > 0 && request->unit == LENGTH_AUTOMATIC)
        request->unit = LENGTH_METRES;
    if (request->labels->len > 0 && (int)request->labels->len != request->paths.count)
        return fail_with(failure, STATUS_USAGE,
                         "give one --label for each report, in their order: %d, not %u",
                         request->paths.count, request->labels->len);
    return !request->check || request->paths.count > 1 ||
           fail_with(failure, STATUS_USAGE, "--check needs two reports: the original, then yours");
}

static bool read_report(const struct request *request, int index, struct saved_report *report,
                        struct failure *failure)
{
    const char *path = request->paths.words[index];
    g_autofree char *sprite = sprite_file(path);
    if (sprite)
        guard_add_input(request->guard, sprite);
    g_autofree char *file = saved_report_file(path);
    guard_add_input(request->guard, file);
    if (!saved_report_read(file, report, failure))
        return false;
    if (!report->has_article && report->model_count == 0)
        return fail_with(failure, STATUS_NOTHING,
                         "%.400s holds no jump to compare; leave it out, or measure a full jump",
                         path);
    if (request->labels->len > 0) {
        g_free(report->name);
        report->name = g_strdup(request->labels->pdata[index]);
    }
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
                           enum format format, struct plot_size size)
{
    if (format == FORMAT_PNG) {
        g_autoptr(GBytes) png = comparison_png(comparison, size);
        return seal_png(png);
    }
    if (format == FORMAT_PDF) {
        g_autoptr(GBytes) pdf = comparison_pdf(comparison, size);
        return seal_pdf(pdf);
    }
    g_autofree char *text = format == FORMAT_SVG        ? comparison_svg(comparison, size)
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
        g_autoptr(GBytes) sealed = sealed_file(comparison, told, format_of(path), request->size);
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
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    // At twice a screen's resolution, a PNG of the usual size prints sharply.
    struct request request = {
        .outputs = outputs, .labels = labels, .size = {.dots_per_px = 2}, .guard = &guard};
    if (!read_request(argc, argv, &request, failure))
        return false;
    struct operands paths = request.paths;
    struct saved_report reports[MOST_REPORTS] = {0};
    bool done = true;
    for (int i = 0; done && i < paths.count; i++)
        done = read_report(&request, i, &reports[i], failure);
    for (guint i = 0; done && i < outputs->len; i++)
        done = guard_check_single(&guard, outputs->pdata[i], failure);
    if (done) {
        struct comparison comparison =
            comparison_new(reports, paths.words, paths.count, request.unit, request.all_models);
        g_autofree char *title = request.title ? words_printable(request.title) : NULL;
        comparison.title = title;
        struct judgement judgement = judgement_new(&comparison);
        done = show(&request, &comparison, &judgement, failure);
        judgement_free(&judgement);
        comparison_free(&comparison);
    }
    for (int i = 0; i < paths.count; i++)
        saved_report_free(&reports[i]);
    return done;
}
