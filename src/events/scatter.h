// How far the points of a trace scatter, in height and in time.
#pragma once

#include "events/trace.h"

// Sets the trace's noise and its doubt in time, and each point's doubts and weight.
void scatter_measure(struct trace *trace);
