#include "motion/analysis.h"

#include <math.h>

#include "base/numeric.h"
#include "events/poses.h"
#include "motion/article.h"
#include "motion/jumps.h"
#include "motion/model.h"
#include "motion/moves.h"
#include "motion/replay.h"
#include "motion/stride.h"

static const double UNEXPLAINED_SHORT_SHARE = 0.08;
static const double PHASE_SLACK_TICKS = 0.1; // a takeoff this close before a picture is in it
static const double RUNNING_TILES_S = 1;
static const double RUNNING_SHARE = 0.67; // of the fastest rule's speed

// What the stages below pass along.
struct work {
    struct trace trace;
    struct arcs arcs;
    struct families *families;
    struct first_stand stand;
    struct model estimates[MOST_FAMILIES];
    int family_models[MOST_FAMILIES]; // each family's place among the models
    bool *whole;                      // for each jump: full, and seen up to its apex
};

// A flaw in the track, and no jump: a rise of the body alone, or one that no rule explains and that
// is small or mostly unseen, as when the player is put back at the start.
static bool is_flaw(const struct work *work, int index)
{
    const struct arc *arc = &work->arcs.items[index];
    if (arc->cause == CAUSE_LEDGE)
        return false;
    bool unexplained = work->families->members[index].family == NO_FAMILY &&
                       (work->families->count > 0 || work->trace.track->noisy);
    return (unexplained && (arc->faint || !arc_is_seen_to_start(&work->trace, arc))) ||
           jump_measure(&work->trace, arc, NULL, 0).height_px < 1;
}

static void drop_false_arcs(struct work *work)
{
    struct member *members = work->families->members;
    int kept = 0;
    for (int i = 0; i < work->arcs.count; i++) {
        if (is_flaw(work, i))
            continue;
        work->arcs.items[kept] = work->arcs.items[i];
        members[kept] = members[i];
        members[kept].alignment.arc = &work->arcs.items[kept];
        kept++;
    }
    work->arcs.count = kept;
}

// A whole flight says more about when it began than its first pixels do.
static void adopt_takeoffs(struct work *work)
{
    int stride = work->families->context.stride;
    for (int i = 0; i < work->arcs.count; i++) {
        const struct member *member = &work->families->members[i];
        struct arc *arc = &work->arcs.items[i];
        if (member->family != NO_FAMILY && (stride > 1 || !arc->exact))
            arc->takeoff_tick =
                MIN((int)floor(member->alignment.takeoff / stride + PHASE_SLACK_TICKS),
                    work->trace.points[arc->top].tick - 1);
    }
}

static void fill_heights(struct analysis *analysis, const struct work *work)
{
    const struct trace *trace = &work->trace;
    for (int i = 0; i < trace->track->count; i++) {
        const struct observation *observation = &trace->track->observations[i];
        if (observation->sighting == SIGHTING_LOST)
            continue;

        analysis->heights[i].foot_px =
            analysis->ground_y_px - (observation->foot_y + observation->camera_y);
        analysis->heights[i].body_px = trace_body_px(trace, observation) - work->stand.body_px;
    }
}

// While the arcs that the fits refer to are still in place.
static void estimate_models(struct work *work)
{
    for (int family = 0; family < work->families->count; family++)
        work->estimates[family] = model_of_family(work->families, family);
}

static void list_models(struct analysis *analysis, struct work *work)
{
    const struct families *families = work->families;
    int counts[MOST_FAMILIES] = {0};
    for (int i = 0; i < work->arcs.count; i++)
        if (families->members[i].family != NO_FAMILY &&
            families->members[i].extent != EXTENT_STOPPED)
            counts[families->members[i].family]++;
    analysis->models = g_new(struct model, MOST_FAMILIES);
    for (int family = 0; family < families->count; family++)
        work->family_models[family] = NO_MODEL;
    for (int rank = 0; rank < families->count; rank++) {
        int most = 0;
        for (int family = 1; family < families->count; family++)
            if (counts[family] > counts[most])
                most = family;
        if (counts[most] == 0)
            break;
        struct model *model = &analysis->models[analysis->model_count];
        *model = work->estimates[most];
        model->kind = families->items[most].cause == CAUSE_AIR ? MODEL_DOUBLE : MODEL_STANDING;
        model->jump_count = counts[most];
        model->shortest_height_px = NAN;
        work->family_models[most] = analysis->model_count++;
        counts[most] = 0;
    }
}

// `rule` is the kind that explains it, or MODEL_KIND_COUNT.
static enum jump_kind kind_by_cause(const struct arc *arc, enum model_kind rule)
{
    if (rule != MODEL_KIND_COUNT)
        return rule == MODEL_DOUBLE ? JUMP_DOUBLE : JUMP_FULL;
    switch (arc->cause) {
    case CAUSE_LEDGE:
        return JUMP_FALL;
    case CAUSE_AIR:
        return JUMP_DOUBLE;
    case CAUSE_WALL:
        return JUMP_WALL;
    case CAUSE_BOUNCE:
    case CAUSE_KNOCK:
        return JUMP_BOUNCE;
    default:
        return arc->ending == ENDING_CEILING ? JUMP_BUMP : JUMP_FULL;
    }
}

// An early release and a start from higher up can add up to a full jump all the same.
static bool is_cut_short(const struct jump *jump, const struct model *model,
                         const struct member *member, const struct replay *replay)
{
    double least_px = unseen_loss_px(model->height_px);
    // Onto a ledge, a jump may end before its release shows.
    if (!replay->reaches_apex && jump->ending == ENDING_LANDING)
        return jump->height_px < (1 - UNEXPLAINED_SHORT_SHARE) * model->height_px;
    return replay->lost_px > least_px && jump->height_px < model->height_px - least_px / 2 &&
           replay->lost_px - member->alignment.offset_px > least_px / 2;
}

static int takeoff_frame_tick(const struct work *work, const struct jump *jump)
{
    const struct observation *first = work->trace.track->observations;
    return first[jump->takeoff_frame - first->frame].tick;
}

static struct replay explain_jump(struct analysis *analysis, struct work *work, int index)
{
    const struct member *member = &work->families->members[index];
    struct jump *jump = &analysis->jumps[index];
    struct model *model = &analysis->models[jump->model];
    struct replay replay =
        replay_member(work->families, member, work->stand.body_px, analysis->heights);
    int stride = work->families->context.stride;
    jump->release_tick = (member->alignment.release_step + stride - 1) / stride;
    jump->replay_max_error_px = replay.max_error_px;
    if (replay.unseen_px >= 1) {
        jump->height_px += round(replay.unseen_px);
        jump->drop_px += round(replay.unseen_px);
        int apex_tick = (int)lround(member->alignment.takeoff / stride + replay.ticks_to_apex);
        int frame =
            work->trace.track->observations[trace_observation_at(&work->trace, apex_tick)].frame;
        jump->apex_frame = CLAMP(frame, jump->takeoff_frame,
                                 jump->landing_frame == NO_FRAME ? frame : jump->landing_frame);
    }
    if (replay.reaches_apex && (replay.unseen_px >= 1 || stride > 1))
        jump->ticks_to_apex = replay.ticks_to_apex;
    if (stride > 1)
        jump->takeoff_delay_ticks =
            member->alignment.takeoff / stride - takeoff_frame_tick(work, jump);
    if (jump->kind == JUMP_FULL && jump->cause > CAUSE_LIFT)
        jump->cause = CAUSE_GROUND; // it only seemed a bounce
    if (member->extent == EXTENT_STOPPED && jump->ending != ENDING_DASH)
        jump->ending = ENDING_CEILING;
    else if (jump->ending == ENDING_CEILING) // the rule explains the stop
        jump->ending = jump->landing_frame == NO_FRAME ? ENDING_UNSEEN : ENDING_LANDING;
    if (jump->kind == JUMP_FULL && jump->ending == ENDING_CEILING)
        jump->kind = JUMP_BUMP;
    else if (jump->kind == JUMP_FULL && is_cut_short(jump, model, member, &replay))
        jump->kind = JUMP_SHORT;
    if (jump->kind == JUMP_SHORT && replay.reaches_apex)
        jump->released_rise_px = replay.released_rise_px;
    bool plain = jump->cause != CAUSE_LIFT && jump->ending != ENDING_DASH && replay.reaches_apex;
    // Straight out of another flight, a small hop may be off an enemy.
    bool hop = member->alignment.arc->rebound && jump->height_px < model->height_px / 4;
    // Where the ground was not seen, the rule may fit a flight by starting it below its first
    // point.
    work->whole[index] =
        jump->kind == JUMP_FULL && plain &&
        fabs(member->alignment.offset_px) < UNEXPLAINED_SHORT_SHARE * model->height_px + 1;
    if (replay.reaches_apex)
        jump->body_height_px = replay.top_px + member->alignment.offset_px;
    if (plain && !hop && member->extent == EXTENT_WHOLE)
        model->shortest_height_px = fmin(model->shortest_height_px, jump->height_px);
    return replay;
}

// After one point and up to another, seen or not. A picture that is repeated counts once.
static int count_new_frames(const struct trace *trace, int from, int last)
{
    return MIN(trace_ticks_between(trace, from, last),
               trace->points[last].observation - trace->points[from].observation);
}

static void list_jumps(struct analysis *analysis, struct work *work)
{
    work->whole = g_new0(bool, work->arcs.count);
    analysis->jumps = g_new(struct jump, work->arcs.count);
    analysis->jump_count = work->arcs.count;
    int replayed_points[MOST_FAMILIES] = {0};
    int flown_frames[MOST_FAMILIES] = {0};
    double squared_errors[MOST_FAMILIES] = {0};
    for (int i = 0; i < work->arcs.count; i++) {
        const struct arc *arc = &work->arcs.items[i];
        const struct member *member = &work->families->members[i];
        struct jump *jump = &analysis->jumps[i];
        *jump = jump_measure(&work->trace, arc, i + 1 < work->arcs.count ? arc + 1 : NULL,
                             work->stand.foot_px);
        jump->pace = member->pace;
        if (member->family != NO_FAMILY)
            jump->model = work->family_models[member->family];
        jump->kind = kind_by_cause(
            arc, jump->model == NO_MODEL ? MODEL_KIND_COUNT : analysis->models[jump->model].kind);
        if (jump->model == NO_MODEL)
            continue;
        struct replay replay = explain_jump(analysis, work, i);
        struct model *model = &analysis->models[jump->model];
        replayed_points[jump->model] += replay.points;
        flown_frames[jump->model] +=
            count_new_frames(&work->trace, member->alignment.first - 1, member->alignment.last);
        model->seen_share = (double)replayed_points[jump->model] / flown_frames[jump->model];
        squared_errors[jump->model] += replay.squared_errors;
        model->replay_max_error_px = fmax(model->replay_max_error_px, replay.max_error_px);
        model->replay_rms_px = sqrt(squared_errors[jump->model] / replayed_points[jump->model]);
    }
}

// A jump that no rule explains counts as full only if it is as high as those that are.
static void judge_unexplained(struct analysis *analysis)
{
    const struct model *model = analysis_main_model(analysis);
    double full_px = model ? model->height_px : 0;
    for (int i = 0; i < analysis->jump_count; i++)
        if (analysis->jumps[i].kind == JUMP_FULL &&
            (!model || analysis->jumps[i].model != NO_MODEL))
            full_px = fmax(full_px, analysis->jumps[i].height_px);
    for (int i = 0; i < analysis->jump_count; i++) {
        struct jump *jump = &analysis->jumps[i];
        if (jump->kind == JUMP_FULL && jump->model == NO_MODEL &&
            fabs(jump->height_px - full_px) > UNEXPLAINED_SHORT_SHARE * full_px)
            jump->kind = JUMP_OTHER;
    }
}

// With several jumps from the ground, one that is much slower than the fastest is the standing one.
static void name_models(struct analysis *analysis, const struct trace *trace)
{
    g_autofree double *speeds = g_new(double, analysis->jump_count);
    double fastest = 0;
    for (int index = 0; index < analysis->model_count; index++) {
        struct model *model = &analysis->models[index];
        int count = 0;
        for (int i = 0; i < analysis->jump_count; i++)
            if (analysis->jumps[i].model == index)
                speeds[count++] = analysis->jumps[i].speed_x_px_tick;
        model->speed_x_px_tick = median(speeds, count);
        if (model->kind != MODEL_DOUBLE)
            fastest = fmax(fastest, model->speed_x_px_tick);
    }
    double running =
        fmax(RUNNING_TILES_S * trace->tile_px / trace->tick_rate, RUNNING_SHARE * fastest);
    for (int i = 0; i < analysis->model_count; i++)
        if (analysis->models[i].kind != MODEL_DOUBLE &&
            analysis->models[i].speed_x_px_tick > running)
            analysis->models[i].kind = MODEL_RUNNING;
}

const struct model *analysis_main_model(const struct analysis *analysis)
{
    for (int i = 0; i < analysis->model_count; i++)
        if (analysis->models[i].kind != MODEL_DOUBLE)
            return &analysis->models[i];
    return NULL;
}

// Jumps that the user calls full are so whatever the rule says, and alone give the headline.
static void obey_full_marks(struct analysis *analysis, bool *eligible)
{
    bool any = false;
    for (int i = 0; i < analysis->jump_count; i++)
        any |= analysis->jumps[i].marked_full;
    for (int i = 0; i < analysis->jump_count && any; i++) {
        eligible[i] = analysis->jumps[i].marked_full;
        if (eligible[i])
            analysis->jumps[i].kind = JUMP_FULL;
    }
}

// From the main rule. Another rule's jump would not be the game's full one.
static void find_article(struct analysis *analysis, const struct work *work)
{
    const struct model *model = analysis_main_model(analysis);
    g_autofree bool *eligible = g_new(bool, analysis->jump_count);
    for (int i = 0; i < analysis->jump_count; i++) {
        const struct jump *jump = &analysis->jumps[i];
        eligible[i] = model ? work->whole[i] && jump->model == model - analysis->models
                            : jump->kind == JUMP_FULL && jump->cause == CAUSE_GROUND;
    }
    obey_full_marks(analysis, eligible);
    analysis->has_article =
        article_find(analysis, eligible, work->trace.tick_rate, work->trace.tile_px);
}

static void analyse_trace(struct analysis *analysis, struct work *work)
{
    struct events events = events_find(&work->trace);
    work->arcs = events.arcs;
    work->families = stride_find_families(&work->trace, work->arcs);
    estimate_models(work);
    g_autoptr(GArray) moves = moves_list(work->families, &events);
    analysis->move_count = (int)moves->len;
    analysis->moves = g_array_steal(moves, NULL);
    poses_shift(&work->trace, work->families->context.pose_px);
    drop_false_arcs(work);
    list_models(analysis, work);
    adopt_takeoffs(work);

    work->stand = jumps_first_stand(&work->trace, work->arcs);
    analysis->ground_y_px = -work->stand.foot_px;

    fill_heights(analysis, work);

    if (work->arcs.count) {
        list_jumps(analysis, work);
        for (int i = 0; i < work->arcs.count; i++)
            jump_find_flaws(&work->trace, &work->arcs.items[i], &analysis->jumps[i]);
        judge_unexplained(analysis);
        name_models(analysis, &work->trace);
        find_article(analysis, work);
    }
    analysis->sprite_height_px = work->trace.sprite_height_px;
    const struct model *model = analysis_main_model(analysis);
    if (model)
        analysis->climb =
            jumps_highest_climb(&work->trace, work->arcs, model->height_px / model->ticks_to_apex);
    if (work->families->context.stride > 1 && work->trace.is_locked &&
        work->trace.tick_rate <= LEAST_LOCKED_RATE)
        analysis->unseen_tick_rate = work->families->context.stride * work->trace.tick_rate;
    analysis->table_px = g_steal_pointer(&work->families->items[0].table_px);
    g_free(work->whole);
    families_free(work->families);
    events_free(&events);
}

struct analysis analysis_run(const struct track *track, double tick_rate, double tile_px)
{
    struct analysis analysis = {.heights = g_new(struct heights, track->count),
                                .ground_y_px = NAN,
                                .noisy = track->noisy,
                                .deforms = track->deforms};
    for (int i = 0; i < track->count; i++)
        analysis.heights[i] = (struct heights){NAN, NAN, NAN};
    struct work work = {.trace = trace_from_track(track, tick_rate, tile_px)};
    if (work.trace.count)
        analyse_trace(&analysis, &work);
    trace_free(&work.trace);
    return analysis;
}

void analysis_free(struct analysis *analysis)
{
    g_free(analysis->jumps);
    g_free(analysis->models);
    g_free(analysis->moves);
    g_free(analysis->table_px);
    g_free(analysis->heights);
    *analysis = (struct analysis){0};
}
