/*
 * What a proof notes of each check beside its output: the files that it opened, and the JUnit XML
 * that it wrote.  They are left beside its log, and named as `openedFile` and `reportFile`.
 */
#ifndef TC_WITNESS_H
#define TC_WITNESS_H

#include "sys/sandbox/lookups.h"
#include "verb/job/job.h"
#include "verb/review/gate.h"

#define auto_witness __attribute__((cleanup(witness_release)))

/* Starts as { 0 }. */
struct proof_witness {
	struct witness hooks;
	struct lookups lookups;
	char *root;
	json_t *all_opened;
	/* Of the check that is running. */
	char *report, *report_folder;
	json_t *report_stamp;
};

/* `checkout` is a folder in which every look-up is noted too, or NULL. */
void witness_init(struct proof_witness *, const char *workspace, const char *checkout);
void witness_release(struct proof_witness *);
/* After the checks: leaves what setup opened, and what they all did.  See proof_files.h. */
bool witness_keep_opened(
    const struct proof_witness *, const struct job *, const struct workspace *, struct status *);

#endif
