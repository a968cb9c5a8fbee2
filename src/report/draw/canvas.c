#include "report/draw/canvas.h"

#include "base/words.h"
#include "report/draw/font.h"

#include <math.h>
#include <string.h>

static const double CAPITAL_HEIGHT = 0.73; // of the font's size

static cairo_surface_t *new_surface(cairo_format_t format, int width, int height)
{
    cairo_surface_t *surface = cairo_image_surface_create(format, width, height);
    if (cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS)
        g_error("out of memory");
    return surface;
}

static uint32_t opaque_word(struct rgb colour)
{
    return 0xff000000U | colour.red << 16 | colour.green << 8 | colour.blue;
}

cairo_t *canvas_new(int width, int height, uint32_t background)
{
    g_autoptr(cairo_surface_t) surface = new_surface(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *cr = cairo_create(surface);
    canvas_fill(cr, (struct box){0, 0, width, height}, background, 1);

    // A desktop's setting for its own screen would put coloured fringes into the file.
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cr, options);
    cairo_font_options_destroy(options);
    return cr;
}

cairo_surface_t *canvas_finish(cairo_t *cr)
{
    cairo_surface_t *surface = cairo_surface_reference(cairo_get_target(cr));
    cairo_destroy(cr);
    return surface;
}

static void enlarge_row(const struct picture *picture, struct box part, int y, int zoom,
                        uint32_t *out)
{
    const uint8_t *luma = picture_row(picture, 0, y);
    const uint8_t *blue = picture_row(picture, 1, y);
    const uint8_t *red = picture_row(picture, 2, y);
    uint32_t word = 0;
    for (int x = part.x; x < part.x + part.width; x++) {
        if (x == part.x || luma[x] != luma[x - 1] || blue[x] != blue[x - 1] || red[x] != red[x - 1])
            word = opaque_word(picture_get_rgb(picture, x, y));
        for (int i = 0; i < zoom; i++)
            *out++ = word;
    }
}

void canvas_put_picture(cairo_surface_t *surface, struct point corner,
                        const struct picture *picture, struct box part, int zoom)
{
    cairo_surface_flush(surface);
    ptrdiff_t stride = cairo_image_surface_get_width(surface);
    uint32_t *row = (void *)cairo_image_surface_get_data(surface);
    row += corner.y * stride + corner.x;
    for (int y = part.y; y < part.y + part.height; y++, row += zoom * stride) {
        enlarge_row(picture, part, y, zoom, row);
        for (int i = 1; i < zoom; i++)
            memcpy(row + i * stride, row, sizeof *row * part.width * zoom);
    }
    cairo_surface_mark_dirty(surface);
}

cairo_surface_t *canvas_from_picture(const struct picture *picture)
{
    cairo_surface_t *surface = new_surface(CAIRO_FORMAT_RGB24, picture->width, picture->height);
    canvas_put_picture(surface, (struct point){0, 0}, picture, picture_box(picture), 1);
    return surface;
}

cairo_surface_t *canvas_from_rgba(const unsigned char *rgba, int width, int height)
{
    cairo_surface_t *surface = new_surface(CAIRO_FORMAT_ARGB32, width, height);
    uint32_t *words = (void *)cairo_image_surface_get_data(surface);
    for (int i = 0; i < width * height; i++, rgba += 4)
        words[i] = rgba[3] ? opaque_word((struct rgb){rgba[0], rgba[1], rgba[2]}) : 0;
    cairo_surface_mark_dirty(surface);
    return surface;
}

cairo_status_t canvas_append_bytes(void *array, const unsigned char *bytes, unsigned int size)
{
    g_byte_array_append(array, bytes, size);
    return CAIRO_STATUS_SUCCESS;
}

uint32_t canvas_mean_colour(cairo_surface_t *surface)
{
    cairo_surface_flush(surface);
    const uint32_t *words = (void *)cairo_image_surface_get_data(surface);
    size_t count =
        (size_t)cairo_image_surface_get_width(surface) * cairo_image_surface_get_height(surface);
    uint32_t colour = 0;
    for (int shift = 0; shift <= 16 && count > 0; shift += 8) {
        size_t sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += words[i] >> shift & 0xff;
        colour |= (uint32_t)(sum / count) << shift;
    }
    return colour;
}

void canvas_colour(cairo_t *cr, uint32_t colour, double opacity)
{
    cairo_set_source_rgba(cr, (colour >> 16 & 0xff) / 255.0, (colour >> 8 & 0xff) / 255.0,
                          (colour & 0xff) / 255.0, opacity);
}

void canvas_fill(cairo_t *cr, struct box box, uint32_t colour, double opacity)
{
    canvas_colour(cr, colour, opacity);
    cairo_rectangle(cr, box.x, box.y, box.width, box.height);
    cairo_fill(cr);
}

static void select_font(cairo_t *cr, struct type type, gunichar character)
{
    g_autofree char *family = font_family_for(character);
    cairo_select_font_face(cr, family, CAIRO_FONT_SLANT_NORMAL,
                           type.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cr, type.size);
}

// Run by run, from the current point. Returns the width.
static double set_text(cairo_t *cr, struct type type, const char *text, bool shown)
{
    g_autofree char *line = words_printable(text);
    double width = 0;
    font_lock();
    for (const char *start = line, *end; *start; start = end) {
        gunichar first = g_utf8_get_char(start);
        end = g_utf8_next_char(start);
        while (*end && first <= LAST_LATIN && g_utf8_get_char(end) <= LAST_LATIN)
            end = g_utf8_next_char(end);
        g_autofree char *run = g_strndup(start, end - start);
        select_font(cr, type, first);
        cairo_text_extents_t extents;
        cairo_text_extents(cr, run, &extents);
        width += extents.x_advance;
        if (shown)
            cairo_show_text(cr, run);
    }
    font_unlock();
    return width;
}

double canvas_text_width(cairo_t *cr, struct type type, const char *text)
{
    return set_text(cr, type, text, false);
}

double canvas_text(cairo_t *cr, double x, double y, struct type type, const char *text)
{
    double width = canvas_text_width(cr, type, text);
    canvas_colour(cr, type.colour, 1);
    cairo_move_to(cr, round(x - width * canvas_share_before(type.align)),
                  round(y + type.size * CAPITAL_HEIGHT / 2));
    set_text(cr, type, text, true);
    cairo_new_path(cr);
    return width;
}

double canvas_text_within(cairo_t *cr, double x, double y, struct type type, double most_width,
                          const char *text)
{
    g_autofree char *whole = words_printable(text);
    if (canvas_text_width(cr, type, whole) <= most_width)
        return canvas_text(cr, x, y, type, whole);
    g_autoptr(GString) line = g_string_new(NULL);
    double width = canvas_text_width(cr, type, "…");
    for (const char *at = whole; *at; at = g_utf8_next_char(at)) {
        g_autofree char *character = g_utf8_substring(at, 0, 1);
        width += canvas_text_width(cr, type, character);
        if (width > most_width)
            break;
        g_string_append(line, character);
    }
    g_string_append(line, "…");
    return canvas_text(cr, x, y, type, line->str);
}

double canvas_round_step(double least)
{
    double power = pow(10, floor(log10(least)));
    if (least <= power)
        return power;
    if (least <= 2 * power)
        return 2 * power;
    return least <= 5 * power ? 5 * power : 10 * power;
}
