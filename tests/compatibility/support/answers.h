/* answers.h: what this build finds in a release's fixtures, as one JSON object of questions and
 * answers. A release keeps its own in answers.json, and every later build must give them again.
 * None depends on the day on which it is asked. */
#pragma once

#include "proto/replay/replay.h"
#include "tests/compatibility/support/release.h"

/* It changes the copy. The caller owns the result. */
cJSON *answers_gather(const Path *copy);
/* Fails, naming the place, unless `now` holds all that `then` does. It may have more keys. */
void expect_all_of(const cJSON *then, const cJSON *now, const char *place);

/* Half a second of snapshots from the middle of a game, as a server sends them to seat 0. */
Buffer stream_record(const Replay *replay);
/* What a client makes of such a stream, and the packet of inputs that it sends meanwhile. */
cJSON *stream_answer(const Replay *replay, Bytes stream);
