// Special moves are reported where the player makes them, and nowhere else.
#include "motion/take.h"
#include "support/check.h"

static const struct rule PLAIN = {.launch = 5, .gravity_rise = 0.25, .gravity_fall = 0.25};
enum { RISE_TICKS = 20 };

static struct take *after_two_jumps(void **state)
{
    struct take *take = *state;
    take->knows_contacts = true;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    return take;
}

static int count_moves(struct take *take, enum move_kind kind)
{
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    int count = 0;
    for (int i = 0; i < analysis->move_count; i++)
        count += analysis->moves[i].kind == kind;
    return count;
}

static void burst(struct take *take, double speed_px_tick, int ticks)
{
    take->speed_x_px_tick = speed_px_tick;
    take_stand(take, ticks);
    take->speed_x_px_tick = 0;
    take_stand(take, 30);
}

static void a_burst_on_the_ground_is_a_dash(void **state)
{
    struct take *take = after_two_jumps(state);
    burst(take, 1.5, 60);
    burst(take, 5, 14);
    assert_int_equal(count_moves(take, MOVE_DASH), 1);
}

static void the_only_run_is_no_dash_however_brief(void **state)
{
    struct take *take = after_two_jumps(state);
    burst(take, 5, 14);
    assert_int_equal(count_moves(take, MOVE_DASH), 0);
}

static void a_few_long_steps_on_an_uneven_clock_are_no_dash(void **state)
{
    struct take *take = after_two_jumps(state);
    burst(take, 1.5, 60);
    burst(take, 7, 5);
    take_stand(take, 30);
    assert_int_equal(count_moves(take, MOVE_DASH), 1);
    analysis_free(&take->analysis);
    for (int frame = 0; frame <= take_frame(take); frame++)
        take_observation(take, frame)->time_sigma_ticks = 0.4F;
    assert_int_equal(count_moves(take, MOVE_DASH), 0);
}

static void a_burst_at_the_pace_of_a_running_jump_is_no_dash(void **state)
{
    struct take *take = after_two_jumps(state);
    take->speed_x_px_tick = 5;
    take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, INT_MAX, 48);
    burst(take, 0, 30);
    burst(take, 5, 14);
    assert_int_equal(count_moves(take, MOVE_DASH), 0);
}

static void a_short_run_after_a_sprite_turns_round_is_no_dash(void **state)
{
    struct take *take = after_two_jumps(state);
    take->x_px += 12; // its weapon goes to the other side
    burst(take, 3, 16);
    take_thin_out(take, 0, 2);
    assert_int_equal(take_analyse(take, TAKE_RATE / 2.0)->move_count, 0);
}

static void steering_off_at_the_top_is_no_dash(void **state)
{
    struct take *take = after_two_jumps(state);
    struct flight flight = {0};
    take_fly(take, &PLAIN, &flight, ALL_THE_WAY, RISE_TICKS - 3, 0);
    take->speed_x_px_tick = 4;
    take_fly(take, &PLAIN, &flight, ALL_THE_WAY, INT_MAX, 24);
    burst(take, 0, 1);
    assert_int_equal(count_moves(take, MOVE_DASH), 0);
}

// Meets a wall on the right just before the top, and comes down along it by `rule`.
static void jump_to_a_wall(struct take *take, const struct rule *rule, double landing_px)
{
    double floor_px = take->height_px + landing_px;
    struct flight flight = {0};
    take->speed_x_px_tick = 1.5;
    take_fly(take, &PLAIN, &flight, ALL_THE_WAY, RISE_TICKS - 3, floor_px);
    take->speed_x_px_tick = 0;
    int arrival = take_frame(take);
    take_fly(take, rule, &flight, ALL_THE_WAY, INT_MAX, floor_px);
    take_touch(take, SIDE_RIGHT, CONTACT_LEVEL, take_frame(take) - arrival);
    take_stand(take, 30);
}

static void a_slow_descent_along_a_wall_is_a_slide(void **state)
{
    struct take *take = after_two_jumps(state);
    struct rule sliding = PLAIN;
    sliding.terminal = 1;
    jump_to_a_wall(take, &sliding, 0);
    assert_int_equal(count_moves(take, MOVE_WALL_SLIDE), 1);
}

static void a_short_free_fall_along_a_wall_is_no_slide(void **state)
{
    struct take *take = after_two_jumps(state);
    take_fall(take, &PLAIN, 160);
    jump_to_a_wall(take, &PLAIN, 32);
    assert_int_equal(count_moves(take, MOVE_WALL_SLIDE), 0);
}

// At 15 pictures a second, the track lags for two of them, at any moment of the fall.
static void a_hitch_in_a_fall_along_a_wall_is_no_slide(void **state G_GNUC_UNUSED)
{
    for (int from_end = 8; from_end < 16; from_end++) {
        struct take take = take_new();
        jump_to_a_wall(after_two_jumps(&(void *){&take}), &PLAIN, -60);
        take_thin_out(&take, 0, 4);
        struct observation *hitch = take_observation(&take, take_frame(&take) - from_end);
        for (int i = 0; i < 2; i++) {
            hitch[i].body_y = hitch[i - 1].body_y + 2;
            hitch[i].foot_y = hitch[i - 1].foot_y + 2;
        }
        assert_int_equal(take_analyse(&take, TAKE_RATE / 4.0)->move_count, 0);
        take_free(&take);
    }
}

static void a_jump_just_after_a_ledge_is_late(void **state)
{
    struct take *take = after_two_jumps(state);
    take->speed_x_px_tick = 2;
    take_stand(take, 30);
    take_fly(take, &PLAIN, &(struct flight){.tick = 1}, ALL_THE_WAY, 4, -INFINITY);
    take_jump(take, &PLAIN, ALL_THE_WAY, -12);
    assert_int_equal(count_moves(take, MOVE_LATE_JUMP), 1);
}

static void a_jump_at_once_from_a_lower_floor_is_not_late(void **state)
{
    struct take *take = after_two_jumps(state);
    take->speed_x_px_tick = 2;
    take_stand(take, 30);
    take_fly(take, &PLAIN, &(struct flight){.tick = 1}, ALL_THE_WAY, INT_MAX, -TAKE_TILE_PX);
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    assert_int_equal(count_moves(take, MOVE_LATE_JUMP), 0);
}

// The enemy is gone in the frame in which it is hit.
static void a_stomp_just_after_a_ledge_is_no_late_jump(void **state)
{
    struct take *take = after_two_jumps(state);
    struct rule bounce = PLAIN;
    bounce.launch = 3.2;
    take->speed_x_px_tick = 2;
    take_stand(take, 30);
    take_fly(take, &PLAIN, &(struct flight){.tick = 1}, ALL_THE_WAY, 4, -INFINITY);
    take_jump(take, &bounce, ALL_THE_WAY, -12);
    assert_int_equal(count_moves(take, MOVE_LATE_JUMP), 0);
}

// The game shows its jumping pose a frame before the player rises.
static void a_pose_that_is_drawn_lower_is_no_fall_off_a_ledge(void **state)
{
    struct take *take = after_two_jumps(state);
    take->speed_x_px_tick = 2;
    take_stand(take, 30);
    take_fly(take, &PLAIN, &(struct flight){.tick = 1, .speed = -0.75}, ALL_THE_WAY, 1, -INFINITY);
    int first = take_frame(take);
    take_jump(take, &PLAIN, ALL_THE_WAY, 1);
    for (int frame = first; frame < first + 30; frame++)
        take_observation(take, frame)->pose = 7;
    assert_int_equal(count_moves(take, MOVE_LATE_JUMP), 0);
}

static void the_top_of_a_flight_is_no_ledge(void **state)
{
    struct take *take = after_two_jumps(state);
    struct rule floaty = {.launch = 2, .gravity_rise = 0.06, .gravity_fall = 0.25};
    take->speed_x_px_tick = 2;
    int takeoff = take_frame(take);
    take_fly(take, &floaty, &(struct flight){0}, ALL_THE_WAY, INT_MAX, 22);
    for (int frame = takeoff - 35; frame < takeoff + 8; frame++)
        take_observation(take, frame)->sighting = SIGHTING_LOST;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    assert_int_equal(count_moves(take, MOVE_LATE_JUMP), 0);
}

// As when the push is added to the speed of a fall that has hardly begun.
static void weak_jumps_from_thin_air_are_no_rule(void **state)
{
    struct take *take = after_two_jumps(state);
    struct rule weak = PLAIN;
    weak.launch = 4.2;
    for (int i = 0; i < 3; i++) {
        take_jump(take, &PLAIN, ALL_THE_WAY, 0);
        take_touch(take, SIDE_UNDER, CONTACT_NOTHING, 2);
        take_jump(take, &weak, ALL_THE_WAY, 0);
    }
    assert_int_equal(take_analyse(take, TAKE_RATE)->model_count, 1);
    assert_near(take->analysis.models[0].rule.launch, PLAIN.launch, 0.03);
}

// Slides down a wall, and jumps straight up it.
static void wall_jumps_without_a_kick(void **state)
{
    struct take *take = after_two_jumps(state);
    struct rule sliding = PLAIN;
    sliding.terminal = 1;
    struct rule off_wall = PLAIN;
    off_wall.launch = 6.5;
    for (int i = 0; i < 2; i++) {
        struct flight flight = {0};
        take->speed_x_px_tick = 1.5;
        take_fly(take, &PLAIN, &flight, ALL_THE_WAY, RISE_TICKS, 0);
        take->speed_x_px_tick = 0;
        take_fly(take, &sliding, &flight, ALL_THE_WAY, 16, 0);
        take_touch(take, SIDE_RIGHT, CONTACT_LEVEL, 16);
        take_jump(take, &off_wall, ALL_THE_WAY, -take->height_px);
    }
    assert_int_equal(count_moves(take, MOVE_WALL_JUMP), 2);
    assert_near(
        moves_figure(take->analysis.moves, take->analysis.move_count, MOVE_WALL_JUMP, MOVE_LAUNCH),
        6.5, 0.2);
}

// It lands against a pipe, on ground too thin to be seen, and jumps back.
static void one_turn_at_a_wall_is_no_wall_jump(void **state)
{
    struct take *take = after_two_jumps(state);
    take->speed_x_px_tick = 1.5;
    take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, INT_MAX, 0);
    take->speed_x_px_tick = 0;
    take_stand(take, 14);
    take_touch(take, SIDE_RIGHT, CONTACT_LEVEL, 14);
    take_touch(take, SIDE_UNDER, CONTACT_NOTHING, 14);
    take->speed_x_px_tick = -1.5;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    assert_int_equal(take_analyse(take, TAKE_RATE)->move_count, 0);
}

static void one_late_jump_among_many_is_a_mishap(void **state)
{
    struct take *take = after_two_jumps(state);
    for (int i = 0; i < 20; i++)
        take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    take->speed_x_px_tick = 2;
    take_stand(take, 30);
    take_fly(take, &PLAIN, &(struct flight){.tick = 1}, ALL_THE_WAY, 4, -INFINITY);
    take_jump(take, &PLAIN, ALL_THE_WAY, -12);
    assert_int_equal(count_moves(take, MOVE_LATE_JUMP), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TAKE_TEST(a_burst_on_the_ground_is_a_dash),
        TAKE_TEST(the_only_run_is_no_dash_however_brief),
        TAKE_TEST(a_few_long_steps_on_an_uneven_clock_are_no_dash),
        TAKE_TEST(a_burst_at_the_pace_of_a_running_jump_is_no_dash),
        TAKE_TEST(a_short_run_after_a_sprite_turns_round_is_no_dash),
        TAKE_TEST(steering_off_at_the_top_is_no_dash),
        TAKE_TEST(a_slow_descent_along_a_wall_is_a_slide),
        TAKE_TEST(a_short_free_fall_along_a_wall_is_no_slide),
        cmocka_unit_test(a_hitch_in_a_fall_along_a_wall_is_no_slide),
        TAKE_TEST(a_jump_just_after_a_ledge_is_late),
        TAKE_TEST(a_jump_at_once_from_a_lower_floor_is_not_late),
        TAKE_TEST(a_stomp_just_after_a_ledge_is_no_late_jump),
        TAKE_TEST(a_pose_that_is_drawn_lower_is_no_fall_off_a_ledge),
        TAKE_TEST(the_top_of_a_flight_is_no_ledge),
        TAKE_TEST(wall_jumps_without_a_kick),
        TAKE_TEST(one_turn_at_a_wall_is_no_wall_jump),
        TAKE_TEST(one_late_jump_among_many_is_a_mishap),
        TAKE_TEST(weak_jumps_from_thin_air_are_no_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
