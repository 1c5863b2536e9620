#include <string.h>

#include "base/text.h"
#include "policy/manifest/scope.h"

bool
scope_holds(const char *scope, const char *path)
{
	return equal(scope, ".") || (starts_with(path, scope) && strchr("/", path[strlen(scope)]));
}
