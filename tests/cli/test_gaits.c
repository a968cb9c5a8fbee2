// What `compare` says of sideways movement.
#include "cli/made_games.h"
#include "support/check.h"
#include "support/files.h"

static struct made_game moving_at(double top_speed, double run_speed)
{
    struct made_game game = original();
    game.top_speed = top_speed;
    game.run_speed = run_speed;
    return game;
}

static void two_clips_may_show_other_pairs_of_three_gaits(void **state G_GNUC_UNUSED)
{
    save_report("slow.json", moving_at(1.5, 2.5));
    save_report("fast.json", moving_at(2.5, 3.5));
    expect_words("slow.json fast.json", "Sideways movement was not compared");
    expect_words("fast.json slow.json", "Sideways movement was not compared");
    save_report("faster.json", moving_at(2.1, 3.5));
    expect_words("slow.json faster.json", "Top speed is 40% high");
}

static void a_start_that_seems_instant_may_hide_a_brief_one(void **state G_GNUC_UNUSED)
{
    struct made_game game = moving_at(3, 0);
    game.start = (struct easing){LAW_LINEAR, {.value = 0.5, .low = 0.48, .high = 0.52}, 0};
    save_report("gradual.json", game);
    game.start = (struct easing){.law = LAW_INSTANT, .longest_ticks = 2};
    save_report("exact.json", game);
    expect_words("gradual.json exact.json", "Different");
    game.start.longest_ticks = 6;
    save_report("noisy.json", game);
    expect_words("gradual.json noisy.json", "to tell: time to top speed");
}

static void a_walk_is_no_part_of_the_double_jump(void **state G_GNUC_UNUSED)
{
    struct made_game game = moving_at(2, 0);
    game.rules[1] = game.rules[0];
    game.kinds[1] = MODEL_DOUBLE;
    save_report("both.json", game);
    game.rules[0].launch *= 1.035;
    game.top_speed *= 1.1;
    save_report("remake.json", game);
    expect_words("both.json remake.json", "- Top speed is 10% high");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_clips_may_show_other_pairs_of_three_gaits),
        cmocka_unit_test(a_start_that_seems_instant_may_hide_a_brief_one),
        cmocka_unit_test(a_walk_is_no_part_of_the_double_jump),
    };
    return cmocka_run_group_tests(tests, original_enter, scratch_leave);
}
