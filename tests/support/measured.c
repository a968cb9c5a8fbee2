#include "support/measured.h"

#include "report/lookup.h"
#include "support/art.h"
#include "support/check.h"

enum { POSE_COUNT = GAME_FALL + 1 };

static struct sprite_image cut_out(enum game_pose pose, enum game_theme theme)
{
    struct figure figure = art_player(pose, (struct point){0, 0}, false);
    struct box box = figure_bounds(&figure);
    struct sprite_image image = {box.width, box.height, g_malloc_n(box.height, 4UL * box.width)};
    unsigned char *rgba = image.rgba;
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            char ink = figure_ink(&figure, x, y);
            struct rgb colour = art_colour(theme, ink);
            *rgba++ = colour.red;
            *rgba++ = colour.green;
            *rgba++ = colour.blue;
            *rgba++ = ink == INK_CLEAR ? 0 : UINT8_MAX;
        }
    }
    return image;
}

static struct track true_track(const struct game *game)
{
    struct track track = {.observations = g_new(struct observation, game->tick_count),
                          .count = game->tick_count,
                          .poses = g_new(struct sprite_image, POSE_COUNT),
                          .pose_count = POSE_COUNT};
    for (int pose = 0; pose < POSE_COUNT; pose++)
        track.poses[pose] = cut_out(pose, game->options.theme);
    for (int tick = 0; tick < game->tick_count; tick++) {
        const struct game_truth *truth = &game->truth[tick];
        track.observations[tick] = (struct observation){
            .frame = tick,
            .tick = tick,
            .time_s = (double)tick / game->options.fps,
            .camera_x = truth->camera.x,
            .camera_y = truth->camera.y,
            .sighting = truth->visible ? SIGHTING_SEEN : SIGHTING_INFERRED,
            .foot_x = truth->foot.x,
            .foot_y = truth->foot.y,
            .body_x = truth->anchor.x,
            .body_y = truth->anchor.y,
            .box = truth->box,
            .pose = (int)truth->pose,
            .mirrored = truth->mirrored,
            .match = 1,
        };
    }
    return track;
}

struct measurement measured_game(const struct game_options *options)
{
    struct game *game = game_new(options);
    game_write_clip(game, "clip.avi", NULL);
    struct failure failure;
    struct measurement measurement = {
        .video_path = "clip.avi",
        .game_frames =
            game_frames_open(&(struct game_frames_options){.path = "clip.avi"}, &failure),
        .clock = {.fps = options->fps, .tick_rate = options->fps},
        .tiles = {.source = TILE_GIVEN, .size_px = GAME_TILE_PX},
        .choice = {.method = CHOICE_BOX, .candidates = {{.box = game->truth[0].box}}, .count = 1},
        .track = true_track(game),
        .grade = {GRADE_GOOD, g_strdup("The track is the truth."), NULL},
    };
    assert_non_null(measurement.game_frames);
    measurement.video = *game_frames_info(measurement.game_frames);
    measurement.analysis = analysis_run(&measurement.track, options->fps, GAME_TILE_PX);
    measurement.presentation.player_height_px = player_height_px(&measurement);
    game_free(game);
    return measurement;
}
