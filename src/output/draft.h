// Writing several files to a folder, all or none. They gather in a hidden draft inside it, and take
// the place of the earlier ones only once all of them are written.
#pragma once

#include "output/guard.h"

struct destination {
    const char *folder;
    const struct guard *guard;
    // Tells jumpscope's files from the user's where the folder has no ledger. May be NULL.
    bool (*recognise)(const char *folder, const char *name);
};

// Finds out before the long work whether these files could be written. The list ends with NULL.
// Leaves nothing behind.
bool destination_check(struct destination destination, const char *const *names,
                       struct failure *failure);

struct draft;

// Makes the folder if need be, and waits for any other run that is writing to it.
struct draft *draft_open(struct destination destination, struct failure *failure);
// Discards whatever was not committed. Accepts NULL.
void draft_close(struct draft *draft);

// Several threads may add at once. `name` may have one folder and a "/" before it. Files go into
// place in the order added, so add last the one by which a reader knows that the rest are there.
bool draft_add(struct draft *draft, const char *name, GBytes *bytes, struct failure *failure);
bool draft_add_text(struct draft *draft, const char *name, const char *text,
                    struct failure *failure);

// After the adding: has the commit remove an earlier file that nothing takes the place of. One that
// is the user's, or an input, stays even with --force.
void draft_remove(struct draft *draft, const char *name);

// After a failure the folder is as it was.
bool draft_commit(struct draft *draft, struct failure *failure);
