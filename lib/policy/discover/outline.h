/*
 * A manifest as lines that each stand alone, so that one short pattern can ask about it.
 * This is not a parser: a file that is malformed just gives fewer lines.
 *
 *	JSON			scripts.test: jest --ci
 *	TOML and INI		tool.ruff: 		for a section
 *				project.dependencies: ["a", "b"]	however many lines that took
 *	makefiles, justfiles	test: all; ./run-tests	a line a target, with its recipe
 *	workflows		see workflow.h
 *
 * Any other file is left as it is, less a byte order mark and carriage returns.
 */
#ifndef TC_OUTLINE_H
#define TC_OUTLINE_H

#include "base/memory.h"

void add_outline(struct buf *, const char *path, const char *bytes, size_t length);

#endif
