#include "client/views/carpet/lens.h"

/* A longer move is a cut, which does not turn the horizon. */
#define CUT_M 10.0

void lens_move(Lens *lens, const Level *level, Place place) {
    int row = (int)floor(place.z_m);
    float into = (float)(place.z_m - row);
    if (fabs(place.z_m - lens->z_m) < CUT_M) {
        lens->bearing += level_bend(level, row) * (float)(place.z_m - lens->z_m);
    }
    lens->x_m = place.x_m;
    lens->y_m = place.y_m;
    lens->z_m = place.z_m;
    float slope = 0.0f;
    for (int i = 1; i < COUNT_OF(lens->shifts_m); i++) {
        slope += lerp(level_bend(level, row + i - 1), level_bend(level, row + i), into);
        lens->shifts_m[i] = lens->shifts_m[i - 1] + slope;
    }
}

float lens_shift_m(const Lens *lens, float depth_m) {
    int whole = (int)clamp_float(depth_m, 0.0f, SIGHT_M);
    return lerp(lens->shifts_m[whole], lens->shifts_m[whole + 1], depth_m - (float)whole);
}

bool lens_see(const Lens *lens, Place place, Sighting *sighting) {
    float depth_m = (float)(place.z_m - lens->z_m);
    if (!(depth_m >= NEAREST_M && depth_m <= SIGHT_M)) {
        return false;
    }
    float px_per_m = lens->focal_px / depth_m;
    *sighting = (Sighting){
        .at = {lens->vanishing.x + (place.x_m + lens_shift_m(lens, depth_m) - lens->x_m) * px_per_m,
               lens->vanishing.y - (place.y_m - lens->y_m) * px_per_m},
        .px_per_m = px_per_m,
        .depth_m = depth_m,
    };
    return true;
}
