#include "report/draw/plot_labels.h"

#include "base/words.h"
#include "report/short_names.h"
#include "report/text_layout.h"

#include <math.h>

enum {
    LEGEND_COLUMNS = 3,
    TEXT_ROW = 26,
    ICON_ROW = 38,
    ELBOW_WIDTH = 20,
    SAMPLE_WIDTH = 45,
    GAP = 6,
    MOST_NAME_CELLS = 80,
};

static const struct type LABEL_TYPE = {PLOT_TEXT_SIZE, PLOT_COLOUR_INK, false, ALIGN_LEFT};
static const double TEXT_SHARE_OF_ROW = 0.85;
static const double ICON_SHARE_OF_ROW = 0.88;

double plot_text_width(struct type type, const char *words)
{
    // Small letters are fitted to whole pixels, and the plot may be drawn at any size.
    enum { ENLARGED = 8 };
    g_autoptr(cairo_t) cr = canvas_new(1, 1, COLOUR_WHITE);
    type.size *= ENLARGED;
    return canvas_text_width(cr, type, words) / ENLARGED;
}

void plot_put_text(const struct plot_paper *paper, struct plot_text text, double most_width)
{
    g_autofree char *whole = words_printable(text.words);
    g_autoptr(GString) words = g_string_new(whole);
    // No letter is narrower than a fifth of its size.
    long length = MIN(g_utf8_strlen(whole, -1), (long)(5 * most_width / text.type.size));
    while (length-- > 0 && plot_text_width(text.type, words->str) > most_width) {
        g_string_truncate(words, g_utf8_offset_to_pointer(whole, length) - whole);
        g_string_append(words, "…");
    }
    text.words = words->str;
    paper->text(paper->context, text);
}

static void draw_sample(const struct plot_paper *paper, struct plot_series series, double x,
                        double y)
{
    const struct plot_point places[] = {{x, y}, {x + SAMPLE_WIDTH / 2.0, y}, {x + SAMPLE_WIDTH, y}};
    series.points = places;
    series.count = G_N_ELEMENTS(places);
    paper->series(paper->context, &series);
}

int plot_legend_height(const struct plot *plot)
{
    return (plot->series_count + LEGEND_COLUMNS - 1) / LEGEND_COLUMNS * TEXT_ROW;
}

void plot_draw_legend(const struct plot_paper *paper, const struct plot *plot, struct box room)
{
    int width = room.width / LEGEND_COLUMNS;
    for (int i = 0; i < plot->series_count; i++) {
        int x = room.x + i % LEGEND_COLUMNS * width;
        int y = room.y + i / LEGEND_COLUMNS * TEXT_ROW + TEXT_ROW / 2;
        draw_sample(paper, plot->series[i], x, y);
        plot_put_text(paper,
                      (struct plot_text){plot->series[i].label, LABEL_TYPE,
                                         x + SAMPLE_WIDTH + 2 * GAP, y, false},
                      width - SAMPLE_WIDTH - 3 * GAP);
    }
}

static bool has_icons(const struct plot *plot)
{
    bool any = false;
    for (int i = 0; i < plot->series_count; i++)
        any |= plot->series[i].icon != NULL;
    return any;
}

// From the left of a label to its name.
static double name_indent(const struct plot *plot, double row)
{
    return ELBOW_WIDTH + SAMPLE_WIDTH + GAP + (has_icons(plot) ? ICON_SHARE_OF_ROW * row + GAP : 0);
}

struct box plot_peak_labels_room(const struct plot *plot)
{
    int row = has_icons(plot) ? ICON_ROW : TEXT_ROW;
    double widest = 0;
    for (int i = 0; i < plot->series_count; i++)
        widest = fmax(widest, plot_text_width(LABEL_TYPE, plot->series[i].label));
    return (struct box){0, 0, (int)(name_indent(plot, row) + widest) + 1, plot->series_count * row};
}

struct label {
    int series;
    double y;
};

static int compare_heights(const void *a, const void *b)
{
    const struct label *first = a;
    const struct label *second = b;
    return first->y != second->y ? (first->y < second->y ? -1 : 1) : first->series - second->series;
}

// Labels that would overlap become a run, which is centred on their peaks (pooling adjacent
// violators). They are in order from the top.
static void spread(struct label *labels, int count, double row, struct box room)
{
    for (int last = 0; last < count; last++) {
        // With the rows before each taken off, a run is a set of equal values.
        double sum = labels[last].y - last * row;
        int first = last;
        while (first > 0 && labels[first - 1].y > sum / (last - first + 1))
            sum += labels[--first].y;
        for (int i = first; i <= last; i++)
            labels[i].y = sum / (last - first + 1);
    }
    for (int i = 0; i < count; i++)
        labels[i].y =
            fmax(room.y, fmin(labels[i].y - row / 2, room.y + room.height - count * row)) +
            row / 2 + i * row;
}

static void draw_icon(const struct plot_paper *paper, cairo_surface_t *icon, double x, double y,
                      double side)
{
    int width = cairo_image_surface_get_width(icon);
    int height = cairo_image_surface_get_height(icon);
    double scale = side / MAX(width, height);
    paper->icon(paper->context, icon,
                (struct plot_point){x + (side - width * scale) / 2, y - height * scale / 2}, scale);
}

// Free with g_free.
static char *fitted_name(const char *const *names, int index, struct type type, double most_width)
{
    for (int cells = MIN(text_width(names[index]), MOST_NAME_CELLS);; cells--) {
        char *name = short_name(names, index, cells);
        if (cells <= 1 || plot_text_width(type, name) <= most_width)
            return name;
        g_free(name);
    }
}

static void draw_leader(const struct plot_paper *paper, struct plot_series series,
                        struct plot_point peak, struct plot_point label)
{
    const struct plot_point places[] = {peak, {label.x, peak.y}, {label.x + ELBOW_WIDTH, label.y}};
    series.points = places;
    series.style = PLOT_HAIRLINE;
    series.count = G_N_ELEMENTS(places);
    paper->series(paper->context, &series);
    series.style = PLOT_DOTS;
    series.count = 1;
    paper->series(paper->context, &series);
}

void plot_draw_peak_labels(const struct plot_paper *paper, const struct plot *plot,
                           const struct plot_point *peaks, struct box room)
{
    int count = plot->series_count;
    g_autofree struct label *labels = g_new(struct label, count);
    g_autofree const char **names = g_new0(const char *, count + 1);
    for (int i = 0; i < count; i++) {
        labels[i] = (struct label){i, peaks[i].y};
        names[i] = plot->series[i].label;
    }
    qsort(labels, count, sizeof *labels, compare_heights);
    double row = fmin(has_icons(plot) ? ICON_ROW : TEXT_ROW, (double)room.height / count);
    spread(labels, count, row, room);

    struct type type = LABEL_TYPE;
    type.size = fmin(type.size, TEXT_SHARE_OF_ROW * row);
    double indent = name_indent(plot, row);
    for (const struct label *label = labels; label < labels + count; label++) {
        struct plot_series series = plot->series[label->series];
        draw_leader(paper, series, peaks[label->series], (struct plot_point){room.x, label->y});
        draw_sample(paper, series, room.x + ELBOW_WIDTH, label->y);
        if (series.icon)
            draw_icon(paper, series.icon, room.x + ELBOW_WIDTH + SAMPLE_WIDTH + GAP, label->y,
                      ICON_SHARE_OF_ROW * row);
        g_autofree char *name = fitted_name(names, label->series, type, room.width - indent);
        plot_put_text(paper, (struct plot_text){name, type, room.x + indent, label->y, false},
                      room.width - indent);
    }
}
