/* games.h: a room's plan as a course and one of the mode's games (GameKind in views/contests.h).
 * In a mode with no games, the course is the plan's whole course. */
#pragma once

#include "client/app/standings.h"
#include "client/views/view.h"

/* An index into the Guide's games. */
int plan_game(const RoomPlan *plan);
/* Without the game's suffix. */
Phrase plan_course(const RoomPlan *plan);
/* "Hover race on easy-1", "Time trial on easy-1" */
Phrase game_phrase(const Mode *mode, const char *course);
/* The same of a mode that a server has named, which this build may not know. */
Phrase game_phrase_by_name(const char *mode, const char *course);
/* For where the mode is shown apart: "easy-1", "easy-1 (Time trial)" */
Phrase course_phrase(const char *mode, const char *course);
/* Keeps the game, unless the name is too long to take its suffix. */
void plan_set_course(RoomPlan *plan, const char *course);
/* Keeps the course. Bots leave for a game that is played alone, and come back after it. */
void plan_set_game(RoomPlan *plan, int game);
