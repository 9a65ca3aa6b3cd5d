/* local.h: the Unix socket in a server's data folder, and how a console finds it.
 *
 * A request is one line of words (line.h), which may begin with --from=FOLDER, where relative
 * paths start, and then --json. Each reply is one line of
 * JSON:  {"ok":true,"text":"..."}  {"ok":true,"result":{...}}  {"ok":false,"error":"..."}
 * with "usage":true where the command was wrongly typed, and "more":true where others follow. */
#pragma once

#include "shared/content/source.h"

#define LOCAL_SOCKET_NAME "console.sock"
#define LOCAL_FOLDER_WORD "--from="

/* Only the owner and the group can open it. The caller holds the folder's lock, so a socket that
 * is there already is stale. Returns a descriptor that never blocks, or -1. */
int local_listen(const char *folder, Error *error);
void local_remove(const char *folder);
/* Returns a descriptor that never blocks, or -1. */
int local_connect(const char *folder, Error *error);

/* A running server leaves a link to its folder under the user's own, wherever --data put it. */
typedef struct {
    char link[PATH_SIZE]; /* "" if none could be made, which is no fault */
} Signpost;

void signpost_raise(Signpost *signpost, const char *folder, bool is_private);
void signpost_remove(const Signpost *signpost);

/* The folder of this user's running server: the default one, or else the only other, or else the
 * only private one. Failing those, the system's main service, or else its only other. */
bool local_find(char folder[PATH_SIZE], Error *error);
