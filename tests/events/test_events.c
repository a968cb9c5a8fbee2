// What happens to the player besides its own jumps never becomes a rule or the headline.
#include <math.h>

#include "events/events.h"
#include "motion/take.h"
#include "support/check.h"

static const struct rule PLAIN = {.launch = 5, .gravity_rise = 0.25, .gravity_fall = 0.25};
enum { PLAIN_HEIGHT_PX = 53 };

static struct take *after_two_jumps(void **state)
{
    struct take *take = *state;
    take->knows_contacts = true;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    return take;
}

// Returns the jump that takes off in that frame.
static const struct jump *expect_plain_rule(struct take *take, int takeoff_frame)
{
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(analysis->model_count, 1);
    assert_near(analysis->models[0].rule.launch, PLAIN.launch, 0.03);
    for (enum part part = PART_GRAVITY_FALL; part < PART_COUNT; part++)
        assert_false(rule_has_value(&analysis->models[0].rule, part));
    assert_near(analysis->article.height_px, PLAIN_HEIGHT_PX, 0);
    assert_near(analysis->models[0].shortest_height_px, PLAIN_HEIGHT_PX, 1);
    assert_int_equal(take->notes.warnings.count, 0);
    int index = 0;
    while (index + 1 < analysis->jump_count && analysis->jumps[index].takeoff_frame < takeoff_frame)
        index++;
    assert_int_equal(analysis->jumps[index].takeoff_frame, takeoff_frame);
    return &analysis->jumps[index];
}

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

static void a_jump_right_after_one_long_picture(void **state)
{
    struct take *take = *state;
    int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    for (int frame = takeoff + 1; frame <= take_frame(take); frame++)
        take_observation(take, frame)->tick += TAKE_RATE;
    assert_int_equal(expect_plain_rule(take, takeoff)->kind, JUMP_FULL);
}

static void fast_forward_in_a_part_of_the_clip(void **state)
{
    struct take *take = after_two_jumps(state);
    struct rule doubled = {.launch = 9.75, .gravity_rise = 1, .gravity_fall = 1};
    take_jump(take, &doubled, ALL_THE_WAY, 0);
    take_jump(take, &doubled, ALL_THE_WAY, 0);
    assert_int_equal(take_analyse(take, TAKE_RATE)->model_count, 1);
    assert_true(notes_has(&take->notes.warnings, "speed-changes"));
}

static void two_games_in_one_clip(void **state)
{
    struct take *take = after_two_jumps(state);
    take_observation(take, take_frame(take) - 15)->cut = true;
    struct rule other = {.launch = 7, .gravity_rise = 0.33, .gravity_fall = 0.33};
    take_jump(take, &other, ALL_THE_WAY, 0);
    take_jump(take, &other, ALL_THE_WAY, 0);
    take_analyse(take, TAKE_RATE);
    assert_true(notes_has(&take->notes.warnings, "games-mixed"));
}

static int count_kind(const struct analysis *analysis, enum jump_kind kind)
{
    int count = 0;
    for (int i = 0; i < analysis->jump_count; i++)
        count += analysis->jumps[i].kind == kind;
    return count;
}

// Each picture shows a moment up to a third of its interval early or late, and nothing says so.
static void an_uneven_capture_splits_no_jump(void **state)
{
    struct take *take = *state;
    struct rule large = {.launch = 10, .gravity_rise = 0.4, .gravity_fall = 0.4};
    for (int i = 0; i < 5; i++)
        take_jump(take, &large, ALL_THE_WAY, 0);
    int kept = 0;
    for (int frame = 1; frame < take_frame(take); frame += 3, kept++) {
        struct observation *observation = take_observation(take, kept);
        *observation = *take_observation(take, frame + g_rand_int_range(take->random, -1, 2));
        observation->frame = observation->tick = kept;
    }
    g_array_set_size(take->observations, kept);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE / 3.0);
    assert_int_equal(analysis->jump_count, 5);
    assert_int_equal(count_kind(analysis, JUMP_FULL), 5);
    assert_near(analysis->models[0].rule.gravity_rise, 9 * 0.4, 0.2);
    assert_int_equal(analysis->models[0].rule.release, RELEASE_NONE);
}

// The corner of a crate gives two of them a push on the way up.
static void the_full_jump_is_the_highest_that_recurs(void **state)
{
    struct take *take = after_two_jumps(state);
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    for (int i = 0; i < 2; i++) {
        struct flight flight = {0};
        take_fly(take, &PLAIN, &flight, ALL_THE_WAY, 10, 0);
        flight.speed += 0.8;
        take_fly(take, &PLAIN, &flight, ALL_THE_WAY, INT_MAX, 0);
        take_stand(take, 30);
    }
    int takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    assert_int_equal(expect_plain_rule(take, takeoff)->kind, JUMP_FULL);
    assert_int_equal(count_kind(&take->analysis, JUMP_FULL), 4);
    assert_int_equal(count_kind(&take->analysis, JUMP_SHORT), 0);
}

static void a_flight_that_no_rule_explains_is_not_short(void **state)
{
    struct take *take = after_two_jumps(state);
    struct rule floaty = {.launch = 2, .gravity_rise = 0.08, .gravity_fall = 0.08};
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    int takeoff = take_jump(take, &floaty, ALL_THE_WAY, 0);
    assert_int_equal(expect_plain_rule(take, takeoff)->kind, JUMP_OTHER);
}

static void a_landing_behind_a_bush_is_no_double_jump(void **state)
{
    struct take *take = after_two_jumps(state);
    int takeoff = 0;
    for (int i = 0; i < 2; i++) {
        take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, INT_MAX, 0);
        take_stand(take, 4);
        takeoff = take_jump(take, &PLAIN, ALL_THE_WAY, 0);
        for (int frame = takeoff - 8; frame <= takeoff + 3; frame++)
            take_observation(take, frame)->sighting = SIGHTING_INFERRED;
    }
    const struct jump *jump = expect_plain_rule(take, takeoff);
    assert_int_equal(jump->kind, JUMP_FULL);
    assert_near(jump->height_px, PLAIN_HEIGHT_PX, 1);
}

// Nothing tells what is under the player, as in a log or before a busy backdrop.
static void double_jumps_in_the_rise_and_at_the_top(void **state)
{
    struct take *take = *state;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    for (int ticks = 12; ticks <= 20; ticks += 8) {
        take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, ticks, 0);
        take_jump(take, &PLAIN, ALL_THE_WAY, -take->height_px);
    }
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(count_kind(analysis, JUMP_DOUBLE), 2);
    assert_int_equal(analysis->model_count, 2);
    assert_int_equal(analysis->models[1].kind, MODEL_DOUBLE);
    assert_near(analysis->models[1].rule.launch, PLAIN.launch, 0.1);
    assert_near(analysis->article.height_px, PLAIN_HEIGHT_PX, 0);
}

static void double_jumps_into_a_ceiling_show_their_rule(void **state)
{
    struct take *take = *state;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    for (int i = 0; i < 2; i++) {
        take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, 20 + i, 0);
        take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, 10, 0);
        take_fall(take, &PLAIN, take->height_px);
    }
    assert_int_equal(take_analyse(take, TAKE_RATE)->model_count, 2);
    assert_near(take->analysis.models[1].rule.launch, PLAIN.launch, 0.15);
}

static void a_tap_is_not_the_headline(void **state)
{
    struct take *take = *state;
    struct rule rule = PLAIN;
    rule.release = RELEASE_CAP;
    rule.release_value = 3;
    take_jump(take, &rule, 1, 0);
    take_jump(take, &rule, ALL_THE_WAY, 0);
    take_thin_out(take, 0, 6);
    assert_near(take_analyse(take, TAKE_RATE / 6.0)->article.height_px, PLAIN_HEIGHT_PX, 2);
}

static void a_double_jump_is_seen_at_a_low_rate(void **state)
{
    struct take *take = after_two_jumps(state);
    take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, 18, 0);
    take_jump(take, &PLAIN, ALL_THE_WAY, -take->height_px);
    take_thin_out(take, 0, 4);
    assert_int_equal(count_kind(take_analyse(take, TAKE_RATE / 4.0), JUMP_DOUBLE), 1);
}

// The game lets go of the button itself, so each full jump looks like a higher one cut short.
static void equal_jumps_that_end_their_own_rise_are_full(void **state)
{
    struct take *take = *state;
    struct rule rule = {.launch = 3.5,
                        .gravity_rise = 0.06,
                        .gravity_fall = 0.31,
                        .release = RELEASE_GRAVITY_TO_LANDING,
                        .release_value = 0.31};
    const int held_ticks[] = {25, 6, 25, 14, 25, 19};
    for (size_t i = 0; i < G_N_ELEMENTS(held_ticks); i++)
        take_jump(take, &rule, held_ticks[i], 0);
    take_thin_out(take, 0, 2);
    const struct analysis *analysis = take_analyse(take, TAKE_RATE / 2.0);
    assert_int_equal(count_kind(analysis, JUMP_FULL), 3);
    assert_near(analysis->models[0].height_px, rule_summary(&rule, 26).height_px, 2);
}

// As when the player catches hold of a ladder.
static void a_rise_that_never_slows_gives_no_rule(void **state)
{
    struct take *take = *state;
    struct rule floating = {.launch = 9, .gravity_rise = 0.02, .gravity_fall = 0.02};
    for (int i = 0; i < 2; i++) {
        take_fly(take, &floating, &(struct flight){0}, ALL_THE_WAY, 16 + i, 0);
        take_stand(take, 30);
    }
    assert_int_equal(take_analyse(take, TAKE_RATE)->model_count, 0);
}

static void double_jumps_before_a_backdrop_that_passes_for_ground(void **state)
{
    struct take *take = after_two_jumps(state);
    for (int i = 0; i < 2; i++) {
        take_fly(take, &PLAIN, &(struct flight){0}, ALL_THE_WAY, 24, 0);
        take_touch(take, SIDE_UNDER, CONTACT_LEVEL, 24);
        take_jump(take, &PLAIN, ALL_THE_WAY, -take->height_px);
    }
    assert_int_equal(count_kind(take_analyse(take, TAKE_RATE), JUMP_DOUBLE), 2);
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

// As when the first of the marks is a little high.
static void the_only_jump_of_a_clip_is_no_double_jump(void **state)
{
    struct take *take = *state;
    take->noise_px = 0.3;
    int first = take_frame(take);
    take_move(take, -5, 1);
    take_stand(take, 2);
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    for (int frame = 0; frame < first; frame++)
        take_observation(take, frame)->sighting = SIGHTING_LOST;
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(analysis->jump_count, 1);
    assert_int_equal(analysis->jumps[0].kind, JUMP_FULL);
    assert_near(analysis->models[0].rule.launch, PLAIN.launch, 0.3);
}

// Cover hides a part of a steady rise, and the player is placed too low as it comes out.
static void a_step_in_a_steady_rise_is_no_second_jump(void **state)
{
    struct take *take = *state;
    const struct rule steady = {
        .launch = 2.5, .gravity_rise = 0.125, .gravity_fall = 0.125, .hold_ticks = 18};
    take->noise_px = 0.15;
    for (int i = 0; i < 4; i++) {
        int frame = take_jump(take, &steady, ALL_THE_WAY, 0) + 6;
        struct observation *first = take_observation(take, frame);
        first[0].sighting = first[1].sighting = SIGHTING_LOST;
        first[2].body_y += 4;
        first[3].body_y += 4;
    }
    assert_int_equal(take_analyse(take, TAKE_RATE)->jump_count, 4);
    assert_near(take->analysis.article.height_px, 69, 1);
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
        TAKE_TEST(a_dash_in_the_air),
        TAKE_TEST(a_jump_that_never_lands_has_no_air_time),
        TAKE_TEST(a_jump_right_after_one_long_picture),
        TAKE_TEST(fast_forward_in_a_part_of_the_clip),
        TAKE_TEST(two_games_in_one_clip),
        TAKE_TEST(an_uneven_capture_splits_no_jump),
        TAKE_TEST(the_full_jump_is_the_highest_that_recurs),
        TAKE_TEST(a_flight_that_no_rule_explains_is_not_short),
        TAKE_TEST(a_landing_behind_a_bush_is_no_double_jump),
        TAKE_TEST(double_jumps_in_the_rise_and_at_the_top),
        TAKE_TEST(double_jumps_into_a_ceiling_show_their_rule),
        TAKE_TEST(a_tap_is_not_the_headline),
        TAKE_TEST(a_double_jump_is_seen_at_a_low_rate),
        TAKE_TEST(equal_jumps_that_end_their_own_rise_are_full),
        TAKE_TEST(a_rise_that_never_slows_gives_no_rule),
        TAKE_TEST(double_jumps_before_a_backdrop_that_passes_for_ground),
        TAKE_TEST(a_jump_from_where_the_player_is_put_back_gets_no_false_height),
        TAKE_TEST(the_only_jump_of_a_clip_is_no_double_jump),
        TAKE_TEST(a_step_in_a_steady_rise_is_no_second_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
