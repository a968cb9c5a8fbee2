// The named scenes that are quick to run must pass.
#include "scenes/scene.h"

#include <string.h>

static struct scene find_scene(const char *name)
{
    g_autoptr(GArray) scenes = scenes_new(0, 0);
    for (guint i = 0; i < scenes->len; i++)
        if (strcmp(g_array_index(scenes, struct scene, i).name, name) == 0)
            return g_array_index(scenes, struct scene, i);
    g_error("no scene is named %s", name);
}

static void scene_passes(void **state)
{
    struct scene scene = find_scene(*state);
    struct score score = scene_score(&scene);
    assert_string_equal(score.faults, "");
    assert_false(score.warned);
}

// A clip that is played a fifth too fast shows a launch and a gravity that the game lacks.
static void a_wrong_measurement_fails(void **state)
{
    (void)state;
    struct scene scene = find_scene("rule-lone-jump");
    scene.recorder =
        &(struct recorder){"fast", "clip.avi", "-vf setpts=N/72/TB -r 72 -c:v utvideo", {0}};
    struct score score = scene_score(&scene);
    assert_true(score.wrong);
    assert_non_null(strstr(score.faults, "gravity_rise +4"));
}

#define SCENE_TEST(name)                                                                           \
    {                                                                                              \
        name, scene_passes, NULL, NULL, name                                                       \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST("track-camouflage"), SCENE_TEST("track-parallax-colours"),
        SCENE_TEST("track-wading"),     SCENE_TEST("track-passer-by"),
        SCENE_TEST("track-power-up"),   cmocka_unit_test(a_wrong_measurement_fails),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
