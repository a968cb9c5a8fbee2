#include "report/draw/png.h"

#include "base/kernel.h"
#include "base/png_mark.h"

#include <libdeflate.h>
#include <math.h>
#include <pthread.h>
#include <stdint.h>

enum {
    DEFLATE_LEVEL = 1,
    FILTER_UP = 2, // an enlarged picture repeats its rows, which this turns into zeros
};

static unsigned char *deflate_rows(const unsigned char *rows, int size, int *packed_size)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    if (!compressor)
        g_error("out of memory");
    size_t room = libdeflate_zlib_compress_bound(compressor, size);
    unsigned char *packed = g_malloc(room);
    *packed_size = (int)libdeflate_zlib_compress(compressor, rows, size, packed, room);
    libdeflate_free_compressor(compressor);
    return packed;
}

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBIW_MALLOC g_malloc
#define STBIW_REALLOC g_realloc
#define STBIW_FREE g_free
#define STBIW_ZLIB_COMPRESS(rows, size, packed_size, level) deflate_rows(rows, size, packed_size)
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image_write.h>
#pragma GCC diagnostic pop

static void choose_filter(void)
{
    stbi_write_force_png_filter = FILTER_UP;
}

// stb hands over the whole file in one call.
static void keep_signed(void *context, void *file, int size)
{
    GByteArray *png = context;
    g_byte_array_append(png, file, PNG_HEADER_BYTES);
    g_byte_array_append(png, (const guint8 *)PNG_MARK, PNG_MARK_BYTES);
    g_byte_array_append(png, (const guint8 *)file + PNG_HEADER_BYTES, size - PNG_HEADER_BYTES);
}

GBytes *png_from_pixels(const unsigned char *pixels, int width, int height, int channels)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose_filter);
    GByteArray *png = g_byte_array_new();
    stbi_write_png_to_func(keep_signed, png, width, height, channels, pixels, width * channels);
    return g_byte_array_free_to_bytes(png);
}

KERNEL static void pack_rgb(const uint32_t *restrict words, uint8_t *restrict rgb, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        rgb[3 * i] = (uint8_t)(words[i] >> 16);
        rgb[3 * i + 1] = (uint8_t)(words[i] >> 8);
        rgb[3 * i + 2] = (uint8_t)words[i];
    }
}

GBytes *png_from_surface(cairo_surface_t *surface)
{
    cairo_surface_flush(surface);
    int width = cairo_image_surface_get_width(surface);
    int height = cairo_image_surface_get_height(surface);
    size_t count = (size_t)width * height;
    g_autofree uint8_t *rgb = g_malloc_n(count, 3);
    // Rows of four-byte pixels need no padding, so cairo gives them none.
    pack_rgb((const void *)cairo_image_surface_get_data(surface), rgb, count);
    return png_from_pixels(rgb, width, height, 3);
}

static void append_word(GString *chunk, uint32_t value)
{
    uint32_t word = GUINT32_TO_BE(value);
    g_string_append_len(chunk, (const char *)&word, sizeof word);
}

GBytes *png_with_resolution(GBytes *png, double dots_per_inch)
{
    enum { WORD_BYTES = 4, DATA_BYTES = 9, PER_METRE = 1 };
    static const double METRES_PER_INCH = 0.0254;
    g_autoptr(GString) chunk = g_string_new(NULL);
    append_word(chunk, DATA_BYTES);
    g_string_append(chunk, "pHYs");
    for (int axis = 0; axis < 2; axis++)
        append_word(chunk, (uint32_t)lround(dots_per_inch / METRES_PER_INCH));
    g_string_append_c(chunk, PER_METRE);
    append_word(chunk, libdeflate_crc32(0, chunk->str + WORD_BYTES, chunk->len - WORD_BYTES));
    GString *file = g_string_new_len(g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png));
    g_string_insert_len(file, PNG_HEADER_BYTES + PNG_MARK_BYTES, chunk->str, (gssize)chunk->len);
    return g_string_free_to_bytes(file);
}
