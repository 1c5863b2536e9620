#include "verb/job/proof_files.h"

struct change_span
span_of_change(const json_t *request)
{
	if (get(request, "ontoTree"))
		return (struct change_span){ get_string(request, "ontoTree"),
			get_string(request, "movedTree"), get_string(request, "ontoHead"),
			get_string(request, "parentProof") };
	return (struct change_span){ get_string(request, "baseTree"),
		get_string(request, "taskHead"), get_string(request, "baseHead"),
		get_string(request, "baseProof") };
}
