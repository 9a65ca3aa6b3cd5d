/* pages.h: the hub's web site. Each page is written from the API's own JSON. */
#pragma once

#include "server/scores/service.h"
#include "server/scores/target.h"

/* A page, one of the files that pages use, or a page that says what went wrong. */
Reply pages_get(ScoresReader *reader, const Target *target, Now now);
