#include "output/seal.h"

#include <libdeflate.h>
#include <string.h>

// A seal is this label, the checksum of all up to there, and the format's own ending.
#define LABEL "jumpscope checksum "
#define MARKUP_ENDING " -->"
#define PNG_KEYWORD "Comment"

static const char PNG_END[] = "\0\0\0\0IEND\xae\x42\x60\x82";

enum {
    DIGITS = 8,
    LABEL_BYTES = sizeof LABEL - 1,
    PNG_END_BYTES = sizeof PNG_END - 1,
    PNG_WORD_BYTES = 4, // a chunk's length, and its own checksum
    MOST_ENDING_BYTES = PNG_WORD_BYTES + PNG_END_BYTES,
};

static uint32_t checksum_of(const char *bytes, size_t size)
{
    uint32_t checksum = 0;
    for (size_t at = 0, run; at < size; at += run + 1) {
        const char *carriage_return = memchr(bytes + at, '\r', size - at);
        run = carriage_return ? (size_t)(carriage_return - bytes) - at : size - at;
        checksum = libdeflate_crc32(checksum, bytes + at, run);
    }
    return checksum;
}

uint32_t seal_checksum(GBytes *bytes)
{
    return checksum_of(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static GString *append_seal(GString *file)
{
    g_string_append(file, LABEL);
    g_string_append_printf(file, "%0*x", DIGITS, checksum_of(file->str, file->len));
    return file;
}

static GBytes *finish_text(GString *text, const char *ending)
{
    return g_string_free_to_bytes(g_string_append(append_seal(text), ending));
}

GBytes *seal_code(const char *code, const char *comment)
{
    GString *text = g_string_new(code);
    g_string_append_printf(text, "\n%s ", comment);
    return finish_text(text, "\n");
}

GBytes *seal_markup(const char *markup)
{
    return finish_text(g_string_append(g_string_new(markup), "<!-- "), MARKUP_ENDING "\n");
}

GBytes *seal_csv(const char *csv)
{
    GString *text = g_string_new(NULL);
    const char *cell = ",checksum";
    bool quoted = false;
    for (const char *at = csv; *at; at++) {
        quoted ^= *at == '"';
        if (*at == '\n' && !quoted) {
            g_string_append(text, cell);
            cell = ",";
        }
        if (at[1])
            g_string_append_c(text, *at);
    }
    return finish_text(text, "\n");
}

GBytes *seal_pdf(GBytes *pdf)
{
    GString *file = g_string_new_len(g_bytes_get_data(pdf, NULL), (gssize)g_bytes_get_size(pdf));
    return finish_text(g_string_append(file, "% "), "\n");
}

static void append_png_word(GString *png, uint32_t value)
{
    uint32_t word = GUINT32_TO_BE(value);
    g_string_append_len(png, (const char *)&word, sizeof word);
}

GBytes *seal_png(GBytes *png)
{
    static const char start[] = "tEXt" PNG_KEYWORD;
    GString *file = g_string_new_len(g_bytes_get_data(png, NULL),
                                     (gssize)g_bytes_get_size(png) - PNG_END_BYTES);
    append_png_word(file, sizeof PNG_KEYWORD + LABEL_BYTES + DIGITS);
    size_t chunk = file->len;
    append_seal(g_string_append_len(file, start, sizeof start));
    append_png_word(file, libdeflate_crc32(0, file->str + chunk, file->len - chunk));
    return g_string_free_to_bytes(g_string_append_len(file, PNG_END, PNG_END_BYTES));
}

static bool is_ending(const char *bytes, size_t size)
{
    static const char *const endings[] = {"\n", "\r\n", MARKUP_ENDING "\n", MARKUP_ENDING "\r\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (size == strlen(endings[i]) && memcmp(bytes, endings[i], size) == 0)
            return true;
    return size == MOST_ENDING_BYTES && memcmp(bytes + PNG_WORD_BYTES, PNG_END, PNG_END_BYTES) == 0;
}

bool seal_is_intact(GBytes *bytes)
{
    gsize size = 0;
    const char *file = g_bytes_get_data(bytes, &size);
    for (size_t ending = 1; ending <= MOST_ENDING_BYTES && LABEL_BYTES + DIGITS + ending <= size;
         ending++) {
        size_t covered = size - ending - DIGITS;
        if (memcmp(file + covered - LABEL_BYTES, LABEL, LABEL_BYTES) != 0)
            continue;
        g_autofree char *digits = g_strdup_printf("%0*x", DIGITS, checksum_of(file, covered));
        return memcmp(file + covered, digits, DIGITS) == 0 &&
               is_ending(file + size - ending, ending);
    }
    return false;
}
