#include "client/views/raft/stature.h"

#include "client/render/camera.h"

static const float ADULT_NECK_M = 1.54f;
static const float LOWEST_BAND_M = 0.8f;
static const float BAND_M = 0.02f;
/* Less time than this at a height is a jump, or a headset being put on. */
static const float STANDING_SHARE = 0.1f;
static const float GROWING_S = 0.5f;

static int standing_band(const Stature *stature) {
    float total_s = 0.0f;
    for (int band = 0; band < STATURE_BANDS; band++) {
        total_s += stature->band_s[band];
    }
    int band = STATURE_BANDS - 1;
    float above_s = stature->band_s[band];
    while (band > 0 && above_s < STANDING_SHARE * total_s) {
        above_s += stature->band_s[--band];
    }
    return band;
}

void stature_watch(Stature *stature, float neck_m, float dt_s) {
    int band = round_within((neck_m - LOWEST_BAND_M) / BAND_M, 0, STATURE_BANDS - 1);
    stature->band_s[band] += dt_s;
    /* Nobody is shorter than they are just now. */
    float standing_m = LOWEST_BAND_M + BAND_M * (float)max_int(band, standing_band(stature));
    stature->growth =
        lerp(stature->growth, standing_m / ADULT_NECK_M - 1.0f, ease_share(dt_s, GROWING_S));
}
