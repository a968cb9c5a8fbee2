#include "report/numeral.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double LARGEST = 1e12;
static const double LOPSIDED_SHARE = 0.1; // of the value, between the two sides of an interval

// printf would take most of the time of writing an hour's track.
struct numeral numeral(double value, int decimals)
{
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    if (!(fabs(value) < LARGEST))
        return (struct numeral){"-"};
    long long scaled = llround(value * powers[decimals]);
    long long rest = llabs(scaled);
    for (; decimals > 0 && rest % 10 == 0; decimals--)
        rest /= 10;

    struct numeral backwards = {0};
    int length = 0;
    for (int place = -decimals; place <= 0 || rest > 0; place++, rest /= 10) {
        if (place == 0 && decimals > 0)
            backwards.text[length++] = '.';
        backwards.text[length++] = (char)('0' + rest % 10);
    }
    if (scaled < 0)
        backwards.text[length++] = '-';

    struct numeral result = {0};
    for (int i = 0; i < length; i++)
        result.text[i] = backwards.text[length - 1 - i];
    return result;
}

static double rounded_up(double margin, int decimals)
{
    double last_digit = pow(10, -decimals);
    return fmax(ceil(margin / last_digit - FLT_EPSILON), 1) * last_digit;
}

struct numeral numeral_margin(double value, double below, double above, int decimals)
{
    struct numeral result;
    if (fabs(above - below) > LOPSIDED_SHARE * fabs(value))
        snprintf(result.text, sizeof result.text, "-%.*f/+%.*f", decimals,
                 rounded_up(below, decimals), decimals, rounded_up(above, decimals));
    else
        snprintf(result.text, sizeof result.text, "±%.*f", decimals,
                 rounded_up(fmax(below, above), decimals));
    return result;
}
