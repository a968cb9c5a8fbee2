// The fading of a wall jump's kick, and which special moves reach exported code.
#include "export/controller.h"
#include "movement/kick.h"
#include "support/check.h"

#include <math.h>
#include <string.h>

enum { RATE = 60, FLIGHT_TICKS = 34, KICKS = 3 };
static const double TOP_SPEED = 2;

struct kicking_game {
    double speed, drag, friction; // of the kick, and what each tick takes off it
    int hold_ticks;
    // For each kick, the stick in each tick: away from the wall, towards it, half way towards it,
    // or neither. The last one stays.
    const char *sticks[KICKS];
    double lag_px; // by which a turning pose holds the outline back for a moment
};

static struct kick fit(struct kicking_game game)
{
    struct observation observations[KICKS * FLIGHT_TICKS];
    struct move moves[KICKS];
    for (int kick = 0; kick < KICKS; kick++) {
        const char *stick = game.sticks[kick];
        double speed = game.speed;
        double x = 0.3 * kick;
        for (int tick = 0; tick < FLIGHT_TICKS; tick++) {
            int frame = kick * FLIGHT_TICKS + tick;
            observations[frame] = (struct observation){
                .frame = frame,
                .tick = frame,
                .sighting = SIGHTING_SEEN,
                .body_x =
                    round((kick == 1 ? -1 : 1) * (x - game.lag_px * CLAMP(tick - 1, 0, 3) / 3))};
            double gap =
                TOP_SPEED * ((*stick == 'a') - (*stick == 't') - (*stick == 'h') / 2.0) - speed;
            if (tick > game.hold_ticks)
                speed += game.drag * gap + CLAMP(gap, -game.friction, game.friction);
            x += speed;
            stick += stick[1] != 0;
        }
        moves[kick] = (struct move){MOVE_WALL_JUMP,
                                    kick * FLIGHT_TICKS,
                                    (kick + 1) * FLIGHT_TICKS,
                                    {[MOVE_LAUNCH_X] = game.speed}};
    }
    return kick_fit(&(struct track){observations, KICKS * FLIGHT_TICKS, .poses = NULL},
                    &(struct analysis){.moves = moves, .move_count = KICKS},
                    &(struct steering){.top_speed.value = TOP_SPEED}, RATE);
}

static void expect_easing(struct easing easing, enum law law, double value)
{
    assert_int_equal(easing.law, law);
    assert_near(easing.estimate.value, value, 0.12 * value);
    assert_true(easing.estimate.low <= value && value <= easing.estimate.high);
}

static void finds_drag_whatever_the_keys_do_later(void **state G_GNUC_UNUSED)
{
    struct kick kick =
        fit((struct kicking_game){9, 0.3, .sticks = {"aaaaaaaaaaaaaa-", "-", "aaaaaaaaaaaat"}});
    assert_near(kick.speed, 9, 0.5);
    assert_int_equal(kick.hold_ticks, 0);
    expect_easing(kick.stop, LAW_DRAG, 0.3);
}

static void finds_a_turn_and_takes_a_held_key_for_no_hold(void **state G_GNUC_UNUSED)
{
    struct kick kick = fit((struct kicking_game){TOP_SPEED, 0, 0.2, .sticks = {"a", "t", "a"}});
    assert_int_equal(kick.hold_ticks, 0);
    assert_int_equal(kick.stop.law, LAW_UNKNOWN);
    expect_easing(kick.turn, LAW_LINEAR, 0.2);
}

static void finds_an_even_fading_that_ends_below_the_top_speed(void **state G_GNUC_UNUSED)
{
    struct kick kick = fit((struct kicking_game){TOP_SPEED, 0, 0.2, .sticks = {"a", "h", "h"}});
    assert_near(kick.speed, TOP_SPEED, 0.15);
    expect_easing(kick.turn, LAW_LINEAR, 0.2);
}

static void finds_a_hold(void **state G_GNUC_UNUSED)
{
    struct kick kick = fit((struct kicking_game){3.5, 0, 0.25, 10, .sticks = {"t", "-", "a"}});
    assert_near(kick.speed, 3.5, 0.1);
    assert_near(kick.hold_ticks, 10, 1);
    expect_easing(kick.stop, LAW_LINEAR, 0.25);
    expect_easing(kick.turn, LAW_LINEAR, 0.25);
}

static void tells_a_lasting_kick_from_a_held_key(void **state G_GNUC_UNUSED)
{
    struct kick lasting = fit((struct kicking_game){4, .sticks = {"-", "-", "-"}});
    assert_true(lasting.stop.law == LAW_LINEAR && lasting.stop.estimate.value == 0);
    struct character character = {
        .steering.kick = fit((struct kicking_game){TOP_SPEED, 0, 0.2, .sticks = {"a", "a", "a"}})};
    assert_int_equal(character.steering.kick.stop.law, LAW_UNKNOWN);
    character.steering.easings[PHASE_AIR_TURN].law = LAW_INSTANT;
    struct kick played = character_kick(&character, NULL, 0, RATE);
    assert_int_equal(played.turn.law, LAW_LINEAR);
    assert_near(played.speed / played.turn.estimate.value, 0.3 * RATE, 1e-9);
}

static void a_turning_pose_makes_no_slow_kick(void **state G_GNUC_UNUSED)
{
    struct character character = {.steering.kick = fit((struct kicking_game){
                                      TOP_SPEED, .sticks = {"a", "a", "a"}, .lag_px = 6})};
    struct move move = {MOVE_WALL_JUMP, .figures = {[MOVE_LAUNCH_X] = TOP_SPEED}};
    assert_near(character_kick(&character, &move, 1, RATE).speed, TOP_SPEED, 0.2);
}

static void a_move_is_exported_only_if_it_recurs(void **state G_GNUC_UNUSED)
{
    static const char *const MARKS[] = {"doubleJump", "wallJump", "wallSlide", "dashTime",
                                        "a jump worked"};
    struct move moves[2 * MOVE_KIND_COUNT];
    for (int i = 0; i < 2 * MOVE_KIND_COUNT; i++)
        moves[i] = (struct move){i % MOVE_KIND_COUNT, .figures = {3, 3, 3, 3, 3, 9}};
    for (int times = 1; times <= 2; times++) {
        struct rule rule = {.launch = 5, .gravity_rise = 0.25, .gravity_fall = 0.25};
        struct model models[] = {{MODEL_STANDING, rule, .jump_count = 3},
                                 {MODEL_DOUBLE, rule, .jump_count = times}};
        struct export_character source = {.source = "clip",
                                          .tick_rate = RATE,
                                          .tile_px = 16,
                                          .models = models,
                                          .character =
                                              character_of(models, 2, &(struct steering){0}),
                                          .moves = moves,
                                          .move_count = times * MOVE_KIND_COUNT,
                                          .warnings = (char *[]){NULL},
                                          .doubles_seen = times};
        struct export_target target = {.engine = ENGINE_LOVE};
        g_autofree char *code = controller_code(&source, target);
        for (size_t i = 0; i < G_N_ELEMENTS(MARKS); i++)
            assert_int_equal(strstr(code, MARKS[i]) != NULL, times == 2);
        assert_int_equal(strstr(code, "seen only once: a wall slide,") != NULL, times == 1);
        assert_int_equal(strstr(code, "double jump is left out, as it was") != NULL, times == 1);
        struct export_jump jump = export_jump_of("clip", models, 2, 0, RATE, 16);
        g_autofree char *jump_code = export_code(&jump, target);
        assert_int_equal(strstr(jump_code, "doubleJump") != NULL, times == 2);
        source.character = character_of(models, 1, &(struct steering){0});
        g_autofree char *ruleless = controller_code(&source, target);
        assert_int_equal(strstr(ruleless, "left out, as no rule follows") != NULL, times == 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_drag_whatever_the_keys_do_later),
        cmocka_unit_test(finds_a_turn_and_takes_a_held_key_for_no_hold),
        cmocka_unit_test(finds_an_even_fading_that_ends_below_the_top_speed),
        cmocka_unit_test(finds_a_hold),
        cmocka_unit_test(tells_a_lasting_kick_from_a_held_key),
        cmocka_unit_test(a_turning_pose_makes_no_slow_kick),
        cmocka_unit_test(a_move_is_exported_only_if_it_recurs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
