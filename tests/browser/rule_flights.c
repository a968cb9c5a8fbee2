// Prints rules of every variant as report.json has them, each with flights that rule_step made.
// The browser tests hold the page's simulator to these.
#include "report/json.h"

#include <math.h>
#include <stdio.h>

enum { FLIGHT_TICKS = 70, TICKS_BEFORE_NEXT_PRESS = 4 };
enum { TERMINAL = 1, APEX = 2, HOLD = 4, THRUST = 8, DRAG = 16, TABLE = 32, EVERY_PART = 63 };

static const double TABLE_PX[] = {4, 8, 12, 15, 18, 20.5, 22, 23, 23, 23, 22, 20};

// These all survive report.json's rounding, so the flights must agree to the last bit.
static struct rule rule_with(enum release release, int parts)
{
    static const double release_values[RELEASE_COUNT] = {[RELEASE_CAP] = 2.1,
                                                         [RELEASE_SCALE_ONCE] = 0.45,
                                                         [RELEASE_SCALE_EACH_TICK] = 0.8,
                                                         [RELEASE_GRAVITY_TO_APEX] = 0.9,
                                                         [RELEASE_GRAVITY_TO_LANDING] = 0.75};
    return (struct rule){.launch = 5.25,
                         .gravity_rise = 0.25, // the speed comes to exactly 0, and to apex_speed
                         .gravity_fall = 0.41,
                         .terminal = parts & TERMINAL ? 4.5 : 0,
                         .apex_speed = parts & APEX ? 1.25 : 0,
                         .gravity_apex = parts & APEX ? 0.13 : 0,
                         .hold_ticks = parts & HOLD ? 9 + 0.25 * (parts & TERMINAL) : 0,
                         .thrust = parts & THRUST ? 0.2 : 0,
                         .thrust_ticks = parts & THRUST ? 12.5 : 0,
                         .thrust_lasts = parts & THRUST && parts & TERMINAL,
                         .drag = parts & DRAG ? 0.03 : 0,
                         .table_px = TABLE_PX,
                         .table_ticks = parts & TABLE ? G_N_ELEMENTS(TABLE_PX) : 0,
                         .release = release,
                         .release_value = release_values[release]};
}

static json_t *model_json(struct rule rule)
{
    struct model model = {.rule = rule};
    for (enum part part = 0; part < PART_COUNT; part++)
        model.estimates[part].value = rule.values[part];
    struct measurement measurement = {.clock.tick_rate = 60,
                                      .tiles.size_px = 16,
                                      .analysis = {.models = &model, .model_count = 1}};
    json_t *report = report_json(&measurement);
    json_t *json = json_incref(json_array_get(json_object_get(report, "models"), 0));
    json_decref(report);
    return json;
}

// The button is let go after `held_ticks`, and pressed again soon after.
static json_t *flight_json(struct rule rule, int held_ticks)
{
    json_t *buttons = json_array();
    json_t *heights = json_array();
    for (struct flight flight = {0}; flight.tick < FLIGHT_TICKS;) {
        bool held = flight.tick < held_ticks || flight.tick >= held_ticks + TICKS_BEFORE_NEXT_PRESS;
        rule_step(&rule, &flight, held);
        json_array_append_new(buttons, json_boolean(held));
        json_array_append_new(heights, json_real(flight.height_px));
    }
    return json_pack("{so so so}", "model", model_json(rule), "held", buttons, "heights", heights);
}

int main(void)
{
    const int held_ticks[] = {0, 1, 5, 9, 19, 35, FLIGHT_TICKS};
    json_t *flights = json_array();
    for (int release = 0; release < RELEASE_COUNT; release++)
        for (int parts = 0; parts <= EVERY_PART; parts++)
            for (size_t i = 0; i < G_N_ELEMENTS(held_ticks); i++)
                json_array_append_new(flights,
                                      flight_json(rule_with(release, parts), held_ticks[i]));
    int status = json_dumpf(flights, stdout, JSON_COMPACT) == 0 ? 0 : 1;
    json_decref(flights);
    return status;
}
