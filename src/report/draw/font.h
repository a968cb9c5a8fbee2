// Which installed font can draw a character. cairo draws with one font at a time.
#pragma once

#include <stdint.h>

enum { LAST_LATIN = 0x17f }; // any font has the characters up to here

// A plain font without serifs where that has the character. Free with free.
char *font_family_for(uint32_t character);

// Around each use of text. On Windows, cairo sets all of it through one device context.
void font_lock(void);
void font_unlock(void);
