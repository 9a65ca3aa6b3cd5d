/* The pages of a player and of a run. */
#include "server/http/html.h"

enum { HISTORY_RUNS = 25 };

static void write_best(Buffer *out, const cJSON *best) {
    const cJSON *board = item_in(best, "board");
    html(out,
         "<a class=line href=\"/boards/%s?around=%s\"><span><b><bdi>%s</bdi> · %s</b>"
         "<small>%s%s%s</small></span><span class=end><b class=value>%s</b>"
         "<small>rank %d of %d</small></span></a>",
         text_in(board, "id"), text_in(best, "player"), text_in(board, "course"),
         text_in(board, "title"), text_in(board, "mode_title"),
         text_in(board, "rules")[0] ? " · " : "", text_in(board, "rules"), value_text(best).text,
         (int)int_in(best, "rank"), (int)int_in(board, "players"));
}

static void write_past_run(Buffer *out, const cJSON *run) {
    const cJSON *result = cJSON_GetArrayItem(item_in(run, "results"), 0);
    html(out, "<a class=line href=\"/runs/%s\"><span><b><bdi>%s</bdi></b><small>",
         text_in(run, "run"), text_in(run, "course"));
    html_date(out, text_in(run, "at"), true);
    html(out, " ");
    html_marks(out, run);
    html(out, "</small></span><span class=end><b class=value>%s</b><small>%s</small></span></a>",
         value_text(result).text,
         flag_in(result, "best") ? "personal best" : text_in(result, "title"));
}

bool page_player(Page *page) {
    const cJSON *player = page_ask_as_asked(page, "/api/v1/players/", HISTORY_RUNS);
    if (!player) {
        return false;
    }
    Buffer *out = &page->out;
    text_copy(page->title, sizeof page->title, text_in(player, "name"));
    html(out, "<section class=hero><div><p class=eyebrow>%s</p><h1>",
         text_in(player, "venue")[0] ? "Guest" : "Player");
    html_who(out, player, false);
    html(out, "</h1></div></section><div class=columns><section class=card><h2>Bests</h2>");
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, item_in(player, "bests")) {
        write_best(out, item);
    }
    html(out, "</section><section class=card><h2>History</h2>");
    cJSON_ArrayForEach(item, item_in(player, "runs")) {
        write_past_run(out, item);
    }
    html_more(page, player, "Earlier runs");
    html(out, "</section></div>");
    return true;
}

/* A key such as "best_lap_ms" reads as "best lap", with its value as a time. */
static void write_stat(Buffer *out, const char *key, int64_t number) {
    char label[NAME_SIZE];
    char value[TIME_TEXT_SIZE];
    text_copy(label, sizeof label, key);
    if (text_ends_with(label, "_ms")) {
        label[strlen(label) - strlen("_ms")] = '\0';
        text_format_time(value, number);
    } else {
        text_format(value, sizeof value, "%d", (int)number);
    }
    for (char *gap = strchr(label, '_'); gap; gap = strchr(gap, '_')) {
        *gap = ' ';
    }
    html(out, "<div><dt>%s<dd>%s</div>", label, value);
}

static void write_facts(Buffer *out, const cJSON *run) {
    html(out, "<dl class=facts>");
    if (int_in(run, "place") > 0) {
        write_stat(out, "place", int_in(run, "place"));
    }
    if (text_in(run, "variant")[0]) {
        html(out, "<div><dt>played as<dd>%s</div>", text_in(run, "variant"));
    }
    write_stat(out, "respawns", int_in(run, "respawns"));
    const cJSON *stat = NULL;
    cJSON_ArrayForEach(stat, item_in(run, "stats")) {
        write_stat(out, stat->string, (int64_t)stat->valuedouble);
    }
    html(out, "</dl>");
}

static void write_results(Buffer *out, const cJSON *run) {
    html(out, "<section class=results>");
    const cJSON *result = NULL;
    cJSON_ArrayForEach(result, item_in(run, "results")) {
        html(out,
             "<a class=card href=\"/boards/%s?around=%s\"><span class=eyebrow>%s</span>"
             "<b class=value>%s</b><small>rank %d%s%s%s</small></a>",
             text_in(result, "board"), text_in(run, "player"), text_in(result, "title"),
             value_text(result).text, (int)int_in(result, "rank"),
             flag_in(result, "best") ? " · personal best" : "",
             text_in(result, "rules")[0] ? " · " : "", text_in(result, "rules"));
    }
    html(out, "</section>");
}

bool page_run(Page *page) {
    const cJSON *run = page_ask(page, "/api/v1/runs/%s", page->id);
    if (!run) {
        return false;
    }
    Buffer *out = &page->out;
    text_format(page->title, sizeof page->title, "%s on %s", text_in(run, "name"),
                text_in(run, "course"));
    html(out, "<section class=hero><div><p class=eyebrow>%s · <bdi>%s</bdi></p><h1>",
         text_in(run, "mode"), text_in(run, "course"));
    html_who(out, run, true);
    html(out, "</h1><p class=lede>");
    html_date(out, text_in(run, "at"), true);
    html(out, " ");
    html_marks(out, run);
    html(out, "</p></div></section>");
    write_results(out, run);
    html(out, "<div class=columns>");
    if (item_in(run, "outline")) {
        html(out, "<section class=card><h2>Course</h2>");
        draw_run(out, run);
        html(out, "</section>");
    }
    html(out, "<section class=card>");
    if (cJSON_GetArraySize(item_in(run, "splits_ms")) > 0) {
        html(out, "<h2>Splits</h2>");
        draw_splits(out, run);
    }
    write_facts(out, run);
    html(out, "</section></div>");
    if (flag_in(run, "replay")) {
        html(out,
             "<p class=more><a class=button href=\"/api/v1/runs/%s/replay\">Download the replay</a>"
             "</p><p class=aside>Watch it with <code>slipwake replay FILE</code>, or race it from "
             "the boards in the game.</p>",
             page->id);
    }
    return true;
}
