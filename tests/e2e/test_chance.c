// Things that move by chance, in a clip with no game, give no rule.
#include "base/failure.h"
#include "e2e/fixture.h"

#include <string.h>

// Three hops on this card fit one rule, as long as each is taken for a short jump.
static void hops_on_a_test_card(void **state G_GNUC_UNUSED)
{
    run_ffmpeg("-f lavfi -i testsrc2=s=320x240:r=60:d=5 " X264 " -crf 18 hops.mp4");
    struct outcome outcome = run_jumpscope("measure hops.mp4 -q");
    assert_int_equal(outcome.status, STATUS_NOTHING);
    assert_non_null(strstr(outcome.err, "nothing was seen to jump"));
    outcome_free(&outcome);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(hops_on_a_test_card)};
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
