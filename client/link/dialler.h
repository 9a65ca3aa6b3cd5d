/* dialler.h: keeps a sealed line to one server: it calls, watches for silence, and calls again. */
#pragma once

#include "client/link/link.h"
#include "proto/net/line.h"

typedef struct {
    const LinkDef *def;
    bool key_pinned;
    PublicKey key;
    int peer; /* or -1 between calls */
    bool line_open;
    Line line;
    int64_t call_began_us;
    int64_t next_call_us;
    bool ever_answered;
} Dialler;

typedef enum {
    DIAL_QUIET,  /* nothing more for now */
    DIAL_SEALED, /* a new line is ready for a Hello */
    DIAL_MESSAGE,
    DIAL_STATE,
    DIAL_MALFORMED,
    DIAL_DROPPED,       /* it will call again */
    DIAL_OTHER_VERSION, /* these two are for good */
    DIAL_OTHER_KEY,
} DialNews;

/* Borrows the def. */
void dialler_open(Dialler *dialler, const LinkDef *def);
/* Ends the call. The next dialler_poll makes another. */
void dialler_hang_up(Dialler *dialler);
DialNews dialler_poll(Dialler *dialler, int64_t now_us, Heard *heard);
