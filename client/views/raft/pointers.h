/* pointers.h: the part of the HUD that tells one player what to do: the crosshair, prompts, and
 * pointers to threats, fires and the things to meet them with. */
#pragma once

#include "client/views/raft/desktop.h"
#include "client/views/raft/kit.h"
#include "client/views/raft/moment.h"
#include "client/views/raft/wings.h"
#include "client/views/view.h"
#include "shared/modes/raft/events.h"

/* Zero it to start. */
typedef struct {
    Impact impact; /* of the player's last hit */
    float hit_left_s;
    float sting_left_s;
    WingCensus bats;
} Pointers;

void pointers_hit(Pointers *pointers, Impact impact);
void pointers_sting(Pointers *pointers);
void pointers_advance(Pointers *pointers, const WingCensus *bats, float dt_s);
/* For the seat that the camera is in. `desktop` is NULL unless the player is steering it here. */
void pointers_draw(const Pointers *pointers, Canvas *canvas, const Moment *moment,
                   const Desktop *desktop, Device device);
/* In a headset the pointers are lights in the scene, and only a warning is on the canvas. */
void pointers_place(const Kit *kit, const Moment *moment);
void pointers_warn(Canvas *canvas, const Moment *moment);
