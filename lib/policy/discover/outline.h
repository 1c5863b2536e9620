/*
 * Rewrites a manifest as self-contained lines, so that a short pattern can search it.  A malformed
 * file is not an error, and only gives fewer lines.
 *
 *	JSON			scripts.test: jest --ci
 *	TOML and INI		tool.ruff: 		for a section
 *				project.dependencies: ["a", "b"]	joined into one line
 *	makefiles, justfiles	test: all; ./run-tests	one line for a target and its recipe
 *	workflows		see workflow.h
 *
 * Any other file is unchanged, except that a byte order mark and carriage returns are removed.
 */
#ifndef TC_OUTLINE_H
#define TC_OUTLINE_H

#include "base/memory.h"

void add_outline(struct buf *, const char *path, const char *bytes, size_t length);

#endif
