#include "report/draw/plot_labels.h"

#include <math.h>

enum {
    USUAL_WIDTH = 960,
    USUAL_HEIGHT = 540,
    MOST_OWN_HEIGHT = 2400,
    MARGIN = 14,
    LINE = 26, // of text
    TITLE_SIZE = 22,
    TICK_LENGTH = 5,
    COLOUR_GRID = 0xe3e6ed,
};

static const double LEAST_ZOOM = 0.66;        // at which the text is 7.5 points
static const double MOST_LABELS_SHARE = 0.46; // of the width
static const double MOST_USUAL_ASPECT = 0.7;  // of height to width
static const double AXIS_SLACK = 0.03;        // of its span, so that no point lies on the frame
static const double LEAST_SPAN = 1e-6;
static const double MOST_VALUE = 1e12;

static const struct type NOTE_TYPE = {PLOT_TEXT_SIZE, PLOT_COLOUR_NOTE, false, ALIGN_LEFT};

struct plot_axis {
    double least, most;
    double start, length; // on the paper; the length is negative for an axis that runs up
};

uint32_t plot_colour(int index)
{
    static const uint32_t colours[] = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00,
                                       0x1c2130, 0x56b4e9, 0x882255, 0x808080};
    return colours[index % G_N_ELEMENTS(colours)];
}

static bool is_drawn(struct plot_point point)
{
    return fabs(point.x) < MOST_VALUE && fabs(point.y) < MOST_VALUE;
}

static double axis_place(const struct plot_axis *axis, double value)
{
    return axis->start + (value - axis->least) / (axis->most - axis->least) * axis->length;
}

static struct plot_axis axis_over(const struct plot *plot, bool upright)
{
    struct plot_axis axis = {0};
    for (int i = 0; i < plot->series_count; i++) {
        for (int j = 0; j < plot->series[i].count; j++) {
            struct plot_point point = plot->series[i].points[j];
            double value = !is_drawn(point) ? 0 : upright ? point.y : point.x;
            axis.least = fmin(axis.least, value);
            axis.most = fmax(axis.most, value);
        }
    }
    double slack = fmax(axis.most - axis.least, LEAST_SPAN) * AXIS_SLACK;
    axis.least -= axis.least < 0 ? slack : 0;
    axis.most += slack;
    return axis;
}

static double axis_step(const struct plot_axis *axis)
{
    enum { LEAST_GAP = 44 };
    return canvas_round_step((axis->most - axis->least) * LEAST_GAP / fabs(axis->length));
}

static int widest_number(const struct plot_axis *axis)
{
    double step = axis_step(axis);
    double widest = 0;
    for (int i = (int)ceil(axis->least / step); i * step <= axis->most; i++) {
        g_autofree char *number = g_strdup_printf("%g", i * step);
        widest = fmax(widest, plot_text_width(NOTE_TYPE, number));
    }
    return (int)ceil(widest);
}

// Lines to the labels of peaks would be lost in a grid.
static void draw_ticks(const struct plot_paper *paper, const struct plot_axis *axis,
                       struct box area, bool grid)
{
    bool upright = axis->length < 0;
    int bottom = area.y + area.height;
    double step = axis_step(axis);
    struct type type = NOTE_TYPE;
    type.align = upright ? ALIGN_RIGHT : ALIGN_CENTRE;
    for (int i = (int)ceil(axis->least / step); i * step <= axis->most; i++) {
        int at = (int)axis_place(axis, i * step);
        struct box line = upright ? (struct box){area.x, at, area.width, 1}
                                  : (struct box){at, area.y, 1, area.height};
        struct box tick = upright ? (struct box){area.x - TICK_LENGTH, at, TICK_LENGTH, 1}
                                  : (struct box){at, bottom, 1, TICK_LENGTH};
        if (grid || i == 0)
            paper->fill(paper->context, line, i == 0 ? PLOT_COLOUR_NOTE : COLOUR_GRID);
        paper->fill(paper->context, tick, PLOT_COLOUR_NOTE);
        g_autofree char *number = g_strdup_printf("%g", i * step);
        paper->text(paper->context,
                    (struct plot_text){number, type, upright ? area.x - 2 * TICK_LENGTH : at,
                                       upright ? at : bottom + TICK_LENGTH + LINE / 2, false});
    }
}

// Smaller where it is long, before it is cut.
static void put_heading(const struct plot_paper *paper, struct plot_text text, double most_width)
{
    static const double LEAST_SHARE = 0.7;
    double share = (most_width - 1) / fmax(plot_text_width(text.type, text.words), 1);
    text.type.size *= CLAMP(share, LEAST_SHARE, 1);
    plot_put_text(paper, text, most_width);
}

static void draw_headings(const struct plot_paper *paper, const struct plot *plot, struct box page,
                          struct box area)
{
    struct type title = {TITLE_SIZE, PLOT_COLOUR_INK, true, ALIGN_LEFT};
    struct type label = {PLOT_TEXT_SIZE, PLOT_COLOUR_INK, false, ALIGN_CENTRE};
    double y = MARGIN + LINE / 2.0;
    if (plot->title)
        put_heading(paper, (struct plot_text){plot->title, title, MARGIN, y, false},
                    page.width - 2 * MARGIN);
    y += plot->title ? LINE : 0;
    if (plot->subtitle)
        put_heading(paper, (struct plot_text){plot->subtitle, NOTE_TYPE, MARGIN, y, false},
                    page.width - 2 * MARGIN);
    put_heading(paper,
                (struct plot_text){plot->x_label, label, area.x + area.width / 2.0,
                                   area.y + area.height + 1.5 * LINE, false},
                area.width + 2 * LINE);
    put_heading(paper,
                (struct plot_text){plot->y_label, label, MARGIN + PLOT_TEXT_SIZE / 2.0,
                                   area.y + area.height / 2.0, true},
                area.height + LINE);
}

// Returns the place of its highest point, or of the origin.
static struct plot_point draw_series(const struct plot_paper *paper, struct plot_series series,
                                     const struct plot_axis *x, const struct plot_axis *y)
{
    g_autofree struct plot_point *places = g_new(struct plot_point, series.count);
    struct plot_point peak = {axis_place(x, 0), axis_place(y, 0)};
    for (int i = 0; i < series.count; i++) {
        struct plot_point point = series.points[i];
        places[i] = is_drawn(point)
                        ? (struct plot_point){axis_place(x, point.x), axis_place(y, point.y)}
                        : (struct plot_point){NAN, NAN};
        peak = places[i].y < peak.y ? places[i] : peak;
    }
    series.points = places;
    paper->series(paper->context, &series);
    return peak;
}

static int height_above(const struct plot *plot)
{
    int lines = (plot->title != NULL) + (plot->subtitle != NULL);
    return MARGIN + lines * LINE + (lines > 0 ? MARGIN : 0);
}

static int height_below(const struct plot *plot)
{
    return 2 * LINE + (plot->labels_peaks ? 0 : plot_legend_height(plot)) + MARGIN;
}

// A small plot keeps its text legible, and a large one keeps its proportions.
struct plot_sheet plot_sheet_of(const struct plot *plot)
{
    struct plot_size size = plot->size;
    size.dots_per_px = size.dots_per_px > 0 ? size.dots_per_px : 1;
    size.width_px = size.width_px > 0 ? size.width_px : USUAL_WIDTH;
    double zoom = fmax(size.width_px / USUAL_WIDTH, LEAST_ZOOM);
    if (size.height_px > 0)
        return (struct plot_sheet){size,
                                   fmin(zoom, fmax(size.height_px / USUAL_HEIGHT, LEAST_ZOOM))};
    int needed = height_above(plot) + height_below(plot) +
                 (plot->labels_peaks ? plot_peak_labels_room(plot).height : 0);
    double usual = fmin(USUAL_HEIGHT, MOST_USUAL_ASPECT * size.width_px / zoom);
    size.height_px = round(zoom * CLAMP(needed, usual, MOST_OWN_HEIGHT));
    return (struct plot_sheet){size, zoom};
}

void plot_lay_out(const struct plot *plot, const struct plot_paper *paper)
{
    struct plot_sheet sheet = plot_sheet_of(plot);
    struct box page = {0, 0, (int)ceil(sheet.size.width_px / sheet.zoom),
                       (int)ceil(sheet.size.height_px / sheet.zoom)};
    struct box area = {.y = height_above(plot)};
    area.height = page.height - area.y - height_below(plot);
    struct plot_axis y = axis_over(plot, true);
    y.start = area.y + area.height;
    y.length = -area.height;
    int right = plot->labels_peaks
                    ? MIN(plot_peak_labels_room(plot).width, (int)(MOST_LABELS_SHARE * page.width))
                    : MARGIN;
    area.x = MARGIN + LINE + widest_number(&y) + 2 * TICK_LENGTH;
    area.width = page.width - area.x - right - MARGIN;
    struct plot_axis x = axis_over(plot, false);
    x.start = area.x;
    x.length = area.width;

    paper->fill(paper->context, page, COLOUR_WHITE);
    draw_ticks(paper, &x, area, !plot->labels_peaks);
    draw_ticks(paper, &y, area, !plot->labels_peaks);
    draw_headings(paper, plot, page, area);
    g_autofree struct plot_point *peaks = g_new(struct plot_point, plot->series_count);
    for (int i = 0; i < plot->series_count; i++)
        peaks[i] = draw_series(paper, plot->series[i], &x, &y);
    if (plot->labels_peaks)
        plot_draw_peak_labels(
            paper, plot, peaks,
            (struct box){area.x + area.width, area.y - MARGIN, right, area.height + MARGIN + LINE});
    else
        plot_draw_legend(paper, plot,
                         (struct box){area.x, area.y + area.height + 2 * LINE, area.width, 0});
}
