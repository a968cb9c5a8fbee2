// A checksum at the end of a file, which shows that jumpscope wrote it and nobody has changed it.
// It travels with the file, and is written as something that the file's own format allows.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// Carriage returns do not count, since Git adds them to a text that it copies to Windows.
uint32_t seal_checksum(GBytes *bytes);

// In a last line that starts with `comment`, such as "//".
GBytes *seal_code(const char *code, const char *comment);
// HTML or SVG.
GBytes *seal_markup(const char *markup);
// In a last column, which is empty but for the last row.
GBytes *seal_csv(const char *csv);
GBytes *seal_png(GBytes *png);
// In a comment after its end, where readers allow a little.
GBytes *seal_pdf(GBytes *pdf);

bool seal_is_intact(GBytes *bytes);
