#include "grid/distortion.h"
#include "support/check.h"

#include <math.h>

enum { WIDTH = 480, HEIGHT = 400, SQUARE_PX = 50 };

static const double complex MIDDLE = (WIDTH - 1) / 2.0 + (HEIGHT - 1) / 2.0 * I;

static double soft_stripe(double px)
{
    return tanh(sin(G_PI * px / SQUARE_PX) * SQUARE_PX / 4);
}

static struct picture draw_squares(struct distortion bend)
{
    struct picture picture = picture_new(WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            double complex at =
                lens_unbend(&(struct lens){.distortion = bend}, 0, x + I * y - MIDDLE);
            picture_row(&picture, 0, y)[x] =
                (uint8_t)lround(128 + 90 * soft_stripe(creal(at)) * soft_stripe(cimag(at)));
        }
    }
    return picture;
}

static void expect_found(struct distortion bend)
{
    struct picture picture = draw_squares(bend);
    struct lens found = {.distortion = distortion_find(&picture)};
    static const double complex points[] = {150 + 120 * I, -150 + 120 * I, 100 - 150 * I};
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++)
        assert_near(cabs(lens_bend(&found, 0, points[i]) -
                         lens_bend(&(struct lens){.distortion = bend}, 0, points[i])),
                    0, 1);
    picture_free(&picture);
}

static void finds_a_turn_a_bulge_and_a_keystone(void **state G_GNUC_UNUSED)
{
    expect_found((struct distortion){.turn_rad = -0.04});
    expect_found((struct distortion){.bulge_per_px2 = -6e-7});
    expect_found((struct distortion){.turn_rad = 0.02, .keystone_per_px = 2e-4 - 3e-4 * I});
}

static void leaves_a_straight_picture_and_a_slope_alone(void **state G_GNUC_UNUSED)
{
    struct picture picture = draw_squares((struct distortion){0});
    assert_true(lens_is_plain(&(struct lens){.distortion = distortion_find(&picture)}));
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            picture_row(&picture, 0, y)[x] = (uint8_t)lround(128 + 90 * soft_stripe(y + x / 10.0));
    assert_true(lens_is_plain(&(struct lens){.distortion = distortion_find(&picture)}));
    picture_free(&picture);
}

static void straightens_what_was_bent(void **state G_GNUC_UNUSED)
{
    struct lens lens = {.distortion = {0.05, -6e-7, 2e-4}};
    struct picture bent = draw_squares(lens.distortion);
    struct picture wanted = draw_squares((struct distortion){0});
    struct picture straight = picture_new(WIDTH, HEIGHT);
    lens_straighten(&lens, 0, &bent, &straight);
    for (int y = SQUARE_PX; y < HEIGHT - SQUARE_PX; y++)
        for (int x = SQUARE_PX; x < WIDTH - SQUARE_PX; x++)
            assert_near(picture_row(&straight, 0, y)[x], picture_row(&wanted, 0, y)[x], 10);
    picture_free(&bent);
    picture_free(&wanted);
    picture_free(&straight);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_a_turn_a_bulge_and_a_keystone),
        cmocka_unit_test(leaves_a_straight_picture_and_a_slope_alone),
        cmocka_unit_test(straightens_what_was_bent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
