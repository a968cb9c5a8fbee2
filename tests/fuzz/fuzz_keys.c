// A table of keys is either refused, or gives keys within their limits.
#include "cli/keys.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct failure failure = {0};
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(struct keys));
    g_autoptr(GString) remark = g_string_new(NULL);
    if (!keys_parse(size ? (const char *)data : "", size, list, remark, &failure))
        g_assert_true(failure.status == STATUS_FILE && failure.message[0] != '\0');
    g_assert_true(list->len <= size);
    for (guint i = 0; i < list->len; i++)
        g_assert_true(ABS(g_array_index(list, struct keys, i).stick) <= 1);
    return 0;
}
