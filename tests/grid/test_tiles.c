#include "grid/tiles.h"
#include "support/check.h"
#include "support/collage.h"
#include "support/game.h"

#include <string.h>

enum { WIDTH = 640, HEIGHT = 400, FRAMES = 4, STEP_PX = 37 };

// Columns of several heights on a grid of `size_px`, textured with a period of `period_px`.
static struct tiles find_in_blocks(int size_px, enum finish finish, int period_px, double given_px,
                                   struct notes *notes)
{
    static const struct box cells[] = {{0, 0, 9, 4},  {11, -1, 6, 5}, {2, -3, 5, 1}, {20, -2, 7, 6},
                                       {8, -6, 5, 2}, {16, -5, 9, 1}, {1, -9, 9, 1}, {30, 1, 9, 3}};
    struct scrap scraps[G_N_ELEMENTS(cells) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
        struct box box = {3 + cells[i].x * size_px, 5 + (300 / size_px + cells[i].y) * size_px,
                          cells[i].width * size_px, cells[i].height * size_px};
        scraps[i] = (struct scrap){.box = box, .finish = finish, .rate = 1, .period_px = period_px};
    }
    struct picture picture = picture_new(WIDTH, HEIGHT);
    struct tile_finder *finder = tile_finder_new();
    for (int frame = 0; frame < FRAMES; frame++) {
        collage_draw(scraps, frame, STEP_PX * (frame + 1), 0, &picture);
        tile_finder_offer(finder, &picture, STEP_PX * (frame + 1), 0);
    }
    struct tiles tiles = tile_finder_result(finder, given_px, notes);
    tile_finder_free(finder);
    picture_free(&picture);
    return tiles;
}

static void expect_detected(int size_px, int period_px)
{
    struct notes notes = {0};
    struct tiles tiles = find_in_blocks(size_px, FINISH_TILED, period_px, 0, &notes);
    assert_int_equal(tiles.source, TILE_DETECTED);
    assert_near(tiles.size_px, size_px, 0);
    assert_near(tiles.offset_x_px, 3, 0);
    assert_near(tiles.offset_y_px, 5, 0);
    assert_int_equal(notes.remarks.count, 0);
}

static void finds_the_size_and_the_place_in_the_world(void **state)
{
    (void)state;
    static const int sizes[] = {8, 12, 16, 18, 24, 32};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        expect_detected(sizes[i], sizes[i]);
}

static void prefers_the_block_to_the_pattern_within_it(void **state)
{
    (void)state;
    expect_detected(16, 8);
}

static void expect_candidates(int size_px, int period_px, const char *words)
{
    struct notes notes = {0};
    struct tiles tiles = find_in_blocks(size_px, FINISH_TILED, period_px, 0, &notes);
    assert_int_equal(tiles.source, TILE_ASSUMED);
    assert_non_null(strstr(notes.remarks.items[0].message, words));
    notes_free(&notes);
}

// Windows, posts or a wallpaper may repeat at any multiple of the tile.
static void names_the_candidates_when_the_pattern_spans_two_tiles(void **state)
{
    (void)state;
    expect_candidates(16, 32, "It may be 16 or 32.");
}

// Such as a fringe of grass with three points on each tile.
static void takes_no_third_of_a_tile_for_it(void **state)
{
    (void)state;
    expect_candidates(33, 11, "It may be 11 or 33.");
}

static void assumes_16_when_nothing_repeats(void **state)
{
    (void)state;
    struct notes notes = {0};
    struct tiles tiles = find_in_blocks(21, FINISH_ROUGH, 0, 0, &notes);
    assert_int_equal(tiles.source, TILE_ASSUMED);
    assert_near(tiles.size_px, 16, 0);
    assert_string_equal(notes.remarks.items[0].code, "tile-assumed");
    notes_free(&notes);
}

static void places_a_given_size(void **state)
{
    (void)state;
    struct notes notes = {0};
    struct tiles tiles = find_in_blocks(21, FINISH_ROUGH, 0, 21, &notes);
    assert_int_equal(tiles.source, TILE_GIVEN);
    assert_near(tiles.size_px, 21, 0);
    assert_near(tiles.offset_x_px, 3, 0);
    assert_near(tiles.offset_y_px, 5, 0);
}

// In the order of tracking: from `start` to the end, and then back from it.
static struct tiles find_in_game(struct game *game, const struct game_options *options, int start)
{
    enum { HELD_TICKS = 8 }; // fewer to draw
    struct picture picture = picture_new(options->width, options->height);
    struct tile_finder *finder = tile_finder_new();
    for (int i = 0; i < game->tick_count; i += HELD_TICKS) {
        int tick = start + i < game->tick_count ? start + i : game->tick_count - 1 - i;
        game_draw(game, tick, &picture);
        for (int held = 0; held < HELD_TICKS; held++)
            tile_finder_offer(finder, &picture, game->truth[tick].camera.x,
                              game->truth[tick].camera.y);
    }
    struct notes notes = {0};
    struct tiles tiles = tile_finder_result(finder, 0, &notes);
    notes_free(&notes);
    tile_finder_free(finder);
    picture_free(&picture);
    return tiles;
}

// Where the sprites happen to be in the pictures that are looked at says nothing of the level.
static void gives_one_answer_from_any_start(void **state)
{
    (void)state;
    struct game_options games[] = {game_article(), game_meadow(), game_cavern()};
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        struct game *game = game_new(&games[i]);
        for (int start = 0; start < game->tick_count; start += 60) {
            struct tiles tiles = find_in_game(game, &games[i], start);
            // The meadow has too few outlines.
            assert_int_equal(tiles.source, i == 1 ? TILE_ASSUMED : TILE_DETECTED);
            assert_true(i != 1 || tiles.candidates_px[1] == GAME_TILE_PX);
            assert_near(tiles.size_px, GAME_TILE_PX, 0);
            assert_near(tiles.offset_y_px, games[i].height % GAME_TILE_PX, 0);
        }
        game_free(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_size_and_the_place_in_the_world),
        cmocka_unit_test(prefers_the_block_to_the_pattern_within_it),
        cmocka_unit_test(names_the_candidates_when_the_pattern_spans_two_tiles),
        cmocka_unit_test(takes_no_third_of_a_tile_for_it),
        cmocka_unit_test(assumes_16_when_nothing_repeats),
        cmocka_unit_test(places_a_given_size),
        cmocka_unit_test(gives_one_answer_from_any_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
