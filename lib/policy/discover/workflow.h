/*
 * The outline of a GitHub workflow.  Each line that it runs, except on Windows, is given as
 *
 *	line: cargo test --features ${{ matrix.features }}
 *
 * which shows what the maintainers use.  A step that is safe to run elsewhere is also given as
 *
 *	step: cd server && ./generate && make test
 *
 * less its lines that only install or print.  A step is not safe if it publishes, watches,
 * rewrites files, holds an expression or a secret, reads a variable, is more than a
 * list of commands, is not for sh, or belongs to a workflow that no push or pull request starts.
 */
#ifndef TC_WORKFLOW_H
#define TC_WORKFLOW_H

#include "base/memory.h"

void outline_workflow(struct buf *, char *text);

#endif
