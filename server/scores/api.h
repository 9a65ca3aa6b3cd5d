/* api.h: the routes under /api/v1. HTTP, the game link, the web pages and the console all read
 * the boards through these, so they cannot disagree. docs/api.md gives the answers' shapes. */
#pragma once

#include "proto/hub/signed.h"
#include "server/scores/ladder.h"
#include "server/scores/reply.h"
#include "server/scores/target.h"
#include "server/scores/terms.h"

enum { API_LIMIT_DEFAULT = 50, API_LIMIT_MAX = 200 };

/* Who asks, and when. */
typedef struct {
    Db *db;
    const Terms *terms;
    int64_t now_ms;
    HexText key;      /* of a player on the game link, or "" */
    bool is_operator; /* also sees what is hidden or removed */
} Asker;

/* A request that has found its route. */
typedef struct {
    Asker asker;
    Db *db;
    Calendar calendar;
    Target target;
    char id[ID_SIZE];
    int limit;
    bool paged;       /* `after` was given */
    int64_t after[2]; /* the sort key of the last row of the page before */
} Call;

typedef struct {
    const char *pattern;
    Reply (*get)(const Call *call); /* or NULL */
    SignedKind post;                /* what it takes by POST, or 0 */
} Route;

int api_route_count(void);
const Route *api_route_at(int index);
/* NULL if there is none. */
const Route *api_route_for(const Target *target);
/* Reads in one transaction. */
Reply api_get(const Asker *asker, const char *target);

/* --- Between the files that hold the routes --- */

Reply api_boards(const Call *call);
Reply api_board(const Call *call);
Reply api_runs(const Call *call);
Reply api_run(const Call *call);
Reply api_replay(const Call *call);
Reply api_player(const Call *call);
Reply api_player_best(const Call *call);

cJSON *api_board_json(const Call *call, int64_t board);
/* Who played it and when. NULL if the asker may not see it. */
cJSON *api_run_json(const Call *call, int64_t run);
cJSON *api_entry_json(const Call *call, const Standing *standing, MeasureUnit unit);
/* By id, or "me" for the asker. 0 if the asker may see no such player. */
int64_t api_find_player(const Call *call, const char *id);
/* Adds "next": the page after the row with this sort key, or null for NULL. */
void api_add_next(const Call *call, cJSON *json, const int64_t last[2]);
void api_add_date(const Call *call, cJSON *json, const char *key, int64_t unix_ms);
