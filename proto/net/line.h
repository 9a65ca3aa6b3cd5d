/* line.h: one end of a sealed connection, the same for server and client: the handshake, then
 * whole messages on the reliable channels and stamped packets on the state channel. */
#pragma once

#include "proto/messages.h"
#include "proto/net/gauge.h"
#include "proto/seal/identity.h"
#include "proto/seal/seal.h"

typedef enum { LINE_SERVER, LINE_CLIENT } LineEnd;

typedef struct {
    Transport *transport; /* borrowed */
    int peer;
    LineEnd end;
    const Identity *identity;    /* borrowed */
    const PublicKey *pinned_key; /* a client's, or NULL; borrowed */
    Entropy entropy;
} LineDef;

typedef struct {
    LineDef def;
    Noise noise;
    bool sealed;
    PublicKey remote_key; /* proved by the handshake */
    Seal seal;
    Gauge gauge;
    Buffer gathering[CHANNEL_COUNT]; /* a message that came in several packets */
    bool gathered[CHANNEL_COUNT];
    Buffer encoded;
    int64_t heard_us; /* when the last good packet came */
} Line;

typedef enum {
    HEARD_NOTHING_YET, /* part of a handshake or of a message */
    HEARD_SEALED,      /* the handshake is done */
    HEARD_MESSAGE,
    HEARD_STATE,
    HEARD_MALFORMED,     /* dropped, and no harm done */
    HEARD_BROKEN,        /* something reliable is lost, so the line is of no more use */
    HEARD_OTHER_VERSION, /* Heard.version says which */
    HEARD_OTHER_KEY,     /* the server's, in remote_key, is not the pinned one */
} HeardKind;

/* What a packet on the state channel holds. */
typedef enum { STATE_NOTHING, STATE_GAME, STATE_BODIES, STATE_KINDS_MAX = 8 } StateKind;

/* Valid until the line hears again. */
typedef struct {
    Message message;
    Packet packet;
    StateKind state_kind;
    Wire state; /* reads what follows the stamp and the kind */
    int version;
} Heard;

/* A client's end sends its first packet at once. */
void line_open(Line *line, const LineDef *def, int64_t now_us);
/* Frees what the line holds. It does not disconnect. */
void line_close(Line *line);
HeardKind line_hear(Line *line, Channel channel, Bytes packet, int64_t now_us, Heard *heard);

/* These need a sealed line. */
void line_send(Line *line, Channel channel, const Message *message);
/* Returns a writer into `packet`, with the stamp and kind in it. Follow with line_send_state. */
Wire line_begin_state(Line *line, StateKind kind, Packet *packet, int64_t now_us);
void line_send_state(Line *line, const Wire *state);
