#include "track/rivals.h"

#include <math.h>

enum {
    NO_SPOT = -1,
    COAST_STEPS = 8,
    STRAY_STEPS = 16, // in which an unseen rival may stray by the player's size
    LONGEST_UNSEEN_STEPS = 56,
    FRESH_STEPS = 10, // for which a hidden player's course still holds
    ENOUGH_ALIBIS = 2,
};

static const float LEAST_QUALITY = 0.5F; // a poorer spot is no threat
static const float SAME_QUALITY = 0.1F;
static const float QUALITY_RATE = 0.2F;

static float miss_px(const struct rival *rival, struct point middle)
{
    float steps = (float)MIN(rival->unseen_steps + 1, COAST_STEPS);
    return hypotf((float)(middle.x - rival->seen_at.x) - rival->speed_x * steps,
                  (float)(middle.y - rival->seen_at.y) - rival->speed_y * steps);
}

// The spot that carries on the rival's course. One on the player's course is left to the player.
static int spot_of(const struct rival *rival, const struct path *path, const struct spot *spots,
                   int count, int size_px)
{
    bool fresh = path_place(path, 0).hidden_steps <= FRESH_STEPS;
    float nearest_px = (float)size_px * (0.5F + (float)rival->unseen_steps / STRAY_STEPS);
    int nearest = NO_SPOT;
    for (int i = 0; i < count; i++) {
        float from_rival_px = miss_px(rival, spots[i].middle);
        float from_player_px = fresh ? point_gap_px(spots[i].middle, path_next(path)) : INFINITY;
        if (from_rival_px < nearest_px &&
            from_player_px > fmaxf(from_rival_px, (float)size_px / 4) &&
            spots[i].quality > rival->quality / 2) {
            nearest = i;
            nearest_px = from_rival_px;
        }
    }
    return nearest;
}

static void see(struct rival *rival, struct spot spot)
{
    float steps = (float)(rival->unseen_steps + 1);
    rival->speed_x = (rival->speed_x + (float)(spot.middle.x - rival->seen_at.x) / steps) / 2;
    rival->speed_y = (rival->speed_y + (float)(spot.middle.y - rival->seen_at.y) / steps) / 2;
    rival->seen_at = spot.middle;
    rival->quality += QUALITY_RATE * (spot.quality - rival->quality);
    rival->unseen_steps = 0;
}

// The spot in which the best path ends; NULL if the player is hidden.
static const struct spot *player_spot(const struct path *path, const struct spot *spots, int count)
{
    struct place place = path_place(path, 0);
    for (int i = 0; place.hidden_steps == 0 && i < count; i++)
        if (point_gap_px(spots[i].middle, place.middle) == 0)
            return &spots[i];
    return NULL;
}

static bool gives_alibi(const struct spot *player, struct spot spot, int size_px)
{
    return player && player->quality > fmaxf(spot.quality - SAME_QUALITY, LEAST_QUALITY) &&
           point_gap_px(player->middle, spot.middle) >= (float)size_px * 3 / 4;
}

static void update(struct rival *rival, const struct spot *spot, const struct spot *player,
                   int size_px)
{
    if (!spot || spot == player) {
        rival->unseen_steps++;
        return;
    }
    see(rival, *spot);
    // One that outshines what the path follows may be the player after all.
    if (gives_alibi(player, *spot, size_px))
        rival->alibis = MIN(rival->alibis + 1, 2 * ENOUGH_ALIBIS);
    else if (player && spot->quality > player->quality + 2 * SAME_QUALITY)
        rival->alibis = MAX(rival->alibis - 1, 0);
}

void rivals_step(struct rivals *rivals, struct path *path, const struct spot *spots, int count,
                 int size_px)
{
    int owned[MOST_RIVALS];
    bool taken[MOST_SPOTS] = {0};
    bool barred[MOST_SPOTS] = {0};
    for (int i = 0; i < rivals->count; i++) {
        const struct rival *rival = &rivals->items[i];
        int spot = spot_of(rival, path, spots, count, size_px);
        owned[i] = spot != NO_SPOT && !taken[spot] ? spot : NO_SPOT;
        if (owned[i] == NO_SPOT)
            continue;
        taken[spot] = true;
        // A rival that looks better than ever has the player in front of it.
        barred[spot] = rival->alibis >= ENOUGH_ALIBIS &&
                       spots[spot].quality < rival->quality + 2 * SAME_QUALITY;
    }
    struct spot open[MOST_SPOTS];
    int open_count = 0;
    for (int i = 0; i < count; i++)
        if (!barred[i])
            open[open_count++] = spots[i];
    path_step(path, open, open_count, size_px);

    const struct spot *player = player_spot(path, spots, count);
    int kept = 0;
    for (int i = 0; i < rivals->count; i++) {
        struct rival rival = rivals->items[i];
        update(&rival, owned[i] == NO_SPOT ? NULL : &spots[owned[i]], player, size_px);
        if (rival.unseen_steps <= LONGEST_UNSEEN_STEPS)
            rivals->items[kept++] = rival;
    }
    for (int i = 0; i < count && kept < MOST_RIVALS; i++)
        if (!taken[i] && spots[i].quality >= LEAST_QUALITY &&
            gives_alibi(player, spots[i], size_px))
            rivals->items[kept++] = (struct rival){
                .seen_at = spots[i].middle, .quality = spots[i].quality, .alibis = 1};
    rivals->count = kept;
}
