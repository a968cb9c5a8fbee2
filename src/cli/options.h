// A command's options as a table, from which both the parsing and the help come.
#pragma once

#include "grid/game_frames.h"
#include "output/guard.h"
#include "report/units.h"

// Stores what `text` says in `target`. A failure's message is put after the option and its text.
typedef bool option_reader(const char *text, void *target, struct failure *failure);

struct option_row {
    const char *name;  // without the dashes
    const char *value; // its name in the help, such as "POS"; NULL when the option takes none
    option_reader *read;
    void *target;
    const char *help; // "\n" starts another line
    char letter;      // the short form, or 0
};

struct given_option {
    const char *name;
    const char *text; // NULL when it takes no value
};

struct usage {
    const char *operands; // as the help shows them, such as "VIDEO"; NULL for none
    int least_operands, most_operands;
    const char *about;
    const char *examples;             // whole lines, each indented by two spaces
    const struct option_row *options; // ends with {0}
    struct game_frames_options
        *game_frames; // when set, --scale, --crop and --fps are added and fill it
    GArray *given;    // when set, takes a struct given_option for each option read
    // For a command that writes files: --force is added and sets it, and the operands are its
    // inputs.
    struct guard *guard;
};

struct operands {
    char **words; // ends with NULL, and lasts as long as the program
    int count;
};

// After --help it has printed the help, and returns false with STATUS_DONE.
bool options_parse(const struct usage *usage, int argc, char **argv, struct operands *operands,
                   struct failure *failure);

// Readers, with the type of their target.
option_reader option_flag;     // bool
option_reader option_text;     // const char *, not empty
option_reader option_number;   // double, of either sign
option_reader option_positive; // double
option_reader option_index;    // int, from 0
option_reader option_rate;     // double
option_reader option_tile;     // double
option_reader option_position; // struct position
option_reader option_box;      // struct box
option_reader option_unit;     // enum length_unit
option_reader option_metres;   // double: a player's height

#define UNIT_NAMES "tiles, px, heights or metres"
