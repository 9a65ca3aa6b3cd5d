/* legend.h: a control's name as this player has it. A prompt is written for the usual Xbox pad or
 * keyboard, with what can be rebound in braces:
 *
 *     "{left right}"   actions, by their words: "A D / ← →"
 *     "{steer}"        "Left stick" or "Tilt"
 *     "{go}" "{stop}"  what thrusts and brakes: a tilt, a trigger or a button
 *     "LB RB"          on a PlayStation pad, "L1 R1" */
#pragma once

#include "client/input/bindings.h"
#include "client/input/controls.h"

enum { LABEL_TEXT_SIZE = 96 };

typedef struct {
    char text[LABEL_TEXT_SIZE];
} Label;

Label legend_spell(const Legend *legend, Device device, const char *prompt);
/* What is printed on it, in the keyboard's layout or on that family's pads. */
Label legend_name(PadFamily family, Slot slot, int code);
