/* brief_games.h: a game of each mode that is over in about ten seconds. */
#pragma once

#include "proto/messages.h"
#include "tests/support/test.h"

/* A new content folder with the courses that the plans name. */
Path brief_content(void);
/* For one person and no bots. */
RoomPlan brief_plan(const Mode *mode);
