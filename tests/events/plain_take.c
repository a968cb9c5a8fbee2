#include "events/plain_take.h"

#include "support/check.h"

const struct rule PLAIN = {.launch = 5, .gravity_rise = 0.25, .gravity_fall = 0.25};

struct take *after_two_jumps(void **state)
{
    struct take *take = *state;
    take->knows_contacts = true;
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    return take;
}

const struct jump *expect_plain_rule(struct take *take, int takeoff_frame)
{
    const struct analysis *analysis = take_analyse(take, TAKE_RATE);
    assert_int_equal(analysis->model_count, 1);
    assert_near(analysis->models[0].rule.launch, PLAIN.launch, 0.03);
    for (enum part part = PART_GRAVITY_FALL; part < PART_COUNT; part++)
        assert_false(rule_has_value(&analysis->models[0].rule, part));
    assert_near(analysis->article.height_px, PLAIN_HEIGHT_PX, 0);
    assert_near(analysis->models[0].shortest_height_px, PLAIN_HEIGHT_PX, 1);
    assert_int_equal(take->notes.warnings.count, 0);
    int index = 0;
    while (index + 1 < analysis->jump_count && analysis->jumps[index].takeoff_frame < takeoff_frame)
        index++;
    assert_int_equal(analysis->jumps[index].takeoff_frame, takeoff_frame);
    return &analysis->jumps[index];
}

int count_kind(const struct analysis *analysis, enum jump_kind kind)
{
    int count = 0;
    for (int i = 0; i < analysis->jump_count; i++)
        count += analysis->jumps[i].kind == kind;
    return count;
}
