/* control_settings.h: all that a player can change about the controls. */
#pragma once

#include "client/input/bindings.h"
#include "client/input/tilt_settings.h"

#define SENSITIVITY_MIN TILT_SENSITIVITY_MIN
#define SENSITIVITY_MAX TILT_SENSITIVITY_MAX
#define DEAD_ZONE_MAX 0.5

struct ControlSettings {
    Bindings bindings;
    float stick_sensitivity; /* bends the response; a stick's rim is full at any */
    float stick_dead_zone;   /* as a share of the travel */
    float trigger_dead_zone;
    float mouse_sensitivity;
    bool invert_look;
    bool stick_throttle; /* the right stick thrusts and brakes */
    bool tilt_throttle;
    TiltSettings tilt;
};

static inline ControlSettings control_settings_default(void) {
    return (ControlSettings){
        .bindings = bindings_default(),
        .stick_sensitivity = 1.0f,
        .stick_dead_zone = 0.15f,
        .trigger_dead_zone = 0.05f,
        .mouse_sensitivity = 1.0f,
        .stick_throttle = true,
        .tilt_throttle = true,
        .tilt = tilt_settings_default(),
    };
}
