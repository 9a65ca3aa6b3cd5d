/* trim.h: what is drawn flat, over the finished picture. */
#pragma once

#include "client/views/carpet/chase.h"

/* Streaks of wind at speed, and the diamond that closes on a crash and opens on the respawn. */
void trim_draw(Raster *raster, const Chase *chase, const Troupe *troupe);
/* Covers the whole raster with a rug, which has a gold hem round `gap` pixels in its middle. */
void trim_border(Raster *raster, const Decor *decor, int gap);
