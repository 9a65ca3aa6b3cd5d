/* recording.h: `slipwake tilt`, which runs the tilt filter over a recording in CSV. */
#pragma once

#include "client/app/options.h"

/* Prints nothing unless the whole file is sound. */
bool recording_print_tilt(const Options *options, Error *error);
