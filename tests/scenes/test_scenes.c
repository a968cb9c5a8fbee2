// The named scenes that are quick to run must pass, and so must a few of the random ones.
#include "scenes/scene.h"

#include <string.h>

enum { RANDOM_SCENES = 100 };

static struct scene find_scene(unsigned seed, const char *name)
{
    g_autoptr(GArray) scenes = scenes_new(seed, RANDOM_SCENES);
    for (guint i = 0; i < scenes->len; i++)
        if (strcmp(g_array_index(scenes, struct scene, i).name, name) == 0)
            return g_array_index(scenes, struct scene, i);
    g_error("no scene is named %s", name);
}

static void assert_passes(unsigned seed, const char *name)
{
    struct scene scene = find_scene(seed, name);
    struct score score = scene_score(&scene);
    assert_string_equal(score.faults, "");
    assert_false(score.warned);
}

static void scene_passes(void **state)
{
    assert_passes(0, *state);
}

static void a_wide_first_box_takes_in_no_sky(void **state G_GNUC_UNUSED)
{
    assert_passes(41, "38-fox-locked-window-unaided");
}

static void a_cloud_that_rises_with_the_camera_is_no_player(void **state G_GNUC_UNUSED)
{
    assert_passes(43, "61-fox-locked-h264-unaided");
}

static void no_hold_stands_in_for_a_heavier_fall(void **state G_GNUC_UNUSED)
{
    assert_passes(41, "77-squashing-eased-gif15");
    assert_passes(42, "06-squashing-locked-own-unaided");
}

// A clip that is played a fifth too fast shows a launch and a gravity that the game lacks.
static void a_wrong_measurement_fails(void **state)
{
    (void)state;
    struct scene scene = find_scene(0, "rule-lone-jump");
    scene.options.script = "12 42J 12 42J 12";
    scene.recorder =
        &(struct recorder){"fast", "clip.avi", "-vf setpts=N/72/TB -r 72 -c:v utvideo", {0}};
    struct score score = scene_score(&scene);
    assert_true(score.wrong);
    assert_true(score.good);
    assert_non_null(strstr(score.faults, "gravity_rise +4"));
}

#define SCENE_TEST(name)                                                                           \
    {                                                                                              \
        name, scene_passes, NULL, NULL, name                                                       \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST("track-camouflage"),
        SCENE_TEST("track-parallax-colours"),
        SCENE_TEST("track-wading"),
        SCENE_TEST("track-passer-by"),
        SCENE_TEST("track-power-up"),
        cmocka_unit_test(a_wrong_measurement_fails),
        cmocka_unit_test(a_wide_first_box_takes_in_no_sky),
        cmocka_unit_test(a_cloud_that_rises_with_the_camera_is_no_player),
        cmocka_unit_test(no_hold_stands_in_for_a_heavier_fall),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
