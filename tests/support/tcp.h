/* tcp.h: plain sockets on loopback, for speaking HTTP badly. */
#pragma once

#include "tests/support/test.h"

int tcp_connect(int port);
/* Bound to a free port, but refusing connections until listen() is called. */
int tcp_reserve(int *port);
/* Gives up quietly if the other end has closed. */
void tcp_send(int socket, Bytes bytes);
/* Replaces `message` by one HTTP head and as much body as its Content-Length says. Returns where
 * the body starts, or 0 if the connection ended first. */
size_t tcp_read_http(int socket, Buffer *message);
