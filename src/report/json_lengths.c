#include "report/json_lengths.h"

#include "report/json.h"

#include <string.h>

struct branch {
    json_t *json;
    bool is_length; // and so is every number within it
};

static bool holds_length(const json_t *object, const char *key, const json_t *value)
{
    static const char *const SPEEDS[] = {"speed", "launch", "launch_x", "from_speed", NULL};
    static const char *const INTERVAL[] = {"value", "low", "high", NULL};
    if (strstr(key, "_px") || g_str_has_prefix(key, "px_"))
        return true;
    bool is_constant = json_object_get(object, "px_s") || json_object_get(object, "px_s2");
    return json_is_number(value) && g_strv_contains(is_constant ? INTERVAL : SPEEDS, key);
}

// Returns a new reference to what takes its place.
static json_t *visit(GArray *pending, struct branch branch, double factor)
{
    if (json_is_number(branch.json) && branch.is_length)
        return report_json_number(json_number_value(branch.json) * factor);
    if (json_is_object(branch.json) || json_is_array(branch.json))
        g_array_append_val(pending, branch);
    return json_incref(branch.json);
}

void json_scale_lengths(json_t *report, double factor)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(struct branch));
    g_array_append_vals(pending, (&(struct branch){report, false}), 1);
    for (guint next = 0; next < pending->len && factor != 1; next++) {
        struct branch outer = g_array_index(pending, struct branch, next);
        for (size_t i = 0; i < json_array_size(outer.json); i++) {
            struct branch item = {json_array_get(outer.json, i), outer.is_length};
            json_array_set_new(outer.json, i, visit(pending, item, factor));
        }
        for (void *field = json_object_iter(outer.json); field;
             field = json_object_iter_next(outer.json, field)) {
            json_t *value = json_object_iter_value(field);
            bool is_length =
                outer.is_length || holds_length(outer.json, json_object_iter_key(field), value);
            json_object_iter_set_new(outer.json, field,
                                     visit(pending, (struct branch){value, is_length}, factor));
        }
    }
}
