// Paragraphs and tables in plain text.
#pragma once

#include <glib.h>

// In a terminal's cells.
int text_width(const char *text);

// Wraps at spaces, but never between an option and its value. `lead` starts the first line, and
// the others are indented as far.
void text_paragraph(GString *text, const char *lead, const char *format, ...) G_GNUC_PRINTF(3, 4);

// `rows` are lines of cells separated by tabs. `alignment` has an 'l' or an 'r' for each column,
// of which there are two or more. Columns that are empty below their heading are left out.
void text_table(GString *text, const char *alignment, const char *rows);
// The same, but columns that a terminal has no room for go on below, beside the first one again.
void text_table_in_blocks(GString *text, const char *alignment, const char *rows);
