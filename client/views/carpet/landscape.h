/* landscape.h: what lies behind everything: sky, sun or moon, the horizon and the ground. */
#pragma once

#include "client/views/carpet/decor.h"
#include "client/views/carpet/lens.h"

/* Covers the whole raster. */
void landscape_draw(Raster *raster, const Decor *decor, const Lens *lens);
