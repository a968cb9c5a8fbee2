#include "output/ledger.h"

#include "output/file.h"
#include "output/seal.h"

#include <string.h>

#define HEADING "# What jumpscope wrote here. It replaces a file only while its checksum holds.\n"

enum { DIGITS = 8 };

struct ledger {
    char *folder;
    GTree *checksums; // in hexadecimal, by name
};

static int by_name(const void *name, const void *other, void *unused G_GNUC_UNUSED)
{
    return strcmp(name, other);
}

struct ledger *ledger_read(const char *folder)
{
    struct ledger *ledger = g_new(struct ledger, 1);
    *ledger = (struct ledger){g_strdup(folder), g_tree_new_full(by_name, NULL, g_free, g_free)};
    g_autofree char *path = g_build_filename(folder, LEDGER_FILE, NULL);
    g_autofree char *text = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &text, NULL, NULL))
        return ledger;
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    for (char **line = lines; *line; line++)
        if (strspn(*line, G_CSET_DIGITS "abcdef") == DIGITS && (*line)[DIGITS] == ' ')
            g_tree_insert(ledger->checksums, g_strdup(*line + DIGITS + 1),
                          g_strndup(*line, DIGITS));
    return ledger;
}

void ledger_free(struct ledger *ledger)
{
    if (!ledger)
        return;
    g_tree_unref(ledger->checksums);
    g_free(ledger->folder);
    g_free(ledger);
}

bool ledger_is_empty(const struct ledger *ledger)
{
    return g_tree_nnodes(ledger->checksums) == 0;
}

static char *hexadecimal(uint32_t checksum)
{
    return g_strdup_printf("%0*x", DIGITS, checksum);
}

bool ledger_matches(const struct ledger *ledger, const char *name)
{
    const char *listed = g_tree_lookup(ledger->checksums, name);
    g_autofree char *path = g_build_filename(ledger->folder, name, NULL);
    g_autoptr(GBytes) bytes = listed ? file_contents(path) : NULL;
    g_autofree char *found = bytes ? hexadecimal(seal_checksum(bytes)) : NULL;
    return found && g_str_equal(found, listed);
}

void ledger_set(struct ledger *ledger, const char *name, uint32_t checksum)
{
    g_tree_insert(ledger->checksums, g_strdup(name), hexadecimal(checksum));
}

void ledger_remove(struct ledger *ledger, const char *name)
{
    g_tree_remove(ledger->checksums, name);
}

static gboolean append_line(void *name, void *checksum, void *text)
{
    g_string_append_printf(text, "%s %s\n", (const char *)checksum, (const char *)name);
    return FALSE;
}

GBytes *ledger_bytes(const struct ledger *ledger)
{
    GString *text = g_string_new(HEADING);
    g_tree_foreach(ledger->checksums, append_line, text);
    return g_string_free_to_bytes(text);
}
