// Names that are too long for a column or a figure, cut so that they can still be told apart.
#pragma once

// Name `index` of a list that ends with NULL, with "…" for the words that it does without. It
// passes `room`, in a terminal's cells, only where the words that set it apart need more. The names
// are printable. Free with g_free.
char *short_name(const char *const *names, int index, int room);
