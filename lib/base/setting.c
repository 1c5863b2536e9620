#include "base/setting.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *
setting(const json_t *request, const char *name)
{
	const char *value = get_string(get(request, "env"), name);

	return value && *value ? value : NULL;
}

bool
parse_number(const char *text, double *number)
{
	char *end;

	if (!text || !*text || text[strspn(text, "0123456789.eE+-")])
		return false;
	*number = strtod(text, &end);
	return !*end && isfinite(*number);
}

double
setting_positive(const json_t *request, const char *name, double otherwise, struct status *status)
{
	const char *text = setting(request, name);
	size_t used = strlen(status->message);
	double number;

	if (parse_number(text, &number) && number > 0)
		return number;
	if (text)
		snprintf(status->message + used, sizeof(status->message) - used,
		    "%s%s=%.40s is not a positive number: using %g", used ? "; " : "", name, text,
		    otherwise);
	return otherwise;
}
