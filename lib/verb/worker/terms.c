#include "verb/worker/terms.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
	USUAL_QUEUEING = 3600,
	USUAL_SILENCE = 60,
};

static double
seconds_in(const char *variable, double usual)
{
	const char *given = getenv(variable);
	double seconds = given ? strtod(given, NULL) : 0;

	return seconds > 0 ? seconds : usual;
}

double
worker_queueing(void)
{
	return seconds_in("TC_WORKER_QUEUEING", USUAL_QUEUEING);
}

double
worker_silence(void)
{
	return seconds_in("TC_WORKER_SILENCE", USUAL_SILENCE);
}

int
worker_scratch_file(const char *folder, struct status *status)
{
	auto_free char *path = xformat("%s/pack.XXXXXX", folder);
	int file = mkostemp(path, O_CLOEXEC);

	if (file < 0)
		broken_errno(status, "cannot make a file in %s", folder);
	else
		unlink(path);
	return file;
}
