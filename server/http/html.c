#include "server/http/html.h"

#include <stdarg.h>

enum { MINUTE_S = 60, HOUR_S = 60 * MINUTE_S, DAY_S = 24 * HOUR_S };

static void append_escaped(Buffer *out, const char *text) {
    while (*text) {
        size_t plain = strcspn(text, "<>&\"'");
        buffer_append(out, text, plain);
        text += plain;
        if (*text) {
            buffer_printf(out, "&#%d;", *text++);
        }
    }
}

void html(Buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (const char *mark = strchr(format, '%'); mark; mark = strchr(format, '%')) {
        buffer_append(out, format, (size_t)(mark - format));
        if (mark[1] == 's') {
            append_escaped(out, va_arg(arguments, const char *));
        } else if (mark[1] == 'd') {
            buffer_printf(out, "%d", va_arg(arguments, int));
        } else if (mark[1] == 'f') {
            buffer_printf(out, "%.1f", va_arg(arguments, double));
        } else {
            buffer_append(out, "%", 1);
        }
        format = mark + 2;
    }
    va_end(arguments);
    buffer_append(out, format, strlen(format));
}

/* <bdi> keeps a right-to-left name from turning round the numbers beside it. */
void html_who(Buffer *out, const cJSON *entry, bool linked) {
    if (linked) {
        html(out, "<a class=name href=\"/players/%s\"><bdi>%s</bdi></a>", text_in(entry, "player"),
             text_in(entry, "name"));
    } else {
        html(out, "<span class=name><bdi>%s</bdi></span>", text_in(entry, "name"));
    }
    if (text_in(entry, "venue")[0]) {
        html(out, " <span class=venue>at <bdi>%s</bdi></span>", text_in(entry, "venue"));
    }
}

void html_marks(Buffer *out, const cJSON *entry) {
    if (flag_in(entry, "live")) {
        html(out, "<span class=\"mark live\" title=\"Timed by a trusted server\">live</span>");
    } else {
        html(out, "<span class=mark title=\"Checked, but nobody timed it\">uploaded</span>");
    }
    if (flag_in(entry, "autopilot")) {
        html(out, " <span class=mark>autopilot</span>");
    }
}

void html_date(Buffer *out, const char *iso_date, bool with_time) {
    char text[sizeof "2027-01-04 00:00"];
    text_copy(text, sizeof text, iso_date);
    char *between = strchr(text, 'T');
    if (between) {
        *between = with_time ? ' ' : '\0';
    }
    html(out, "<time datetime=\"%s\">%s</time>", iso_date, text);
}

void html_reset(Buffer *out, const cJSON *board) {
    int left_s = (int)int_in(board, "resets_in_s") + MINUTE_S - 1;
    if (left_s >= DAY_S) {
        html(out, "resets in %d d %d h", left_s / DAY_S, left_s % DAY_S / HOUR_S);
    } else {
        html(out, "resets in %d h %d min", left_s / HOUR_S, left_s % HOUR_S / MINUTE_S);
    }
}

void html_more(Page *page, const cJSON *answer, const char *label) {
    const char *query = strchr(text_in(answer, "next"), '?');
    if (query) {
        html(&page->out, "<p class=more><a class=button rel=next href=\"%s\">%s</a></p>", query,
             label);
    }
}

void html_course(Page *page, const cJSON *leader) {
    if (leader) {
        draw_outline(&page->out, page_ask(page, "/api/v1/runs/%s", text_in(leader, "run")));
    }
}
