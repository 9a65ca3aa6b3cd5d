#include "client/ctl/top.h"

#include "client/ctl/top_draw.h"
#include "client/ctl/venue_state.h"
#include "proto/console/line.h"
#include "proto/host/clock.h"

#include <curses.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    REFRESH_US = 500 * US_PER_MS,
    MAP_REFRESH_US = 200 * US_PER_MS,
    SILENCE_US = 2 * US_PER_S,
    BELL_US = 3 * US_PER_S,
    ESCAPE_DELAY_MS = 50,
    CONTROL_C = 3,
    CONTROL_L = 12,
    DELETE = 127,
};

typedef enum { AWAITING_NOTHING, AWAITING_OVERVIEW, AWAITING_ACTION } Awaiting;

/* One request is open at a time, and the keys work all the while. */
typedef struct {
    Remote *remote;
    Awaiting awaiting;
    int64_t asked_us;
    int64_t next_look_us;
} Exchange;

static void lose_server(Exchange *exchange, Top *top) {
    exchange->awaiting = AWAITING_NOTHING;
    top_lose_server(top);
}

static Awaiting next_request(Top *top, Buffer *line) {
    size_t length = strcspn(buffer_text(&top->commands), "\n");
    if (length > 0) {
        buffer_append(line, top->commands.data, length);
        buffer_drop_front(&top->commands, length + 1);
        return AWAITING_ACTION;
    }
    line_append(line, "overview");
    if (top->screen == SCREEN_MAP) {
        line_append(line, top->mapped);
    }
    return AWAITING_OVERVIEW;
}

static void ask_server(Exchange *exchange, Top *top, int64_t now_us) {
    if (top->commands.size == 0 && now_us < exchange->next_look_us) {
        return;
    }
    Remote *remote = exchange->remote;
    Buffer line = {0};
    Error ignored;
    Awaiting kind = next_request(top, &line);
    int64_t period_us = top->screen == SCREEN_LISTS ? REFRESH_US : MAP_REFRESH_US;
    *exchange =
        (Exchange){remote, kind, now_us, now_us + (kind == AWAITING_ACTION ? 0 : period_us)};
    if ((remote->socket < 0 && !remote_ensure(remote, &ignored)) ||
        !remote_send(remote, buffer_text(&line), kind == AWAITING_OVERVIEW, &ignored)) {
        lose_server(exchange, top);
    }
    buffer_free(&line);
}

static void hear_server(Exchange *exchange, Top *top, int64_t now_us) {
    cJSON *reply = NULL;
    if (!remote_receive(exchange->remote, &reply, &(Error){0})) {
        lose_server(exchange, top);
        return;
    }
    if (!reply) {
        if (exchange->awaiting != AWAITING_NOTHING && now_us - exchange->asked_us > SILENCE_US) {
            top->link = LINK_SILENT;
        }
        return;
    }
    bool ok = cJSON_IsTrue(value_at(reply, "ok"));
    if (ok && exchange->awaiting == AWAITING_OVERVIEW) {
        top_take_overview(top, cJSON_DetachItemFromObject(reply, "result"));
    } else {
        top_say(top, text_at(reply, ok ? "text" : "error"), !ok);
    }
    exchange->awaiting = AWAITING_NOTHING;
    cJSON_Delete(reply);
}

/* 0 for a key that means nothing to top. */
static int32_t translate(bool is_function, wint_t key) {
    static const int32_t function_keys[][2] = {
        {KEY_UP, TOP_UP},           {KEY_DOWN, TOP_DOWN}, {KEY_PPAGE, TOP_PAGE_UP},
        {KEY_NPAGE, TOP_PAGE_DOWN}, {KEY_ENTER, '\n'},    {KEY_BACKSPACE, TOP_ERASE},
        {KEY_BTAB, '\t'},
    };
    if (!is_function) {
        return key == DELETE || key == '\b' ? TOP_ERASE : key == '\r' ? '\n' : (int32_t)key;
    }
    for (int i = 0; i < COUNT_OF(function_keys); i++) {
        if (function_keys[i][0] == (int32_t)key) {
            return function_keys[i][1];
        }
    }
    return 0;
}

static void read_keys(Exchange *exchange, Top *top) {
    wint_t raw_key = 0;
    for (int kind = get_wch(&raw_key); kind != ERR && !top->quit; kind = get_wch(&raw_key)) {
        int32_t key = translate(kind == KEY_CODE_YES, raw_key);
        Screen before = top->screen;
        if (key == CONTROL_C) {
            top->quit = true;
        } else if (key == CONTROL_L) {
            clearok(curscr, true);
        } else if (key != 0) {
            top_press(top, key);
        }
        if (top->screen != before) {
            exchange->next_look_us = 0;
        }
    }
}

static void wait_for_news(const Exchange *exchange, Top *top) {
    int64_t wait_us = exchange->awaiting == AWAITING_NOTHING
                          ? exchange->next_look_us - clock_now().us + US_PER_MS
                          : REFRESH_US;
    struct pollfd sources[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                               {.fd = exchange->remote->socket, .events = POLLIN}};
    poll(sources, COUNT_OF(sources), wait_us > 0 ? (int)(wait_us / US_PER_MS) : 0);
    /* A terminal that has hung up is always readable, and would keep us spinning. */
    top->quit |= (sources[0].revents & (POLLHUP | POLLERR | POLLNVAL)) != 0;
}

static void run_loop(Remote *remote) {
    Exchange exchange = {.remote = remote};
    Top top = {0};
    int64_t next_bell_us = 0;
    while (!top.quit) {
        int64_t now_us = clock_now().us;
        if (remote->socket >= 0) {
            hear_server(&exchange, &top, now_us);
        }
        if (exchange.awaiting == AWAITING_NOTHING) {
            ask_server(&exchange, &top, now_us);
        }
        if (top.link == LINK_LIVE && venue_caller(&top) && now_us >= next_bell_us) {
            beep();
            next_bell_us = now_us + BELL_US;
        }
        if (top.overview || top.link != LINK_LIVE) {
            erase();
            top_draw(&top, COLS, LINES);
            refresh();
        }
        wait_for_news(&exchange, &top);
        read_keys(&exchange, &top);
    }
    /* An answer may be on its way, which the next command must not take for its own. */
    remote_disconnect(remote);
    top_free(&top);
}

bool top_run(Remote *remote, Error *error) {
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        return error_set(error,
                         "top needs a terminal (ssh -t gives one); overview prints the same");
    }
    SCREEN *screen = newterm(NULL, stdout, stdin);
    if (!screen) {
        const char *name = getenv("TERM");
        return error_set(error, "the terminal \"%s\" is unknown here; try TERM=xterm",
                         name ? name : "");
    }
    raw();
    noecho();
    keypad(stdscr, true);
    nodelay(stdscr, true);
    set_escdelay(ESCAPE_DELAY_MS);
    curs_set(0);
    pen_prepare();
    run_loop(remote);
    endwin();
    delscreen(screen);
    return true;
}
