/* bare_enet.h: the least that a server on ENet can cost: a host with no game, sealing or checksum,
 * which takes 60 inputs a second from each client and sends it 30 snapshots. */
#pragma once

/* Runs the host and its clients as two processes on loopback. Returns the host's CPU time. */
double bare_enet_cpu_ms_per_s(int clients, int seconds);
