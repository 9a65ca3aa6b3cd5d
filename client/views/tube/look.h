/* look.h: the tube's palette: noon in the tropics. Only mines, and a failing tube, are red. */
#pragma once

#include "client/render/renderer.h"

#define TUBE_PUMP_COLOUR RGB(0x38f070)
#define TUBE_SUN_COLOUR RGB(0xffe040)

typedef struct {
    Colour main;
    Colour band;
} FlumeColours;

/* Each section differs from the last. */
FlumeColours flume_colours(int section);
Atmosphere tube_atmosphere(void);
