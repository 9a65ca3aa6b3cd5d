/* top_state.h: what top knows, and what its keys do. Neither the terminal nor the socket is here:
 * top.c brings keys and answers in, and top_draw.c only reads. */
#pragma once

#include "proto/console/columns.h"
#include "proto/state/bodies.h"
#include "shared/core/text.h"

typedef enum { PANE_ROOMS, PANE_PLAYERS, PANE_COUNT } Pane;
typedef enum { SCREEN_LISTS, SCREEN_MAP, SCREEN_VENUE } Screen;
typedef enum { LINK_LIVE, LINK_SILENT, LINK_GONE } LinkState;

/* Keys that are no character. */
enum { TOP_UP = -1, TOP_DOWN = -2, TOP_PAGE_UP = -3, TOP_PAGE_DOWN = -4, TOP_ERASE = -5 };
enum { TOP_ESCAPE = 27, TYPED_SIZE = 200 };

typedef enum { ASKING_NOTHING, ASKING_YES_OR_NO, ASKING_TEXT } Asking;

/* Its command is fixed when it is asked, so a list that changes meanwhile cannot change who is
 * meant. */
typedef struct {
    Asking kind;
    Cell prompt;
    Cell command;
    bool typed_is_one_word;
    bool typed_is_minutes;
    char typed[TYPED_SIZE];
} Question;

/* The lines of the form, after one for each of the arena's stations. */
typedef enum { FIELD_LIMIT, FIELD_BRIEFING, FIELD_TEST, FIELD_START, FIELD_COUNT } FormField;

/* A session that is about to start. The limit and the briefing stay for the next party. */
typedef struct {
    bool open;
    int line;
    char nicknames[STATIONS_MAX][TYPED_SIZE];
    char limit[TYPED_SIZE];
    bool skips_briefing;
    bool staff_test;
} PartyForm;

/* Start it zeroed. */
typedef struct {
    cJSON *overview; /* the last answer, or NULL */
    LinkState link;
    Screen screen;
    bool shows_help; /* over the screen */
    Pane pane;
    int cursors[PANE_COUNT];
    char mapped[NAME_SIZE]; /* the room of SCREEN_MAP */
    int arena;              /* these two are selected on SCREEN_VENUE */
    int station;
    PartyForm form;
    Question question;
    Cell message; /* what came of the last action, until the next key */
    bool message_is_error;
    Buffer commands; /* lines that wait to be sent */
    bool quit;
} Top;

void top_free(Top *top);
/* Takes the overview. Each cursor stays on its room or player. */
void top_take_overview(Top *top, cJSON *overview);
/* Ids start again with a new server, so nothing that names one is kept. */
void top_lose_server(Top *top);
void top_press(Top *top, int32_t key);
void top_say(Top *top, const char *text, bool is_error);

/* The prompt is the three texts together. */
void top_ask(Top *top, Asking kind, Cell command, const char *before, const char *name,
             const char *after);
Cell command_on(const char *name, const char *subject);
/* A character, or TOP_ERASE. */
void type_into(char typed[TYPED_SIZE], int32_t key);
/* A bare number is taken for minutes. */
Cell span_of_minutes(const char *typed);

/* The rows of a pane: on the map, only that room's players. NULL past the last. */
const cJSON *top_row(const Top *top, Pane pane, int index);
int top_row_count(const Top *top, Pane pane);
