/*
 * A proof records two things about each check besides its output: the files that the check opened,
 * and the JUnit XML report that it wrote.  Both are stored beside the check's log, and the check's
 * result names them as `openedFile` and `reportFile`.
 */
#ifndef TC_WITNESS_H
#define TC_WITNESS_H

#include "sys/sandbox/lookups.h"
#include "verb/job/job.h"
#include "verb/review/gate.h"

#define auto_witness __attribute__((cleanup(witness_release)))

/* Initialise it to { 0 }. It owns all its members. */
struct proof_witness {
	struct witness hooks;
	struct lookups lookups;
	char *root;
	json_t *all_opened;
	/* These describe the report of the check that is running. */
	char *report, *report_folder;
	json_t *report_stamp;
};

/* If `checkout` is not NULL, every path that a check looks up in that folder is recorded too. */
void witness_init(struct proof_witness *, const char *workspace, const char *checkout);
void witness_release(struct proof_witness *);
/*
 * Call this after the last check.  It writes the lists of the files that setup opened and that the
 * checks opened, under the names in proof_files.h.
 */
bool witness_keep_opened(
    const struct proof_witness *, const struct job *, const struct workspace *, struct status *);

#endif
