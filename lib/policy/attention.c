#include "policy/attention.h"

enum {
	MOST_IN_A_DETAIL = 10
};

static bool
has_kind(const json_t *attention, const char *kind)
{
	each_item (entry, attention)
		if (member_is(entry, "kind", kind))
			return true;
	return false;
}

void
attention_add(json_t *attention, const char *kind, const json_t *items,
    void (*add_item)(struct buf *, const json_t *item))
{
	size_t count = json_array_size(items);
	auto_buf struct buf detail = { 0 };

	if (!count || has_kind(attention, kind))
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
