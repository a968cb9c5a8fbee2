#include "report/draw/font.h"

#include <stdbool.h>
#include <string.h>
#include <windows.h>

enum { NO_GLYPH = 0xffff, LAST_IN_ONE_UNIT = 0xffff };

static SRWLOCK text_lock = SRWLOCK_INIT;

struct search {
    HDC context;
    WCHAR character;
    LOGFONTW font;
};

static bool has_glyph(const struct search *search, const LOGFONTW *font)
{
    HGDIOBJ before = SelectObject(search->context, CreateFontIndirectW(font));
    WORD glyph = NO_GLYPH;
    GetGlyphIndicesW(search->context, &search->character, 1, &glyph, GGI_MARK_NONEXISTING_GLYPHS);
    DeleteObject(SelectObject(search->context, before));
    return glyph != NO_GLYPH;
}

// Returns 0 to end the search. Names that start with @ are of fonts turned for vertical writing.
static int CALLBACK try_font(const LOGFONTW *font, const TEXTMETRICW *metrics, DWORD type,
                             LPARAM data)
{
    (void)metrics;
    struct search *search = (struct search *)data;
    if (type & RASTER_FONTTYPE || font->lfFaceName[0] == L'@' || !has_glyph(search, font))
        return 1;
    search->font = *font;
    return 0;
}

char *font_family_for(uint32_t character)
{
    // Every Windows has Tahoma, and so has wine.
    struct search search = {.character = (WCHAR)character,
                            .font = {.lfCharSet = DEFAULT_CHARSET, .lfFaceName = L"Tahoma"}};
    if (character > LAST_LATIN && character <= LAST_IN_ONE_UNIT) {
        search.context = CreateCompatibleDC(NULL);
        if (!has_glyph(&search, &search.font))
            EnumFontFamiliesExW(search.context, &(LOGFONTW){.lfCharSet = DEFAULT_CHARSET}, try_font,
                                (LPARAM)&search, 0);
        DeleteDC(search.context);
    }
    char name[4 * LF_FACESIZE] = "";
    WideCharToMultiByte(CP_UTF8, 0, search.font.lfFaceName, -1, name, sizeof name, NULL, NULL);
    return _strdup(name);
}

void font_lock(void)
{
    AcquireSRWLockExclusive(&text_lock);
}

void font_unlock(void)
{
    ReleaseSRWLockExclusive(&text_lock);
}
