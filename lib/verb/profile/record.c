#include "verb/profile/record.h"

#include "base/secret.h"
#include "policy/profile/commands_record.h"
#include "sys/file.h"
#include "verb/profile/store.h"

static bool
gather_record_text(json_t *request, const char *path, struct status *status)
{
	auto_buf struct buf text = { 0 };

	if (!file_read(path, REQUEST_LIMIT, &text, status))
		return status_locate(status, "recordFile");
	put_new(request, "recordText", string_from_buf(&text));
	put_string(request, "recordTextFile", path);
	json_object_del(request, "recordFile");
	return true;
}

bool
record_gather(json_t *request, struct status *status)
{
	auto_free char *path = profile_path(request, COMMANDS_RECORD);
	json_auto_t *record = NULL, *masked = NULL;

	if (get(request, "recordFile") && get(request, "record"))
		return bad_input(status, "record and recordFile were both given: drop one");
	if (get(request, "recordFile"))
		return gather_record_text(request, get_string(request, "recordFile"), status);
	if (get(request, "record") || get(request, "recordText") ||
	    !(record = profile_read(request, COMMANDS_RECORD)))
		return true;
	/* The journal masks what it holds, and a masked record would not replay the same. */
	masked = json_masked(record);
	if (record_is_readable(record) && !json_equal(record, masked))
		return gather_record_text(request, path, status);
	put(request, "record", record);
	return true;
}
