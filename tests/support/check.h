// cmocka with the headers that it needs before it, and a comparison of doubles.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// A failed assertion ends the test, which cmocka does not tell the static analyzer.
#ifdef __clang_analyzer__
#undef fail
#undef assert_true
#undef assert_false
#undef assert_non_null
#define fail() __builtin_trap()
#define assert_true(condition) ((condition) ? (void)0 : fail())
#define assert_false(condition) assert_true(!(condition))
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#endif

// For a test of what Windows lacks, such as signals and limits on a file's size.
#ifdef _WIN32
#define skip_on_windows() skip()
#else
#define skip_on_windows() (void)0
#endif

#define assert_near(value, expected, tolerance)                                                    \
    check_near((value), (expected), (tolerance), #value, __FILE__, __LINE__)

void check_near(double value, double expected, double tolerance, const char *name, const char *file,
                int line);
