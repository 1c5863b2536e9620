#include "policy/recover/phrases.h"

#include <stdlib.h>
#include <string.h>

#include "base/pattern.h"
#include "base/text.h"
#include "policy/recover/class.h"

/* How much has to be known about a text before a phrase in it counts. */
enum reach {
	BANNER,   /* a CLI's own sentence: it counts when a closing line starts with it */
	PROVIDER, /* a model provider's wording: it counts in any closing error */
	LOOSE,    /* any program might say it: it counts only in an error known to be the CLI's */
};

struct phrase {
	const char *class;
	enum reach reach;
	const char *printed_by; /* only for the reader of the table */
	struct pattern pattern;
};

/* A banner ends here, whereas a sentence that only mentions the banner would continue. */
#define STOP "(?=\\.?$| ?(?:\\xc2\\xb7|\\xe2\\x88\\x99|\\xe2\\x80[\\xa2\\x94]|\\|)| [-(])"
#define OR_ADVICE "(?:" STOP "|\\. (?!I ))"
#define DOT " (?:\\xc2\\xb7|\\xe2\\x88\\x99|\\xe2\\x80\\xa2|-) "
#define SPENT "quota_exhausted"
#define LIMITED "rate_limited"
#define TOO_LONG "context_overflow"
#define DOWN "provider_unavailable"

/*
 * The first row that matches decides, so specific rows come before general ones.  For
 * example, providers send "no credit" as a 400 or a 429, and link to their billing page in a
 * rate limit.
 */
/* clang-format off */
static struct phrase phrases[] = {
{ LIMITED, BANNER, "claude", { "^You(?:'ve| have) (?:hit|reached) your [\\w' -]{0,30}(?:limit|"
	"budget)(?:" DOT "[^\\xc2]{0,80})?" DOT "(?:your \\w+ limit )?resets " } },
{ SPENT, BANNER, "claude codex", { "^You(?:'ve| have)? (?:hit|reached) your (?:[\\w'-]+ ){0,3}"
	"(?:spend(?:ing)? (?:limit|cap)|(?<='s )monthly usage limit|budget)(?: set |" OR_ADVICE
	")" } },
{ LIMITED, BANNER, "claude codex cursor grok", { "^You(?:'ve| have)? (?:hit|reached) your "
	"(?:(?:usage|session|weekly|daily|monthly|individual|free|requests|fast|\\d+-hour|"
	"[A-Z]\\w+ ?[\\d.]*) ){0,4}limit(?: for [\\w. -]+\\.(?: |$)|" OR_ADVICE ")" } },
{ LIMITED, BANNER, "claude", { "^You're out of (?:extra usage|usage credits).{0,80}\\bresets " } },
{ SPENT, BANNER, "claude", { "^(?:You're|Your org(?:anization)? is) out of (?:extra )?usage"
	"(?: credits)?" OR_ADVICE } },
{ SPENT, BANNER, "claude", { "^(?:Your seat type doesn't include (?:extra )?usage|"
	"Your usage allocation has been disabled by)" } },
{ LIMITED, BANNER, "claude", { "^(?:Claude (?:\\w+ )?usage|\\d+-hour|(?:Opus|Sonnet)(?: weekly)?) "
	"limit reached" OR_ADVICE } },
{ LIMITED, BANNER, "claude opencode", { "^(?:(?:Session|Weekly|Daily|Monthly|Usage|Spending) "
	"(?:usage )?(?:limit|cap)|Limit) reached(?:" DOT "|\\.? )(?:[Rr]esets|It will reset) " } },
{ LIMITED, BANNER, "grok", { "^You've hit (?:the rate limit for your plan|"
	"your team's API rate limit)\\." } },
{ LIMITED, BANNER, "anthropic openai", { "^(?:This request would exceed (?:your \\w+'s|"
	"the) rate limit|The usage limit has been reached" STOP "|"
	"Server is temporarily limiting requests)" } },
{ LIMITED, BANNER, "gemini", { "^(?:You have exhausted your (?:daily quota|capacity) on this model|"
	"Usage limit reached for (?:all \\w+ models|gemini))" } },
{ LIMITED, BANNER, "openai groq", { "^Rate limit reached for \\S+"
	"(?: \\S+)? in organization" } },
{ SPENT, BANNER, "claude", { "^Credit balance (?:is )?too low" STOP } },
{ SPENT, BANNER, "anthropic grok", { "^(?:Your credit balance is too low to access the Anthropic|"
	"Grok Build usage balance exhausted" STOP ")" } },
{ SPENT, BANNER, "codex", { "^(?:Quota exceeded\\. Check your plan|"
	"Your workspace is out of credits\\.|To use Codex with your ChatGPT plan, upgrade)" } },
{ "auth", BANNER, "claude", { "^(?:Invalid (?:API key|auth token)|Not logged in|Login expired|"
	"Missing API key|Authentication error|OAuth token (?:revoked|has expired))" DOT } },
{ "auth", BANNER, "claude", { "^(?:Failed to authenticate[.:] (?:API Error|OAuth)|Please run /login"
	"(?:" DOT "| API Error)|Your (?:account|organization) does not have access to Claude|Your organization has "
	"disabled (?:Claude|API key)|Your ANTHROPIC_API_KEY belongs to a disabled)" } },
{ "auth", BANNER, "claude", { "^(?:Session expired\\. Please run /login|"
	"Your sign-in was not accepted\\. |AWS credentials expired or invalid" STOP "|"
	"OAuth token does not meet scope requirement)" } },
{ "auth", BANNER, "codex", { "^(?:Your access token could not be refreshed|"
	"(?:Failed to refresh token|Token refresh failed): 40[013]\\b|"
	"Missing environment variable: `\\w+`\\.)" } },
{ "auth", BANNER, "gemini", { "^(?:Please set an Auth method in|Invalid auth method selected|"
	"When using (?:Gemini API|Vertex AI), you must specify|Failed to (?:login|"
	"sign in)\\. Message:|Manual authorization is required|"
	"GEMINI_API_KEY environment variable not found)" } },
{ "auth", BANNER, "cursor grok", { "^(?:Warning: The provided API key is invalid\\.|"
	"(?:Authentication required|Not (?:signed in|authenticated))\\b.{0,80}\\b(?:agent|"
	"grok) login)" } },
{ "unknown_model", BANNER, "claude", { "^(?:There's an issue with the selected model \\(|"
	"Claude \\w+ is not available with the Claude \\w+ plan)" } },
{ "unknown_model", BANNER, "codex", { "^The (?:model `[^`]+` does not exist or you|"
	"'[^']+' model is not supported when using Codex)" } },
{ "unknown_model", BANNER, "cursor opencode", { "^(?:Cannot use this model: \\S|"
	"Model not found: [\\w.-]+/\\S+(?:$| Did you mean))" } },
{ TOO_LONG, BANNER, "claude", { "^(?:Prompt is too long" STOP "|Context limit reached" DOT "|"
	"Input is too long for requested model|Error during compaction: .*too long)" } },
{ TOO_LONG, BANNER, "codex aider", { "^(?:Codex ran out of room in the model's context|"
	"Model \\S+ has hit a token limit!|"
	"Your input exceeds the context window of this model)" } },
{ "bad_request", BANNER, "claude", { "^(?:Request too large \\(max |Image was too large\\. |"
	"PDF (?:too large \\(max |is password protected\\. ))" } },
{ DOWN, BANNER, "codex claude", { "^(?:Selected model is at capacity\\.|"
	"We're currently experiencing high demand|Connection failed: error sending request|"
	"Opus is experiencing high load|Unable to connect to Anthropic services|"
	"Repeated 529 Overloaded)" } },
{ DOWN, BANNER, "gemini grok", { "^(?:The model is overloaded\\. Please|"
	"Model is temporarily overloaded\\. )" } },
{ DOWN, BANNER, "opencode", { "^Cannot connect to API: (?!.*(?:ECONNRESET|closed))" } },
{ "transient", BANNER, "claude", { "^Request timed out(?:\\.?$|\\. (?:If the API|Check your))" } },
{ "transient", BANNER, "gemini grok", { "^(?:Model stream ended (?:with|due to)|"
	"Invalid stream: The model|No response from the model\\b.*(?:timeout|again))" } },

{ TOO_LONG, PROVIDER, "anthropic", { "(?i)prompt is too long: \\d|prompt_too_long|"
	"`?max_tokens`? exceed context limit|input is too long for requested model" } },
{ TOO_LONG, PROVIDER, "openai xai litellm", { "context_length_exceeded|exceeds the context window|"
	"(?:model|endpoint)'s maximum (?:context|prompt) length|Context(?:WindowExceeded|"
	"Overflow)Error" } },
{ TOO_LONG, PROVIDER, "google groq qwen", { "input token count \\S* ?exceeds the maximum|"
	"Range of input length should be|exceeds? the available context size|"
	"Request too large for .{1,200}\\(TPM\\)|prompt token count of \\d+ exceeds" } },
{ DOWN, PROVIDER, "google", { "No capacity available for model|MODEL_CAPACITY_EXHAUSTED" } },
{ SPENT, PROVIDER, "anthropic", { "credit balance is too low to access|"
	"reached your specified (?:workspace )?API usage limits|\\bbilling_error" } },
{ SPENT, PROVIDER, "openai", { "insufficient_quota|billing_(?:hard_limit_reached|not_active)|"
	"usage_not_included|exceeded your current quota.{0,160}platform\\.openai\\.com" } },
{ SPENT, PROVIDER, "google xai", { "prepayment credits are depleted|BILLING_DISABLED|"
	"used all available credits|doesn't have any credits|"
	"exceeded its (?:monthly )?spending cap" } },
{ SPENT, PROVIDER, "openrouter opencode litellm", { "requires more credits, or fewer max_tokens|"
	"Insufficient credits.{0,120}openrouter|(?:Insufficient balance|"
	"No payment method)\\. .*opencode|Budget has been exceeded!|\\bCreditsError|"
	"suspended due to insufficient balance|deactivated_workspace|"
	"no resource package|draw from your extra usage|ExceededBudget|You have no quota|\\bArrearage\\b" } },
{ LIMITED, PROVIDER, "google", { "Quota exceeded for (?:quota )?metric|RetryInfo|"
	"exceeded your current quota.{0,160}(?:ai\\.google\\.dev|RESOURCE_EXHAUSTED|retry in \\d)|"
	"new query to continue with the Flash model|"
	"exhausted your (?:daily quota|capacity)|Resource has been exhausted \\(e" } },
{ SPENT, PROVIDER, "openai", { "You exceeded your current quota, please check your plan" } },
{ LIMITED, PROVIDER, "anthropic openai openrouter", { "\\brate_limit_error|usage_limit_reached|"
	"would exceed (?:your \\w+'s|the) rate limit|The usage limit has been reached|"
	"free-models-per-|(?:Free|Go)UsageLimitError|Provider rate limit exceeded|"
	"Usage limit reached for \\d+ hour|Rate limit reached for .{1,80} in organization|"
	"rate-limited upstream|exceeded token rate limit" } },
{ "auth", PROVIDER, "anthropic", { "invalid x-api-key|x-api-key header is required|"
	"\\bauthentication_error|OAuth token has (?:expired|been revoked)|"
	"API key does not have permission to use|This organization has been disabled" } },
{ "auth", PROVIDER, "openai openrouter opencode", { "Incorrect API key provided|"
	"Missing bearer or basic auth|No auth credentials found|"
	"API key is missing\\. Pass it using|ProviderAuthError|refresh_token_(?:reused|"
	"expired)" } },
{ "auth", PROVIDER, "google", { "API key not valid\\. Please|API_KEY_INVALID|"
	"API key expired\\. Please|Request had invalid authentication credentials|"
	"doesn't allow unregistered callers" } },
{ "auth", PROVIDER, "copilot", { "Session was not created with authentication info|"
	"No authentication information found" } },
{ "unknown_model", PROVIDER, "anthropic openai", { "not_found_error.{1,40}model: |"
	"\\bmodel_not_found|model \\S+ does not exist or you|"
	"model is not supported when using Codex|^model: claude-\\S+$" } },
{ "unknown_model", PROVIDER, "google gateways", { "is not found for API version|"
	"ProviderModelNotFoundError|is not a valid model ID|No endpoints found for|"
	"LLM Provider NOT provided|provided model identifier is invalid|DeploymentNotFound|"
	"with on-demand throughput isn.{1,3}t supported" } },
{ DOWN, PROVIDER, "anthropic openai google", { "\\boverloaded_error|^Overloaded$|"
	"server_is_overloaded|The model is overloaded|servers are currently overloaded|"
	"server had an error while processing" } },
{ DOWN, PROVIDER, "anthropic", { "\"type\": ?\"api_error\", ?\"message\": ?\"Internal server error" } },
{ "transient", PROVIDER, "codex cursor", { "^(?:request timed out|Connection stalled)$" } },
{ "bad_request", PROVIDER, "anthropic google", { "^messages\\.\\d+[.:]|"
	"^Request contains an invalid argument|^Malformed input request|violate our Usage Policy" } },

{ SPENT, LOOSE, "gateways", { "(?i)insufficient[ _](?:account |user[ _])?(?:credit|balance|funds|"
	"quota)|"
	"credit balance (?:is )?too low|out of credits|payment required|(?:credits?|"
	"balance) (?:is |are )?(?:exhausted|depleted)|(?:usage credits|extra usage) (?:is |"
	"are )?required" } },
{ LIMITED, LOOSE, "gateways", { "(?i)rate[ _-]?limit(?!-)|too many requests|"
	"too many (?:tokens|concurrent)|(?:hourly|daily|weekly|monthly) (?:\\w+ )?(?:quota|limit)|"
	"(?<!not your )usage limit|resource[ _]exhausted|limiting requests|throttl|(?:Terminal|"
	"Retryable)QuotaError(?!.*: 5\\d\\d)" } },
{ TOO_LONG, LOOSE, "gateways", { "(?i)(?:prompt|input|conversation) (?:is )?too long|"
	"(?:exceed|maximum|reached).{0,40}context (?:length|window|size|limit)|"
	"context (?:length|window) exceed|exceeded model token limit" } },
{ "auth", LOOSE, "gateways", { "(?i)(?:invalid|incorrect|missing)[ _](?:api[ _]?key|bearer token)|"
	"api[ _]?key (?:is )?(?:invalid|missing|not set)|authentication[ _]?(?:error|fail|"
	"required)|unauthenticated|not logged in|no_credential|invalid_grant|"
	"security token .{0,40}(?:invalid|expired)|could not load (?:the default )?credentials|"
	"(?:invalid|expired) (?:access|auth|oauth|refresh) token|PermissionDeniedError" } },
{ "unknown_model", LOOSE, "gateways", { "(?i)(?:unknown|invalid|unsupported) model\\b|"
	"no (?:models?|endpoints?) (?:is |are )?available|model (?:name|id) is (?:invalid|unknown)|"
	"(?:not|n't) have access to (?:this|the|that) model|"
	"model ?not ?found|model[ _]not[ _]supported|requested model is not supported|"
	"\\bmodel \\S+ (?:does not exist|(?:was |is )?not found|has been (?:deprecated|"
	"decommissioned))|Requested entity was not found|litellm\\.NotFoundError" } },
/* A 404 for an address, or for a CLI's housekeeping, says nothing of the model. */
{ "transient", LOOSE, "codex", { "compact task: .*\\b404\\b|status 404 (?!.*(?i:model)).*\\burl:" } },
{ DOWN, LOOSE, "all", { "(?i)overloaded|at capacity|high demand|service ?unavailable|bad gateway|"
	"internal ?server ?error|An internal error has occurred|no healthy upstream|"
	"upstream connect error|\\[unavailable\\]" } },
{ "transient", LOOSE, "all", { "(?i)ECONNRESET|EPIPE|socket hang up|(?:other side|peer) closed|"
	"connection (?:was )?(?:reset|closed|dropped|lost)|mid-(?:response|stream)|"
	"server disconnected" } },
{ DOWN, LOOSE, "all", { "(?i)ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)UNREACH|fetch failed|"
	"connection ?(?:refused|error)|(?:unable to|cannot|can't) (?:connect|reach)|"
	"waiting for network" } },
};

/* These phrases are vague, so a known HTTP status takes precedence over them. */
static struct phrase last_resorts[] = {
{ "bad_request", LOOSE, "all", { "(?i)invalid_request|INVALID_ARGUMENT|bad ?request|"
	"FAILED_PRECONDITION|content[ _](?:filter|policy)|"
	"unsupported (?:parameter|value)|invalid (?:value|schema)" } },
{ LIMITED, LOOSE, "all", { "(?i)quota[ _](?:\\w+ ){0,2}(?:exceeded|exhausted|reached)" } },
{ "auth", LOOSE, "all", { "(?i)unauthorized|permission_(?:error|denied)|access denied by" } },
{ DOWN, LOOSE, "all", { "\\b(?:server_error|api_error|UNAVAILABLE)\\b" } },
{ "transient", LOOSE, "all", { "(?i)time[d ]*out|stalled|stream (?:disconnected|ended|closed|"
	"error)|\\bterminated\\b|INVALID_STREAM|premature close|network error|connection_failed|"
	"request to \\S+ failed|error sending request|"
	"empty response|error decoding response|\\[aborted\\]" } },
};
/* clang-format on */

static const struct {
	int from, to;
	const char *class;
} statuses[] = {
	{ 400, 400, "bad_request" },
	{ 401, 401, "auth" },
	{ 402, 402, SPENT },
	{ 403, 403, "auth" },
	{ 404, 404, "unknown_model" },
	{ 408, 409, "transient" },
	{ 413, 413, TOO_LONG },
	{ 422, 422, "bad_request" },
	{ 429, 429, LIMITED },
	{ 499, 499, "transient" },
	{ 500, 599, DOWN },
};

static const char *
first_fit(struct phrase *table, size_t rows, const char *text, enum reach from, enum reach to)
{
	for (struct phrase *row = table; row < table + rows; row++)
		if (row->reach >= from && row->reach <= to && pattern_matches(&row->pattern, text))
			return row->class;
	return NULL;
}

static const char *
class_of_status(long long http_status)
{
	for (size_t i = 0; i < COUNT(statuses); i++)
		if (http_status >= statuses[i].from && http_status <= statuses[i].to)
			return statuses[i].class;
	return NULL;
}

static long long
status_in(const char *error)
{
	static struct pattern status = {
		"(?i)(?:^|(?:status|code|error|HTTP(?:/[\\d.]+)?|rejected|"
		"repeated)[\\\\\"':=( ]{1,8})([45]\\d\\d)(?![\\w-]|[.,]\\d)"
	};
	struct match match;

	if (!pattern_find(&status, error, strlen(error), &match))
		return 0;
	return strtol(match.group[1].start, NULL, 10);
}

const char *
class_of_banner(const char *line)
{
	return first_fit(phrases, COUNT(phrases), line, BANNER, BANNER);
}

const char *
class_of_provider_words(const char *error)
{
	return first_fit(phrases, COUNT(phrases), error, PROVIDER, PROVIDER);
}

const char *
class_of_provider_sentence(const char *error)
{
	static struct pattern subject = { "^(?:(?:You|Your|This|The)\\b[\\w' ]{0,40})?$" };
	struct match match;

	for (struct phrase *row = phrases; row < phrases + COUNT(phrases); row++) {
		auto_free char *before = NULL;

		if (row->reach != PROVIDER ||
		    !pattern_find(&row->pattern, error, strlen(error), &match))
			continue;
		before = xstrndup(error, (size_t)(match.group[0].start - error));
		if (memchr(match.group[0].start, ' ', match.group[0].length) &&
		    pattern_matches(&subject, before))
			return row->class;
	}
	return NULL;
}

const char *
class_of_complaint(const char *error)
{
	const char *class = first_fit(phrases, COUNT(phrases), error, PROVIDER, LOOSE);
	long long http_status = status_in(error);

	/* Any HTTP request may get one of these statuses, so they do not implicate the provider. */
	if (!class && http_status != 400 && http_status != 403 && http_status != 404)
		class = class_of_status(http_status);
	if (class)
		return class;
	class = first_fit(last_resorts, COUNT(last_resorts), error, LOOSE, LOOSE);
	return among(class, PERMANENT_CLASSES) ? NULL : class;
}

const char *
class_of_own_error(const char *error, long long http_status)
{
	const char *class = first_fit(phrases, COUNT(phrases), error, PROVIDER, LOOSE);

	if (!class)
		class = class_of_status(http_status ? http_status : status_in(error));
	return class ? class : first_fit(last_resorts, COUNT(last_resorts), error, LOOSE, LOOSE);
}
