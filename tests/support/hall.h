/* hall.h: a real server with one arena, "hall", of 4 by 5 m, and stations "a" to "d". */
#pragma once

#include "shared/core/vector.h"
#include "tests/support/real_server.h"

enum { HALL_STATIONS = 4 };
extern const char *const hall_stations[HALL_STATIONS];
extern const Vec3 hall_marks[2];

/* It plays the raft, on a course where nothing comes but gourds, dead ahead. */
RealServer hall_start(void);
/* These ask the server afresh, and last until it is next asked. */
const cJSON *hall_arena(RealServer *server);
const cJSON *hall_station(RealServer *server, int station);
/* Whether the station's JSON, with no spaces, holds this:  "\"worn\":true" */
bool hall_station_has(RealServer *server, int station, const char *part);
/* "head", "left_hand" or "right_hand". Far away if the server has no body for the station. */
Vec3 hall_body_part(RealServer *server, int station, const char *part);
/* False if too few stations are ready. */
bool hall_session_starts(const RealServer *server, int guests);
