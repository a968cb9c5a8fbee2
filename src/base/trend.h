// Least squares of a line and a parabola through values in time.
#pragma once

// Starts zeroed. Times and values count from the first of them, which keeps the sums exact.
struct trend_sums {
    double first_time, first_value;
    double times[5];    // the sums of their powers, from 0
    double products[3]; // of the values with those powers
    double squares;     // of the values
};

void trend_add(struct trend_sums *sums, double time, double value);

// What too few points leave open is 0.
struct trend {
    double middle_time, middle_value; // the means
    double slope, rms;                // of the line, and about it
    double curve;                     // the parabola's factor on the square of the time
    double curve_weight;              // the noise of one value over this is its standard error
};

struct trend trend_of(const struct trend_sums *sums);

// Is 0 on any parabola, and scaled so that it has the noise of one value.
double third_difference(const double times[4], const double values[4]);
