/* xr.h: `slipwake --xr`. headset.h is the device, and rig.h is all that is shown in it. */
#pragma once

#include "client/app/options.h"

/* Plays until the player or the runtime ends it. */
bool xr_run(const Options *options, Error *error);
