// Whole sprites are cut out of a moving picture.
#include "detect/foreground.h"
#include "support/check.h"
#include "support/game.h"

#include <stdlib.h>

#define EARTH "################"

enum { TICKS_PER_FRAME = 4, SLACK_PX = 3 };

static const char *const DEEP[] = {" bf P  f    b  f", EARTH, EARTH, EARTH, EARTH, EARTH, NULL};

static bool is_about(struct box found, struct box truth)
{
    return box_contains(box_grown(found, 1, 1), truth) &&
           box_contains(box_grown(truth, SLACK_PX, SLACK_PX), found);
}

// Of the frames that were cut, the share in which the clearest shape is the whole player.
static double share_cut_out(struct game_options options)
{
    options.level = DEEP;
    options.script = "8R 45RJ 4R 45RJ 4R 45RJ 30R";
    struct game *game = game_new(&options);
    struct picture picture = picture_new(options.width, options.height);
    struct shape_finder *finder = shape_finder_new(options.width, options.height);
    const struct flow flow = {.change = 1};
    int cut = 0;
    int right = 0;
    for (int tick = 0; tick < game->tick_count; tick += TICKS_PER_FRAME) {
        game_draw(game, tick, &picture);
        struct viewed_frame viewed = {
            .frame = tick,
            .time_s = (double)tick / options.fps,
            .picture = &picture,
            .view = {.x = game->truth[tick].view.x, .y = game->truth[tick].view.y},
            .flow = tick > 0 ? &flow : NULL};
        const struct shapes *shapes = shapes_find(finder, &viewed);
        struct shape clearest = {0};
        for (int i = 0; shapes && i < shapes->count; i++)
            if (shapes->items[i].clarity > clearest.clarity)
                clearest = shapes->items[i];
        cut += shapes != NULL;
        right += is_about(clearest.box, game->truth[clearest.frame].box);
    }
    shape_finder_free(finder);
    picture_free(&picture);
    game_free(game);
    return (double)right / cut;
}

static void parallax_layers_are_left_out(void **state)
{
    (void)state;
    struct game_options options = game_meadow();
    options.camera = GAME_CAMERA_LOCKED;
    assert_true(share_cut_out(options) > 0.5);
}

static void boots_apart_from_the_trunk_belong_to_it(void **state)
{
    (void)state;
    struct game_options options = game_meadow();
    options.look = GAME_PIECES;
    options.parallax = false;
    assert_true(share_cut_out(options) > 0.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parallax_layers_are_left_out),
        cmocka_unit_test(boots_apart_from_the_trunk_belong_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
