#include "motion/design.h"
#include "cli/commands.h"
#include "cli/engine_options.h"
#include "report/json.h"

#include <math.h>
#include <stdio.h>

// A design has no pixels of its own, so its code gets the most common tile.
static const double TILE_PX = 16;
// A tap that goes this many times the minimum height puts that height out of reach.
static const double OUT_OF_REACH = 1.25;

struct figure {
    const char *key;   // in JSON
    const char *label; // NULL leaves it out of the text
    double value;
    const char *unit;
};

// NULL when a person can come near the minimum height. Free with g_free.
static char *tap_remark(const struct design *design)
{
    if (!(design->tap_height > design->min_height * OUT_OF_REACH))
        return NULL;
    return g_strdup_printf("The minimum height of %g is out of human reach: it needs a release at "
                           "takeoff,\nand people seldom tap in under %g ms, which goes to %.3g.",
                           design->min_height, DESIGN_TAP_S * 1000, design->tap_height);
}

static void print_text(const struct figure *figures, const char *remark)
{
    for (const struct figure *figure = figures; figure->key; figure++) {
        if (!figure->label || isnan(figure->value))
            continue;
        bool tiny = figure->value > 0 && figure->value < 0.1;
        printf("%-22s", figure->label);
        printf(tiny ? "%9.2g" : "%9.2f", figure->value);
        printf("  %s\n", figure->unit);
    }
    if (remark)
        printf("\n%s\n", remark);
}

static void print_json(const struct figure *figures, char *remark)
{
    json_auto_t *json = json_object();
    for (const struct figure *figure = figures; figure->key; figure++)
        json_object_set_new(json, figure->key, report_json_number(figure->value));
    json_object_set_new(json, "remarks",
                        remark ? json_pack("[{ss ss}]", "code", "minimum-out-of-reach", "message",
                                           g_strdelimit(remark, "\n", ' '))
                               : json_array());
    g_autofree char *text = report_json_text(json);
    fputs(text, stdout);
}

static void print_design(const struct design *design, bool as_json)
{
    const struct figure figures[] = {
        {"height", "Height", design->height, "units"},
        {"time", "Time to apex", design->time, "s"},
        {"gravity", "Gravity", design->gravity, "units/s²"},
        {"jump_velocity", "Jump velocity", design->velocity, "units/s"},
        {"min_height", "Minimum height", design->min_height, "units, the rise after a release"},
        {"termination_velocity", "Termination velocity", design->termination_velocity,
         "units/s: on release, cap the upward speed to this"},
        {"termination_time", "Termination time", design->termination_time,
         "s: a later release changes nothing"},
        {"termination_time_article", NULL, design->termination_time_article, NULL},
        {"tap_height", "Height of a tap", design->tap_height, "units, for a press of 200 ms"},
        {"impulse", "Impulse", design->impulse, "kg·units/s"},
        {"force", "Force", design->force, "kg·units/s², for one step"},
        {0},
    };
    g_autofree char *remark = tap_remark(design);
    if (as_json)
        print_json(figures, remark);
    else
        print_text(figures, remark);
}

static bool write_code(const struct design *design, struct engine_options options,
                       struct failure *failure)
{
    struct export_target *target = &options.target;
    if (!isnan(design->step) && target->rate > 0)
        return fail_with(failure, STATUS_USAGE, "--step and --rate say the same; give only one");
    if (!isnan(design->step))
        target->rate = 1 / design->step;
    else if (target->rate == 0)
        target->rate = engine_info(target->engine)->default_rate;
    struct export_jump jump = {.tick_rate = target->rate,
                               .tile_px = TILE_PX,
                               .rule = design_rule(design, TILE_PX, target->rate)};
    return engine_options_write(&options, &jump, failure);
}

static bool check_options(const struct design *design, const struct engine_options *options,
                          bool as_json, struct failure *failure)
{
    if (options->has_engine)
        return !as_json || fail_with(failure, STATUS_USAGE, "give --json or --engine, not both");
    if (options->target.rate > 0 || options->target.tile_size > 0 || options->output)
        return fail_with(failure, STATUS_USAGE,
                         "--tile, --rate and --output are for engine code; add --engine NAME");
    if (!isnan(design->step) && isnan(design->mass))
        return fail_with(failure, STATUS_USAGE, "--step gives a force only with --mass");
    return true;
}

bool command_design(int argc, char **argv, struct failure *failure)
{
    struct design design = design_blank();
    g_auto(Guard) guard = {0};
    struct engine_options options = {.guard = &guard};
    bool as_json = false;
    const struct option_row rows[] = {
        {"height", "H", option_number, &design.height, "from takeoff to the apex", 0},
        {"time", "SECONDS", option_number, &design.time, "from takeoff to the apex", 0},
        {"gravity", "G", option_number, &design.gravity, "per second squared, of either sign", 0},
        {"velocity", "V", option_number, &design.velocity, "upward at takeoff, per second", 0},
        {"min-height", "H", option_number, &design.min_height,
         "the rise after the button is let go", 0},
        {"mass", "KG", option_number, &design.mass, "also give the impulse for this body", 0},
        {"step", "SECONDS", option_number, &design.step,
         "also give the force over one physics step", 0},
        {"json", NULL, option_flag, &as_json, "print the figures as JSON", 0},
        {"engine", "NAME", option_engine, &options,
         "print code instead, taking lengths as tiles:\n" ENGINE_HELP, 0},
        {"tile", "SIZE", option_tile_size, &options.target.tile_size,
         "one tile of your game, in pixels (16)\nor in Unity's units (1)", 0},
        {"rate", "RATE", option_rate, &options.target.rate,
         "your physics steps per second (60; 50 in Unity)", 0},
        {"output", "FILE", option_text, &options.output, "write the code here", 'o'},
        {0},
    };
    const struct usage usage = {
        .about = "Works out a jump that is one parabola. Any two of height, time, gravity and\n"
                 "velocity give the others, in whichever unit of length you use.",
        .examples = "  jumpscope design --height 4 --time 0.44 --min-height 1\n"
                    "  jumpscope design --height 2 --gravity -9.81 --mass 70 --step 0.02\n"
                    "  jumpscope design --height 4 --time 0.44 --engine godot4 --tile 32\n",
        .options = rows,
        .guard = &guard,
    };
    struct operands operands;
    if (!options_parse(&usage, argc, argv, &operands, failure) ||
        !check_options(&design, &options, as_json, failure) || !design_solve(&design, failure))
        return false;
    if (options.has_engine)
        return write_code(&design, options, failure);
    print_design(&design, as_json);
    return true;
}
