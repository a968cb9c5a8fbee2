#include "support/player.h"

#include "support/stage.h"

enum {
    HALF_WIDTH_PX = 5,
    TALL_PX = 20,
    WALL_REACH_PX = 2,
    BEETLE_REACH_PX = 12,
    BEETLE_TALL_PX = 10,
    DASH_TICKS = 10
};

// Pixels a tick.
static const double STOMP_LAUNCH = 3.5, SPRING_LAUNCH = 7, KNOCK_LAUNCH = 2.5;
static const double KNOCK_SPEED = 1.5, DASH_SPEED = 4;

static bool is_blocked(const struct game_options *options, double x, double y)
{
    for (int up = 0; up <= TALL_PX; up += TALL_PX / 2)
        for (int side = -HALF_WIDTH_PX; side <= HALF_WIDTH_PX; side += 2 * HALF_WIDTH_PX)
            if (stage_is_solid(options, (int)floor(x) + side, (int)ceil(y) - up))
                return true;
    return false;
}

// Finds a `kind` that starts in the player's column or the next, at most `below_px` further down.
static bool find_home(const struct player *player, char kind, int below_px, struct point *home)
{
    for (int down = 0; down <= below_px; down += GAME_TILE_PX)
        for (int side = -GAME_TILE_PX; side <= GAME_TILE_PX; side += GAME_TILE_PX) {
            *home = stage_home(player->options, (int)player->x + side, (int)player->y + down);
            if (game_tile_at(player->options, home->x, home->y) == kind)
                return true;
        }
    return false;
}

static void end_jump(struct player *player, int tick)
{
    player->jump.landing = tick;
    g_array_append_val(player->jumps, player->jump);
}

void player_stop(struct player *player)
{
    if (!player->grounded && player->clock > 0)
        end_jump(player, -1);
}

void player_place(struct player *player)
{
    const struct game_options *options = player->options;
    player_stop(player);
    for (int y = options->height - 1; y >= 0; y -= GAME_TILE_PX)
        for (int x = GAME_TILE_PX / 2; x < options->width; x += GAME_TILE_PX)
            if (game_tile_at(options, x, y) == 'P') {
                *player = (struct player){options, player->jumps, player->tick,    player->clock,
                                          .x = x,  .y = y,        .grounded = true};
                return;
            }
    g_error("the level has no P in its first picture");
}

static void run(struct player *player, unsigned keys)
{
    int direction = !!(keys & KEY_RIGHT) - !!(keys & KEY_LEFT);
    int facing = player->mirrored ? -1 : 1;
    const struct game_rule *rule = &player->options->rule;
    double step = direction * rule->run_speed;
    double most_change = direction ? rule->acceleration : rule->friction;
    if (most_change > 0)
        step = CLAMP(step, player->speed_x - most_change, player->speed_x + most_change);
    if (player->dashing)
        step = facing * DASH_SPEED;
    else if (!player->grounded && player->jump.kind == GAME_KNOCK)
        step = -facing * KNOCK_SPEED;
    else if (direction)
        player->mirrored = direction < 0;
    player->speed_x = is_blocked(player->options, player->x + step, player->y) ? 0 : step;
    player->x += player->speed_x;
}

static void leave_ground(struct player *player, enum game_jump_kind kind, double launch)
{
    player->jump =
        (struct game_jump){.kind = kind, .takeoff = player->tick - 1, .from_lift = player->on_lift};
    player->rise = launch;
    player->air_ticks = 0;
    player->crouch_left = 0;
    player->grounded = player->on_lift = player->rebounds = false;
    player->used_double = kind == GAME_DOUBLE;
}

static double rise_by_table(const struct game_rule *rule, int air_ticks)
{
    int row = MIN(air_ticks, rule->height_count - 1);
    return rule->heights[row] - (row > 0 ? rule->heights[row - 1] : 0);
}

static double thrust_now(const struct game_rule *rule, const struct player *player)
{
    int left = rule->thrust_ticks - (player->air_ticks - 1);
    return player->jump.kind == GAME_FULL && left > 0 ? rule->thrust * left / rule->thrust_ticks
                                                      : 0;
}

static void apply_gravity(const struct game_rule *rule, struct player *player)
{
    enum game_jump_kind kind = player->jump.kind;
    if (rule->heights) {
        player->rise = rise_by_table(rule, kind == GAME_FULL ? player->air_ticks : INT_MAX);
        return;
    }
    bool rising = player->rise > 0;
    bool by_button = kind != GAME_STOMP && kind != GAME_SPRING && kind != GAME_KNOCK;
    double gravity = rising ? rule->gravity_rise : rule->gravity_fall;
    bool holding = rising && kind == GAME_FULL && player->air_ticks < rule->hold_ticks;
    double kept = player->rise * (1 - rule->drag);
    double with_button = kept - (holding ? 0 : gravity) + (rising ? thrust_now(rule, player) : 0);
    double rise = with_button;
    if (rising && by_button && !player->button) {
        rise = kept - (rule->release_gravity > 0 ? rule->release_gravity : gravity);
        if (rule->release_speed > 0)
            rise = fmin(rise, rule->release_speed);
    }
    if (rise < with_button && kind == GAME_FULL)
        player->jump.kind = GAME_SHORT;
    player->rise = rule->terminal > 0 ? fmax(rise, -rule->terminal) : rise;
}

static void land(struct player *player)
{
    end_jump(player, player->tick);
    player->grounded = true;
    player->rise = 0;
}

static void rebound(struct player *player, enum game_jump_kind kind)
{
    land(player);
    player->grounded = false;
    player->rebounds = true;
    player->jump = (struct game_jump){.kind = kind, .takeoff = player->tick};
}

// The row on which the player stands; NAN when it is not over the lift.
static double lift_level(const struct player *player, int clock)
{
    struct point lift = stage_lift(player->lift_home, clock);
    return fabs(player->x - lift.x) <= GAME_TILE_PX ? (double)(lift.y - LIFT_THICK_PX) : NAN;
}

static bool lands_on_lift(struct player *player)
{
    if (!find_home(player, 'T', LIFT_TRAVEL_PX + GAME_TILE_PX, &player->lift_home))
        return false;
    double level = lift_level(player, player->clock);
    player->on_lift =
        player->y >= level && player->y + player->rise < lift_level(player, player->clock - 1);
    if (player->on_lift) {
        player->y = level;
        land(player);
    }
    return player->on_lift;
}

static void fly(struct player *player)
{
    const struct game_options *options = player->options;
    player->air_ticks++;
    player->y -= player->rise;
    if (lands_on_lift(player) || !is_blocked(options, player->x, player->y))
        return;
    player->y = ceil(player->y);
    while (is_blocked(options, player->x, player->y))
        player->y += player->rise > 0 ? 1 : -1;
    if (player->rise > 0) {
        player->jump.kind = GAME_BUMP;
        player->rise = 0;
    } else if (game_tile_at(options, (int)player->x, (int)player->y + 1) == 'S') {
        rebound(player, GAME_SPRING);
    } else {
        land(player);
    }
}

static void meet_beetle(struct player *player)
{
    struct point home;
    if (!find_home(player, 'B', 0, &home) || (player->stomped & stage_column_bit(home)))
        return;
    struct point beetle = stage_beetle(home, player->clock);
    if (fabs(player->x - beetle.x) > BEETLE_REACH_PX || player->y < beetle.y - BEETLE_TALL_PX)
        return;
    if (player->grounded) {
        player->mirrored = beetle.x < player->x;
        player->grounded = false;
        player->rebounds = true;
        player->jump = (struct game_jump){.kind = GAME_KNOCK, .takeoff = player->tick};
    } else if (player->rise < 0) {
        player->y = beetle.y - BEETLE_TALL_PX;
        player->stomped |= stage_column_bit(home);
        rebound(player, GAME_STOMP);
    }
}

static void stand(struct player *player, bool pressed)
{
    const struct game_rule *rule = &player->options->rule;
    if (pressed)
        player->crouch_left = rule->crouch_ticks + 1;
    if (player->crouch_left > 0 && --player->crouch_left == 0)
        leave_ground(player, GAME_FULL, rule->heights ? rule->heights[0] : rule->launch);
    else if (player->on_lift && !isnan(lift_level(player, player->clock)))
        player->y = lift_level(player, player->clock);
    else if (!is_blocked(player->options, player->x, player->y + 1))
        leave_ground(player, GAME_DROP, -rule->gravity_fall);
}

static double rebound_launch(enum game_jump_kind kind)
{
    if (kind == GAME_KNOCK)
        return KNOCK_LAUNCH;
    return kind == GAME_SPRING ? SPRING_LAUNCH : STOMP_LAUNCH;
}

void player_step(struct player *player, unsigned keys)
{
    const struct game_rule *rule = &player->options->rule;
    bool pressed = (keys & KEY_JUMP) && !player->button;
    player->clock++;
    player->button = keys & KEY_JUMP;
    if ((keys & KEY_DASH) && !player->grounded && !player->jump.dashed) {
        player->jump.dashed = true;
        player->dash_left = DASH_TICKS;
    }
    player->dashing = player->dash_left > 0;
    int wall = !!(keys & KEY_RIGHT) - !!(keys & KEY_LEFT);
    if (player->grounded ||
        !is_blocked(player->options, player->x + wall * WALL_REACH_PX, player->y))
        wall = 0;
    bool kicks = pressed && wall && rule->wall_launch > 0;
    if (kicks)
        player->speed_x = -wall * rule->run_speed;
    run(player, keys);

    if (player->rebounds) {
        leave_ground(player, player->jump.kind, rebound_launch(player->jump.kind));
    } else if (player->dashing) {
        player->dash_left--;
        player->rise = 0;
    } else if (player->grounded) {
        stand(player, pressed);
    } else if (kicks) {
        end_jump(player, player->tick - 1);
        leave_ground(player, GAME_FULL, rule->wall_launch);
    } else if (pressed && player->jump.kind == GAME_DROP &&
               player->air_ticks <= rule->grace_ticks) {
        leave_ground(player, GAME_FULL, rule->launch);
    } else if (pressed && rule->double_launch > 0 && !player->used_double) {
        end_jump(player, player->tick - 1);
        leave_ground(player, GAME_DOUBLE, rule->double_launch);
    } else {
        apply_gravity(rule, player);
        if (wall && rule->wall_slide > 0)
            player->rise = fmax(player->rise, -rule->wall_slide);
    }
    if (!player->grounded)
        fly(player);
    meet_beetle(player);
}
