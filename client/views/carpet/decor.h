/* decor.h: the art that a level is drawn with, and the light that its sky gives. */
#pragma once

#include "client/views/carpet/raster.h"
#include "shared/modes/carpet/level.h"

enum { RIDER_ROLLS = 9, RIDER_RIPPLES = 4 };
/* The frames of PROP_MOTES. */
typedef enum { MOTE_PUFF, MOTE_SPARKLE, MOTE_DISC, MOTE_GLOW, MOTE_COUNT } MoteShape;

typedef enum {
    PROP_RIDER,
    PROP_RIDER_DYE, /* the parts that take the seat's colour */
    PROP_GROUND,
    PROP_HORIZON, /* mountains, and below them a town */
    PROP_MOTES,
    PROP_FINISH,
    PROP_BORDER,
    PROP_COUNT,
} Prop;

typedef struct {
    const Level *level;
    Art art[PROP_COUNT];
    Art kinds[LEVEL_KINDS_MAX];
    Colour light; /* multiplies whatever does not glow */
    Colour haze;
    float night; /* 0 to 1 */
} Decor;

/* Borrows the level. Destroy it also on failure. */
bool decor_create(Decor *decor, const Level *level, Error *error);
void decor_destroy(Decor *decor);
/* From 0 at the zenith to 1 at the horizon. */
Colour decor_sky(const Decor *decor, float share);
/* Sets a stamp's tint and haze, for something of this colour at some distance. */
void decor_light(const Decor *decor, Stamp *stamp, Colour colour, bool glows, float depth_m);
