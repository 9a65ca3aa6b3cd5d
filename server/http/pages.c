#include "server/http/html.h"

#include "server/scores/store.h"
#include "shared/core/memory.h"

#include <stdarg.h>
#include <stdio.h>

static const struct {
    const char *pattern;
    bool (*write)(Page *page);
} pages[] = {
    {"/", page_home},         {"/boards/{id}", page_board}, {"/players/{id}", page_player},
    {"/runs/{id}", page_run}, {"/lobby", page_lobby},
};

static const struct {
    const char *path;
    const char *type;
} files[] = {
    {"/web/style.css", "text/css; charset=utf-8"},
    {"/web/lobby.js", "text/javascript; charset=utf-8"},
    {"/web/icon.svg", "image/svg+xml"},
};

const cJSON *page_ask(Page *page, const char *format, ...) {
    if (page->answer_count == PAGE_ANSWERS_MAX) {
        return NULL;
    }
    char target[2 * TARGET_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(target, sizeof target, format, arguments);
    va_end(arguments);
    Reply *answer = &page->answers[page->answer_count++];
    *answer = scores_read(page->reader, target, page->now);
    page->failure = answer->status == STATUS_OK ? NULL : answer;
    return page->failure ? NULL : answer->json;
}

const cJSON *page_ask_as_asked(Page *page, const char *path, int limit) {
    Target target = *page->target;
    target.path[0] = '\0';
    Buffer query = {0};
    target_write(&target, "format", "", &query);
    const cJSON *answer = page_ask(page, "%s%s%s%climit=%d", path, page->id, buffer_text(&query),
                                   query.size > 0 ? '&' : '?', limit);
    buffer_free(&query);
    return answer;
}

static Reply framed(const Page *page, int status) {
    const char *hub = text_in(page->hub, "name");
    Reply reply = {.status = status, .type = "text/html; charset=utf-8"};
    Buffer *out = &reply.body;
    html(out,
         "<!doctype html>\n<html lang=en><head><meta charset=utf-8>"
         "<meta name=viewport content=\"width=device-width, initial-scale=1\">"
         "<meta name=theme-color content=\"#0d0b26\"><title>%s · %s</title>"
         "<link rel=icon href=/web/icon.svg><link rel=stylesheet href=/web/style.css>",
         page->title, hub);
    if (text_equal(page->kind, "lobby")) {
        html(out, "<script defer src=/web/lobby.js></script>"
                  "<noscript><meta http-equiv=refresh content=10></noscript>");
    }
    html(out,
         "</head>\n<body class=\"%s\"><header><a class=brand href=\"/\">"
         "<img src=/web/icon.svg alt=\"\"><bdi>%s</bdi></a>"
         "<nav><a href=\"/\">Boards</a><a href=/lobby>Lobby screen</a></nav></header>\n<main>",
         page->kind, hub);
    buffer_append(out, page->out.data, page->out.size);
    html(out,
         "</main>\n<footer>Slipwake %s · Times are %s · "
         "<a href=/api/v1/openapi.json>API</a></footer></body></html>\n",
         text_in(page->hub, "version"), text_in(page->hub, "time_zone"));
    return reply;
}

static Reply write_page(Page *page) {
    page->hub = page_ask(page, "/api/v1/hub");
    for (int i = 0; i < COUNT_OF(pages); i++) {
        /* Ids are hex, and go on into the API's paths as they are. */
        if (target_matches(page->target, pages[i].pattern, page->id) &&
            !page->id[strspn(page->id, "0123456789abcdef")] && pages[i].write(page)) {
            return framed(page, STATUS_OK);
        }
    }
    int status = page->failure ? page->failure->status : STATUS_NOT_FOUND;
    text_copy(page->title, sizeof page->title, "Off the track");
    html(&page->out,
         "<section class=hero><div><p class=eyebrow>Error %d</p><h1>%s</h1><p class=lede>%s</p>"
         "<p><a class=button href=\"/\">All boards</a></p></div></section>",
         status, page->title,
         page->failure ? reply_message(page->failure) : "There is no such page.");
    return framed(page, status);
}

Reply pages_get(ScoresReader *reader, const Target *target, Now now) {
    for (int i = 0; i < COUNT_OF(files); i++) {
        if (text_equal(target->path, files[i].path)) {
            Reply reply = {.status = STATUS_OK, .type = files[i].type};
            buffer_assign(&reply.body, assets_find(&server_assets, files[i].path + 1)->bytes);
            return reply;
        }
    }
    Page *page = NEW(Page);
    page->reader = reader;
    page->now = now;
    page->target = target;
    page->kind = "plain";
    Reply reply = write_page(page);
    for (int i = 0; i < page->answer_count; i++) {
        reply_free(&page->answers[i]);
    }
    buffer_free(&page->out);
    free(page);
    return reply;
}
