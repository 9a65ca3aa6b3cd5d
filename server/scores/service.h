/* service.h: what the HTTP thread asks of the scores. None of it waits for the tick. */
#pragma once

#include "proto/hub/signed.h"
#include "server/scores/reply.h"
#include "server/scores/scores.h"

/* A read-only connection, for one thread. Close it before the scores. */
typedef struct ScoresReader ScoresReader;

ScoresReader *scores_reader_open(Scores *scores, Error *error);
/* Takes NULL. */
void scores_reader_close(ScoresReader *reader);
/* One of the API's GET routes, as the public sees it. */
Reply scores_read(ScoresReader *reader, const char *target, Now now);

/* Something signed, on its way through the checks. Any thread may call these. */
typedef struct Upload Upload;

/* Takes the body. What is malformed, forged or over a limit is finished on return. */
Upload *scores_upload(Scores *scores, SignedKind kind, Buffer body, Now now);
/* Once it is finished, hands over the reply and returns true. */
bool upload_take_reply(Upload *upload, Reply *reply);
/* At any time: an upload that nobody waits for is still checked and saved. Takes NULL. */
void upload_release(Upload *upload);
