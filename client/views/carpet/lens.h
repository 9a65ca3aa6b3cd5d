/* lens.h: a camera that always looks straight down the road. Things keep their places; a bend is
 * only a sideways shift that grows with distance. */
#pragma once

#include "client/render/canvas.h"
#include "shared/modes/carpet/carpet.h"

enum { SIGHT_M = 300 };
#define NEAREST_M 1.5f

typedef struct {
    float x_m, y_m;
    double z_m;
    float focal_px;
    Point vanishing; /* where a straight road would meet the horizon */
    float subject_m; /* how far ahead the followed carpet is; what is nearer fades away */
    float bearing;   /* how far the road has turned right, in radians */
    float shifts_m[SIGHT_M + 2];
} Lens;

typedef struct {
    float x_m, y_m;
    double z_m;
} Place;

typedef struct {
    Point at;
    float px_per_m;
    float depth_m;
} Sighting;

void lens_move(Lens *lens, const Level *level, Place place);
/* False if the place is behind the lens, or too far ahead. */
bool lens_see(const Lens *lens, Place place, Sighting *sighting);
/* How far right the bends put the road at some distance. */
float lens_shift_m(const Lens *lens, float depth_m);
