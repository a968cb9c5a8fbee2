#include "marks/marks.h"

#include "base/csv.h"

enum column { FRAME, X, Y, SCENERY_X, SCENERY_Y, LEAVE_OUT, FULL, COLUMN_COUNT };
static const char *const NAMES[COLUMN_COUNT] = {"frame",     "x",         "y",   "scenery_x",
                                                "scenery_y", "leave_out", "full"};
static const double LARGEST = 1e8;

GArray *marks_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(struct mark));
}

void marks_add(GArray *marks, struct mark mark)
{
    guint index = marks->len;
    while (index > 0 && marks_at(marks, index - 1)->frame > mark.frame)
        index--;
    if (index == 0 || marks_at(marks, index - 1)->frame < mark.frame) {
        g_array_insert_val(marks, index, mark);
        return;
    }
    struct mark *old = marks_at(marks, index - 1);
    old->foot = is_marked(mark.foot) ? mark.foot : old->foot;
    old->scenery = is_marked(mark.scenery) ? mark.scenery : old->scenery;
    old->left_out |= mark.left_out;
    old->full |= mark.full;
}

static int place_of(const GPtrArray *header, enum column column)
{
    for (guint i = 0; i < header->len; i++)
        if (g_ascii_strcasecmp(header->pdata[i], NAMES[column]) == 0)
            return (int)i;
    return CSV_NO_COLUMN;
}

static bool is_header(const GPtrArray *cells, const void *context G_GNUC_UNUSED)
{
    return place_of(cells, FRAME) >= 0 && place_of(cells, X) >= 0 && place_of(cells, Y) >= 0;
}

static bool read_row(const struct csv *csv, GArray *marks, struct failure *failure)
{
    double values[COLUMN_COUNT];
    for (enum column column = 0; column < COLUMN_COUNT; column++) {
        const char *cell = csv_cell(csv, place_of(csv->header, column));
        if (!csv_number(cell, &values[column]) || fabs(values[column]) > LARGEST)
            return fail_with(failure, STATUS_FILE,
                             "has '%.40s' for %s in row %d; put a number there", cell,
                             NAMES[column], csv->row);
    }
    if (isnan(values[X]) != isnan(values[Y]) ||
        isnan(values[SCENERY_X]) != isnan(values[SCENERY_Y]))
        return fail_with(failure, STATUS_FILE,
                         "has half a point in row %d; give both x and y, or neither", csv->row);
    if (isnan(values[X]) && isnan(values[SCENERY_X]) && !(values[LEAVE_OUT] > 0) &&
        !(values[FULL] > 0))
        return true;
    if (!(values[FRAME] >= 0) || values[FRAME] != floor(values[FRAME]))
        return fail_with(failure, STATUS_FILE,
                         "has no frame number in row %d; give a whole number, counted from 0",
                         csv->row);
    marks_add(marks, (struct mark){(int)values[FRAME], values[X] + I * values[Y],
                                   values[SCENERY_X] + I * values[SCENERY_Y], values[LEAVE_OUT] > 0,
                                   values[FULL] > 0});
    return true;
}

static bool read_rows(struct csv *csv, GArray *marks, struct failure *failure)
{
    if (!csv->header)
        return fail_with(failure, STATUS_FILE,
                         "has no header that names the columns frame, x and y; add one");
    enum csv_result result;
    while ((result = csv_next(csv, failure)) == CSV_ROW)
        if (!read_row(csv, marks, failure))
            return false;
    return result == CSV_END;
}

bool marks_parse(const char *bytes, size_t size, GArray *marks, struct failure *failure)
{
    struct csv csv;
    bool done =
        csv_open(&csv, bytes, size, is_header, NULL, failure) && read_rows(&csv, marks, failure);
    csv_close(&csv);
    return done;
}

bool marks_read(const char *path, GArray *marks, struct failure *failure)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &bytes, &size, &error))
        return fail_with(failure, STATUS_FILE, "cannot read the marks: %s", error->message);
    struct failure reason = {0};
    return marks_parse(bytes, size, marks, &reason) ||
           fail_with(failure, reason.status, "%.400s %s", path, reason.message);
}

static void append_point(GString *text, double complex point)
{
    if (is_marked(point))
        g_string_append_printf(text, ",%.10g,%.10g", creal(point), cimag(point));
    else
        g_string_append(text, ",,");
}

char *marks_csv(const GArray *marks)
{
    GString *text = g_string_new(NULL);
    for (enum column column = 0; column < COLUMN_COUNT; column++)
        g_string_append_printf(text, "%s%c", NAMES[column], column + 1 < COLUMN_COUNT ? ',' : '\n');
    for (guint i = 0; i < marks->len; i++) {
        const struct mark *mark = marks_at(marks, i);
        g_string_append_printf(text, "%d", mark->frame);
        append_point(text, mark->foot);
        append_point(text, mark->scenery);
        g_string_append_printf(text, ",%s,%s\n", mark->left_out ? "1" : "", mark->full ? "1" : "");
    }
    return g_string_free(text, FALSE);
}
