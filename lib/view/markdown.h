/*
 * The report in GitHub's Markdown.  Only our own words stand outside code spans and fences, so
 * no mention, reference, closing keyword, link or HTML of anyone else's takes effect.
 */
#ifndef TC_MARKDOWN_H
#define TC_MARKDOWN_H

#include "view/report.h"

/* What is published has no commands or local paths, and fits the body of a pull request. */
void markdown_run(struct buf *, const struct overview *, const struct run_view *, bool published);
void markdown_task(struct buf *, const struct subject *, bool published);

#endif
