// Which installed font can draw a character. cairo draws with one font at a time.
#pragma once

#include <stdint.h>

enum { LAST_LATIN = 0x17f }; // any font has the characters up to here

// A plain font without serifs where that has the character. Free with free.
char *font_family_for(uint32_t character);
