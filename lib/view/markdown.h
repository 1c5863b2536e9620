/*
 * Writes the report in GitHub's Markdown, to the caller's buffer.  Text from agents, checks and
 * plans always stands inside a code span or a fence.  Any mention, issue reference, closing
 * keyword, link or HTML in that text therefore has no effect.
 */
#ifndef TC_MARKDOWN_H
#define TC_MARKDOWN_H

#include "view/report.h"

/* A `published` report has no commands or local paths, and fits in the body of a pull request. */
void markdown_run(struct buf *, const struct overview *, const struct run_view *, bool published);
void markdown_task(struct buf *, const struct subject *, bool published);

#endif
