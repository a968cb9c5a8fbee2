#include "app/zip.h"

#include <libdeflate.h>
#include <string.h>

enum { VERSION = 10, FIRST_OF_JANUARY_1980 = 0x21 };

// The lowest byte first.
static void put(GString *bytes, guint64 number, int size)
{
    for (int i = 0; i < size; i++, number >>= 8)
        g_string_append_c(bytes, (char)(number & 0xFF));
}

// What a file's header and its entry in the directory share.
static void put_description(GString *bytes, const char *name, const char *text)
{
    put(bytes, VERSION, 2);
    put(bytes, 0, 6); // flags, method and time
    put(bytes, FIRST_OF_JANUARY_1980, 2);
    put(bytes, libdeflate_crc32(0, text, strlen(text)), 4);
    put(bytes, strlen(text), 4);
    put(bytes, strlen(text), 4);
    put(bytes, strlen(name), 2);
    put(bytes, 0, 2); // no extra field
}

GBytes *zip_of(GHashTable *files)
{
    GString *zip = g_string_new(NULL);
    g_autoptr(GString) directory = g_string_new(NULL);
    guint count = 0;
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(files, &count);
    for (guint i = 0; i < count; i++) {
        const char *text = g_hash_table_lookup(files, names[i]);
        put(g_string_append(directory, "PK\1\2"), VERSION, 2);
        put_description(directory, names[i], text);
        put(directory, 0, 10); // comment, disk and attributes
        put(directory, zip->len, 4);
        g_string_append(directory, names[i]);
        put_description(g_string_append(zip, "PK\3\4"), names[i], text);
        g_string_append(g_string_append(zip, names[i]), text);
    }
    gsize directory_start = zip->len;
    g_string_append_len(zip, directory->str, (gssize)directory->len);
    put(g_string_append(zip, "PK\5\6"), 0, 4); // disks
    put(zip, count, 2);
    put(zip, count, 2);
    put(zip, directory->len, 4);
    put(zip, directory_start, 4);
    put(zip, 0, 2); // no comment
    return g_string_free_to_bytes(zip);
}
