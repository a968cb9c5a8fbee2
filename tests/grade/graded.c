#include "grade/graded.h"

#include <string.h>

#include "support/check.h"

int jump_thrice(struct take *take)
{
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    take_jump(take, &PLAIN, ALL_THE_WAY, 0);
    return take_jump(take, &PLAIN, ALL_THE_WAY, 0);
}

void set_sighting(struct take *take, enum sighting sighting, int first, int count)
{
    for (int frame = first; frame < first + count; frame++)
        take_observation(take, frame)->sighting = sighting;
}

void expect_good(struct take *take)
{
    take_analyse(take, TAKE_RATE);
    assert_int_equal(take->notes.warnings.count, 0);
    assert_int_equal(take->grade.level, GRADE_GOOD);
    assert_null(take->grade.advice);
}

void expect_grade(struct take *take, enum grade_level level, const char *code, const char *advice)
{
    take_analyse(take, TAKE_RATE);
    assert_true(code ? notes_has(&take->notes.warnings, code) : take->notes.warnings.count == 0);
    assert_int_equal(take->grade.level, level);
    assert_non_null(strstr(take->grade.advice, advice));
}
