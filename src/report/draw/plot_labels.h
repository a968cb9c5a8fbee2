// A plot's words: each cut to fit, and the series' names as a legend or at their peaks.
#pragma once

#include "report/draw/plot_paper.h"

double plot_text_width(struct type type, const char *words);
// Any bytes will do as words. They end with an ellipsis where they are too wide.
void plot_put_text(const struct plot_paper *paper, struct plot_text text, double most_width);

int plot_legend_height(const struct plot *plot);
void plot_draw_legend(const struct plot_paper *paper, const struct plot *plot, struct box room);

// The room in which no label is cut or crowded.
struct box plot_peak_labels_room(const struct plot *plot);
// A column of labels, each as level with its peak as the others allow, and joined to it by a line.
// The peaks are places on the paper, left of the room.
void plot_draw_peak_labels(const struct plot_paper *paper, const struct plot *plot,
                           const struct plot_point *peaks, struct box room);
