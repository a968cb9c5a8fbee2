// Numbers for people to read.
#pragma once

// Returned by value, so that `numeral(...).text` can be an argument of printf.
struct numeral {
    char text[32];
};

enum { MOST_DECIMALS = 6 };

// Rounded to at most `decimals`, without trailing zeros. "-" when it is not finite.
struct numeral numeral(double value, int decimals);

// How far an interval reaches below and above its value, rounded up: "±2.2". A wide one that lies
// mostly to one side gives both: "-2.2/+235.9".
struct numeral numeral_margin(double value, double below, double above, int decimals);
