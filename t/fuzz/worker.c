/*
 * What a worker sends back.  No receipt that is taken names a file outside its job's folder, and
 * no body is longer than what came.
 */
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "harness.h"
#include "policy/worker/exchange.h"
#include "sys/file.h"
#include "sys/remote/channel.h"

static void
require_our_files(json_t *value)
{
	each_item (item, value)
		require_our_files(item);
	each_member (key, member, value) {
		const char *path = json_string_value(member);

		if (ends_with(key, "File") && !json_is_null(member))
			require(starts_with(path, "/ours/") && !strstr(path, "/.."));
		require_our_files(member);
	}
}

static void
take_receipt(const json_t *header)
{
	for (const char *kinds = "work probe review repair proof"; *kinds;) {
		auto_free char *kind = next_word(&kinds);
		json_auto_t *receipt = exchange_receipt(job_kind_named(kind), get(header, "answer"),
		    get_string_or(header, "folder", "/"), "/ours", &(struct status){ 0 });

		require(!get(receipt, "commit") && !get(receipt, "taskId"));
		require_our_files(receipt);
	}
}

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	json_auto_t *request = json_pack("{ss ss}", "taskId", "a", "proofId", "p");
	auto_buf struct buf input = { 0 };
	auto_close int bodies = file_in_memory(NULL);
	struct channel channel = { -1, -1, .patience = 1, .room = MOST_BYTES_BACK };
	struct status status = { 0 };

	/* A seed is one line, so a bar stands for the end of one. */
	for (size_t i = 0; i < length; i++)
		buf_putc(&input, (char)(bytes[i] == '|' ? '\n' : bytes[i]));
	channel.in = file_in_memory(&input);
	for (bool goes_on = true; goes_on;) {
		json_auto_t *header = channel_receive(&channel, &status);

		exchange_takes_file(request, get_string(header, "path"));
		take_receipt(header);
		goes_on = header && channel_take_body(&channel, header, bodies, &status);
	}
	require(status.code && lseek(bodies, 0, SEEK_CUR) <= (off_t)length);
	channel_close(&channel);
	return 0;
}
