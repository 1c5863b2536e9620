/* The files of a repository that an agent's CLI reads unasked, and obeys. */
#ifndef TC_INSTRUCTIONS_H
#define TC_INSTRUCTIONS_H

#include <stdbool.h>

bool is_instruction_file(const char *path);

#endif
