/* hazards.h: mines and buoys, in rows across the flume. The way through is drawn first, weaving no
 * faster than the kit allows, and hazards go only beside it. So every section can be passed. */
#pragma once

#include "shared/core/random.h"
#include "shared/modes/tube/section.h"

/* A tube touches a hazard when their centres are this close. */
#define HAZARD_REACH_M (TUBE_RADIUS_M + HAZARD_RADIUS_M)

/* Fills in the rows of a section that has been laid. */
void hazards_scatter(const Kit *kit, SlideSection *section, Random *random);
/* The first row that a tube at `along_m` has not left behind; row_count if there is none. */
int hazards_next_row(const SlideSection *section, float along_m);
