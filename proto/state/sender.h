/* sender.h: what one client is known to have of a game, and so what its next snapshot holds.
 * Where the entities do not all fit, each builds up priority until it is sent. */
#pragma once

#include "proto/state/history.h"

typedef struct Sender Sender;

typedef struct {
    const Sim *sim;
    SeatMask own;
    int viewpoint; /* the seat whose surroundings matter most */
} Audience;

/* Borrows the history. `stream` differs from that of this client's last sender. */
Sender *sender_create(History *history, uint32_t stream);
/* Takes NULL. */
void sender_destroy(Sender *sender);
/* Writes the history's newest frame, as far as it fits, once for each frame. The caller gives the
 * head's game, running and inputs. */
void sender_write(Sender *sender, const Audience *audience, SnapshotHead head, Wire *wire);
void sender_acknowledge(Sender *sender, const SnapshotAck *ack);
