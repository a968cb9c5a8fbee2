#include "page/pick_page.h"

#include "base/words.h"
#include "page/bundle.h"
#include "page/command.h"
#include "page/reel.h"
#include "report/json.h"

static void append_number(GString *command, const char *before, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(command, before);
    g_string_append(command, g_ascii_formatd(text, sizeof text, "%.12g", number));
}

// What does not depend on the marks: `measure` must see the same picture as the page shows.
static char *command_start(const struct pick_page *page)
{
    const struct game_frames_options *options = page->options;
    GString *command = g_string_new(NULL);
    command_append_program(command, page->program);
    g_string_append(command, " measure ");
    command_append_path(command, options->path);
    if (options->fps > 0)
        append_number(command, " --fps ", options->fps);
    if (options->scale_x > 0)
        append_number(command, " --scale ", options->scale_x);
    if (options->scale_y != options->scale_x)
        append_number(command, ",", options->scale_y);
    struct box crop = options->crop;
    if (!box_is_empty(crop))
        g_string_append_printf(command, " --crop %d,%d,%d,%d", crop.x, crop.y, crop.width,
                               crop.height);
    return g_string_free(command, FALSE);
}

static json_t *grid_json(const struct grid *grid)
{
    return json_pack("{si si sf sf sf sf}", "width", grid->width, "height", grid->height,
                     "origin_x", grid->origin_x, "origin_y", grid->origin_y, "scale_x",
                     grid->scale_x, "scale_y", grid->scale_y);
}

static json_t *tiles_json(struct tiles tiles)
{
    return json_pack("{sf sf sf}", "size", tiles.size_px, "x", tiles.offset_x_px, "y",
                     tiles.offset_y_px);
}

static json_t *shots_json(const GArray *reel)
{
    json_t *list = json_array();
    for (guint i = 0; i < reel->len; i++) {
        const struct shot *shot = &g_array_index(reel, struct shot, i);
        json_array_append_new(list, json_pack("{si sf so}", "frame", shot->frame, "time_s",
                                              shot->time_s, "png", bundle_png(shot->png)));
    }
    return list;
}

char *pick_page_html(const struct pick_page *page)
{
    g_autofree char *base_name = g_path_get_basename(page->options->path);
    g_autofree char *name = words_printable(base_name);
    g_autofree char *command = command_start(page);
    json_t *data = json_pack("{ss ss si so so so so}", "name", name, "command", command, "frame",
                             page->frame, "grid", grid_json(page->grid), "tiles",
                             tiles_json(page->tiles), "shots", shots_json(page->reel), "box",
                             box_is_empty(page->box) ? json_null() : report_json_box(page->box));
    char *html = bundle_page("pick", data);
    json_decref(data);
    return html;
}
