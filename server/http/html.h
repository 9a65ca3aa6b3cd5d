/* html.h: writing pages, and the parts that they share. */
#pragma once

#include "server/http/pages.h"

/* Like printf, but every %s is escaped, so that only the format can hold markup. It also knows
 * %d, %f (to a tenth) and %%. */
void html(Buffer *out, const char *format, ...) PRINTF_LIKE(2);

enum { PAGE_ANSWERS_MAX = 64 };

typedef struct {
    ScoresReader *reader;
    Now now;
    const Target *target;
    char id[ID_SIZE];
    const cJSON *hub;
    char title[NOTICE_SIZE];
    const char *kind; /* the class of the body */
    Buffer out;
    Reply answers[PAGE_ANSWERS_MAX];
    int answer_count;
    const Reply *failure; /* of the last question */
} Page;

/* Asks the API. The page owns the answer, which is NULL on failure. */
const cJSON *page_ask(Page *page, const char *format, ...) PRINTF_LIKE(2);
/* Asks the route with the page's own query, and a limit unless that has one. */
const cJSON *page_ask_as_asked(Page *page, const char *path, int limit);

/* These write the inside of <main>. False if a question that they depend on failed. */
bool page_home(Page *page);
bool page_board(Page *page);
bool page_player(Page *page);
bool page_run(Page *page);
bool page_lobby(Page *page);

/* A player's name, and a guest's venue. */
void html_who(Buffer *out, const cJSON *entry, bool linked);
/* Whether a run is live or uploaded, and whether the autopilot drove. */
void html_marks(Buffer *out, const cJSON *entry);
void html_date(Buffer *out, const char *iso_date, bool with_time);
/* "resets in 2 d 4 h", for a board's answer. */
void html_reset(Buffer *out, const cJSON *board);
/* A link to the page that the answer's `next` names, if there is one. */
void html_more(Page *page, const cJSON *answer, const char *label);
/* The outline of a board's course, from the leading run. */
void html_course(Page *page, const cJSON *leader);

/* --- drawing.c: SVG --- */

/* The course alone. */
void draw_outline(Buffer *out, const cJSON *run);
/* The course, the last lap coloured by speed, and where its splits were taken. */
void draw_run(Buffer *out, const cJSON *run);
/* A bar for each lap, divided at the splits. */
void draw_splits(Buffer *out, const cJSON *run);
