#include "grid/game_frames.h"

#include "grid/finder.h"
#include "video/video.h"

// A time typed by the user may be rounded, and so may a timestamp.
static const double TIME_SLACK_S = 0.001;

enum {
    // The grid is sought in frames that lie ever further apart, until one settles it. Blank frames
    // at the start are waited out for longer than frames that show something without a grid.
    FIRST_SURVEY_STEP = 4,
    LONGEST_SURVEY_STEP = 64,
    SURVEY_FRAMES = 190,
    BLANK_SURVEY_FRAMES = 3600,
    // Afterwards, one frame in this many is held against it.
    CHECK_EVERY_FRAMES = 240,
    SPOT_CHECKS = 6,
};

struct game_frames {
    struct video *video;
    struct game_frames_info info;
    struct grid_finder *finder;
    int first_read, last_read;
};

static bool sample_whole(struct game_frames *game_frames, struct picture *whole,
                         struct failure *failure)
{
    *whole = picture_new(game_frames->info.video_width, game_frames->info.video_height);
    struct lattice every_pixel = {{0, 1, whole->width}, {0, 1, whole->height}};
    return video_sample(game_frames->video, &every_pixel, whole, failure);
}

static bool survey(struct game_frames *game_frames, int first, struct failure *failure)
{
    int step = FIRST_SURVEY_STEP;
    for (int frame = first, end = first + BLANK_SURVEY_FRAMES; frame < end;) {
        enum video_result result = video_go_to(game_frames->video, frame, failure);
        if (result != VIDEO_FRAME)
            return result == VIDEO_END;
        struct picture whole;
        bool sampled = sample_whole(game_frames, &whole, failure);
        enum grid_verdict verdict =
            sampled ? grid_finder_offer(game_frames->finder, &whole) : GRID_BLANK;
        picture_free(&whole);
        if (!sampled || verdict == GRID_SETTLED)
            return sampled;
        if (verdict == GRID_OPEN)
            end = MIN(end, frame + SURVEY_FRAMES);
        frame += step;
        step = MIN(2 * step, LONGEST_SURVEY_STEP);
    }
    return true;
}

static bool find_grid(struct game_frames *game_frames, const struct game_frames_options *options,
                      struct failure *failure)
{
    struct grid_request request = {options->scale_x,
                                   options->scale_y > 0 ? options->scale_y : options->scale_x,
                                   options->crop};
    game_frames->finder = grid_finder_new(game_frames->info.video_width,
                                          game_frames->info.video_height, request, failure);
    int first = 0;
    if (!game_frames->finder ||
        !game_frames_find_frame(game_frames, options->look_at, &first, failure) ||
        !survey(game_frames, first, failure))
        return false;
    game_frames->info.grid = grid_finder_result(game_frames->finder);
    return true;
}

struct game_frames *game_frames_open(const struct game_frames_options *options,
                                     struct failure *failure)
{
    struct video *video = video_open(options->path, options->fps, failure);
    if (!video)
        return NULL;
    const struct video_info *about = video_info(video);
    struct game_frames *game_frames = g_new0(struct game_frames, 1);
    game_frames->video = video;
    game_frames->first_read = G_MAXINT;
    game_frames->info.video_width = about->width;
    game_frames->info.video_height = about->height;
    game_frames->info.frames_expected = about->frames_expected;
    g_strlcpy(game_frames->info.codec, about->codec, sizeof game_frames->info.codec);
    if (find_grid(game_frames, options, failure))
        return game_frames;
    game_frames_close(game_frames);
    return NULL;
}

void game_frames_close(struct game_frames *game_frames)
{
    if (!game_frames)
        return;
    grid_finder_free(game_frames->finder);
    video_close(game_frames->video);
    g_free(game_frames);
}

const struct game_frames_info *game_frames_info(const struct game_frames *game_frames)
{
    return &game_frames->info;
}

static bool check_grid(struct game_frames *game_frames, int frame, struct failure *failure)
{
    if (frame % CHECK_EVERY_FRAMES != CHECK_EVERY_FRAMES / 2 ||
        !grid_finder_wants_check(game_frames->finder, frame))
        return true;
    struct picture whole;
    bool sampled = sample_whole(game_frames, &whole, failure);
    if (sampled)
        grid_finder_check(game_frames->finder, &whole, frame);
    picture_free(&whole);
    return sampled;
}

enum read_result game_frames_read(struct game_frames *game_frames, int frame,
                                  struct picture *picture, double *time_s, struct failure *failure)
{
    enum video_result result = video_go_to(game_frames->video, frame, failure);
    if (result != VIDEO_FRAME)
        return result == VIDEO_END ? READ_END : READ_FAILED;
    const struct grid *grid = &game_frames->info.grid;
    struct lattice lattice = {{grid->origin_x, grid->scale_x, grid->width},
                              {grid->origin_y, grid->scale_y, grid->height}};
    game_frames->first_read = MIN(game_frames->first_read, frame);
    game_frames->last_read = MAX(game_frames->last_read, frame);
    *time_s = video_time_s(game_frames->video, frame);
    bool sampled = check_grid(game_frames, frame, failure) &&
                   video_sample(game_frames->video, &lattice, picture, failure);
    return sampled ? READ_PICTURE : READ_FAILED;
}

// Reads on until `frame` is known, unless it already is.
static enum video_result reach(struct video *video, int frame, struct failure *failure)
{
    return frame < video_frames_known(video) ? VIDEO_FRAME : video_go_to(video, frame, failure);
}

static enum video_result find_time(struct video *video, double time_s, int *frame,
                                   struct failure *failure)
{
    for (*frame = 0;; ++*frame) {
        enum video_result next = reach(video, *frame + 1, failure);
        if (next == VIDEO_FAILED)
            return next;
        double end_s = video_time_s(video, *frame + 1);
        if (next == VIDEO_END)
            return time_s <= end_s + TIME_SLACK_S ? VIDEO_FRAME : VIDEO_END;
        if (end_s > time_s + TIME_SLACK_S)
            return VIDEO_FRAME;
    }
}

bool game_frames_find_frame(struct game_frames *game_frames, struct position position, int *frame,
                            struct failure *failure)
{
    *frame = position.kind == POSITION_FRAME ? (int)CLAMP(position.value, 0, G_MAXINT) : 0;
    enum video_result result = position.kind == POSITION_SECONDS
                                   ? find_time(game_frames->video, position.value, frame, failure)
                                   : reach(game_frames->video, *frame, failure);
    if (result != VIDEO_END)
        return result == VIDEO_FRAME;
    int last = video_frames_known(game_frames->video) - 1;
    return fail_with(failure, STATUS_USAGE,
                     "%s%.10g%s is past the end of the video, whose last frame is %d (%.2f s)",
                     position.kind == POSITION_FRAME ? "frame " : "", position.value,
                     position.kind == POSITION_FRAME ? "" : " s", last,
                     video_time_s(game_frames->video, last));
}

bool game_frames_has_other_grid(struct game_frames *game_frames, int frame)
{
    struct failure unreadable = {0};
    if (video_go_to(game_frames->video, frame, &unreadable) != VIDEO_FRAME)
        return false;
    struct picture whole;
    bool other = sample_whole(game_frames, &whole, &unreadable) &&
                 grid_finder_disagrees(game_frames->finder, &whole);
    picture_free(&whole);
    return other;
}

int game_frames_find_other_grid(struct game_frames *game_frames)
{
    for (int i = 1; i <= SPOT_CHECKS && game_frames->first_read < game_frames->last_read; i++) {
        int frame = game_frames->first_read +
                    (game_frames->last_read - game_frames->first_read) / SPOT_CHECKS * i;
        if (game_frames_has_other_grid(game_frames, frame))
            return frame;
    }
    return -1;
}

void game_frames_add_notes(const struct game_frames *game_frames, struct notes *notes)
{
    video_add_notes(game_frames->video, game_frames->first_read, game_frames->last_read, notes);
    grid_finder_add_notes(game_frames->finder, notes);
}
