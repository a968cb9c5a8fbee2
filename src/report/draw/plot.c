#include "report/draw/plot_paper.h"

#include <math.h>

enum {
    WIDTH = 960,
    MARGIN = 28,
    AREA_LEFT = 84,
    AREA_TOP = 88,
    AREA_WIDTH = WIDTH - AREA_LEFT - MARGIN,
    AREA_HEIGHT = 380,
    AREA_BOTTOM = AREA_TOP + AREA_HEIGHT,
    LEGEND_TOP = AREA_BOTTOM + 80,
    LEGEND_ROW = 26,
    LEGEND_COLUMNS = 3,
    KEY_WIDTH = 50,
    TEXT_SIZE = 15,
    TITLE_SIZE = 22,
    COLOUR_INK = 0x1c2130,
    COLOUR_NOTE = 0x5b6478,
    COLOUR_GRID = 0xe3e6ed,
};

static const double AXIS_SLACK = 0.03; // of its span, so that no point lies on the frame
static const double LEAST_SPAN = 1e-6;
static const double MOST_VALUE = 1e12;

struct plot_axis {
    double least, most;
    double start_px, length_px; // the length is negative for an axis that runs up
};

uint32_t plot_colour(int index)
{
    static const uint32_t colours[] = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00,
                                       0x56b4e9, 0x1c2130, 0x882255, 0x808080};
    return colours[index % G_N_ELEMENTS(colours)];
}

static bool is_drawn(struct plot_point point)
{
    return fabs(point.x) < MOST_VALUE && fabs(point.y) < MOST_VALUE;
}

static double axis_place(const struct plot_axis *axis, double value)
{
    return axis->start_px + (value - axis->least) / (axis->most - axis->least) * axis->length_px;
}

static void axis_take_in(struct plot_axis *axis, double value)
{
    axis->least = fmin(axis->least, value);
    axis->most = fmax(axis->most, value);
}

static void axis_add_slack(struct plot_axis *axis)
{
    double slack = fmax(axis->most - axis->least, LEAST_SPAN) * AXIS_SLACK;
    axis->least -= slack;
    axis->most += slack;
}

static void put_text(const struct plot_paper *paper, double x, double y, struct type type,
                     double most_width, const char *words)
{
    paper->text(paper->context, (struct plot_text){words, type, x, y, most_width, false});
}

static void draw_ticks(const struct plot_paper *paper, const struct plot_axis *axis)
{
    enum { LEAST_GAP_PX = 56, LABEL_GAP_PX = 10 };
    bool upright = axis->length_px < 0;
    double step =
        canvas_round_step((axis->most - axis->least) * LEAST_GAP_PX / fabs(axis->length_px));
    struct type type = {TEXT_SIZE, COLOUR_NOTE, false, upright ? ALIGN_RIGHT : ALIGN_CENTRE};
    for (int i = (int)ceil(axis->least / step); i * step <= axis->most; i++) {
        int at = (int)axis_place(axis, i * step);
        g_autofree char *label = g_strdup_printf("%g", i * step);
        struct box line = upright ? (struct box){AREA_LEFT, at, AREA_WIDTH, 1}
                                  : (struct box){at, AREA_TOP, 1, AREA_HEIGHT};
        paper->fill(paper->context, line, i == 0 ? COLOUR_NOTE : COLOUR_GRID);
        put_text(paper, upright ? AREA_LEFT - LABEL_GAP_PX : at,
                 upright ? at : AREA_BOTTOM + LABEL_GAP_PX + TEXT_SIZE / 2.0, type, AREA_LEFT,
                 label);
    }
}

static void draw_labels(const struct plot_paper *paper, const struct plot *plot)
{
    struct type title = {TITLE_SIZE, COLOUR_INK, true, ALIGN_LEFT};
    struct type subtitle = {TEXT_SIZE, COLOUR_NOTE, false, ALIGN_LEFT};
    struct type label = {TEXT_SIZE, COLOUR_INK, false, ALIGN_CENTRE};
    put_text(paper, AREA_LEFT, MARGIN + 4, title, AREA_WIDTH, plot->title);
    if (plot->subtitle)
        put_text(paper, AREA_LEFT, 2 * MARGIN + 6, subtitle, AREA_WIDTH, plot->subtitle);
    put_text(paper, AREA_LEFT + AREA_WIDTH / 2.0, AREA_BOTTOM + 3 * TEXT_SIZE, label, AREA_WIDTH,
             plot->x_label);
    paper->text(paper->context,
                (struct plot_text){plot->y_label, label, MARGIN, AREA_TOP + AREA_HEIGHT / 2.0,
                                   AREA_HEIGHT, true});
}

static void draw_series(const struct plot_paper *paper, struct plot_series series,
                        const struct plot_axis *x, const struct plot_axis *y)
{
    g_autofree struct plot_point *places = g_new(struct plot_point, series.count);
    for (int i = 0; i < series.count; i++) {
        struct plot_point point = series.points[i];
        places[i] = is_drawn(point)
                        ? (struct plot_point){axis_place(x, point.x), axis_place(y, point.y)}
                        : (struct plot_point){NAN, NAN};
    }
    series.points = places;
    paper->series(paper->context, &series);
}

static void draw_key(const struct plot_paper *paper, struct plot_series series, int index)
{
    enum { COLUMN_WIDTH = AREA_WIDTH / LEGEND_COLUMNS, GAP = 10 };
    int x = AREA_LEFT + index % LEGEND_COLUMNS * COLUMN_WIDTH;
    int y = LEGEND_TOP + index / LEGEND_COLUMNS * LEGEND_ROW;
    const struct plot_point places[] = {{x, y}, {x + KEY_WIDTH / 2.0, y}, {x + KEY_WIDTH, y}};
    series.points = places;
    series.count = G_N_ELEMENTS(places);
    paper->series(paper->context, &series);
    put_text(paper, x + KEY_WIDTH + GAP, y, (struct type){TEXT_SIZE, COLOUR_INK, false, ALIGN_LEFT},
             COLUMN_WIDTH - KEY_WIDTH - 2 * GAP, series.label);
}

struct box plot_bounds(const struct plot *plot)
{
    int legend_rows = (plot->series_count + LEGEND_COLUMNS - 1) / LEGEND_COLUMNS;
    return (struct box){0, 0, WIDTH, LEGEND_TOP + legend_rows * LEGEND_ROW};
}

void plot_lay_out(const struct plot *plot, const struct plot_paper *paper)
{
    struct plot_axis x = {.start_px = AREA_LEFT, .length_px = AREA_WIDTH};
    struct plot_axis y = {.start_px = AREA_BOTTOM, .length_px = -AREA_HEIGHT};
    for (int i = 0; i < plot->series_count; i++) {
        for (int j = 0; j < plot->series[i].count; j++) {
            struct plot_point point = plot->series[i].points[j];
            if (is_drawn(point)) {
                axis_take_in(&x, point.x);
                axis_take_in(&y, point.y);
            }
        }
    }
    axis_add_slack(&x);
    axis_add_slack(&y);

    paper->fill(paper->context, plot_bounds(plot), COLOUR_WHITE);
    draw_ticks(paper, &x);
    draw_ticks(paper, &y);
    draw_labels(paper, plot);
    for (int i = 0; i < plot->series_count; i++) {
        draw_series(paper, plot->series[i], &x, &y);
        draw_key(paper, plot->series[i], i);
    }
}
