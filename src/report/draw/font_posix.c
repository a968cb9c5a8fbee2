#include "report/draw/font.h"

#include <fontconfig/fontconfig.h>
#include <string.h>

static const char PLAIN[] = "sans-serif";

char *font_family_for(uint32_t character)
{
    if (character <= LAST_LATIN)
        return strdup(PLAIN);
    FcCharSet *characters = FcCharSetCreate();
    FcCharSetAddChar(characters, character);
    FcPattern *wanted = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, PLAIN, FC_CHARSET,
                                       FcTypeCharSet, characters, NULL);
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *found = FcFontMatch(NULL, wanted, &result);
    FcChar8 *family = (FcChar8 *)PLAIN;
    if (found)
        FcPatternGetString(found, FC_FAMILY, 0, &family);
    char *name = strdup((const char *)family);
    if (found)
        FcPatternDestroy(found);
    FcPatternDestroy(wanted);
    FcCharSetDestroy(characters);
    return name;
}

void font_lock(void)
{
}

void font_unlock(void)
{
}
