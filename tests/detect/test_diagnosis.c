// What the user is told when the sprite that was followed is no player.
#include "detect/diagnosis.h"
#include "support/check.h"

#include <string.h>

static struct failure fail_with_runner_up(int jumps_seen)
{
    struct observation still[] = {{.sighting = SIGHTING_SEEN, .box = {10, 20, 8, 8}}};
    struct choice choice = {
        CHOICE_AUTOMATIC, .count = 2,
        .candidates = {{.box = still->box}, {30, {100, 50, 16, 24}, .jumps_seen = jumps_seen}}};
    struct grid grid = {.scale_x = 1, .scale_y = 1, .width = 256, .height = 240};
    struct notes notes = {0};
    struct failure failure = {0};
    assert_false(choice_confirm(&choice, &(struct track){still, 1, .poses = NULL}, false, 0, &grid,
                                &notes, &failure));
    assert_int_equal(failure.status, STATUS_NOTHING);
    return failure;
}

static void a_runner_up_is_offered_only_if_it_jumps(void **state G_GNUC_UNUSED)
{
    struct failure jumping = fail_with_runner_up(2);
    struct failure idle = fail_with_runner_up(0);
    assert_non_null(strstr(jumping.message, "try --sprite 100,50,16,24 --at 30"));
    assert_non_null(strstr(idle.message, "nothing was seen to jump"));
    assert_null(strstr(idle.message, "--at 30"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_runner_up_is_offered_only_if_it_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
