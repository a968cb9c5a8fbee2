#include "grade/warnings.h"

#include "grade/doubts.h"

const struct reach_info reach_infos[REACH_COUNT] = {
    [REACH_ALL] = {"all", "every figure"},
    [REACH_LENGTHS] = {"lengths", "heights, speeds and gravity, not times"},
    [REACH_TIMES] = {"times", "times, speeds and gravity, not heights"},
    [REACH_FOOT] = {"foot", "the foot's height and the article's figures"},
    [REACH_RULE] = {"rule", "the rule and its code"},
    [REACH_JUMPS] = {"jumps", "the jumps in those frames, and the figures that rest on them"},
};

static const struct warning_kind KINDS[] = {
    {"rate-unknown", REACH_TIMES, GRADE_POOR, "The file does not say how fast the game ran.",
     "Give the rate at which it was recorded as --fps."},
    {"up-unsure", REACH_ALL, GRADE_POOR, "The positions do not show which way is up.",
     "Say which way it is, as the warning shows."},
    {"games-mixed", REACH_ALL, GRADE_POOR, "The clip seems to show two games or two characters.",
     "Measure one of them, with the --from or --to that the warning names."},
    {"speed-changes", REACH_ALL, GRADE_POOR, "A part of the clip plays at another speed.",
     "Measure the part at the game's true speed, with --from and --to."},
    {"tick-rate-contradicted", REACH_TIMES, GRADE_POOR, "The movement does not suit --tick-rate.",
     "Leave --tick-rate out."},
    {"player-unsure", REACH_ALL, GRADE_ROUGH, "Another sprite may be the player.",
     "Box the player with `jumpscope pick` or --sprite."},
    {"camera-astray", REACH_ALL, GRADE_ROUGH, "The scrolling does not follow the sprite.",
     "Check that it is the player, and record on still ground with the level in view."},
    {"grid-changed", REACH_LENGTHS, GRADE_ROUGH, "The game's picture changes its size or place.",
     "Measure a part in which it does not, with --from and --to."},
    {"grid-unclear", REACH_LENGTHS, GRADE_ROUGH, "The size of the game's pixels is not certain.",
     "Check it with `jumpscope frame`, and give it as --scale."},
    {"rate-mislabelled", REACH_TIMES, GRADE_ROUGH, "A GIF cannot hold the rate that was meant.",
     "Give the rate at which it was recorded as --fps."},
    {"timing-uneven", REACH_TIMES, GRADE_ROUGH, "The recording does not keep the game's time.",
     "Record again at a constant frame rate, on an idle machine."},
    {"video-damaged", REACH_JUMPS, GRADE_ROUGH, "The file is damaged or breaks off.",
     "Copy it again, or leave that part out with --from and --to."},
    {"camera-unsure", REACH_JUMPS, GRADE_ROUGH, "The scrolling is uncertain during the jumps.",
     "Record jumps where the screen stands still, or shows more of the level."},
    {"sprite-lost", REACH_JUMPS, GRADE_ROUGH, "The player was not seen in frames that matter.",
     "Point to its foot there with --fix FRAME=X,Y, or record jumps in the open. In a log, fill in "
     "those rows."},
    {"foot-unsure", REACH_FOOT, GRADE_ROUGH, "The foot may be another part of the picture.",
     "Check the pictures, and pin the foot with --foot X,Y."},
    {"rule-misfit", REACH_RULE, GRADE_POOR, "The rule does not follow the jumps.", RECORD_AGAIN},
    {"jumps-unexplained", REACH_RULE, GRADE_ROUGH, "Many jumps, or the highest, follow no rule.",
     RECORD_AGAIN},
    {"rule-loose", REACH_RULE, GRADE_POOR, "The jumps leave the rule's constants wide open.",
     RECORD_AGAIN},
    {NULL, REACH_ALL, GRADE_ROUGH, "A warning bears on the figures.", "Do as the warning says."},
};

const struct warning_kind *warning_kind_of(const char *code)
{
    const struct warning_kind *kind = KINDS;
    while (kind->code && g_strcmp0(kind->code, code) != 0)
        kind++;
    return kind;
}
