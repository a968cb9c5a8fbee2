// Collects what is learnt about each frame, in any order, and turns it into the track.
#pragma once

#include "track/deformation.h"
#include "track/tracker.h"

struct track_builder {
    GArray *observations; // of struct observation, from the first frame
    GArray *contacts;     // see contacts.h
    GArray *silhouettes;  // of struct silhouette, one for each observation
    int first_frame;
    struct batch batch; // shared by both sweeps, so that neither learns its poses from a few frames
    struct atlas atlas;
    struct deformation deformation;
    int noisy_count, exact_count; // frames in batches with and without noise
};

struct track_builder track_builder_new(int first_frame);
void track_builder_free(struct track_builder *builder);

// Valid until a later frame is asked for.
struct observation *track_builder_at(struct track_builder *builder, int frame);

// Weighs the batch, enters the pose and place of each of its ROIs, and empties it.
void track_builder_enter(struct track_builder *builder);

// The track from the seed frame to `last_frame`, all of which have been entered.
struct track track_builder_preview(const struct track_builder *builder,
                                   const struct track_request *request, int last_frame);

struct track track_builder_close(struct track_builder *builder, const struct track_request *request,
                                 struct box seed_box, struct notes *notes);
