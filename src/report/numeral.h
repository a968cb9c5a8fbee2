// Numbers for people to read.
#pragma once

// Returned by value, so that `numeral(...).text` can be an argument of printf.
struct numeral {
    char text[32];
};

enum { MOST_DECIMALS = 6 };

// Rounded to at most `decimals`, without trailing zeros. "-" when it is not finite.
struct numeral numeral(double value, int decimals);
