/* release.h: the fixtures of each release, in tests/compatibility/releases/VERSION. */
#pragma once

#include "server/venue/journal.h"
#include "tests/support/real_server.h"

#define RELEASES_FOLDER "tests/compatibility/releases"
#define ANSWERS_FILE "answers.json"
#define NAMES_FILE "names.txt"
#define UNFINISHED_FILE "unfinished" JOURNAL_ENDING
#define STATION_NAME "red"
#define GUEST_NAME "Zoë"
#define PINNED_SERVER "arcade.example:7460"

/* Each is a real client's game, in replays/NAME.slipreplay. */
typedef struct {
    const char *name;
    const char *mode;
    const char *course;
} ReleaseGame;

enum { RELEASE_GAME_COUNT = 6 };
extern const ReleaseGame release_games[RELEASE_GAME_COUNT];

/* Calls `visit` with a fresh copy of each release's folder. */
void releases_visit(void (*visit)(const Path *copy));
Path release_copy(const Path *release);
/* A server on the release's config and data, on loopback. `flags` may be NULL. */
RealServer release_serve(const Path *copy, const char *const *flags);
/* These two play with one of the release's profiles. */
Program *release_play(const Path *copy, const char *profile, const RealServer *server,
                      const ReleaseGame *game);
Program *release_station(const Path *copy, const RealServer *server);
/* Starts a client on a race too long to finish, and so the private server of its profile. */
Program *release_solo(const Path *copy, RealServer *solo);
/* Puts the journal back, with one more entry that says the server stopped this long ago. */
void release_put_journal_back(const Path *copy, int64_t age_ms);

/* The caller frees these. */
Buffer read_whole(const Path *folder, const char *name);
Buffer http_get(const RealServer *server, const char *path);
Path write_whole(const Path *folder, const char *name, Bytes bytes);
Path path_format(const char *format, ...) PRINTF_LIKE(1);
