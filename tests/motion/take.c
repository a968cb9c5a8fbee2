#include "motion/take.h"

#include "grade/doubts.h"
#include "support/check.h"

#include <math.h>

enum { REST_TICKS = TAKE_RATE / 2, GROUND_ROW = 200, SPRITE_HEIGHT_PX = 24 };

static double noise_px(struct take *take)
{
    // Nearly normal: three uniform draws from -1 to 1 have a variance of 1.
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += g_rand_double_range(take->random, -1, 1);
    return sum * take->noise_px;
}

static void draw(struct take *take, double x_px, double height_px)
{
    int frame = (int)take->observations->len;
    double row = GROUND_ROW - floor(height_px + 0.5) + noise_px(take);
    struct observation observation = {
        .frame = frame,
        .tick = frame,
        .sighting = SIGHTING_SEEN,
        .foot_x = round(x_px),
        .foot_y = round(row) - take->foot_lift_px[take->pose],
        .body_x = round(x_px),
        .body_y = row - SPRITE_HEIGHT_PX / 2.0 - take->body_lift_px[take->pose],
        .box.height = SPRITE_HEIGHT_PX - take->squat_px,
        .pose = take->pose,
    };
    for (enum side side = 0; side < SIDE_COUNT; side++)
        observation.contacts[side] =
            side == SIDE_UNDER && !take->flying ? CONTACT_LEVEL : CONTACT_NOTHING;
    g_array_append_val(take->observations, observation);
}

// The pictures of one tick.
static void write_sample(struct take *take)
{
    take->x_px += take->speed_x_px_tick;
    for (take->undrawn_ticks++; take->undrawn_ticks >= take->ticks_per_frame;) {
        double back = take->undrawn_ticks -= take->ticks_per_frame;
        draw(take, take->x_px - back * take->speed_x_px_tick,
             take->height_px - back * (take->height_px - take->drawn_height_px));
    }
    take->drawn_height_px = take->height_px;
}

struct take take_new(void)
{
    struct take take = {.ticks_per_frame = 1,
                        .observations = g_array_new(FALSE, FALSE, sizeof(struct observation)),
                        .random = g_rand_new_with_seed(1)};
    take_stand(&take, REST_TICKS);
    return take;
}

void take_free(struct take *take)
{
    g_array_free(take->observations, TRUE);
    g_rand_free(take->random);
    analysis_free(&take->analysis);
    notes_free(&take->notes);
    grade_free(&take->grade);
}

int take_setup(void **state)
{
    struct take *take = g_new(struct take, 1);
    *take = take_new();
    *state = take;
    return 0;
}

int take_teardown(void **state)
{
    take_free(*state);
    g_free(*state);
    return 0;
}

int take_frame(const struct take *take)
{
    return (int)take->observations->len - 1;
}

struct observation *take_observation(const struct take *take, int frame)
{
    return &g_array_index(take->observations, struct observation, frame);
}

void take_move(struct take *take, double rise_px_tick, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        take->height_px += rise_px_tick;
        write_sample(take);
    }
}

void take_stand(struct take *take, int ticks)
{
    take->flying &= ticks == 0;
    take_move(take, 0, ticks);
}

// Written apart from rule_step, so that a mistake cannot hide in both.
static double speed_after(const struct rule *rule, const struct flight *flight, bool lets_go)
{
    double speed = flight->speed;
    enum release release = flight->released ? rule->release : RELEASE_NONE;
    if (release == RELEASE_NONE && flight->tick < rule->hold_ticks)
        return speed;
    // The flight's second tick has all of the thrust.
    double left = rule->thrust_ticks > 0 ? 1 - (flight->tick - 1) / rule->thrust_ticks : 0;
    if (rule->thrust_lasts)
        left = flight->tick <= rule->thrust_ticks;
    double push = release == RELEASE_NONE && speed > 0 && left > 0 ? left * rule->thrust : 0;
    if (release == RELEASE_CAP && speed > rule->release_value)
        speed = rule->release_value;
    push -= rule->drag * speed;
    if (release == RELEASE_GRAVITY_TO_LANDING || (release == RELEASE_GRAVITY_TO_APEX && speed > 0))
        speed -= rule->release_value;
    else if (fabs(speed) < rule->apex_speed)
        speed -= rule->gravity_apex;
    else
        speed -= speed > 0 ? rule->gravity_rise : rule->gravity_fall;
    speed += push;
    if (speed > 0 &&
        (release == RELEASE_SCALE_EACH_TICK || (release == RELEASE_SCALE_ONCE && lets_go)))
        speed *= rule->release_value;
    return rule->terminal > 0 && -speed > rule->terminal ? -rule->terminal : speed;
}

static void step(const struct rule *rule, struct flight *flight, bool held)
{
    bool lets_go = flight->tick > 0 && !held && !flight->released;
    flight->released |= lets_go;
    flight->speed = flight->tick == 0 ? rule->launch : speed_after(rule, flight, lets_go);
    flight->height_px += flight->speed;
    flight->tick++;
}

void take_fly(struct take *take, const struct rule *rule, struct flight *flight, int held_ticks,
              int ticks, double floor_px)
{
    take->pose = take->air_pose;
    bool landed = false;
    for (int tick = 0; tick < ticks && !landed; tick++) {
        step(rule, flight, held_ticks == ALL_THE_WAY || flight->tick < held_ticks);
        take->height_px += flight->speed;
        landed = flight->speed < 0 && take->height_px <= floor_px + 1e-9;
        take->flying = !landed;
        if (landed) {
            take->height_px = floor_px;
            take->pose = 0;
        }
        write_sample(take);
    }
}

int take_jump(struct take *take, const struct rule *rule, int held_ticks, double landing_px)
{
    int takeoff = take_frame(take);
    take_fly(take, rule, &(struct flight){0}, held_ticks, INT_MAX, take->height_px + landing_px);
    take_stand(take, REST_TICKS);
    return takeoff;
}

void take_all_lengths(struct take *take, const struct rule *rule)
{
    static const int HOLDS[] = {ALL_THE_WAY, ALL_THE_WAY, 3, 8};
    for (size_t i = 0; i < G_N_ELEMENTS(HOLDS); i++)
        take_jump(take, rule, HOLDS[i], 0);
}

void take_fall(struct take *take, const struct rule *rule, double drop_px)
{
    struct flight at_rest = {.tick = MAX((int)rule->hold_ticks, 1)};
    take_fly(take, rule, &at_rest, ALL_THE_WAY, INT_MAX, take->height_px - drop_px);
    take_stand(take, REST_TICKS);
}

void take_touch(struct take *take, enum side side, enum contact contact, int frames)
{
    take->knows_contacts = true;
    for (int i = 0; i < frames; i++)
        take_observation(take, take_frame(take) - i)->contacts[side] = contact;
}

int take_bump(struct take *take, const struct rule *rule, int ticks)
{
    int takeoff = take_frame(take);
    double floor_px = take->height_px;
    struct flight flight = {0};
    take_fly(take, rule, &flight, ALL_THE_WAY, ticks, floor_px);
    flight = (struct flight){.tick = INT_MAX / 2};
    take_fly(take, rule, &flight, ALL_THE_WAY, 3, floor_px);
    if (take->knows_contacts)
        take_touch(take, SIDE_OVER, CONTACT_LEVEL, 4);
    take_fly(take, rule, &flight, ALL_THE_WAY, INT_MAX, floor_px);
    take_stand(take, REST_TICKS);
    return takeoff;
}

int take_stomp(struct take *take, const struct rule *rule, double enemy_px, double launch)
{
    take_fly(take, rule, &(struct flight){0}, ALL_THE_WAY, INT_MAX, take->height_px + enemy_px);
    if (take->knows_contacts)
        take_touch(take, SIDE_UNDER, CONTACT_THING, 1);
    struct rule bounce = {.launch = launch,
                          .gravity_rise = rule->gravity_fall,
                          .gravity_fall = rule->gravity_fall,
                          .terminal = rule->terminal};
    return take_jump(take, &bounce, ALL_THE_WAY, -enemy_px);
}

void take_thin_out(struct take *take, int first, int stride)
{
    int kept = 0;
    for (int frame = first; frame <= take_frame(take); frame += stride, kept++) {
        struct observation *observation = take_observation(take, kept);
        *observation = *take_observation(take, frame);
        observation->frame = observation->tick = kept;
    }
    g_array_set_size(take->observations, kept);
}

struct track take_track(struct take *take)
{
    for (int frame = 0; frame <= take_frame(take) && !take->knows_contacts; frame++)
        for (enum side side = 0; side < SIDE_COUNT; side++)
            take_observation(take, frame)->contacts[side] = CONTACT_UNKNOWN;
    return (struct track){
        .observations = take_observation(take, 0),
        .count = (int)take->observations->len,
        .pose_count = TAKE_POSES,
        .noisy = take->noise_px > 0,
        .deforms = take->deforms,
    };
}

const struct analysis *take_analyse(struct take *take, double tick_rate)
{
    struct track track = take_track(take);
    take->analysis = analysis_run(&track, tick_rate, TAKE_TILE_PX);
    grade_free(&take->grade);
    doubts_note(&track, &take->analysis, &take->notes);
    take->grade = grade_of(&take->analysis, &take->notes);
    return &take->analysis;
}

struct steering take_steering(struct take *take)
{
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    struct track track = take_track(take);
    return movement_find(&track, analysis, TAKE_RATE, &take->notes);
}

void expect_within(struct estimate estimate, double truth, double share)
{
    if (truth < estimate.low || truth > estimate.high ||
        estimate.high - estimate.low > share * truth)
        fail_msg("%g to %g is not a tight interval for %g", estimate.low, estimate.high, truth);
}
