/*
 * The outline of a GitHub workflow shows what the maintainers run.  Each command line, except in
 * jobs for Windows, appears as
 *
 *	line: cargo test --features ${{ matrix.features }}
 *
 * A step that is safe to run outside CI also appears, without its lines that only install or print,
 * as
 *
 *	step: cd server && ./generate && make test
 *
 * A step is not safe if it publishes, watches, rewrites files, holds an expression or a secret,
 * reads a variable, is more than a list of commands, is not for sh, or belongs to a workflow that
 * no push or pull request starts.
 */
#ifndef TC_WORKFLOW_H
#define TC_WORKFLOW_H

#include "base/memory.h"

void outline_workflow(struct buf *, char *text);

#endif
