/* signed.h: what is sent to a hub, and the ids by which both ends know it.
 *
 *     "SLIPSIGN" version kind seats key[32] name_size name payload... signature[64]
 *
 * The signature covers "slipwake signed 1" and then the SHA-256 of all that comes before it. */
#pragma once

#include "proto/replay/replay.h"
#include "proto/seal/identity.h"

enum { SIGNED_VERSION = 1, RUN_ID_BYTES = 16 };

typedef enum {
    SIGNED_RUN = 1,     /* the payload is a replay file */
    SIGNED_ERASURE = 2, /* the payload is a run's id, in hex */
} SignedKind;

typedef struct {
    SignedKind kind;
    SeatMask seats;
    PublicKey signer;
    char name[NAME_SIZE]; /* the signer's */
    Bytes payload;
} Signed;

typedef enum { SIGNED_GOOD, SIGNED_MALFORMED, SIGNED_FORGED } SignedState;

/* Ignores message->signer. */
Buffer signed_seal(const Signed *message, const Identity *signer);
/* The payload points into `bytes`. */
SignedState signed_open(Bytes bytes, Signed *message, Error *error);

typedef struct {
    char text[2 * RUN_ID_BYTES + 1];
} IdText;

/* The start of the SHA-256 of these bytes. */
IdText id_of(Bytes bytes);
/* Neither depends on the roster or the signer, so a run has one id on every server. */
IdText game_id(const Replay *replay);
IdText run_id(const IdText *game, int seat);

/* The seats that the roster gives to people: under this key, or under any if it is NULL. */
SeatMask roster_people(const Roster *roster, const PublicKey *key);
/* The name in the seat that this key's holder played, or NULL. */
const char *roster_name_of(const Roster *roster, const PublicKey *key);
