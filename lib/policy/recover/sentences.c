#include "policy/recover/sentences.h"

#include <stddef.h>

#include "base/pattern.h"

/* clang-format off */
#define SOME_WORDS "(?:\\w[\\w'.()-]* ){0,5}"
#define YOU_HAVE "(?:Sorry, y|Y)ou(?:'ve| have)? (?:already )?"
/* The sentence ends here or continues with details.  It does not continue as an agent's story. */
#define ENDS "(?=$|\\n|[.!](?! I )|,(?! so | but | and )| [-(\\[|]| \\xc2\\xb7| \\xe2|: (?-i:[^a-z])|" \
	" (?:for|of|on|that|in|until) )(?!.*\\bI\\b)"
#define IS "(?:is |are |was |has |have )?(?:been )?"
#define USED_UP "(?:reached|exceeded|exhausted|used up|depleted)"
#define ALLOWANCE "(?:(?:usage|rate|requests?|tokens?|messages?|plan|tier|session|hour|hourly|" \
	"daily|weekly|monthly|subscription|concurrency|[RT]P[MD])\\)?[ -](?:limits?|cap|allowance)|quota|usage)"
#define MONEY "(?:credits?|balance|funds|budget|spend(?:ing)? (?:limit|cap))"
#define NO_WAIT "(?!(?is:.*(?:\\bresets?\\b|refresh|renew|try again (?:in|at|later)|retry|\\bwait)))"
#define LOG_IN "(?=(?s:.*)(?:(?i:\\blog ?in\\b|\\bsign[ -]in|re-?authenticate)|/auth|_API_KEY|_TOKEN))"
#define MODEL_ID "[`'\"]?[\\w.:]*[-/\\d][\\w.:/@-]*[`'\"]?"

/*
 * The first row that matches decides.  The rows require a capital letter at the start, which
 * the name of a test rarely has.
 */
static struct {
	const char *class;
	struct pattern pattern;
} sentences[] = {
{ "context_overflow", { "^(?=[A-Z])(?i:" SOME_WORDS "(?:exceeds?|exceeded|too (?:long|large) for) "
	SOME_WORDS "context (?:window|length|limit|size)|(?:the |maximum )?context (?:window|length|"
	"limit) " IS "(?:exceeded|reached|full)|(?:the |your )?(?:input|prompt|conversation|context) "
	"(?:is )?too (?:long|large)(?= for (?:the|this) model|: \\d| \\(\\d))" ENDS } },
{ "quota_exhausted", { "^(?=[A-Z])" NO_WAIT "(?i:insufficient (?:account |credit )?(?:credits?|balance|quota)|"
	"(?:you(?:'re| are|'ve run| have run) )?out of (?:\\w+ )?credits|"
	"you have no (?:\\w+ )?(?:quota|credits)(?: left| remaining)?|"
	"no (?:\\w+ )?credits (?:left|remaining)|" SOME_WORDS MONEY " " IS "(?:" USED_UP
	"|too low|insufficient))" ENDS } },
{ "quota_exhausted", { "^" NO_WAIT YOU_HAVE "(?:hit|used|" USED_UP ") " SOME_WORDS MONEY ENDS } },
{ "quota_exhausted", { "^(?=[A-Z])" NO_WAIT "(?!.*(?i:hour|daily|weekly|per ))(?i:" SOME_WORDS
	"quota " IS USED_UP ")" ENDS "(?=(?s:.*)(?i:billing|purchase|top up|recharge|discontinued|"
	"free tier (?:has )?ended))" } },
{ "rate_limited", { "^" YOU_HAVE "(?:(?:hit|used|" USED_UP ") " SOME_WORDS "(?i:" ALLOWANCE ")|"
	"been rate[ -]limited)" ENDS } },
{ "rate_limited", { "^(?=[A-Z\\d])(?i:" SOME_WORDS ALLOWANCE " " IS "(?:hit|" USED_UP ")|"
	"too many (?:tokens|requests(?=[.,] please))|you(?:'re| are) being rate[ -]limited)" ENDS } },
{ "auth", { "^(?=[A-Z])" LOG_IN "(?i:(?:invalid|missing|no) (?:\\w+ )?(?:api key|credentials|"
	"authentication(?: information)?)(?: found| provided| configured)?|(?:you(?:'re| are) )?not "
	"(?:logged in|signed in|authenticated)|authentication (?:is )?(?:required|failed)|" SOME_WORDS
	"(?:token|session|login|credentials|api key) " IS "(?:expired|revoked|invalid|missing|"
	"not set))" ENDS } },
{ "unknown_model", { "^(?:(?:The m|The requested m|M|m(?=odel ['\"]))odel " MODEL_ID " " IS "(?:not (?:found|"
	"available|supported)|does not exist|no longer (?:available|supported)|retired)|"
	"(?:Unknown|Invalid|Unsupported) model:? " MODEL_ID "|" SOME_WORDS
	"(?:don't|do not|does not) have access to (?:(?:the )?model " MODEL_ID "|"
	"(?:gemini|claude|gpt|grok)-[\\w.-]*\\w))" ENDS } },
{ "provider_unavailable", { "^(?=[A-Z])(?i:" SOME_WORDS "(?:model|provider|servers?|API) (?:is|are) "
	"(?:currently |temporarily )?(?:overloaded|unavailable|at capacity|experiencing high "
	"(?:demand|load|traffic))|" SOME_WORDS "(?:trouble|problems?) (?:connecting to|reaching) "
	"the (?:model|provider|model provider))" ENDS } },
};
/* clang-format on */

const char *
class_of_sentence(const char *error)
{
	static struct pattern goes_on = {
		"(?i)\\b(?:switched (?:you )?to|now using|f[ae]ll(?:ing)? back to)\\b"
	};

	/* A limit that moves the call to another model has not ended it. */
	if (pattern_matches(&goes_on, error))
		return NULL;
	for (size_t i = 0; i < COUNT(sentences); i++)
		if (pattern_matches(&sentences[i].pattern, error))
			return sentences[i].class;
	return NULL;
}
