#include "sys/random.h"

#include <sys/random.h>

#include "base/digest.h"
#include "base/memory.h"

char *
random_name(int digits, struct status *status)
{
	char noise[DIGEST_LENGTH / 2];

	if (getrandom(noise, sizeof(noise), 0) < 0)
		return broken_errno(status, "cannot make a random name");
	return xformat("%.*s", digits, digest_bytes(noise, sizeof(noise)).hex);
}
