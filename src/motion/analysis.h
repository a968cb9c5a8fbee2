// From a track to jumps and the rules behind them. Unknown doubles are NAN.
#pragma once

#include "base/track.h"
#include "events/arcs.h"
#include "motion/move.h"
#include "motion/parameters.h"

enum jump_kind {
    JUMP_FULL,
    JUMP_SHORT,
    JUMP_BUMP,
    JUMP_DOUBLE,
    JUMP_WALL,
    JUMP_BOUNCE,
    JUMP_OTHER,
    JUMP_FALL
};

// Why the pictures may have given a jump a wrong height.
enum flaw {
    FLAW_HIDDEN, // at its takeoff or its top
    FLAW_CAMERA,
    FLAW_FOOT, // it rises by much more or less than the body
    FLAW_COUNT,
};

enum { NO_FRAME = -1, NO_MODEL = -1 };

struct jump {
    enum jump_kind kind;
    enum cause cause;
    enum ending ending;
    int takeoff_frame, apex_frame;
    int landing_frame;    // where a double jump starts from it, or NO_FRAME if it was not seen
    double ticks_to_apex; // whole, unless the jump starts between two pictures
    double takeoff_delay_ticks; // after its takeoff frame, where it starts between two pictures
    int air_ticks;              // 0 if it does not land
    int apex_ticks;             // how long the foot stays on its top row
    int crouch_ticks;           // before takeoff
    double height_px;           // 0 for a fall
    double drop_px;             // from the apex to the landing
    double distance_px, speed_x_px_tick;
    double takeoff_height_px; // the standing foot, above the first standing level
    int model;                // index into the models, or NO_MODEL
    int release_tick;         // the first tick without the button; 0 if it was held throughout
    double body_height_px;    // as the rule replays it
    double released_rise_px;  // of a short jump: from that tick on
    double replay_max_error_px;
    bool marked_full; // by the user
    bool flaws[FLAW_COUNT];
    double pace; // how many times as fast it is as the main rule's jump, if it is that; or 0
};

// The one parabola with the typical full jump's height and time.
struct article {
    int jump; // index of that jump
    double ticks_to_apex;
    double seconds_to_apex, height_px, height_tiles;
    double air_seconds; // back to the level of takeoff; 0 if that is not known
    double gravity_tiles_s2, velocity_tiles_s;
    double min_height_tiles, termination_velocity_tiles_s, termination_time_s; // from a short jump
};

struct estimate {
    double value, low, high; // a 95% interval
    // The one plausible fixed-point value in the interval; the denominator is 0 without one.
    int candidate_numerator, candidate_denominator;
};

// How far the interval reaches from the value, as a share of that.
static inline double estimate_share(struct estimate estimate)
{
    return (estimate.high - estimate.low) / 2 / estimate.value;
}

enum model_kind { MODEL_STANDING, MODEL_RUNNING, MODEL_DOUBLE, MODEL_KIND_COUNT };
extern const char *const model_kind_names[MODEL_KIND_COUNT];

struct model {
    enum model_kind kind;
    struct rule rule;
    struct estimate estimates[PART_COUNT];
    struct estimate
        takeoff_speed; // the slope of the path there, which is the same at any tick rate
    int jump_count;
    double height_px;          // of the rule's jump with the button held
    double ticks_to_apex;      // likewise
    double air_ticks;          // likewise, back to the level of takeoff
    int longest_hold_ticks;    // a longer press goes no higher; 0 when the rule has no release
    double shortest_height_px; // of the jumps seen
    double speed_x_px_tick;
    double replay_max_error_px, replay_rms_px;
    double seen_share; // of the frames of its jumps, in which the player was seen
};

// As closely as whole pixels allow. Otherwise noise may have swayed the choice of the rule's parts.
static inline bool model_fits_cleanly(const struct model *model)
{
    const double clean_rms_px = 0.4;
    return model->replay_rms_px <= clean_rms_px;
}

// Above the first standing level, up positive.
struct heights {
    double foot_px, body_px, model_px;
};

// A rise as quick as a jump that is part of no flight: its top was out of sight, or the camera lost
// its hold there.
struct climb {
    int frame; // at its start
    double rise_px;
    bool stays_in_view;
};

struct analysis {
    struct jump *jumps;
    int jump_count;
    struct model *models; // the one with most jumps first
    int model_count;
    double *table_px; // that the first rule points to, or NULL
    struct move *moves;
    int move_count;
    bool noisy, deforms; // as in struct track
    bool has_article;
    struct article article;
    double ground_y_px;      // the first standing level: a foot row in the world
    double sprite_height_px; // as in struct trace
    struct climb climb;      // the highest
    double unseen_tick_rate; // where jumps start between pictures: the game's likely rate; or 0
    struct heights *heights; // one for each observation
};

struct analysis analysis_run(const struct track *track, double tick_rate, double tile_px);
// The first rule that starts on the ground, or NULL.
const struct model *analysis_main_model(const struct analysis *analysis);
void analysis_free(struct analysis *analysis);
