// report.html: one file that holds its own data, pictures and scripts.
#pragma once

#include "measure.h"

#include <jansson.h>

// Finished PNG files for the page to show. Any may be NULL.
struct page_pictures {
    GBytes *strobe; // of the typical full jump
    GBytes *player; // shows which sprite was chosen
    GBytes *clearance;
};

struct page;

// Without `with_pictures` the page wants no frame and takes nothing from the video, not even the
// sprite. The measurement must outlive the page, and may be empty.
struct page *page_new(const struct measurement *measurement, bool with_pictures);
void page_free(struct page *page); // accepts NULL

// The stepper shows a crop of these frames. One that is never given is left out, and the page says
// so.
bool page_wants_frame(const struct page *page, int frame);
// `picture` is the whole frame in game pixels, with nothing drawn on it. It is not kept.
void page_take_frame(struct page *page, int frame, const struct picture *picture);

// What the page's scripts read; src/page/report/data.d.ts has its shape.
json_t *page_data(const struct page *page, const struct page_pictures *pictures);
// Free with g_free.
char *page_html(const struct page *page, const struct page_pictures *pictures);
