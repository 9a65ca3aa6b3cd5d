/* console.h: the ways in to the command table: the data folder's Unix socket, and Source RCON.
 * The tick serves them, with sockets that never block. A session has one command open at a time,
 * and is not read again until its answer has left, so one that misbehaves holds up only itself. */
#pragma once

#include "server/process/process.h"

/* Listens on the Unix socket. */
Console *console_open(Process *process, Error *error);
/* These two take NULL. Between them, every command that is open must be answered. */
void console_stop_listening(Console *console);
void console_close(Console *console);

/* Opens or closes RCON's port, as its passwords come and go. */
bool console_configure(Console *console, const Settings *settings, Error *error);
/* Logs where RCON is. */
void console_announce(const Console *console);
/* Once a tick. */
void console_update(Console *console);

/* 0 while RCON is off. */
uint16_t console_rcon_port(const Console *console);
ConsoleCounters console_counters(const Console *console);
