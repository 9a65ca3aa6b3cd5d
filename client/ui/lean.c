#include "client/ui/lean.h"

#include "shared/core/maths.h"

#define LEVEL 0.35f
#define LEANING 0.7f
#define HOLD_S 1.0f
#define MOVE_DELAY_S 0.7f
#define MOVE_INTERVAL_S 0.4f

static PressKind move(Lean *lean, float lean_y, float dt_s) {
    lean->held_s = 0.0f;
    lean->move_wait_s -= dt_s;
    if (lean->moving && lean->move_wait_s > 0.0f) {
        return PRESS_NONE;
    }
    lean->move_wait_s = lean->moving ? MOVE_INTERVAL_S : MOVE_DELAY_S;
    lean->moving = true;
    return lean_y > 0.0f ? PRESS_UP : PRESS_DOWN;
}

static PressKind hold(Lean *lean, float lean_x, float dt_s) {
    lean->held_s = (lean->held_s * lean_x > 0.0f ? lean->held_s : 0.0f) + copysignf(dt_s, lean_x);
    if (fabsf(lean->held_s) < HOLD_S) {
        return PRESS_NONE;
    }
    *lean = (Lean){0};
    return lean_x > 0.0f ? PRESS_ACCEPT : PRESS_BACK;
}

PressKind lean_update(Lean *lean, Stick tilt, float dt_s) {
    float most = max_float(fabsf(tilt.x), fabsf(tilt.y));
    if (most < LEVEL) {
        *lean = (Lean){.armed = true};
    }
    if (!lean->armed || most < LEANING) {
        return PRESS_NONE;
    }
    return fabsf(tilt.y) > fabsf(tilt.x) ? move(lean, tilt.y, dt_s) : hold(lean, tilt.x, dt_s);
}

float lean_progress(const Lean *lean) {
    return lean->held_s / HOLD_S;
}
