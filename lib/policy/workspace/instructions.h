/* Recognises the files in a repository that an agent's CLI loads automatically and obeys. */
#ifndef TC_INSTRUCTIONS_H
#define TC_INSTRUCTIONS_H

#include <stdbool.h>

bool is_instruction_file(const char *path);

#endif
