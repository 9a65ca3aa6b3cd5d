/* buoyancy.h: eight points in a ring float a tube. Each is pulled toward the flume's floor, which
 * way up that may be, and pushed back by a spring while it is under the surface. Their mean lifts
 * the tube, and their differences tilt it. */
#pragma once

#include "shared/modes/tube/body.h"
#include "shared/modes/tube/tuning.h"
#include "shared/modes/tube/waves.h"

/* One tick of height and tilt, on the water. */
void tube_float(TubeBody *body, const TubeWaterTuning *tuning, const Swell *swell, float along_m);
/* The same in the air, where it rises off the flight path, to drop on the water when it lands. */
void tube_soar(TubeBody *body);
