// A special move. Pixels and ticks, as magnitudes; a figure that its kind lacks is NAN.
#pragma once

enum move_kind { MOVE_WALL_SLIDE, MOVE_WALL_JUMP, MOVE_DASH, MOVE_LATE_JUMP, MOVE_KIND_COUNT };
extern const char *const move_kind_names[MOVE_KIND_COUNT];

enum move_figure {
    MOVE_SPEED,      // the last tick's fall down a wall, or a dash's longest step
    MOVE_LAUNCH,     // the first tick's rise
    MOVE_LAUNCH_X,   // the first step away from a wall
    MOVE_TICKS_LATE, // at least, from leaving the ledge to the takeoff
    MOVE_TICKS,      // for which a dash lasts
    MOVE_DISTANCE,   // that it covers
    MOVE_FIGURE_COUNT,
};
extern const char *const move_figure_names[MOVE_FIGURE_COUNT];

struct move {
    enum move_kind kind;
    int start_frame, end_frame;
    double figures[MOVE_FIGURE_COUNT];
};

// The median over the moves of that kind, but of the lateness the most. NAN without such a move.
double moves_figure(const struct move *moves, int count, enum move_kind kind,
                    enum move_figure figure);
