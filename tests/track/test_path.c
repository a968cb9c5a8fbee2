// How sightings are linked into a path, and how the gaps in a track are filled.
#include "support/check.h"
#include "track/gaps.h"
#include "track/path.h"

#include <math.h>

enum { SIZE_PX = 16, FPS = 60, FIRST_FRAME = 100, FRAMES = 41 };

static void expect_place(const struct path *path, int age, struct point middle,
                         int hidden_sixtieths)
{
    struct path_point place = path_place(path, age);
    assert_int_equal(place.middle.x, middle.x);
    assert_int_equal(place.middle.y, middle.y);
    assert_int_equal(place.hidden_sixtieths, hidden_sixtieths);
}

static void see(struct path *path, struct point middle, float quality)
{
    path_step(path, &(struct detection){middle, quality}, 1, SIZE_PX);
}

static void see_nothing(struct path *path, int steps)
{
    for (int i = 0; i < steps; i++)
        path_step(path, NULL, 0, SIZE_PX);
}

// Runs right at 3 pixels a step, and ends at (0, 0).
static struct path *run_up(void)
{
    struct path *path = path_new((struct point){-3 * 50, 0});
    for (int step = -49; step <= 0; step++)
        see(path, (struct point){3 * step, 0}, 1);
    return path;
}

static void keeps_to_the_player_when_a_look_alike_crosses(void **state)
{
    (void)state;
    struct path *path = run_up();
    enum { STEPS = PATH_MEMORY - 1 };
    for (int step = 1; step <= STEPS; step++) {
        const struct detection detections[] = {{{90 - 3 * step, 0}, 1}, {{3 * step, 0}, 1}};
        path_step(path, detections, 2, SIZE_PX);
    }
    for (int age = 0; age <= STEPS; age++)
        expect_place(path, age, (struct point){3 * (STEPS - age), 0}, 0);
    path_free(path);
}

static void flicker_does_not_hand_over_to_a_distant_look_alike(void **state)
{
    (void)state;
    struct path *path = run_up();
    for (int step = 1; step <= 60; step++) {
        const struct detection detections[] = {{{400, 0}, 0.9F}, {{3 * step, 0}, 1}};
        path_step(path, detections, step % 2 ? 1 : 2, SIZE_PX);
    }
    for (int age = 0; age < PATH_MEMORY; age++)
        expect_place(path, age, (struct point){3 * (60 - age), 0}, age % 2);
    path_free(path);
}

static void coasts_through_a_gap_and_then_joins_its_ends(void **state)
{
    (void)state;
    struct path *path = run_up();
    see_nothing(path, 3);
    expect_place(path, 0, (struct point){9, 0}, 3);
    assert_int_equal(path_next(path).x, 12);
    assert_true(box_holds(path_expects(path), 12, 0));
    see(path, (struct point){12, -8}, 1);
    for (int step = 0; step <= 4; step++)
        expect_place(path, 4 - step, (struct point){3 * step, -2 * step}, step % 4);
    path_free(path);
}

// Where the path is after something has stood far away for a while.
static struct path_point after_far_sightings(struct path *path, float quality, int steps)
{
    for (int i = 0; i < steps; i++)
        see(path, (struct point){900, 50}, quality);
    struct path_point place = path_place(path, 0);
    path_free(path);
    return place;
}

static void after_a_long_gap_only_a_good_sighting_may_be_anywhere(void **state)
{
    (void)state;
    struct path *path = run_up();
    see_nothing(path, 60);
    struct path_point place = after_far_sightings(path, 1, 12);
    assert_int_equal(place.middle.x, 900);
    assert_int_equal(place.hidden_sixtieths, 0);

    path = run_up();
    see_nothing(path, 60);
    assert_int_equal(after_far_sightings(path, 1, 1).hidden_sixtieths, 61);

    path = run_up();
    see_nothing(path, 60);
    assert_int_equal(after_far_sightings(path, 0.5F, 100).hidden_sixtieths, 160);
}

static void a_new_scene_forgets_the_speed(void **state)
{
    (void)state;
    struct path *path = run_up();
    assert_int_equal(path_next(path).x, 3);
    path_forget(path);
    assert_int_equal(path_next(path).x, 0);
    assert_int_equal(after_far_sightings(path, 1, 12).middle.x, 900);
}

static void a_pin_moves_the_path_at_once_and_for_good(void **state)
{
    (void)state;
    struct path *path = run_up();
    see(path, (struct point){3, 0}, 1);
    path_pin(path, (struct point){200, 40}, SIZE_PX);
    expect_place(path, 0, (struct point){200, 40}, 0);
    for (int step = 2; step <= 20; step++) {
        const struct detection detections[] = {{{3 * step, 0}, 1}, {{200, 40}, 0.9F}};
        path_step(path, detections, 2, SIZE_PX);
    }
    for (int age = 0; age < 20; age++)
        expect_place(path, age, (struct point){200, 40}, 0);
    expect_place(path, 20, (struct point){0, 0}, 0);
    path_free(path);
}

// One frame of a running jump that needs no rounding, under a camera that scrolls both ways.
static struct observation in_flight(int index)
{
    int x = 30 + index;
    int y = 300 - index * (FRAMES - index) / 2 + index / 2;
    return (struct observation){
        .frame = FIRST_FRAME + index,
        .time_s = (double)index / FPS,
        .camera_x = 2 * index,
        .camera_y = -floor(index / 2.0),
        .sighting = SIGHTING_SEEN,
        .foot_x = x + 2,
        .foot_y = y + 8,
        .body_x = x,
        .body_y = y,
        .box = {x - 8, y - 7, SIZE_PX, SIZE_PX},
        .pose = index > 20,
    };
}

// That jump, lost from `first` to `last`.
static struct track with_gap(int first, int last)
{
    struct track track = {.observations = g_new(struct observation, FRAMES), .count = FRAMES};
    for (int i = 0; i < FRAMES; i++) {
        struct observation whole = in_flight(i);
        struct observation lost = {.frame = whole.frame,
                                   .time_s = whole.time_s,
                                   .camera_x = whole.camera_x,
                                   .camera_y = whole.camera_y,
                                   .pose = NO_POSE};
        track.observations[i] = i < first || i > last ? whole : lost;
    }
    return track;
}

// Frees the track.
static void expect_still_lost(struct track *track, int first, int last)
{
    gaps_bridge(track);
    for (int i = 0; i < FRAMES; i++)
        assert_int_equal(track->observations[i].sighting,
                         i < first || i > last ? SIGHTING_SEEN : SIGHTING_LOST);
    track_free(track);
}

static void a_bridge_follows_the_arc_through_the_world(void **state)
{
    (void)state;
    const int gaps[][2] = {{5, 5}, {8, 13}, {13, 28}, {30, 37}};
    for (size_t gap = 0; gap < G_N_ELEMENTS(gaps); gap++) {
        struct track track = with_gap(gaps[gap][0], gaps[gap][1]);
        gaps_bridge(&track);
        for (int i = 0; i < FRAMES; i++) {
            const struct observation *observation = &track.observations[i];
            struct observation truth = in_flight(i);
            bool inside = i >= gaps[gap][0] && i <= gaps[gap][1];
            assert_int_equal(observation->sighting, inside ? SIGHTING_INFERRED : SIGHTING_SEEN);
            assert_near(observation->foot_x, truth.foot_x, 0);
            assert_near(observation->foot_y, truth.foot_y, 0);
            assert_near(observation->body_y, observation->foot_y - 8, 0);
            assert_near(observation->box.y, observation->foot_y - 15, 0);
            assert_int_equal(observation->pose, truth.pose);
        }
        track_free(&track);
    }
}

static void no_bridge_over_an_end_a_long_gap_a_cut_or_a_teleport(void **state)
{
    (void)state;
    const int gaps[][2] = {{0, 2}, {38, 40}, {0, 40}, {4, 36}};
    for (size_t gap = 0; gap < G_N_ELEMENTS(gaps); gap++) {
        struct track track = with_gap(gaps[gap][0], gaps[gap][1]);
        expect_still_lost(&track, gaps[gap][0], gaps[gap][1]);
    }
    for (int cut = 10; cut <= 12; cut++) {
        struct track track = with_gap(10, 11);
        track.observations[cut].cut = true;
        expect_still_lost(&track, 10, 11);
    }
    struct track track = with_gap(10, 11);
    track.observations[12].body_x += 10 * SIZE_PX;
    expect_still_lost(&track, 10, 11);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_to_the_player_when_a_look_alike_crosses),
        cmocka_unit_test(flicker_does_not_hand_over_to_a_distant_look_alike),
        cmocka_unit_test(coasts_through_a_gap_and_then_joins_its_ends),
        cmocka_unit_test(after_a_long_gap_only_a_good_sighting_may_be_anywhere),
        cmocka_unit_test(a_new_scene_forgets_the_speed),
        cmocka_unit_test(a_pin_moves_the_path_at_once_and_for_good),
        cmocka_unit_test(a_bridge_follows_the_arc_through_the_world),
        cmocka_unit_test(no_bridge_over_an_end_a_long_gap_a_cut_or_a_teleport),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
