#include "libintl.h"

char *gettext(const char *text)
{
    return (char *)text;
}

char *dgettext(const char *domain, const char *text)
{
    (void)domain;
    return gettext(text);
}

char *dcgettext(const char *domain, const char *text, int category)
{
    (void)category;
    return dgettext(domain, text);
}

char *ngettext(const char *one, const char *many, unsigned long count)
{
    return gettext(count == 1 ? one : many);
}

char *dngettext(const char *domain, const char *one, const char *many, unsigned long count)
{
    return dgettext(domain, ngettext(one, many, count));
}

char *textdomain(const char *domain)
{
    return gettext(domain ? domain : "messages");
}

char *bindtextdomain(const char *domain, const char *folder)
{
    return dgettext(domain, folder);
}

char *bind_textdomain_codeset(const char *domain, const char *codeset)
{
    return dgettext(domain, codeset);
}
