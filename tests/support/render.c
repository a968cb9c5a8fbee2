// Puts the test game's layers together, at whole pixels or smoothly, in the theme's colours.
#include "support/layers.h"
#include "support/looks.h"
#include "support/shell.h"

#include <stdlib.h>
#include <string.h>

enum { WHOLE = 256 }; // the weight of all of a pixel

struct painting {
    struct rgb palette[INK_COUNT];
    int width, height;
    uint8_t *rgb;
};

// Of the inks that cover one pixel.
struct mixture {
    int red, green, blue, weight;
};

static void mix(struct mixture *mixture, const struct painting *painting, char ink, int weight)
{
    if (ink == INK_CLEAR)
        return;
    struct rgb colour = painting->palette[(int)ink];
    mixture->red += weight * colour.red;
    mixture->green += weight * colour.green;
    mixture->blue += weight * colour.blue;
    mixture->weight += weight;
}

static inline void paint(struct painting *painting, int x, int y, struct mixture mixture, int whole)
{
    uint8_t *pixel = painting->rgb + 3 * (y * painting->width + x);
    int behind = whole - mixture.weight;
    pixel[0] = (uint8_t)((mixture.red + behind * pixel[0] + whole / 2) / whole);
    pixel[1] = (uint8_t)((mixture.green + behind * pixel[1] + whole / 2) / whole);
    pixel[2] = (uint8_t)((mixture.blue + behind * pixel[2] + whole / 2) / whole);
}

// Under a sanitizer, this is far quicker than memcpy.
static inline void put(uint8_t *pixel, struct rgb colour)
{
    pixel[0] = colour.red;
    pixel[1] = colour.green;
    pixel[2] = colour.blue;
}

static void paint_inks(struct painting *painting, const struct canvas *canvas)
{
    uint8_t *pixel = painting->rgb;
    const char *end = canvas->inks + painting->width * painting->height;
    for (const char *ink = canvas->inks; ink < end; ink++, pixel += 3)
        if (*ink != INK_CLEAR)
            put(pixel, painting->palette[(int)*ink]);
}

// By bilinear interpolation. The view starts within the canvas's first pixel.
static void paint_view(struct painting *painting, const struct canvas *canvas,
                       struct game_view view)
{
    for (int y = 0; y < painting->height; y++) {
        div_t row = div((int)lround((view.y + y / view.scale) * WHOLE), WHOLE);
        double along = view.x * WHOLE + 0.5;
        for (int x = 0; x < painting->width; x++) {
            int column = (int)(along + x * (WHOLE / view.scale));
            const char *above = canvas->inks + row.quot * canvas->width + column / WHOLE;
            const char *below = above + canvas->width;
            if (above[0] == above[1] && below[0] == below[1] && above[0] == below[0]) {
                if (*above != INK_CLEAR)
                    put(painting->rgb + 3 * (y * painting->width + x),
                        painting->palette[(int)*above]);
                continue;
            }
            int right = column % WHOLE;
            struct mixture mixture = {0};
            mix(&mixture, painting, above[0], (WHOLE - right) * (WHOLE - row.rem));
            mix(&mixture, painting, above[1], right * (WHOLE - row.rem));
            mix(&mixture, painting, below[0], (WHOLE - right) * row.rem);
            mix(&mixture, painting, below[1], right * row.rem);
            paint(painting, x, y, mixture, WHOLE * WHOLE);
        }
    }
}

static void paint_player(struct painting *painting, const struct canvas *canvas)
{
    struct look look = look_new(&canvas->game->options, canvas->truth);
    struct box box = box_overlap(look.reach, (struct box){0, 0, painting->width, painting->height});
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++) {
            struct mixture mixture = {0};
            for (int sample = 0; sample < LOOK_SAMPLES * LOOK_SAMPLES; sample++)
                mix(&mixture, painting, look_sample(&look, x, y, sample), 1);
            paint(painting, x, y, mixture, LOOK_SAMPLES * LOOK_SAMPLES);
        }
}

static void clear(struct canvas *canvas, int width, int height)
{
    canvas->width = width;
    canvas->height = height;
    memset(canvas->inks, INK_CLEAR, (size_t)width * height);
}

// Where in the layer the middle of the screen's first pixel lies, counted from the middle of its
// own.
static struct game_view layer_view(const struct canvas *canvas, const struct layer *layer)
{
    struct game_view view = canvas->truth->view;
    struct point pivot = canvas->game->truth[0].anchor;
    double distance = canvas->game->options.parallax ? layer->distance : 1;
    double zoomed = 1 - 1 / view.scale;
    view.x = (view.x - pivot.x * zoomed) / distance + (pivot.x - 0.5) * zoomed;
    view.y = (view.y - pivot.y * zoomed) / distance + (pivot.y - 0.5) * zoomed;
    return view;
}

static void draw_layer(struct painting *painting, struct canvas *canvas, const struct layer *layer)
{
    struct game_view view = layer_view(canvas, layer);
    struct point scroll = {(int)floor(view.x), (int)floor(view.y)};
    if (!canvas->game->options.smooth) {
        layer->draw(canvas, scroll);
        return;
    }
    clear(canvas, painting->width + 2, painting->height + 2);
    layer->draw(canvas, scroll);
    paint_view(painting, canvas,
               (struct game_view){view.x - scroll.x, view.y - scroll.y, view.scale});
}

void game_draw_rgb(const struct game *game, int tick, uint8_t *rgb)
{
    const struct game_options *options = &game->options;
    struct painting painting = {.width = options->width, .height = options->height};
    painting.rgb = memset(rgb, 0, (size_t)3 * options->width * options->height);
    for (int ink = 0; ink < INK_COUNT; ink++)
        painting.palette[ink] = art_colour(options->theme, ink);
    g_autofree char *inks = g_malloc_n(options->width + 2, options->height + 2);
    struct canvas canvas = {game, &game->truth[tick], options->width, options->height, inks};

    for (int i = 0; i < LAYER_COUNT - 1; i++)
        draw_layer(&painting, &canvas, &layers[i]);
    if (canvas.truth->visible && options->smooth)
        paint_player(&painting, &canvas);
    else if (canvas.truth->visible)
        layers_draw_player(&canvas);
    draw_layer(&painting, &canvas, &layers[LAYER_COUNT - 1]);
    if (options->smooth)
        clear(&canvas, options->width, options->height);
    layers_draw_overlay(&canvas);
    paint_inks(&painting, &canvas);
}

void game_draw(const struct game *game, int tick, struct picture *picture)
{
    g_autofree struct rgb *colours = g_new(struct rgb, picture->width * picture->height);
    game_draw_rgb(game, tick, (uint8_t *)colours);
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            picture_set_rgb(picture, x, y, colours[y * picture->width + x]);
}

void game_write_clip(const struct game *game, const char *path, const char *encoding)
{
    const struct game_options *options = &game->options;
    g_autofree char *quoted = g_shell_quote(path);
    struct feed ffmpeg = feed_ffmpeg(
        "-f rawvideo -pixel_format rgb24 -video_size %dx%d -framerate %d -i - %s file:%s",
        options->width, options->height, options->fps, encoding ? encoding : "-c:v utvideo",
        quoted);
    size_t size = (size_t)3 * options->width * options->height;
    g_autofree uint8_t *rgb = g_malloc(size);
    for (int tick = 0; tick < game->tick_count; tick++) {
        game_draw_rgb(game, tick, rgb);
        feed_write(&ffmpeg, rgb, size);
    }
    feed_finish(&ffmpeg);
}
