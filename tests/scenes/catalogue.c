// The named scenes, and the random ones.
#include "e2e/fixture.h"
#include "scenes/scene.h"

static int every_second(int frame)
{
    return 2 * frame;
}

static int every_fourth(int frame)
{
    return 4 * frame;
}

static int stuttering(int frame)
{
    return frame - (frame % 13 == 6);
}

enum { OWN, WINDOW, DITHER, H264, STARVED, STRETCHED, STUTTER, HALF_RATE, GIF, RECORDER_COUNT };

static const struct recorder recorders[RECORDER_COUNT] = {
    [OWN] = {"own", "clip.avi", NULL, {0}},
    [WINDOW] = {"window",
                "clip.mkv",
                "-vf scale=iw*2:ih*2:flags=neighbor,pad=iw+40:ih+30:18:12 " LOSSLESS_RGB,
                {.scale_x = 2, .scale_y = 2, .origin_x = 18, .origin_y = 12}},
    [DITHER] = {"dither", "clip.avi", "-vf format=yuv422p,format=rgb555le -c:v rawvideo", {0}},
    [H264] = {"h264", "clip.mp4", X264 " -crf 23", {.lossy = true}},
    [STARVED] = {"starved",
                 "clip.mp4",
                 "-vf scale=iw*2:ih*2:flags=neighbor -crf 32 " X264,
                 {.scale_x = 2, .scale_y = 2, .lossy = true}},
    [STRETCHED] = {"stretched",
                   "clip.mp4",
                   "-vf scale=iw*2.5:ih*2.25:flags=bicubic -crf 22 " X264,
                   {.scale_x = 2.5, .scale_y = 2.25, .lossy = true}},
    [STUTTER] = {"stutter",
                 "clip.mp4",
                 "-vf 'shuffleframes=0 1 2 3 4 5 5 7 8 9 10 11 12' -crf 18 " X264,
                 {.tick_of = stuttering, .lossy = true}},
    [HALF_RATE] = {"30fps",
                   "clip.mp4",
                   "-vf framestep=2 -crf 20 " X264,
                   {.tick_of = every_second, .lossy = true}},
    [GIF] = {"gif15",
             "clip.gif",
             "-vf framestep=4,split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none",
             {.tick_of = every_fourth, .lossy = true}},
};

#define EARTH "################"

// clang-format off
static const char *const field[]    = {" bf P  f E  b  f", EARTH, EARTH, NULL};
static const char *const deep[]     = {" bf P  f    b  f", EARTH, EARTH, EARTH, EARTH, EARTH, NULL};
static const char *const thicket[]  = {" bf P  www  w  f", EARTH, EARTH, NULL};
static const char *const crowd[]    = {" b EPE  f   b  f", EARTH, EARTH, NULL};
static const char *const walls[]    = {"   KKKKOOOO     ",
                                       "   KKKKOOOO     ",
                                       "   KKKKOOOO     ",
                                       "   KKKKOOOO     ",
                                       "   KKKKOOOO     ",
                                       " bPKKKKOOOO b  f", EARTH, EARTH, NULL};
// clang-format on

#define THREE_JUMPS "12 42J 6 42RJ 6 42LJ 8"

static struct scene *add(GArray *scenes, const char *name, struct game_options options,
                         int recorder)
{
    struct scene scene = {.options = options, .recorder = &recorders[recorder]};
    g_strlcpy(scene.name, name, sizeof scene.name);
    g_array_append_val(scenes, scene);
    return &g_array_index(scenes, struct scene, scenes->len - 1);
}

static struct game_options meadow_with(const char *const *level, const char *script)
{
    struct game_options options = game_meadow();
    options.level = level;
    options.script = script;
    return options;
}

static void add_tracker_scenes(GArray *scenes)
{
    // Each wall hides other pixels of a drawing, and the two views must still merge.
    add(scenes, "track-camouflage", meadow_with(walls, "12 22R 6 42J 6 42J 6 36R 6 42J 6 42J 8"),
        OWN)
        ->poses_per_drawing = 2;

    // Far layers differ from the scenery as the player does, and must stay out of its colours.
    struct game_options locked = meadow_with(deep, "12 42J 6 30R 42RJ 6R 42RJ 8");
    locked.camera = GAME_CAMERA_LOCKED;
    add(scenes, "track-parallax-colours", locked, OWN)->box_frame = 80;

    // What shows above the bushes is no pose of its own, with a foot at the waist.
    add(scenes, "track-wading", meadow_with(thicket, "12 42J 6 100R 42J 6 42J 8"), OWN);
    // Nor does a beetle that walks through become part of one.
    add(scenes, "track-passer-by", meadow_with(crowd, "50 42J 40 42J 6 42J 8"), OWN)
        ->poses_per_drawing = 1;
    // The scenery behind a player at rest is never seen.
    add(scenes, "track-long-rest", meadow_with(field, "200 " THREE_JUMPS), H264);

    struct game_options grows = meadow_with(field, "12 42J 6 40R 42RJ 6 42LJ 8");
    grows.grow_tick = 70;
    add(scenes, "track-power-up", grows, OWN);

    add(scenes, "track-twin", game_cavern(), OWN)->box_frame = 30;
    add(scenes, "track-dither", meadow_with(field, THREE_JUMPS), DITHER);
    add(scenes, "track-blurred-edge", meadow_with(field, THREE_JUMPS), STARVED);
    struct game_options dark = meadow_with(field, THREE_JUMPS);
    dark.theme = GAME_DARK;
    add(scenes, "track-dark-outline", dark, H264);
    add(scenes, "rule-lone-jump", meadow_with(field, "12 42J 12"), H264);
}

static bool one_in(GRand *random, int count)
{
    return g_rand_int_range(random, 0, count) == 0;
}

static struct game_rule random_rule(GRand *random)
{
    double height_px = g_rand_double_range(random, 36, 64);
    double rise_ticks = g_rand_double_range(random, 16, 24);
    struct game_rule rule = {.gravity_rise = 2 * height_px / (rise_ticks * rise_ticks),
                             .run_speed = g_rand_double_range(random, 1, 1.75)};
    rule.launch = rule.gravity_rise * (rise_ticks - 0.5);
    rule.gravity_fall = rule.gravity_rise;
    if (one_in(random, 2))
        rule.gravity_fall *= g_rand_double_range(random, 1.3, 2);
    if (one_in(random, 3))
        rule.terminal = 0.75 * sqrt(2 * rule.gravity_fall * height_px);
    if (one_in(random, 2))
        rule.release_speed = rule.launch * g_rand_double_range(random, 0.25, 0.45);
    else
        rule.release_gravity = rule.gravity_rise * g_rand_double_range(random, 2.5, 3.5);
    return rule;
}

// It depends on the seed and its number alone, so that it can be run again by name.
static void add_random_scene(GArray *scenes, unsigned seed, int number)
{
    static const char *const looks[] = {"fox",    "squashing", "somersault", "skeletal",
                                        "pieces", "lines",     "rectangle"};
    static const char *const cameras[] = {"fixed", "follows", "locked", "eased"};
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){seed, number}, 2);
    struct game_options options = game_meadow();
    options.rule = random_rule(random);
    options.script = NULL;
    options.camera = g_rand_int_range(random, 0, G_N_ELEMENTS(cameras));
    options.level = options.camera == GAME_CAMERA_LOCKED ? deep : field;
    options.theme = one_in(random, 3) ? GAME_DARK : GAME_LIGHT;
    options.parallax = !one_in(random, 3);
    options.status_bar = one_in(random, 2);
    options.dust = one_in(random, 3);
    if (one_in(random, 2))
        options.look = g_rand_int_range(random, 1, G_N_ELEMENTS(looks));

    struct scene *scene = add(scenes, "", options, g_rand_int_range(random, 0, RECORDER_COUNT));
    scene->unaided = one_in(random, 3);
    int wait_ticks = g_rand_int_range(random, 12, 20);
    int tap_ticks = g_rand_int_range(random, 4, 8);
    g_snprintf(scene->script, sizeof scene->script, "%d 52J 9 10R 52RJ 9 %dJ 42 52LJ 12",
               wait_ticks, tap_ticks);
    g_snprintf(scene->name, sizeof scene->name, "%02d-%s-%s-%s%s", number, looks[options.look],
               cameras[options.camera], scene->recorder->name, scene->unaided ? "-unaided" : "");
}

GArray *scenes_new(unsigned seed, int random_count)
{
    GArray *scenes = g_array_new(false, false, sizeof(struct scene));
    add_tracker_scenes(scenes);
    for (int number = 0; number < random_count; number++)
        add_random_scene(scenes, seed, number);
    return scenes;
}
