/* tape.h: what one end of a connection said, with the seal taken off. A tape is recorded from a
 * real client and server, and played by a puppet, which shakes hands honestly and seals whatever
 * it is given. Each part of an input is one cue:
 *
 *     kind | ticks that pass first | bytes */
#pragma once

#include "client/link/state.h"
#include "tests/fuzz/fuzz.h"

typedef enum {
    CUE_CONTROL = CHANNEL_CONTROL, /* these three are sealed, and sent on that channel */
    CUE_STATE = CHANNEL_STATE,
    CUE_BULK = CHANNEL_BULK,
    CUE_RAW, /* a channel, and a packet that is sent as it is */
    CUE_HANG_UP,
    CUE_OWN, /* the target's to interpret */
    CUE_KIND_COUNT,
} CueKind;

typedef struct {
    CueKind kind;
    int ticks;
    Bytes bytes;
} Cue;

Cue cue_of(Bytes part);

/* Set the definition's transport, end, identity and entropy, and zero the rest. */
typedef struct {
    LineDef def;
    bool mute; /* it connects, and leaves the handshake to raw cues */
    bool connected;
    Line line;
    int game_packets; /* heard */
} Puppet;

/* Hears what has come, and fails unless the real end's packets are sound. */
void puppet_listen(Puppet *puppet, int64_t now_us);
void puppet_perform(Puppet *puppet, Cue cue);
void puppet_hang_up(Puppet *puppet);

/* Stands between a link and its transport, and records one direction as seeds' parts. */
typedef struct {
    Transport transport;
    Transport *inner;
    Link *const *link;
    LineEnd speaker;
    Seeds *seeds; /* NULL while it is not recording */
    const uint64_t *ticks;
    uint64_t noted_tick;
    int state_stride; /* one state packet in this many is kept */
    int state_packets;
} Tap;

/* Set the members from `link` to `state_stride` first. The link's def gets the tap's transport. */
void tap_insert(Tap *tap, LinkDef *def);
void tap_note(Tap *tap, CueKind kind, Bytes bytes);
