/* The part of pads.h that reads accelerometers and gyros. */
#include "client/input/pads.h"

#include "shared/core/maths.h"

#define USUAL_RATE_HZ 200.0f
#define SAMPLE_S_MAX 0.05f

static bool enable(const Pad *pad, SDL_SensorType sensor) {
    return SDL_GameControllerSetSensorEnabled(pad->controller, sensor, SDL_TRUE) == 0;
}

void pad_start_sensors(Pad *pad, const TiltSettings *settings) {
    pad->has_sensors = SDL_GameControllerHasSensor(pad->controller, SDL_SENSOR_ACCEL) &&
                       SDL_GameControllerHasSensor(pad->controller, SDL_SENSOR_GYRO);
    bool wanted = pad->tilts || settings->use == TILT_ON ||
                  (settings->use == TILT_AUTO && pad->family == FAMILY_JOY_CON);
    pad->tilts = wanted && enable(pad, SDL_SENSOR_ACCEL) && enable(pad, SDL_SENSOR_GYRO);
    /* It may have been turned any way while it was not heard. */
    pad->tilt.plumb = (Plumb){.bias_radps = pad->tilt.plumb.bias_radps};
    pad->tilt.up = pad->tilt.neutral;
    pad->tilt.right = tilt_settings_right(settings, pad->id);
}

/* Not every driver stamps its samples. */
static float sample_s(const Pad *pad, Uint64 now_us) {
    float stamped_s = (float)(now_us - pad->sample_us) / US_PER_S;
    if (stamped_s > 0.0f && stamped_s < SAMPLE_S_MAX) {
        return stamped_s;
    }
    float rate_hz = SDL_GameControllerGetSensorDataRate(pad->controller, SDL_SENSOR_ACCEL);
    return 1.0f / (rate_hz > 0.0f ? rate_hz : USUAL_RATE_HZ);
}

void pad_sense(Pad *pad, const SDL_ControllerSensorEvent *event, float level_after_s) {
    Vec3 reading = {event->data[0], event->data[1], event->data[2]};
    if (event->sensor == SDL_SENSOR_GYRO) {
        pad->gyro_radps = reading;
    } else if (event->sensor == SDL_SENSOR_ACCEL && vec3_length(reading) > 0.0f) {
        /* A Joy-Con sends zeros until its sensors have woken. */
        Motion motion = {reading, pad->gyro_radps, sample_s(pad, event->timestamp_us)};
        pad->sample_us = event->timestamp_us;
        tilt_feed(&pad->tilt, &motion, level_after_s);
    }
}

bool pad_click(Pad *pad, const TiltSettings *settings) {
    if (!pad->has_sensors || settings->use == TILT_OFF) {
        return false;
    }
    if (!pad->tilts) {
        pad->tilts = true;
        pad->tilt = (Tilt){.levelled = true};
        pad_start_sensors(pad, settings);
    } else if (pad->family == FAMILY_JOY_CON || settings->use == TILT_ON) {
        tilt_level(&pad->tilt);
    } else {
        pad->tilts = false;
    }
    return true;
}

bool pads_have_tilt(const Pads *pads, int player) {
    for (const Pad *pad = pads->items; pad < pads->items + PADS_MAX; pad++) {
        if (pad->controller && pad->tilts && pad->player == player) {
            return true;
        }
    }
    return false;
}

bool pads_tilt(Pads *pads, int player, Stick *stick) {
    const Pad *pad = pads_in_hand(pads, player);
    bool steers = pad && pad->tilts && pad->touched > pads->keys_touched[player];
    *stick = steers ? tilt_stick(&pad->tilt, &pads->settings.tilt.feel) : (Stick){0};
    return steers;
}
