// What happens to the player besides its own jumps never becomes a rule or the headline.
#include <math.h>

#include "events/events.h"
#include "events/plain_take.h"
#include "support/check.h"

static void stomps_that_outnumber_the_jumps(void **state)
{
    struct take *take = after_two_jumps(state);
    struct rule bounce = PLAIN;
    bounce.launch = 3.5;
    take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, INT_MAX, 14);
    int takeoff = take_frame(take);
    for (int i = 0; i < 6; i++) {
        take_touch(take, SIDE_UNDER, CONTACT_THING, 1);
        take_fly(take, &bounce, &(struct flight){0}, ALL_THE_WAY, INT_MAX, i < 5 ? 14 : 0);
    }
    take_stand(take, 30);
    assert_int_equal(expect_plain_rule(take, takeoff)->kind, JUMP_BOUNCE);
}

static void small_stomps_on_an_enemy_that_cannot_be_seen(void **state)
{
    struct take *take = after_two_jumps(state);
    int takeoff = 0;
    for (int i = 0; i < 4; i++) {
        takeoff = take_stomp(take, &PLAIN, 9 + 7 * i, 2.3);
        take_observation(take, takeoff)->contacts[SIDE_UNDER] = CONTACT_NOTHING;
    }
    assert_int_equal(expect_plain_rule(take, takeoff)->kind, JUMP_BOUNCE);
}

static void a_spring(void **state)
{
    struct take *take = after_two_jumps(state);
    take_stomp(take, &PLAIN, 12, 8);
    int takeoff = take_stomp(take, &PLAIN, 12, 8);
    assert_int_equal(expect_plain_rule(take, takeoff)->kind, JUMP_BOUNCE);
}

static void ceilings_at_several_heights(void **state)
{
    struct take *take = after_two_jumps(state);
    take_bump(take, &PLAIN, 5);
    take_bump(take, &PLAIN, 8);
    int takeoff = take_bump(take, &PLAIN, 11);
    assert_int_equal(expect_plain_rule(take, takeoff)->kind, JUMP_BUMP);
}

static void ceilings_that_the_sprite_stops_short_of(void **state)
{
    struct take *take = after_two_jumps(state);
    int takeoff = 0;
    for (int ticks = 5; ticks <= 11; ticks += 3)
        takeoff = take_bump(take, &PLAIN, ticks);
    for (int frame = 0; frame <= take_frame(take); frame++) {
        unsigned char *contacts = take_observation(take, frame)->contacts;
        contacts[SIDE_HEADROOM] = contacts[SIDE_OVER];
        contacts[SIDE_OVER] = CONTACT_NOTHING;
    }
    assert_int_equal(expect_plain_rule(take, takeoff)->kind, JUMP_BUMP);
}

static void a_jump_straight_after_landing_on_a_new_ledge(void **state)
{
    struct take *take = after_two_jumps(state);
    int takeoff = 0;
    for (int i = 0; i < 3; i++) {
        take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, INT_MAX, take->height_px + 41);
        takeoff = take_frame(take);
    }
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    assert_int_equal(expect_plain_rule(take, takeoff)->kind, JUMP_FULL);
}

static void a_lift_that_adds_its_speed(void **state)
{
    struct take *take = after_two_jumps(state);
    struct rule carried = PLAIN;
    carried.launch += 1;
    int takeoff = 0;
    for (int i = 0; i < 3; i++) {
        take_move(take, 1, 40);
        takeoff = take_jump(take, &carried, ALL_THE_WAY, 0);
    }
    assert_int_equal(expect_plain_rule(take, takeoff)->cause, CAUSE_LIFT);
}

static void knocks_from_the_side(void **state)
{
    struct take *take = after_two_jumps(state);
    struct rule knock = PLAIN;
    knock.launch = 3;
    int takeoff = 0;
    for (int i = 0; i < 3; i++) {
        take_touch(take, SIDE_RIGHT, CONTACT_THING, 3);
        take->speed_x_px_tick = -2;
        takeoff = take_frame(take);
        take_fly(take, &knock, &(struct flight){0}, ALL_THE_WAY, INT_MAX, 0);
        take->speed_x_px_tick = 0;
        take_stand(take, 30);
    }
    assert_int_equal(expect_plain_rule(take, takeoff)->cause, CAUSE_KNOCK);
}

// It goes a little higher than a jump, under a lighter gravity, so the jumps would pass for short.
static void the_hop_of_a_player_who_dies_is_no_jump(void **state)
{
    struct take *take = after_two_jumps(state);
    struct rule hop = {.launch = 4.2, .gravity_rise = 0.14, .gravity_fall = 0.14};
    int takeoff = take_frame(take);
    take_fly(take, &hop, &(struct flight){0}, ALL_THE_WAY, 70, -INFINITY);
    assert_int_equal(expect_plain_rule(take, takeoff)->cause, CAUSE_KNOCK);
}

static void a_jump_through_ground_that_has_crumbled_is_still_a_jump(void **state)
{
    struct take *take = after_two_jumps(state);
    int takeoff = take_frame(take);
    take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, 50, -INFINITY);
    assert_int_equal(expect_plain_rule(take, takeoff)->kind, JUMP_FULL);
}

static void a_dash_in_the_air(void **state)
{
    struct take *take = after_two_jumps(state);
    int takeoff = 0;
    for (int ticks = 6; ticks <= 10; ticks += 4) {
        takeoff = take_frame(take);
        take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, ticks, 0);
        take->speed_x_px_tick = 6;
        take_move(take, 0, 12);
        take->speed_x_px_tick = 0;
        take_fall(take, &PLAIN, take->height_px);
    }
    assert_int_equal(expect_plain_rule(take, takeoff)->ending, ENDING_DASH);
}

static void a_jump_that_never_lands_has_no_air_time(void **state)
{
    struct take *take = after_two_jumps(state);
    int takeoff = take_frame(take);
    take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, 55, -INFINITY);
    const struct jump *jump = expect_plain_rule(take, takeoff);
    assert_int_equal(jump->air_ticks, 0);
    assert_int_equal(jump->landing_frame, NO_FRAME);
}

static void a_jump_from_where_the_player_is_put_back_gets_no_false_height(void **state)
{
    struct take *take = after_two_jumps(state);
    int takeoff = take_frame(take);
    take->height_px += 150;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    for (int frame = takeoff + 1; frame <= takeoff + 8; frame++)
        take_observation(take, frame)->sighting = SIGHTING_LOST;
    take_thin_out(take, 0, 3);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE / 3.0);
    assert_true(analysis->jump_count >= 2);
    for (int i = 0; i < analysis->jump_count; i++)
        assert_near(analysis->jumps[i].height_px, PLAIN_HEIGHT_PX, 2);
}

static void a_fall_far_faster_than_the_rise_is_no_teleport(void **state)
{
    struct take *take = *state;
    for (int i = 0; i < 3; i++) {
        take_move(take, 2.5, 36);
        take_move(take, -6, 1);
        take_move(take, -12, 7);
        take_stand(take, 30);
    }
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(count_kind(analysis, JUMP_FULL), 3);
    assert_near(analysis->models[0].height_px, 90, 1);
    assert_near(analysis->models[0].rule.terminal, 12, 0.5);
}

// The player jumps in front of scenery, which looks like a ceiling at every height.
static void a_top_that_noise_flattens_is_no_bump(void **state)
{
    struct take *take = *state;
    take->noise_px = 0.8;
    for (int i = 0; i < 20; i++)
        take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    take_bump(take, &PLAIN, 8);
    take_touch(take, SIDE_OVER, CONTACT_LEVEL, take_frame(take));
    take_thin_out(take, 0, 2);
    struct track track = take_track(take);
    struct trace trace = trace_from_track(&track, TAKE_RATE / 2.0, TAKE_TILE_PX);
    struct events events = events_find(&trace);
    assert_int_equal(events.arcs.count, 21);
    for (int i = 0; i < events.arcs.count; i++)
        assert_int_equal(events.arcs.items[i].ending, i < 20 ? ENDING_LANDING : ENDING_CEILING);
    events_free(&events);
    trace_free(&trace);
}

static void a_floating_top_is_no_landing_on_a_ledge(void **state)
{
    struct take *take = *state;
    const struct rule floaty = {.launch = 4.5,
                                .gravity_rise = 0.17,
                                .gravity_fall = 0.45,
                                .apex_speed = 0.6,
                                .gravity_apex = 0.085};
    take->speed_x_px_tick = 2;
    for (int i = 0; i < 6; i++) {
        take_jump(take, &floaty, ALL_THE_WAY, 0);
        take_stand(take, i);
    }
    take_thin_out(take, 0, 2);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE / 2.0);
    assert_int_equal(count_kind(analysis, JUMP_FALL), 0);
    assert_int_equal(count_kind(analysis, JUMP_FULL), 6);
}

static void a_hang_at_the_top_is_part_of_the_jump(void **state)
{
    struct take *take = *state;
    static const int STEPS_PX[] = {5, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1, 1};
    enum { STEPS = G_N_ELEMENTS(STEPS_PX), HANG_TICKS = 9 };
    for (int jump = 0; jump < 4; jump++) {
        for (int i = 0; i < STEPS; i++)
            take_move(take, STEPS_PX[i], 1);
        take_stand(take, HANG_TICKS);
        for (int i = STEPS; i-- > 0;)
            take_move(take, -STEPS_PX[i], 1);
        take_stand(take, 30);
    }
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(analysis->jump_count, 4);
    assert_int_equal(analysis->jumps[0].air_ticks, 2 * STEPS + HANG_TICKS);
}

static void the_briefest_tap_lands_gently(void **state)
{
    struct take *take = *state;
    const struct rule slow = {.launch = 4, .gravity_rise = 0.125, .gravity_fall = 0.125};
    take_jump(take, &slow, ALL_THE_WAY, 0);
    take_jump(take, &slow, ALL_THE_WAY, 0);
    take_stand(take, 1);
    take_move(take, 5, 1);
    take_fall(take, &slow, 5);
    take_thin_out(take, 0, 2);
    assert_int_equal(take_analyse(take, TAKE_RATE / 2.0)->jump_count, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TAKE_TEST(stomps_that_outnumber_the_jumps),
        TAKE_TEST(small_stomps_on_an_enemy_that_cannot_be_seen),
        TAKE_TEST(a_spring),
        TAKE_TEST(ceilings_at_several_heights),
        TAKE_TEST(ceilings_that_the_sprite_stops_short_of),
        TAKE_TEST(a_top_that_noise_flattens_is_no_bump),
        TAKE_TEST(a_jump_straight_after_landing_on_a_new_ledge),
        TAKE_TEST(a_lift_that_adds_its_speed),
        TAKE_TEST(knocks_from_the_side),
        TAKE_TEST(the_hop_of_a_player_who_dies_is_no_jump),
        TAKE_TEST(a_jump_through_ground_that_has_crumbled_is_still_a_jump),
        TAKE_TEST(a_dash_in_the_air),
        TAKE_TEST(a_fall_far_faster_than_the_rise_is_no_teleport),
        TAKE_TEST(a_jump_that_never_lands_has_no_air_time),
        TAKE_TEST(a_jump_from_where_the_player_is_put_back_gets_no_false_height),
        TAKE_TEST(a_floating_top_is_no_landing_on_a_ledge),
        TAKE_TEST(a_hang_at_the_top_is_part_of_the_jump),
        TAKE_TEST(the_briefest_tap_lands_gently),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
