// The parts of the tracker that work on pixels: maps, the background, clumps and a pose's score.
#include "image/components.h"
#include "support/check.h"
#include "track/background.h"
#include "track/box_filter.h"
#include "track/noise.h"
#include "track/pose.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 45, HEIGHT = 20, PATIENCE = 4 };

static const struct point ORIGIN = {0, 0};
static const struct box NOTHING = {0};
static const struct box ANYWHERE = {0, 0, 1000, 1000};

static void expect_box(struct box box, struct box expected)
{
    assert_memory_equal(&box, &expected, sizeof box);
}

// Rows separated by spaces. A dot is 0, and any other character its own code.
static struct map drawn_map(const char *drawing)
{
    g_auto(GStrv) rows = g_strsplit(drawing, " ", -1);
    struct map map = map_new((int)strlen(rows[0]), (int)g_strv_length(rows));
    for (int y = 0; y < map.height; y++)
        for (int x = 0; x < map.width; x++)
            map_row(&map, y)[x] = rows[y][x] == '.' ? 0 : rows[y][x];
    return map;
}

// Frees the map.
static void expect_mask(struct map *map, const char *drawing)
{
    g_autoptr(GString) drawn = g_string_new(NULL);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++)
            g_string_append_c(drawn, map_row(map, y)[x] ? '#' : '.');
        g_string_append_c(drawn, ' ');
    }
    assert_string_equal(g_strchomp(drawn->str), drawing);
    map_free(map);
}

static void bounds_take_in_every_set_byte(void **state)
{
    (void)state;
    struct map map = map_new(WIDTH, HEIGHT);
    assert_true(box_is_empty(map_bounds(&map)));
    map_fill(&map, (struct box){7, 3, 1, 1}, 1);
    expect_box(map_bounds(&map), (struct box){7, 3, 1, 1});
    map_fill(&map, (struct box){WIDTH - 2, HEIGHT - 1, 50, 50}, 1);
    map_fill(&map, (struct box){-9, 0, 5, 5}, 1);
    expect_box(map_bounds(&map), (struct box){7, 3, WIDTH - 7, HEIGHT - 3});
    map_free(&map);
}

static void keeps_the_shape_with_most_in_the_core(void **state)
{
    (void)state;
    const char *shapes = "####.....# "
                         "####.##... "
                         "####.##.#.";
    const struct box core = {3, 1, 4, 2};
    struct map mask = drawn_map(shapes);
    assert_int_equal(component_keep(&mask, core, 1), 4);
    expect_mask(&mask, ".......... .....##... .....##...");

    mask = drawn_map(shapes);
    assert_int_equal(component_keep(&mask, core, 2), 18);
    expect_mask(&mask, shapes);

    mask = drawn_map(shapes);
    assert_int_equal(component_keep(&mask, (struct box){4, -5, 5, 6}, 1), 0);
    expect_mask(&mask, ".......... .......... ..........");
}

static void a_flood_stops_at_an_outline_and_on_a_slope(void **state)
{
    (void)state;
    // The ring shuts in the colour of the outside. Neighbouring letters are one level apart.
    struct map levels = drawn_map("aaaaaaaaaaa "
                                  "aaZZZaaaaaa "
                                  "aaZaZaedcba "
                                  "aaZZZaaaaaa "
                                  "aaaaaaaaaaa");
    struct picture colours = picture_new(levels.width, levels.height);
    memcpy(colours.plane[0], levels.bytes, levels.stride * levels.height);
    struct map mask = map_new(levels.width, levels.height);
    map_fill(&mask, map_box(&mask), 1);
    flood_from_border(&mask, &colours, box_grown(map_box(&mask), -1, -1), 2);
    expect_mask(&mask, "........... "
                       "..###...... "
                       "..###.##... "
                       "..###...... "
                       "...........");
    picture_free(&colours);
    map_free(&levels);
}

// Shows the background a picture of one level, `times` over.
static void show(struct background *background, int level, int times, struct box hidden)
{
    struct picture picture = picture_new(WIDTH, HEIGHT);
    memset(picture.plane[0], level, picture.stride * HEIGHT);
    for (int i = 0; i < times; i++)
        background_learn(background, &picture, ORIGIN, picture_box(&picture), hidden);
    picture_free(&picture);
}

// The level of the scenery at a pixel of the world, as its distance from black.
static int level_at(const struct background *background, int x, int y)
{
    struct picture black = picture_new(1, 1);
    struct map distances = map_new(1, 1);
    distances.bytes[0] = DISTANCE_UNKNOWN;
    background_compare(background, &black, (struct point){x, y}, &distances);
    int level = distances.bytes[0];
    map_free(&distances);
    picture_free(&black);
    return level;
}

static void scenery_is_replaced_only_when_outvoted(void **state)
{
    (void)state;
    for (int votes = 1; votes <= 3 * PATIENCE; votes++) {
        struct background background = {.patience = PATIENCE};
        show(&background, 50, votes, NOTHING);
        show(&background, 200, MIN(votes, PATIENCE) - 1, NOTHING);
        assert_int_equal(level_at(&background, WIDTH - 1, 5), 50);
        show(&background, 200, 1, NOTHING);
        assert_int_equal(level_at(&background, WIDTH - 1, 5), 200);
        background_clear(&background);
    }
}

static void noise_is_averaged_and_white_is_not_unknown(void **state)
{
    (void)state;
    struct background background = {.patience = PATIENCE};
    show(&background, 50, 1, NOTHING);
    show(&background, 56, 1, NOTHING);
    assert_int_equal(level_at(&background, 0, 0), 53);
    background_clear(&background);
    assert_int_equal(level_at(&background, 0, 0), DISTANCE_UNKNOWN);
    show(&background, UINT8_MAX, 1, NOTHING);
    assert_int_equal(level_at(&background, 0, 0), DISTANCE_UNKNOWN - 1);
    background_clear(&background);
}

static void expect_known(const struct background *background, int level, struct box box,
                         struct box but_for)
{
    for (int y = -1; y <= HEIGHT; y++)
        for (int x = -1; x <= WIDTH; x++)
            assert_int_equal(level_at(background, x, y),
                             box_holds(box, x, y) && !box_holds(but_for, x, y) ? level
                                                                               : DISTANCE_UNKNOWN);
}

static void what_is_hidden_or_forgotten_is_unknown(void **state)
{
    (void)state;
    const struct box whole = {0, 0, WIDTH, HEIGHT};
    const struct box boxes[] = {{9, 4, 7, 5}, {-3, -3, 8, 8}, {40, 15, 20, 20}, {90, 0, 5, 5}};
    for (size_t i = 0; i < G_N_ELEMENTS(boxes); i++) {
        struct background background = {.patience = PATIENCE};
        show(&background, 50, 1, boxes[i]);
        expect_known(&background, 50, whole, boxes[i]);
        show(&background, 50, 1, NOTHING);

        struct background copy = background_copy(&background, 1);
        background_forget(&copy, boxes[i]);
        expect_known(&copy, 50, whole, boxes[i]);
        background_narrow(&background, boxes[i]);
        expect_known(&background, 50, box_overlap(whole, boxes[i]), NOTHING);
        background_clear(&copy);
        background_clear(&background);
    }
}

static uint8_t world_level(int x, int y)
{
    return (uint8_t)(abs(x * 37 + y * 91) % 250);
}

static void scenery_stays_in_place_while_the_picture_scrolls(void **state)
{
    (void)state;
    struct background background = {.patience = PATIENCE};
    struct picture picture = picture_new(WIDTH, HEIGHT);
    for (int step = 0; step < 60; step++) {
        struct point corner = {-7 * step, 3 * step};
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                picture_row(&picture, 0, y)[x] = world_level(corner.x + x, corner.y + y);
        background_learn(&background, &picture, corner, picture_box(&picture), NOTHING);
        // This pixel has just left the picture.
        int x = corner.x + WIDTH;
        int y = corner.y - 1;
        assert_int_equal(level_at(&background, x, y), step ? world_level(x, y) : DISTANCE_UNKNOWN);
    }
    assert_int_equal(level_at(&background, 0, 0), DISTANCE_UNKNOWN);
    picture_free(&picture);
    background_clear(&background);
}

static void peaks_come_heaviest_first_and_once_each(void **state)
{
    (void)state;
    // The third lies against a corner.
    const struct box boxes[] = {{50, 20, 10, 15}, {15, 25, 10, 15}, {0, 0, 10, 15}};
    struct map beliefs = map_new(80, 50);
    for (int i = 0; i < 3; i++)
        map_fill(&beliefs, boxes[i], (uint8_t)(240 - 60 * i));
    struct box_filter filter = box_filter_new(beliefs.width, beliefs.height, 16);
    box_filter_apply(&filter, &beliefs, 10, 15);
    float whole = box_filter_mass_at(&filter, box_middle(boxes[0]));
    assert_near(whole, 10 * 15, 15);
    assert_near(box_filter_mass_at(&filter, (struct point){80, 0}), 0, 0);
    struct point middle = {0};
    for (int i = 0; i < 3; i++) {
        assert_near(box_filter_take_peak(&filter, ANYWHERE, &middle), whole * (4 - i) / 4, 0.01);
        assert_int_equal(middle.x, box_middle(boxes[i]).x);
        assert_int_equal(middle.y, box_middle(boxes[i]).y);
    }
    assert_true(box_filter_take_peak(&filter, ANYWHERE, &middle) < whole / 4);

    map_fill(&beliefs, map_box(&beliefs), 0);
    box_filter_apply(&filter, &beliefs, 10, 15);
    assert_near(box_filter_take_peak(&filter, ANYWHERE, &middle), 0, 0);
    box_filter_free(&filter);
    map_free(&beliefs);
}

static void a_clump_of_the_players_size_outweighs_a_wide_field(void **state)
{
    (void)state;
    struct map beliefs = map_new(120, 50);
    map_fill(&beliefs, (struct box){0, 0, 60, 50}, UINT8_MAX);
    map_fill(&beliefs, (struct box){90, 20, 12, 16}, UINT8_MAX);
    struct box_filter filter = box_filter_new(beliefs.width, beliefs.height, 16);
    box_filter_apply(&filter, &beliefs, 12, 16);
    struct point middle = {0};
    assert_true(box_filter_take_peak(&filter, ANYWHERE, &middle) > 0);
    assert_int_equal(middle.x, 96);
    assert_int_equal(middle.y, 28);
    box_filter_free(&filter);
    map_free(&beliefs);
}

// Colours lie within `spread` of each other. Gains and misses go as high as the noisiest video's.
static struct roi random_roi(GRand *dice, int size_px, int spread, int lowest_gain)
{
    struct roi roi = {
        .patch = {.picture = picture_new(size_px, size_px), .valid = {0, 0, size_px, size_px}},
        .join_px = 2,
        .gains = map_new(size_px, size_px),
        .limits = map_new(size_px, size_px),
    };
    for (int y = 0; y < size_px; y++) {
        for (int x = 0; x < size_px; x++) {
            for (int plane = 0; plane < PLANE_COUNT; plane++)
                picture_row(&roi.patch.picture, plane, y)[x] = g_rand_int_range(dice, 0, spread);
            int gain = g_rand_int_range(dice, lowest_gain, 121);
            map_row(&roi.gains, y)[x] = gain;
            map_row(&roi.limits, y)[x] = gain + g_rand_int_range(dice, 0, 91);
        }
    }
    return roi;
}

// `source` is the ROI that the pose was cut from, and `image` says which pixels it took.
static int plain_score(const struct pose *pose, const struct sprite_image *image,
                       const struct roi *source, const struct roi *roi, struct placement placement)
{
    struct point body = box_middle(source->box);
    int score = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        if (!image->rgba[4 * i + 3])
            continue;
        struct point own = {pose->template.bounds.x + i % image->width,
                            pose->template.bounds.y + i / image->width};
        int x = placement.origin.x + (placement.mirrored ? -own.x : own.x);
        int y = placement.origin.y + own.y;
        if (!box_holds(roi->patch.valid, x, y))
            return INT_MIN;
        int gaps[PLANE_COUNT];
        for (int plane = 0; plane < PLANE_COUNT; plane++)
            gaps[plane] =
                abs(picture_row(&roi->patch.picture, plane, y)[x] -
                    picture_row(&source->patch.picture, plane, body.y + own.y)[body.x + own.x]);
        int distance =
            roi->by_luma ? MAX(gaps[0] - LUMA_SLACK, 0) : gaps[0] + (gaps[1] + gaps[2] + 1) / 2;
        score += map_row(&roi->gains, y)[x] - MIN(distance, map_row(&roi->limits, y)[x]);
    }
    return score;
}

static void a_pose_scores_as_plain_arithmetic_says(void **state)
{
    (void)state;
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    int fitted = 0;
    int refused = 0;
    for (int trial = 0; trial < 60; trial++) {
        // The largest poses match so well that their sums pass 16 bits.
        bool large = trial % 10 == 0;
        int size_px = large ? 130 : 60;
        int spread = large ? 4 : 16 << trial % 5;
        struct roi source = random_roi(dice, size_px, spread, 20);
        struct roi roi = random_roi(dice, size_px, spread, large ? 110 : 0);
        roi.by_luma = trial % 3 == 0;
        source.box = large ? (struct box){9, 9, 110, 110}
                           : (struct box){9, 9, trial % 49 + 2, g_rand_int_range(dice, 4, 40)};
        struct pose pose = pose_from_box(&source, 0, (struct noise){.same = 3, .cap = 120});
        assert_true(pose.area > 0);
        struct sprite_image image = pose_image(&pose);
        for (int i = 0; i < 20; i++) {
            struct placement placement = {.mirrored = i % 2};
            placement.origin.x = size_px / 2 + g_rand_int_range(dice, -20, 21);
            placement.origin.y = size_px / 2 + g_rand_int_range(dice, -20, 21);
            int expected = plain_score(&pose, &image, &source, &roi, placement);
            assert_int_equal(pose_score(&pose, &roi, placement), expected);
            *(expected == INT_MIN ? &refused : &fitted) += 1;
        }
        g_free(image.rgba);
        pose_free(&pose);
        roi_free(&roi);
        roi_free(&source);
    }
    assert_true(fitted > 500 && refused > 100);
}

static void a_halo_ends_half_way_up_the_edge(void **state)
{
    (void)state;
    static const uint8_t EDGE[] = {100, 100, 100, 100, 60, 35, 12, 0, 0, 0};
    static const uint8_t TRIMMED[] = {100, 100, 100, 100, 60, 0, 0, 0, 0, 0};
    struct patch patch = {.distances = map_new(8, sizeof EDGE)};
    for (int y = 0; y < patch.distances.height; y++)
        map_fill(&patch.distances, (struct box){0, y, 8, 1}, EDGE[y]);
    patch_trim_halo(&patch, 128);
    for (int y = 0; y < patch.distances.height; y++)
        assert_int_equal(map_row(&patch.distances, y)[4], TRIMMED[y]);
    patch_free(&patch);
}

// With a player that fills the box.
static struct roi block_roi(struct box box, struct noise noise)
{
    enum { SIZE_PX = 128 };
    struct roi roi = {
        .patch = {.picture = picture_new(SIZE_PX, SIZE_PX), .valid = {0, 0, SIZE_PX, SIZE_PX}},
        .box = box,
        .gains = map_new(SIZE_PX, SIZE_PX),
        .limits = map_new(SIZE_PX, SIZE_PX),
    };
    map_fill(&roi.gains, roi.box, (uint8_t)noise.cap);
    return roi;
}

static void under_noise_a_hairline_through_a_large_sprite_is_not_its_foot(void **state)
{
    (void)state;
    struct noise noise = noise_of_level(8, 4);
    struct roi roi = block_roi((struct box){24, 24, 80, 70}, noise);
    map_fill(&roi.gains, (struct box){60, 0, 2, 128}, (uint8_t)noise.cap);
    map_fill(&roi.gains, (struct box){30, 94, 4, 6}, (uint8_t)noise.cap); // a thin leg
    struct pose pose = pose_from_box(&roi, 20, noise);
    assert_int_equal(pose.template.bounds.height, 76);
    assert_int_equal(box_middle(roi.box).y + pose.foot.y, 99);
    pose_free(&pose);
    roi_free(&roi);
}

static void under_noise_a_faint_belt_does_not_cut_off_the_legs(void **state)
{
    (void)state;
    struct noise noise = noise_of_level(8, 4);
    struct roi roi = block_roi((struct box){14, 9, 20, 30}, noise);
    map_fill(&roi.gains, (struct box){14, 27, 20, 3}, 0);
    struct pose pose = pose_from_box(&roi, 2, noise);
    assert_int_equal(pose.template.bounds.height, 30);
    pose_free(&pose);
    roi_free(&roi);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_take_in_every_set_byte),
        cmocka_unit_test(keeps_the_shape_with_most_in_the_core),
        cmocka_unit_test(a_flood_stops_at_an_outline_and_on_a_slope),
        cmocka_unit_test(scenery_is_replaced_only_when_outvoted),
        cmocka_unit_test(noise_is_averaged_and_white_is_not_unknown),
        cmocka_unit_test(what_is_hidden_or_forgotten_is_unknown),
        cmocka_unit_test(scenery_stays_in_place_while_the_picture_scrolls),
        cmocka_unit_test(peaks_come_heaviest_first_and_once_each),
        cmocka_unit_test(a_clump_of_the_players_size_outweighs_a_wide_field),
        cmocka_unit_test(a_pose_scores_as_plain_arithmetic_says),
        cmocka_unit_test(a_halo_ends_half_way_up_the_edge),
        cmocka_unit_test(under_noise_a_hairline_through_a_large_sprite_is_not_its_foot),
        cmocka_unit_test(under_noise_a_faint_belt_does_not_cut_off_the_legs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
