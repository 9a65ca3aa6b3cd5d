/* joy_con.h: Joy-Cons as the kernel would show them, made with umockdev, for SDL's own driver to
 * find. Each answers SDL's handshake and streams its motion from a thread of its own. */
#pragma once

#include "shared/core/vector.h"

typedef enum { JOY_CON_LEFT = 1, JOY_CON_RIGHT } JoyConSide;

typedef struct JoyCons JoyCons;
typedef struct JoyCon JoyCon;

/* Before SDL starts. This program then sees no devices but these. */
JoyCons *joy_cons_open(void);
void joy_cons_close(JoyCons *all);
JoyCon *joy_con_of(JoyCons *all, JoyConSide side);

void joy_con_plug(JoyCon *joy_con);
void joy_con_unplug(JoyCon *joy_con);
/* Turns it, as fast as a hand would, from lying flat and sideways. */
void joy_con_lean(JoyCon *joy_con, float right_degrees, float up_degrees);
/* How many reports have asked its motor to run. */
int joy_con_rumbles(JoyCon *joy_con);
