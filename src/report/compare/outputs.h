// A comparison as text, Markdown, CSV, JSON and a figure. Free each string with g_free.
#pragma once

#include "report/compare/verdict.h"
#include "report/draw/plot.h"

#include <jansson.h>

// Lines of cells separated by tabs. The first has the labels, and a line of one cell is a heading.
// A label is shortened to about `name_room` characters.
char *comparison_rows(const struct comparison *comparison, int name_room);
// In cells.
int comparison_width(const struct comparison *comparison);
char *comparison_markdown(const struct comparison *comparison);
char *comparison_text(const struct comparison *comparison, const struct judgement *judgement);

// A row for each jump.
char *comparison_csv(const struct comparison *comparison);
json_t *comparison_json(const struct comparison *comparison, const struct judgement *judgement);

GBytes *comparison_png(const struct comparison *comparison, struct plot_size size);
GBytes *comparison_pdf(const struct comparison *comparison, struct plot_size size);
char *comparison_svg(const struct comparison *comparison, struct plot_size size);
