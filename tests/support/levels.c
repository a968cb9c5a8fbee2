// The ready-made games.
#include "support/game.h"

// clang-format off
static const char *const yard[] = {
    "          =X=   ",
    "                ",
    "              X ",
    " b f P  f E  XXb",
    "################",
    "################",
    NULL,
};

static const char *const meadow[] = {
    "                                                        ",
    "                                                        ",
    "                                                        ",
    "                                                        ",
    "                                                        ",
    " bf P f   b  f  E   fb   f   b f  E   f  bf    f b   f  ",
    "########################################################",
    "########################################################",
    NULL,
};

static const char *const cavern[] = {
    "                                        ",
    "                    f                   ",
    "                  =====                 ",
    "  ====                                  ",
    "             =====                      ",
    "       |                      |         ",
    " f P   |  b  L           f  E | b   f   ",
    "########################################",
    "########################################",
    NULL,
};
// clang-format on

struct game_options game_article(void)
{
    return (struct game_options){
        .width = 256,
        .height = 240,
        .fps = 50,
        .rule = {.launch = 5.625,
                 .gravity_rise = 66.0 / 256,
                 .gravity_fall = 66.0 / 256,
                 .run_speed = 1.5},
        .script = "31 50J 15 50J 14",
        .level = yard,
        .status_bar = true,
        .sunk_px = 1,
    };
}

struct game_options game_meadow(void)
{
    return (struct game_options){
        .width = 256,
        .height = 192,
        .fps = 60,
        .rule = {.launch = 5.25,
                 .gravity_rise = 0.25,
                 .gravity_fall = 0.5,
                 .terminal = 5,
                 .release_speed = 2,
                 .run_speed = 1.75},
        .script = "20 30R 45RJ 15R 5RJ 40R 45RJ 15R 9RJ 40R 45RJ 15R 16",
        .level = meadow,
        .camera = GAME_CAMERA_FOLLOWS,
        .parallax = true,
        .status_bar = true,
    };
}

struct game_options game_cavern(void)
{
    return (struct game_options){
        .width = 256,
        .height = 192,
        .fps = 60,
        .rule = {.launch = 5.5,
                 .gravity_rise = 0.25,
                 .gravity_fall = 0.375,
                 .release_gravity = 0.75,
                 .crouch_ticks = 3,
                 .run_speed = 1.5},
        .script = "20 35J 10 80R 40RJ 20R 40RJ 75R 10 10L 50J 10 6J 40",
        .level = cavern,
        .camera = GAME_CAMERA_FOLLOWS,
        .theme = GAME_DARK,
        .parallax = true,
        .status_bar = true,
        .flicker_from = 345,
        .flicker_to = 375,
    };
}

struct game_options game_modern(void)
{
    struct game_options options = game_meadow();
    options.script = "20 45J 15 20R 45RJ 15R 7RJ 30R 15 45J 20";
    options.camera = GAME_CAMERA_EASED;
    options.look = GAME_SQUASHING;
    options.dust = true;
    return options;
}

#define OPENING "15 42J 8 42J 8 6J 34 "
#define GROUND "################################", "################################", NULL

// clang-format off
static const char *const field[]   = {" bf P  f    b   f  b  f    f b  ", GROUND};
static const char *const beetles[] = {" bf P  fB   B   B  b  f    f b  ", GROUND};
static const char *const springs[] = {" bf P  S    b   f  b  f    f b  ", GROUND};
static const char *const lifts[]   = {" bf P  T    b   f  b  f    f b  ", GROUND};
static const char *const ceiling[] = {"      =====                     ",
                                      "                                ",
                                      "                                ",
                                      " bf P  f    b   f  b  f    f b  ", GROUND};
static const char *const ledges[]  = {"           ####                 ",
                                      "           ####                 ",
                                      "       ########                 ",
                                      " bf P  ######## f  b  f    f b  ", GROUND};
static const char *const tower[]   = {"            ###                 ",
                                      "            ###                 ",
                                      "            ###                 ",
                                      "          #####                 ",
                                      "          #####                 ",
                                      "       ########                 ",
                                      " bf P  ######## f  b  f    f b  ", GROUND};
// clang-format on

struct game_options game_with_event(enum game_event event)
{
    static const struct {
        const char *const *level;
        const char *script;
    } events[GAME_EVENT_COUNT] = {
        [GAME_EVENT_STOMP] = {beetles, OPENING "38RJ 18R 12R 38RJ 18R 30"},
        [GAME_EVENT_SPRING] = {springs, OPENING "27RJ 10J 140 20R 50"},
        [GAME_EVENT_LIFT] = {lifts, OPENING "27RJ 10J 60 42J 70 25R 25"},
        [GAME_EVENT_CEILING] = {ceiling, OPENING "30R 30J 8 30J 8 30J 8"},
        [GAME_EVENT_KNOCK] = {beetles, OPENING "36R 30 20R 40"},
        [GAME_EVENT_DASH] = {field, OPENING "5J 1JD 40J 8 26J 1JD 30J 8"},
        [GAME_EVENT_LEDGE] = {ledges, OPENING "29RJ 3R 34RJ 20"},
        [GAME_EVENT_OUT_OF_VIEW] = {tower, OPENING "30RJ 6 26RJ 10 20RJ 12J 10 42J 10 42J 10"},
        [GAME_EVENT_PAUSE] = {field, OPENING "12J 45PJ 30J 10"},
        [GAME_EVENT_ROOMS] = {field, OPENING "90R 42RJ 10R 42J 8 1C 15 42J 8"},
    };
    struct game_options options = game_meadow();
    options.level = events[event].level;
    options.script = events[event].script;
    if (event == GAME_EVENT_OUT_OF_VIEW || event == GAME_EVENT_ROOMS)
        options.camera = event == GAME_EVENT_ROOMS ? GAME_CAMERA_ROOMS : GAME_CAMERA_FIXED;
    options.status_bar = event != GAME_EVENT_OUT_OF_VIEW;
    return options;
}

struct game_options game_with_steering(void)
{
    struct game_options options = game_meadow();
    options.rule.run_speed = 2;
    options.rule.acceleration = 0.125;
    options.rule.friction = 0.0625;
    options.level = field;
    options.script = "20 70R 55 70L 55 60R 90L 90R 55 40RJ 30R 38J 30 40LJ 30L 38J 30 6J 40 42J 15";
    return options;
}

struct game_options game_with_law(enum game_law law)
{
    static const int heights[] = {6,  12, 18, 24, 28, 32, 36, 40, 44, 45, 46, 47, 48,
                                  48, 48, 48, 48, 48, 48, 48, 48, 48, 47, 46, 45, 44,
                                  43, 42, 41, 40, 36, 32, 28, 24, 20, 16, 12, 8,  4};
    static const struct game_rule rules[GAME_LAW_COUNT] = {
        [GAME_LAW_THRUST] = {.launch = 3,
                             .gravity_rise = 0.3125,
                             .gravity_fall = 0.3125,
                             .thrust = 0.625,
                             .thrust_ticks = 14},
        [GAME_LAW_DRAG] = {.launch = 8, .gravity_rise = 0.25, .gravity_fall = 0.25, .drag = 0.06},
        // Gravity turns the rise round in one tick.
        [GAME_LAW_STEADY] =
            {.launch = 2, .hold_ticks = 20, .gravity_rise = 4, .gravity_fall = 4, .terminal = 2},
        [GAME_LAW_TABLE] = {.heights = heights, .height_count = G_N_ELEMENTS(heights)},
    };
    struct game_options options = game_meadow();
    options.rule = rules[law];
    options.level = field;
    options.script = "15 55J 8 55J 8 6J 45 55J 8";
    return options;
}
