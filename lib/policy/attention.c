#include "policy/attention.h"

#include "base/containers.h"

enum {
	MOST_IN_A_DETAIL = 10
};

void
attention_add(json_t *attention, const char *kind, const json_t *items,
    void (*add_item)(struct buf *, const json_t *item))
{
	size_t count = json_array_size(items);
	auto_buf struct buf detail = { 0 };

	if (!count || get_item_with(attention, "kind", kind))
		return;
	for (size_t i = 0; i < count && i < MOST_IN_A_DETAIL; i++) {
		buf_puts(&detail, i ? ", " : "");
		add_item(&detail, json_array_get(items, i));
	}
	if (count > MOST_IN_A_DETAIL)
		buf_printf(&detail, " (and %zu more)", count - MOST_IN_A_DETAIL);
	json_array_append_new(
	    attention, json_pack("{ss so}", "kind", kind, "detail", string_from_buf(&detail)));
}
