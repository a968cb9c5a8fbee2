#include "track/chase.h"

#include "support/art.h"
#include "support/check.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>

enum { ROUNDING_LEVELS = 3 }; // from RGB to YCbCr and back

// Where the player looks like what is behind it, a pose may leave a pixel out.
static const double LEAST_SHARE_CUT_OUT = 0.95;

// Starting ffmpeg would take longer than tracking most of these clips.
static void write_y4m(const struct game *game, const char *path)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    struct picture picture = picture_new(game->options.width, game->options.height);
    fprintf(file, "YUV4MPEG2 W%d H%d F%d:1 Ip C444 XCOLORRANGE=FULL\n", picture.width,
            picture.height, game->options.fps);
    for (int tick = 0; tick < game->tick_count; tick++) {
        game_draw(game, tick, &picture);
        fputs("FRAME\n", file);
        for (int plane = 0; plane < PLANE_COUNT; plane++)
            for (int y = 0; y < picture.height; y++)
                fwrite(picture_row(&picture, plane, y), 1, picture.width, file);
    }
    picture_free(&picture);
    assert_false(ferror(file));
    assert_int_equal(fclose(file), 0);
}

struct game_options chase_stage(const char *const *level, const char *script)
{
    return (struct game_options){
        .width = 160,
        .height = 112,
        .fps = 60,
        .rule = {.launch = 4,
                 .gravity_rise = 0.25,
                 .gravity_fall = 0.375,
                 .crouch_ticks = 3,
                 .run_speed = 1.5},
        .level = level,
        .script = script,
    };
}

struct chase chase_record(struct game_options options, const char *encoding)
{
    struct chase chase = {.game = game_new(&options)};
    const char *path = encoding ? "clip.mkv" : "clip.y4m";
    if (encoding)
        game_write_clip(chase.game, path, encoding);
    else
        write_y4m(chase.game, path);
    struct game_frames_options whole = {
        .path = path, .scale_x = 1, .crop = {0, 0, options.width, options.height}};
    chase.game_frames = game_frames_open(&whole, &chase.failure);
    assert_non_null(chase.game_frames);
    return chase;
}

void chase_free(struct chase *chase)
{
    track_free(&chase->track);
    notes_free(&chase->notes);
    game_frames_close(chase->game_frames);
    game_free(chase->game);
}

struct track_request chase_request(const struct chase *chase, int seed_frame, int loose_px)
{
    struct box box = box_grown(chase->game->truth[seed_frame].box, loose_px, loose_px);
    return (struct track_request){.last_frame = INT_MAX, .seed_frame = seed_frame, .seed_box = box};
}

bool chase_try(struct chase *chase, struct track_request request)
{
    track_free(&chase->track);
    notes_free(&chase->notes);
    chase->request = request;
    struct tile_finder *tiles = tile_finder_new();
    bool done =
        pass_track(&(struct passes){.game_frames = chase->game_frames, .notes = &chase->notes},
                   &request, tiles, &chase->track, &chase->failure);
    tile_finder_free(tiles);
    return done;
}

void chase_run(struct chase *chase, struct track_request request)
{
    if (!chase_try(chase, request))
        fail_msg("%s", chase->failure.message);
    int last_frame = MIN(request.last_frame, chase->game->tick_count - 1);
    assert_int_equal(chase->track.count, last_frame - request.first_frame + 1);
    for (int i = 0; i < chase->track.count; i++) {
        assert_int_equal(chase->track.observations[i].frame, request.first_frame + i);
        assert_near(chase->track.observations[i].time_s * chase->game->options.fps,
                    request.first_frame + i, 0.1);
    }
}

const struct observation *chase_observation(const struct chase *chase, int frame)
{
    assert_in_range(frame - chase->request.first_frame, 0, chase->track.count - 1);
    return &chase->track.observations[frame - chase->request.first_frame];
}

static void expect(bool holds, const struct chase *chase, int frame, const char *fault)
{
    const struct observation *observation = chase_observation(chase, frame);
    struct point foot = chase->game->truth[frame].foot;
    struct box box = chase->request.seed_box;
    if (!holds)
        fail_msg("%s in frame %d: the foot is at %g,%g for a true %d,%d (--sprite %d,%d,%d,%d "
                 "--at %d)",
                 fault, frame, observation->foot_x, observation->foot_y, foot.x, foot.y, box.x,
                 box.y, box.width, box.height, chase->request.seed_frame);
}

void expect_foot(const struct chase *chase, int frame)
{
    const struct observation *observation = chase_observation(chase, frame);
    const struct game_truth *truth = &chase->game->truth[frame];
    struct point origin = chase->game->truth[chase->request.seed_frame].camera;
    expect(observation->sighting == SIGHTING_SEEN, chase, frame, "not seen");
    expect(observation->foot_y == truth->foot.y &&
               box_holds(truth->box, (int)observation->foot_x, truth->foot.y),
           chase, frame, "wrong foot");
    expect(lround(observation->camera_x) == truth->camera.x - origin.x &&
               lround(observation->camera_y) == truth->camera.y - origin.y,
           chase, frame, "wrong camera");
}

void expect_feet(const struct chase *chase)
{
    for (int i = 0; i < chase->track.count; i++)
        expect_foot(chase, chase->track.observations[i].frame);
}

// What the observation's pose shows at this pixel of the screen; NULL where it is clear.
static const unsigned char *pose_pixel(const struct track *track,
                                       const struct observation *observation, int x, int y)
{
    const struct sprite_image *image = &track->poses[observation->pose];
    int column = observation->mirrored ? image->width - 1 - (x - observation->box.x)
                                       : x - observation->box.x;
    const unsigned char *rgba =
        &image->rgba[4 * ((y - observation->box.y) * image->width + column)];
    return rgba[3] ? rgba : NULL;
}

static bool is_colour(const unsigned char *rgba, struct rgb colour)
{
    return ABS(rgba[0] - colour.red) <= ROUNDING_LEVELS &&
           ABS(rgba[1] - colour.green) <= ROUNDING_LEVELS &&
           ABS(rgba[2] - colour.blue) <= ROUNDING_LEVELS;
}

static void expect_pose(const struct chase *chase, const struct observation *observation)
{
    const struct game_truth *truth = &chase->game->truth[observation->frame];
    expect(observation->sighting == SIGHTING_SEEN, chase, observation->frame, "not seen");
    expect(box_contains(truth->box, observation->box) && box_contains(observation->box, truth->box),
           chase, observation->frame, "wrong bounds");
    assert_in_range(observation->pose, 0, chase->track.pose_count - 1);
    assert_int_equal(chase->track.poses[observation->pose].width, truth->box.width);
    assert_int_equal(chase->track.poses[observation->pose].height, truth->box.height);

    struct figure figure = art_player(truth->pose, truth->anchor, truth->mirrored);
    int drawn = 0;
    int cut_out = 0;
    for (int y = truth->box.y; y < truth->box.y + truth->box.height; y++) {
        for (int x = truth->box.x; x < truth->box.x + truth->box.width; x++) {
            char ink = figure_ink(&figure, x, y);
            const unsigned char *rgba = pose_pixel(&chase->track, observation, x, y);
            drawn += ink != INK_CLEAR;
            if (!rgba)
                continue;
            cut_out++;
            expect(ink != INK_CLEAR && is_colour(rgba, art_colour(chase->game->options.theme, ink)),
                   chase, observation->frame, "a foreign pixel in the pose");
        }
    }
    expect(cut_out >= LEAST_SHARE_CUT_OUT * drawn, chase, observation->frame, "holes in the pose");
}

void expect_poses(const struct chase *chase)
{
    for (int i = 0; i < chase->track.count; i++)
        expect_pose(chase, &chase->track.observations[i]);
}

int columns_in_view(const struct game *game, int frame)
{
    struct box box = game->truth[frame].box;
    int count = 0;
    for (int x = MAX(box.x, 0); x < MIN(box.x + box.width, game->options.width); x++)
        count += game_tile_at(&game->options, x, box.y) != '|';
    return count;
}
