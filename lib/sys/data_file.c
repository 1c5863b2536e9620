#include "sys/data_file.h"

#include "sys/file.h"

bool
file_write_json(const char *path, const json_t *value, struct status *status)
{
	auto_buf struct buf text = { 0 };

	add_json(&text, value);
	return file_write(path, &text, status);
}

bool
file_write_list(const char *path, const json_t *array_or_set, struct status *status)
{
	auto_buf struct buf bytes = { 0 };

	add_nul_list(&bytes, array_or_set);
	return file_write(path, &bytes, status);
}

json_t *
file_read_list(const char *path)
{
	auto_buf struct buf bytes = { 0 };
	struct status absent;

	file_read(path, REQUEST_LIMIT, &bytes, &absent);
	return split_nul_list(&bytes);
}
