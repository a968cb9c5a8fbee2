#include "report/draw/clearance.h"

#include "report/draw/canvas.h"
#include "report/lookup.h"

#include <math.h>

enum {
    MARGIN = 44,
    HEADER = 124,
    LEAST_WIDTH = 640, // for the text
    MOST_GRID_WIDTH = 800,
    MOST_GRID_HEIGHT = 480,
    MOST_CELL = 108,
    LEAST_LABEL_SPACING = 26,
    TEXT_SIZE = 15,
    COLOUR_BLOCK = 0x3a4256,
};

struct sheet {
    cairo_t *cr;
    int columns, rows; // above the ground, the first column being the ledge that it leaves
    double cell, tile_px;
    struct ruler ruler;
};

static double sheet_x(const struct sheet *sheet, double x_px)
{
    return MARGIN + (1 + x_px / sheet->tile_px) * sheet->cell;
}

static double sheet_y(const struct sheet *sheet, double height_px)
{
    return HEADER + (sheet->rows - height_px / sheet->tile_px) * sheet->cell;
}

static void draw_grid(const struct sheet *sheet)
{
    cairo_t *cr = sheet->cr;
    int step = (int)canvas_round_step(fmax(LEAST_LABEL_SPACING / sheet->cell, 1));
    double ground = sheet_y(sheet, 0);
    struct type type = {TEXT_SIZE - 2, COLOUR_MUTED, false, ALIGN_CENTRE};
    canvas_fill(cr, (struct box){MARGIN, (int)ground, (int)sheet->cell, MARGIN / 3}, COLOUR_BLOCK,
                1);
    for (int column = 0; column < sheet->columns; column += step) {
        double x = sheet_x(sheet, column * sheet->tile_px);
        canvas_fill(cr, (struct box){(int)x, HEADER, 1, (int)ground - HEADER}, COLOUR_BLOCK, 1);
        canvas_text(cr, x, ground + MARGIN * 0.6, type, numeral(column, 0).text);
    }
    for (int row = 0; row <= sheet->rows; row += step) {
        double y = sheet_y(sheet, row * sheet->tile_px);
        canvas_fill(cr, (struct box){MARGIN, (int)y, (int)(sheet->columns * sheet->cell), 1},
                    COLOUR_BLOCK, 1);
        canvas_text(cr, MARGIN / 2.0, y, type, numeral(row, 0).text);
    }
}

static void draw_jump(const struct sheet *sheet, const struct character *character, bool running)
{
    cairo_t *cr = sheet->cr;
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(struct character_state));
    struct clearance clearance = character_clearance(character, running, path);
    bool steered = clearance_is_shown(character, running);
    uint32_t colour = running ? COLOUR_PATH : COLOUR_LEVEL;
    canvas_colour(cr, colour, 1);
    cairo_set_line_width(cr, 3);
    cairo_move_to(cr, sheet_x(sheet, 0), sheet_y(sheet, 0));
    for (guint i = 0; i < path->len; i++) {
        const struct character_state *state = &g_array_index(path, struct character_state, i);
        cairo_line_to(cr, sheet_x(sheet, steered ? state->x_px : 0),
                      sheet_y(sheet, state->height_px));
    }
    cairo_stroke(cr);

    g_autofree char *gap =
        steered ? g_strconcat("a gap of ", ruler_length(sheet->ruler, clearance.gap_px).text, NULL)
                : g_strdup("the clip shows no steering from rest");
    g_autofree char *line =
        g_strdup_printf("%s: a ledge of %s; %s", running ? "Running" : "Standing",
                        ruler_length(sheet->ruler, clearance.ledge_px).text, gap);
    canvas_text(cr, MARGIN, running ? 78 : 101, (struct type){TEXT_SIZE, colour, true, ALIGN_LEFT},
                line);
}

cairo_surface_t *clearance_draw(const struct measurement *measurement)
{
    struct character character = measurement_character(measurement);
    if (character.jump_count == 0 || character.steering.top_speed.value == 0)
        return NULL;
    struct clearance running = character_clearance(&character, true, NULL);
    struct clearance standing = character_clearance(&character, false, NULL);
    double tile_px = measurement->tiles.size_px;
    struct sheet sheet = {.columns = 2 + (int)(fmax(running.gap_px, standing.gap_px) / tile_px),
                          .rows = 1 + (int)(fmax(running.ledge_px, standing.ledge_px) / tile_px),
                          .tile_px = tile_px,
                          .ruler = measurement_ruler(measurement)};
    sheet.cell =
        fmin(fmin((double)MOST_GRID_WIDTH / sheet.columns, (double)MOST_GRID_HEIGHT / sheet.rows),
             MOST_CELL);
    double width = fmax(sheet.columns * sheet.cell, LEAST_WIDTH) + 2 * MARGIN;
    sheet.cr = canvas_new((int)width, (int)sheet_y(&sheet, 0) + MARGIN, COLOUR_NIGHT);
    canvas_text(sheet.cr, MARGIN, 26, (struct type){20, COLOUR_WHITE, true, ALIGN_LEFT},
                "What a full jump clears");
    g_autofree char *subtitle =
        g_strdup_printf("The path of the foot, on tiles of %s%s. The body's width adds to a gap.",
                        source_length(measurement, tile_px).text,
                        measurement->tiles.source == TILE_ASSUMED ? " (assumed)" : "");
    canvas_text(sheet.cr, MARGIN, 51, (struct type){TEXT_SIZE, COLOUR_MUTED, false, ALIGN_LEFT},
                subtitle);
    draw_grid(&sheet);
    draw_jump(&sheet, &character, false);
    draw_jump(&sheet, &character, true);
    return canvas_finish(sheet.cr);
}
