/* desk.h: the whole server process, as an operator has it: boards with runs on them, a venue with
 * the enrolled station "red", and the player "Ada" in the room "den". Each input gets a new one. */
#pragma once

#include "server/console/session.h"
#include "tests/fuzz/fuzz.h"

#define DESK_PASSWORD "everything"
#define DESK_READ_PASSWORD "looking"

typedef struct Office Office; /* the files that every desk starts from */
typedef struct Desk Desk;

/* A FuzzTarget's `prepare`. */
void *office_prepare(void);
const Stock *office_stock(const Office *office);

/* `journal` is left in the venue's folder first, unless it is empty. */
Desk *desk_open(const Office *office, Bytes journal);
void desk_close(Desk *desk);
Process *desk_process(const Desk *desk);
void desk_run(Desk *desk, int ticks);
/* Gives a console's session these bytes, and carries out each request in them. Returns how many
 * commands were done. */
int desk_serve(Desk *desk, Session *session, Gate *gate, Bytes bytes);
/* One line on the local console. */
bool desk_command(Desk *desk, const char *line);

/* Scripts of commands that succeed on a new desk, a line each. NULL past the last. */
const char *desk_script(int index);
