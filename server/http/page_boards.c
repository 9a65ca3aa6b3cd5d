/* The pages that show boards: all of them, one of them, and the screen for a venue's TV. */
#include "server/http/html.h"

enum {
    HOME_BOARDS = 40,
    BOARD_ENTRIES = 50,
    PODIUM_RANKS = 3,
    LOBBY_BOARDS = 6,
    LOBBY_ENTRIES = 8,
    LOBBY_RECORDS = 3,
    LOBBY_LATEST = 3,
};

/* --- All boards: a card for each course --- */

static bool same_content(const cJSON *a, const cJSON *b) {
    return text_equal(text_in(a, "content"), text_in(b, "content"));
}

static void write_card_row(Buffer *out, const cJSON *board) {
    const cJSON *leader = item_in(board, "leader");
    int players = (int)int_in(board, "players");
    html(out,
         "<a class=line href=\"/boards/%s\"><span><b>%s</b><small>%s%s%d player%s</small></span>",
         text_in(board, "id"), text_in(board, "title"), text_in(board, "rules"),
         text_in(board, "rules")[0] ? " · " : "", players, players == 1 ? "" : "s");
    if (leader) {
        html(out, "<span class=end><b class=value>%s</b><small>", value_text(leader).text);
        html_who(out, leader, false);
        html(out, "</small></span>");
    }
    html(out, "</a>");
}

static void write_card(Page *page, const cJSON *first) {
    html(&page->out,
         "<article class=card><div class=cover><p class=eyebrow>%s</p><h2><bdi>%s</bdi></h2>",
         text_in(first, "mode_title"), text_in(first, "course"));
    html_course(page, item_in(first, "leader"));
    html(&page->out, "</div>");
    for (const cJSON *board = first; board; board = board->next) {
        if (same_content(board, first)) {
            write_card_row(&page->out, board);
        }
    }
    html(&page->out, "</article>");
}

bool page_home(Page *page) {
    const cJSON *answer = page_ask_as_asked(page, "/api/v1/boards", HOME_BOARDS);
    if (!answer) {
        return false;
    }
    text_copy(page->title, sizeof page->title, "Leaderboards");
    const cJSON *boards = item_in(answer, "boards");
    html(&page->out,
         "<section class=hero><div><h1>Leaderboards</h1><p class=lede>%s</p></div></section>",
         boards->child ? "Every run here was timed by this hub, or replayed by it from the inputs."
                       : "Nobody has finished a game yet. The first run opens the first board.");
    html(&page->out, "<section class=cards>");
    for (const cJSON *board = boards->child; board; board = board->next) {
        const cJSON *first = boards->child;
        while (!same_content(first, board)) {
            first = first->next;
        }
        if (first == board) {
            write_card(page, board);
        }
    }
    html(&page->out, "</section>");
    html_more(page, answer, "Older boards");
    return true;
}

/* --- One board --- */

static void write_gap(Buffer *out, const cJSON *entry, const cJSON *leader) {
    int gap_ms = (int)(int_in(entry, "time_ms") - int_in(leader, "time_ms"));
    if (leader && gap_ms > 0) {
        buffer_printf(out, "<small>+%d.%03d</small>", gap_ms / MS_PER_S, gap_ms % MS_PER_S);
    }
}

static void write_entries(Buffer *out, const cJSON *answer, const cJSON *leader, bool detailed) {
    const cJSON *entries = item_in(answer, "entries");
    if (cJSON_GetArraySize(entries) == 0) {
        html(out, "<p class=empty>No runs yet. First place is there for the taking.</p>");
        return;
    }
    html(out, "<table class=ranking><thead><tr><th>Rank<th>Player<th class=end>%s<tbody>",
         text_in(item_in(answer, "board"), "title"));
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, entries) {
        int rank = (int)int_in(entry, "rank");
        bool own = text_equal(text_in(entry, "run"), text_in(item_in(answer, "me"), "run"));
        html(out, "<tr class=\"podium%d%s\"><td class=rank><span>%d</span><td class=who>",
             rank <= PODIUM_RANKS ? rank : 0, own ? " own" : "", rank);
        html_who(out, entry, detailed);
        if (detailed) {
            html(out, "<small>");
            html_date(out, text_in(entry, "at"), false);
            html(out, " ");
            html_marks(out, entry);
            html(out, "</small>");
        }
        html(out, "<td class=end><a class=value href=\"/runs/%s\">%s</a>", text_in(entry, "run"),
             value_text(entry).text);
        write_gap(out, entry, detailed ? leader : NULL);
    }
    html(out, "</table>");
}

static void write_tab(Buffer *out, const char *window, bool live, const char *label, bool current) {
    html(out, "<a href=\"?window=%s&amp;live=%d\" aria-current=%s>%s</a>", window, live,
         current ? "true" : "false", label);
}

static void write_tabs(Page *page, const cJSON *answer) {
    static const char *const windows[][2] = {
        {"all", "All time"}, {"week", "This week"}, {"day", "Today"}};
    Buffer *out = &page->out;
    const char *window = text_in(answer, "window");
    bool live = flag_in(answer, "live");
    html(out, "<div class=filters><nav class=tabs aria-label=Period>");
    for (int i = 0; i < COUNT_OF(windows); i++) {
        write_tab(out, windows[i][0], live, windows[i][1], text_equal(window, windows[i][0]));
    }
    html(out, "</nav><nav class=tabs aria-label=Origin>");
    write_tab(out, window, false, "Any run", !live);
    write_tab(out, window, true, "Live only", live);
    int total = (int)int_in(answer, "total");
    html(out, "</nav><p>%d player%s", total, total == 1 ? "" : "s");
    if (item_in(answer, "resets_at")) {
        html(out, " · ");
        html_reset(out, answer);
        html(out, ", at ");
        html_date(out, text_in(answer, "resets_at"), true);
    }
    html(out, "</p></div>");
}

static void write_heading(Buffer *out, const cJSON *board) {
    html(out, "<div><p class=eyebrow>%s</p><h1><bdi>%s</bdi></h1><p class=lede>%s%s%s</p></div>",
         text_in(board, "mode_title"), text_in(board, "course"), text_in(board, "title"),
         text_in(board, "rules")[0] ? " · " : "", text_in(board, "rules"));
}

static const cJSON *first_entry(const cJSON *answer) {
    return cJSON_GetArrayItem(item_in(answer, "entries"), 0);
}

bool page_board(Page *page) {
    const cJSON *answer = page_ask_as_asked(page, "/api/v1/boards/", BOARD_ENTRIES);
    if (!answer) {
        return false;
    }
    Buffer *out = &page->out;
    const cJSON *board = item_in(answer, "board");
    char view[ID_SIZE];
    text_format(view, sizeof view, "window=%s&live=%d", text_in(answer, "window"),
                flag_in(answer, "live"));
    text_format(page->title, sizeof page->title, "%s: %s", text_in(board, "course"),
                text_in(board, "title"));
    html(out, "<section class=hero>");
    write_heading(out, board);
    html_course(page, first_entry(page_ask(page, "/api/v1/boards/%s?limit=1", page->id)));
    html(out, "</section>");
    write_tabs(page, answer);
    write_entries(out, answer,
                  first_entry(page_ask(page, "/api/v1/boards/%s?limit=1&%s", page->id, view)),
                  true);
    html_more(page, answer, "Further down");
    html(out,
         "<p class=aside><a href=\"/api/v1/boards/%s?%s&amp;limit=200&amp;format=csv\">"
         "Top 200 as CSV</a> · <a href=\"/lobby?board=%s\">Show on a lobby screen</a></p>",
         page->id, view, page->id);
    return true;
}

/* --- The lobby screen --- */

static void write_latest(Page *page) {
    Buffer *out = &page->out;
    const cJSON *runs = item_in(page_ask(page, "/api/v1/runs?limit=%d", LOBBY_LATEST), "runs");
    html(out, "<section class=latest><h2>Just in</h2>");
    const cJSON *run = NULL;
    cJSON_ArrayForEach(run, runs) {
        const cJSON *result = cJSON_GetArrayItem(item_in(run, "results"), 0);
        html(out, "<div class=line><span>");
        html_who(out, run, false);
        html(out,
             "<small><bdi>%s</bdi></small></span><span class=end><b class=value>%s</b>"
             "<small>%s</small></span></div>",
             text_in(run, "course"), value_text(result).text,
             flag_in(result, "best") ? "personal best" : text_in(result, "title"));
    }
    html(out, "</section>");
}

/* The board that was asked for, or else each of the last played in turn. */
static const char *lobby_board(Page *page) {
    const char *wanted = target_parameter(page->target, "board");
    if (wanted[0]) {
        return wanted;
    }
    const cJSON *boards =
        item_in(page_ask(page, "/api/v1/boards?limit=%d", LOBBY_BOARDS), "boards");
    int count = cJSON_GetArraySize(boards);
    int64_t turn = 0;
    text_to_int(target_parameter(page->target, "turn"), &turn);
    return count
               ? text_in(cJSON_GetArrayItem(boards, (int)((uint64_t)turn % (uint64_t)count)), "id")
               : "";
}

static const cJSON *ask_lobby(Page *page, const char *board, const char *window, int limit) {
    Buffer id = {0};
    hub_append_escaped(&id, board);
    const cJSON *answer =
        page_ask(page, "/api/v1/boards/%s?window=%s&limit=%d&live=%d", buffer_text(&id), window,
                 limit, text_equal(target_parameter(page->target, "live"), "1"));
    buffer_free(&id);
    return answer;
}

bool page_lobby(Page *page) {
    Buffer *out = &page->out;
    const char *board = lobby_board(page);
    const cJSON *today = board[0] ? ask_lobby(page, board, "day", LOBBY_ENTRIES) : NULL;
    if (page->failure) {
        return false;
    }
    page->kind = "lobby";
    text_copy(page->title, sizeof page->title, "Lobby");
    if (!today) {
        html(out, "<section class=hero><div><h1>Be the first</h1>"
                  "<p class=lede>The boards fill as soon as someone finishes.</p></div></section>");
        return true;
    }
    const cJSON *records = ask_lobby(page, board, "all", LOBBY_RECORDS);
    html(out, "<section class=hero>");
    write_heading(out, item_in(today, "board"));
    html_course(page, first_entry(records));
    html(out, "</section><section class=today><h2>Today <small>");
    html_reset(out, today);
    html(out, "</small></h2>");
    write_entries(out, today, NULL, false);
    html(out, "</section><section class=records><h2>All time</h2>");
    write_entries(out, records, NULL, false);
    html(out, "</section>");
    write_latest(page);
    return true;
}
