/* monado.h: a real OpenXR runtime whose headset a test moves by hand, through xr-runtime.sh.
 * Poses are given in the physical room. The runtime's own origin lies anywhere in it.
 *
 *     Monado *monado = monado_start(origin, false);
 *     Program *client = monado_play(monado, ARGS("--connect", server.address));
 *     monado->hands[MONADO_RIGHT].trigger = 1.0f;
 *     monado_move(monado); */
#pragma once

#include "client/xr/placement.h"
#include "tests/support/program.h"

enum { MONADO_LEFT, MONADO_RIGHT, MONADO_HANDS, MONADO_PACKET_SIZE = 376 };

typedef struct {
    Placement place;
    float trigger;
    float squeeze;
    bool a;
    bool b;
} MonadoHand;

typedef struct {
    Placement head;
    MonadoHand hands[MONADO_HANDS];

    Placement origin;
    Program *script;
    const cJSON *facts;
    int socket;
    uint8_t packet[MONADO_PACKET_SIZE];
    Path profile; /* of the clients that play on it */
} Monado;

/* Without `composites` it takes frames and shows nothing, which costs far less. */
Monado *monado_start(Placement origin, bool composites);
void monado_free(Monado *monado);
/* As a crash would. */
void monado_kill(Monado *monado);

/* Starts `slipwake --xr`, under the validation layer. */
Program *monado_play(const Monado *monado, const char *const *flags);
/* Fails unless the layer was there and found nothing. */
void monado_expect_valid(Program *client);

/* Sends the head and hands as they now are. */
void monado_move(Monado *monado);
/* Moves someone who stands there, with the hands before them. */
void monado_stand(Monado *monado, Vec3 feet, float heading_degrees);
/* Saves both composited eyes as NAME.png in $SLIPWAKE_PICTURES, if that is set. */
void monado_keep_picture(const Monado *monado, const char *name);
