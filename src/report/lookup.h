// Looking things up in a measurement, for the reports and pictures.
#pragma once

#include "measure.h"
#include "movement/character.h"

// NULL for a frame that was not measured.
const struct observation *observation_at(const struct measurement *measurement, int frame);
// All NAN where they are unknown.
struct heights observation_heights(const struct measurement *measurement,
                                   const struct observation *observation);
const char *observation_status(const struct observation *observation);
// Whether the sprite is opaque at that place in its box. Without a pose, all of the box is.
bool observation_covers(const struct track *track, const struct observation *observation, int x,
                        int y);

// The frames from one cut to the next.
struct segment {
    int first_frame, last_frame;
};

// An array of struct segment.
GArray *track_segments(const struct track *track);

const char *jump_kind_name(const struct jump *jump);
// The landing, or the apex where none was seen.
int jump_last_frame(const struct jump *jump);
// The one in flight in that frame, takeoff and landing included, or NULL.
const struct jump *jump_at(const struct analysis *analysis, int frame);
// The standing foot's row in the world, before takeoff.
double jump_takeoff_row(const struct analysis *analysis, const struct jump *jump);
// The one to show: of those with the article's height and time, that with the wholest arc. Failing
// that, the highest. NULL when there are only falls, or nothing.
const struct jump *jump_typical(const struct analysis *analysis);

// The rule to lead with: the typical jump's, or else the first from the ground. NULL without one.
const struct model *model_leading(const struct analysis *analysis);

struct rise {
    double height_px, ticks_to_apex;
};

// The typical full jump's. Without one, the leading rule's, or else the highest jump's. There is a
// jump.
struct rise rise_leading(const struct analysis *analysis);

// Whether the part tells a reader anything. A steady rule's gravity does not. A falling gravity
// that equals the rising one does where it is less sure.
bool model_shows(const struct model *model, enum part part);

// The usual height of the sprite as it stands, or 0 when it was never seen.
double player_height_px(const struct measurement *measurement);
struct yardsticks measurement_yardsticks(const struct measurement *measurement);
struct character measurement_character(const struct measurement *measurement);
struct ruler measurement_ruler(const struct measurement *measurement);
struct ruler measurement_source_ruler(const struct measurement *measurement);
// In the unit that the lengths came in: "64 px", "1.25 m".
struct numeral source_length(const struct measurement *measurement, double px);

static inline bool is_from_positions(const struct measurement *measurement)
{
    return measurement->positions.px_per_unit > 0;
}

// Free these with g_free.

// The name that the user gave, or else the video's without its folder.
char *measurement_name(const struct measurement *measurement);
// The grade's reason, and then what would raise it.
char *grade_explanation(const struct grade *grade);
// How a table of positions was read, as a sentence without its full stop.
char *positions_summary(const struct positions_info *info);
// "4 tiles high in 0.44 seconds"
char *jump_headline(const struct measurement *measurement, const struct jump *jump);
// "64 px · 4 tiles"
char *length_label(const struct measurement *measurement, double px);
// "--sprite 44,186,16,23 --at 0"
char *candidate_options(const struct measurement *measurement, const struct candidate *candidate);
