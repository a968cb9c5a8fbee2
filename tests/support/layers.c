#include "support/layers.h"

#include "support/looks.h"
#include "support/stage.h"

#include <string.h>

enum {
    STATUS_BAR_PX = 16,
    HORIZON_PX = 32, // above the bottom of the first picture
    CLOUD_PITCH_PX = 104,
    PATROL_PX = 40, // how far the others walk before they turn
    HOP_PERIOD_TICKS = 90,
    HOP_TICKS = 20,
    DUST_TICKS = 16,
    SHADOW_REACH_PX = 96,
};

static void fill(struct canvas *canvas, struct box box, char ink)
{
    box = box_overlap(box, (struct box){0, 0, canvas->width, canvas->height});
    for (int y = box.y; box.width > 0 && y < box.y + box.height; y++)
        memset(canvas->inks + y * canvas->width + box.x, ink, box.width);
}

// The part of a disc above the row `end_y`.
static void fill_disc(struct canvas *canvas, struct point centre, int radius, int end_y, char ink)
{
    for (int y = -radius; y <= radius && centre.y + y < end_y; y++) {
        int half = (int)sqrt(radius * radius + radius - y * y);
        fill(canvas, (struct box){centre.x - half, centre.y + y, 2 * half + 1, 1}, ink);
    }
}

static void stamp(struct canvas *canvas, struct figure figure, char scarf)
{
    struct box box =
        box_overlap(figure_bounds(&figure), (struct box){0, 0, canvas->width, canvas->height});
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++) {
            char ink = figure_ink(&figure, x, y);
            if (ink == INK_SCARF)
                ink = scarf;
            if (ink != INK_CLEAR)
                canvas->inks[y * canvas->width + x] = ink;
        }
}

static void draw_sky(struct canvas *canvas, struct point scroll)
{
    int band_px = canvas->game->options.height / (SKY_BANDS + 2);
    for (int y = 0; y < canvas->height; y++) {
        int row = y + scroll.y;
        int band = (row + 2 * wrap(row, 2)) / band_px; // odd rows change early, as a soft edge
        fill(canvas, (struct box){0, y, canvas->width, 1},
             (char)(INK_SKY + CLAMP(band, 0, SKY_BANDS - 1)));
    }
    for (int x = 0; x < canvas->width; x++)
        if (wrap(x + scroll.x, 7) == 0) {
            int y = scatter(x + scroll.x, canvas->game->options.height) -
                    canvas->game->options.height / 2 - scroll.y;
            fill(canvas, (struct box){x, y, 1, 1}, INK_STAR);
        }
    struct point sun = {canvas->game->options.width * 5 / 6 - scroll.x,
                        canvas->game->options.height / 5 - scroll.y};
    fill_disc(canvas, sun, 11, canvas->height, INK_SUN);
}

static void draw_clouds(struct canvas *canvas, struct point scroll)
{
    int first = scroll.x / CLOUD_PITCH_PX - 2;
    for (int i = first; i < first + canvas->width / CLOUD_PITCH_PX + 4; i++) {
        int x = i * CLOUD_PITCH_PX + 30 + scatter(i, 40) - scroll.x;
        int base = canvas->game->options.height / 5 +
                   scatter(i + 3, canvas->game->options.height / 4) - scroll.y;
        fill_disc(canvas, (struct point){x - 13, base - 2}, 6, base, INK_CLOUD);
        fill_disc(canvas, (struct point){x, base - 5}, 8 + scatter(i, 3), base, INK_CLOUD);
        fill_disc(canvas, (struct point){x + 13, base - 2}, 7, base, INK_CLOUD);
        fill(canvas, (struct box){x - 18, base, 38, 2}, INK_CLOUD_SHADE);
    }
}

static void draw_mountains(struct canvas *canvas, struct point scroll)
{
    int horizon = canvas->game->options.height - HORIZON_PX - scroll.y;
    for (int x = 0; x < canvas->width; x++) {
        int along = x + scroll.x;
        int top = horizon - 26 - zigzag(along + 20, 53) * 3 / 4 - zigzag(along, 19) / 2;
        int lit_px = MAX(53 - wrap(along + 20, 106), 0) * 2 + zigzag(along, 4);
        fill(canvas, (struct box){x, top, 1, canvas->height - top}, INK_MOUNTAIN_SHADE);
        fill(canvas, (struct box){x, top, 1, MIN(lit_px, wrap(along + 20, 106))}, INK_MOUNTAIN);
    }
}

static void draw_hills(struct canvas *canvas, struct point scroll)
{
    int horizon = canvas->game->options.height - HORIZON_PX - scroll.y;
    for (int x = 0; x < canvas->width; x++) {
        int along = x + scroll.x;
        int top = horizon - (int)(22 + 8 * sin(along / 23.0) + 4 * sin(along / 9.7));
        int trees = horizon - 4 - scatter((along - wrap(along, 8)) / 8, 7) - 2 * zigzag(along, 4);
        fill(canvas, (struct box){x, top, 1, canvas->height - top}, INK_HILL);
        fill(canvas, (struct box){x, trees, 1, canvas->height - trees}, INK_HILL_SHADE);
    }
}

// The beetle and the look-alike walk to and fro, to the right of where they start.
static void draw_walker(struct canvas *canvas, char kind, struct point start, int tick)
{
    struct point at = {start.x + zigzag(tick / 2, PATROL_PX), start.y};
    bool mirrored = tick / 2 / PATROL_PX % 2;
    bool steps = tick / 8 % 2;
    if (kind == 'E') {
        stamp(canvas, art_beetle(steps, at, mirrored), INK_SCARF);
        return;
    }
    enum game_pose pose = steps ? GAME_STEP : GAME_STRIDE;
    int in_air = tick % HOP_PERIOD_TICKS - (HOP_PERIOD_TICKS - HOP_TICKS);
    if (in_air > 0) {
        at.y -= in_air * (HOP_TICKS - in_air) / 8;
        pose = 2 * in_air < HOP_TICKS ? GAME_RISE : GAME_FALL;
    }
    stamp(canvas, art_player(pose, at, mirrored), INK_OTHER_SCARF);
}

// `home` is in the world.
static void draw_character(struct canvas *canvas, char kind, struct point home, struct point scroll)
{
    const struct game_options *options = &canvas->game->options;
    int clock = canvas->truth->clock;
    struct point at = {home.x - scroll.x, home.y - scroll.y};
    struct point sunk = {at.x, at.y + options->sunk_px};
    bool exposed = game_tile_at(options, home.x, home.y - GAME_TILE_PX) != '#';
    struct figure tile = {.bottom = art_tile(kind, exposed), .anchor = at};
    if (kind == 'T') {
        for (int side = -1; side <= 1; side += 2) {
            tile.anchor = stage_lift((struct point){at.x + side * GAME_TILE_PX / 2, at.y}, clock);
            stamp(canvas, tile, INK_SCARF);
        }
    } else if (kind == 'O' || kind == 'K') {
        fill(canvas,
             (struct box){at.x - GAME_TILE_PX / 2, at.y - GAME_TILE_PX + 1, GAME_TILE_PX,
                          GAME_TILE_PX},
             g_ascii_tolower(kind));
    } else if (kind == 'B') {
        if (!(canvas->truth->stomped & stage_column_bit(home)))
            stamp(canvas, art_beetle(clock / 8 % 2, stage_beetle(sunk, clock), true), INK_SCARF);
    } else if (tile.bottom.rows) {
        stamp(canvas, tile, INK_SCARF);
    } else {
        draw_walker(canvas, kind, sunk, clock);
    }
}

// Draws those of the level's characters that are in `kinds`.
static void draw_characters(struct canvas *canvas, struct point scroll, const char *kinds)
{
    const struct game_options *options = &canvas->game->options;
    int margin = 4 * GAME_TILE_PX; // someone may have walked in from outside
    struct point first = stage_home(options, scroll.x - margin, scroll.y - GAME_TILE_PX);
    for (int y = first.y; y < scroll.y + canvas->height + margin; y += GAME_TILE_PX)
        for (int x = first.x; x < scroll.x + canvas->width + GAME_TILE_PX; x += GAME_TILE_PX)
            if (strchr(kinds, game_tile_at(options, x, y)))
                draw_character(canvas, game_tile_at(options, x, y), (struct point){x, y}, scroll);
}

static void draw_shadow(struct canvas *canvas, struct point scroll)
{
    int x = (int)canvas->truth->body_x;
    for (int down = 0; down < SHADOW_REACH_PX; down++) {
        int y = (int)canvas->truth->body_y + down;
        if (!stage_is_solid(&canvas->game->options, x, y))
            continue;
        for (int row = 0; row < 3; row++) {
            int half = 8 - down / 24 - 2 * abs(row - 1);
            fill(canvas, (struct box){x - half - scroll.x, y + row - scroll.y, 2 * half, 1},
                 INK_SHADOW);
        }
        return;
    }
}

// Puffs start at the soles, drift apart and up, and shrink.
static void draw_dust(struct canvas *canvas, struct point scroll)
{
    for (const struct game_truth *then = canvas->truth; then > canvas->game->truth; then--) {
        int age = canvas->truth->clock - then->clock;
        if (age >= DUST_TICKS || then->cut)
            return;
        bool bursts = then->grounded != then[-1].grounded;
        bool scuffs = then->grounded && then->body_x != then[-1].body_x && then->clock % 8 == 0;
        const struct game_truth *source = then->grounded ? then : then - 1;
        for (int side = -1; side <= 1 && (bursts || scuffs); side += 2) {
            int drift_px = bursts ? 4 + age : age / 4;
            struct point at = {(int)source->body_x + side * drift_px - scroll.x,
                               (int)source->body_y - 1 - age / 3 - scroll.y};
            fill_disc(canvas, at, (bursts ? 4 : 2) * (DUST_TICKS - age) / DUST_TICKS,
                      canvas->height, INK_DUST);
        }
    }
}

static void draw_level(struct canvas *canvas, struct point scroll)
{
    draw_characters(canvas, scroll, "#=XSfboOK");
    draw_characters(canvas, scroll, "ELBT");
    if (canvas->game->options.shadow)
        draw_shadow(canvas, scroll);
    if (canvas->game->options.dust)
        draw_dust(canvas, scroll);
}

static void draw_cover(struct canvas *canvas, struct point scroll)
{
    draw_characters(canvas, scroll, "|w");
}

const struct layer layers[LAYER_COUNT] = {
    {draw_sky, INFINITY}, {draw_clouds, 8}, {draw_mountains, 4},
    {draw_hills, 2},      {draw_level, 1},  {draw_cover, 1},
};

void layers_draw_player(struct canvas *canvas)
{
    const struct game_options *options = &canvas->game->options;
    struct look look = look_new(options, canvas->truth);
    ptrdiff_t tick = canvas->truth - canvas->game->truth;
    bool hurt = tick >= options->hurt_from && tick < options->hurt_to;
    for (int y = look.reach.y; y < look.reach.y + look.reach.height; y++)
        for (int x = look.reach.x; x < look.reach.x + look.reach.width; x++) {
            char ink = look_ink(&look, x + 0.5, y + 0.5);
            if (hurt && ink != INK_CLEAR && ink != INK_OUTLINE)
                ink = INK_OTHER_SCARF;
            if (ink != INK_CLEAR)
                fill(canvas, (struct box){x, y, 1, 1}, ink);
        }
}

static void draw_number(struct canvas *canvas, int x, int number, int digits, char ink)
{
    // Three by five pixels, an octal digit for each row.
    static const unsigned shapes[] = {075557, 026227, 071747, 071717, 055711,
                                      074717, 074757, 071122, 075757, 075717};
    for (int place = digits - 1; place >= 0; place--, number /= 10)
        for (int bit = 0; bit < 15; bit++)
            if (shapes[number % 10] >> (14 - bit) & 1)
                fill(canvas, (struct box){x + 8 * place + bit % 3 * 2, 3 + bit / 3 * 2, 2, 2}, ink);
}

static void draw_status_bar(struct canvas *canvas, int seconds)
{
    fill(canvas, (struct box){0, 0, canvas->width, STATUS_BAR_PX}, INK_OUTLINE);
    stamp(canvas, art_portrait((struct point){16, 13}), INK_SCARF);
    draw_number(canvas, 28, 3, 1, INK_WHITE);
    fill_disc(canvas, (struct point){canvas->width / 2 - 14, 8}, 4, STATUS_BAR_PX, INK_GOLD);
    draw_number(canvas, canvas->width / 2 - 6, 12, 2, INK_GOLD);
    draw_number(canvas, canvas->width - 32, seconds, 3, INK_WHITE);
}

// Three lines of a menu, with a blinking mark beside the first.
static void draw_menu(struct canvas *canvas, int tick)
{
    struct box menu = {canvas->width / 8, canvas->height / 4, canvas->width * 3 / 4,
                       canvas->height * 5 / 8};
    fill(canvas, menu, INK_WHITE);
    fill(canvas, box_grown(menu, -2, -2), INK_OUTLINE);
    for (int line = 1; line <= 3; line++)
        fill(canvas, (struct box){menu.x + 32, menu.y + line * menu.height / 4, 24 + 12 * line, 5},
             INK_WHITE);
    if (tick / 10 % 2)
        fill(canvas, (struct box){menu.x + 20, menu.y + menu.height / 4, 5, 5}, INK_GOLD);
}

void layers_draw_overlay(struct canvas *canvas)
{
    const struct game_options *options = &canvas->game->options;
    if (options->status_bar)
        draw_status_bar(canvas, canvas->truth->clock / options->fps);
    if (canvas->truth->paused)
        draw_menu(canvas, (int)(canvas->truth - canvas->game->truth));
}
