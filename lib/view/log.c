/* `tc-ledger log` and `follow`: a line for an event, with its time and its task. */
#include "base/instant.h"
#include "view/narrate.h"
#include "view/views.h"
#include "view/words.h"

enum {
	NARROWEST_NAME = 8,
	WIDEST_NAME = 24,
};

static void
fit_name(const char *name, int *name_width)
{
	int cells = text_width(name);

	if (cells > *name_width)
		*name_width = cells < WIDEST_NAME ? cells : WIDEST_NAME;
}

static void
draw_line(struct canvas *canvas, const json_t *event, struct narration *told, int *name_width)
{
	const char *name = get_string_or(event, "taskId", "-");
	int start = canvas->column;

	each_item (id, get(event, "taskIds"))
		fit_name(json_string_value(id), name_width);
	fit_name(name, name_width);
	canvas_put(canvas, told->ink == INK_FAINT ? INK_FAINT : INK_BOLD, "%s", name);
	canvas_tab(
	    canvas, start + (*name_width > NARROWEST_NAME ? *name_width : NARROWEST_NAME) + 2);
	canvas_rest(canvas, told->ink, buf_string(&told->text));
}

void
draw_log_line(struct canvas *canvas, const json_t *event, int *name_width)
{
	struct narration told = narrate(event);
	double instant = get_instant(event, "ts", 0);

	if (get(event, "seq"))
		canvas_put(canvas, INK_FAINT, "%4lld ", get_integer(event, "seq", 0));
	if (get(event, "ts"))
		canvas_put(
		    canvas, INK_FAINT, "%s %s ", say_day(instant).text, say_clock(instant).text);
	draw_line(canvas, event, &told, name_width);
	buf_release(&told.text);
}

void
draw_progress_line(struct canvas *canvas, const json_t *event, int *name_width)
{
	struct narration told = narrate(event);

	if (told.weight >= WEIGHT_PROGRESS) {
		canvas_put(canvas, INK_FAINT, "%s ", say_clock(get_instant(event, "ts", 0)).text);
		draw_line(canvas, event, &told, name_width);
	}
	buf_release(&told.text);
}
