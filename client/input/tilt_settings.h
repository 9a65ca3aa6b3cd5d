/* tilt_settings.h: how tilt feels and how each controller is mounted. */
#pragma once

#include "client/input/tilt.h"
#include "shared/core/schema.h"

#define TILT_SENSITIVITY_MIN 0.25
#define TILT_SENSITIVITY_MAX 4.0

enum { TILT_DEAD_ZONE_DEGREES_MAX = 15, PAD_ID_SIZE = 64, MOUNTS_MAX = 16 };

typedef enum {
    TILT_AUTO, /* Joy-Cons, and other pads once a stick is clicked */
    TILT_ON,
    TILT_OFF,
} TiltUse;

typedef struct {
    char pad[PAD_ID_SIZE];
    float right_x, right_y, right_z;
} Mount;

typedef struct {
    int32_t use; /* a TiltUse */
    TiltFeel feel;
    Mount mounts[MOUNTS_MAX];
    int32_t mount_count;
} TiltSettings;

extern const Schema tilt_settings_schema;

TiltSettings tilt_settings_default(void);
/* False unless the word is auto, on or off. */
bool tilt_use_of(const char *word, int32_t *use);

/* Zero for a pad that has not been shown its right. */
Vec3 tilt_settings_right(const TiltSettings *settings, const char *pad);
/* With no room left, the oldest mount is forgotten. */
void tilt_settings_mount(TiltSettings *settings, const char *pad, Vec3 right);
