/* operator_rig.h: what tests of the console share: players to act on, and bare sockets. */
#pragma once

#include "proto/console/columns.h"
#include "tests/support/real_server.h"

/* A headless autopilot, who joins a room of long races that only the operator can start, and is
 * listed by the time this returns. With a `home`, it is the same player each time. */
Program *player_join(RealServer *server, const char *name, const char *room, const Path *home);
/* The same player, without waiting for anything. */
Program *player_start(RealServer *server, const char *name, const char *room, const Path *home);
/* Waits for a player to be refused, with this in what they are told, and frees them. */
void player_expect_refusal(Program *player, const char *reason);

/* The error of a command that must fail with this status. */
const char *ctl_refusal(RealServer *server, const char *const *words, int status);
/* One text of `room`, such as "phase". */
const char *room_text(RealServer *server, const char *room, const char *key);
/* One number of `status`, such as "tick.count". */
double status_number(RealServer *server, const char *path);
/* These return once the server has done this many ticks in all, or this many more. */
void wait_for_tick_count(RealServer *server, double count);
void wait_for_ticks(RealServer *server, int ticks);
/* Stops the main thread alone, as a debugger can. False where the system forbids that. */
bool tick_thread_hold(const RealServer *server);
void tick_thread_release(const RealServer *server);

/* To a TCP port of 127.0.0.1. */
int socket_to_port(int port);
int socket_to_console(const RealServer *server);
void socket_send(int socket, Bytes bytes);
/* Waits for this many bytes. False if the other end closes first. */
bool socket_read(int socket, void *bytes, size_t size);
/* Adds what comes until the other end closes, and closes the socket. */
void socket_read_all(int socket, Buffer *text);
/* Replaces `body`, and returns the HTTP status. */
int http_get_from(const RealServer *server, const char *path, Buffer *body);
