#pragma once

enum { PARALLEL_THREADS = 4 };

// Calls `body` once for each index below `count`, in any order and on up to PARALLEL_THREADS
// threads, and returns when all are done.
void parallel_for(int count, void (*body)(void *context, int index), void *context);
