// Packs a page's markup, styles, script modules and data into one HTML file.
#pragma once

#include <glib.h>
#include <jansson.h>

// NAME.html with its style sheets, and with NAME.js and all that it imports. Free with g_free.
char *bundle_page(const char *name, const json_t *data);

// NAME.html with its style sheets, and with `markup` in its main element. Free with g_free.
char *bundle_static_page(const char *name, const char *markup);

// A data: address as a JSON string, or null for NULL.
json_t *bundle_png(GBytes *png);
