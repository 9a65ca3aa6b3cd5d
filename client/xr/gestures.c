#include "client/xr/gestures.h"

#define DEAD_ZONE 0.15f
#define FULL_TILT_RADIANS (35.0f * RADIANS_PER_DEGREE)

static void follow(Switch *state, float value) {
    bool held = value > (state->held ? GESTURE_RELEASE : GESTURE_PRESS);
    *state = (Switch){.held = held, .pressed = held && !state->held};
}

static Stick without_dead_zone(Stick stick) {
    float length = hypotf(stick.x, stick.y);
    float share = clamp_float((length - DEAD_ZONE) / (1.0f - DEAD_ZONE), 0.0f, 1.0f);
    return share > 0.0f ? (Stick){stick.x * share / length, stick.y * share / length} : (Stick){0};
}

/* Rolled to the right is right, and pointed up is up, whichever way the player faces. */
static Stick tilt_of(const TrackedHand *hand) {
    if (!hand->tracked || !hand->lacks_stick) {
        return (Stick){0};
    }
    float full = sinf(FULL_TILT_RADIANS);
    return without_dead_zone((Stick){-quat_rotate(hand->aim.rotation, VEC3_RIGHT).y / full,
                                     placement_forward(hand->aim).y / full});
}

void gestures_update(Gestures *gestures, const Tracking *tracking, float dt_s) {
    bool holds_help = false;
    for (int side = 0; side < HAND_COUNT; side++) {
        const TrackedHand *hand = &tracking->hands[side];
        follow(&gestures->triggers[side], hand->trigger);
        follow(&gestures->squeezes[side], hand->squeeze);
        follow(&gestures->flicks[side], hypotf(hand->stick.x, hand->stick.y));
        for (int button = 0; button < HAND_BUTTON_COUNT; button++) {
            follow(&gestures->buttons[side][button], hand->buttons[button] ? 1.0f : 0.0f);
        }
        gestures->sticks[side] = without_dead_zone(hand->stick);
        gestures->pulls[side] = hand->trigger;
        if (gestures->triggers[side].pressed) {
            gestures->points_left = side == LEFT_HAND;
        }
        holds_help |= hand->buttons[HAND_MENU] || hand->buttons[HAND_SECONDARY];
    }
    gestures->tilt = tilt_of(&tracking->hands[RIGHT_HAND]);
    float before_s = gestures->help_held_s;
    gestures->help_held_s = holds_help ? before_s + dt_s : 0.0f;
    gestures->asks_help = before_s < HELP_HOLD_S && gestures->help_held_s >= HELP_HOLD_S;
}

int gestures_pointing_hand(const Gestures *gestures) {
    return gestures->points_left ? LEFT_HAND : RIGHT_HAND;
}

static void add_stick(Stick *sum, Stick stick) {
    sum->x = clamp_float(sum->x + stick.x, -1.0f, 1.0f);
    sum->y = clamp_float(sum->y + stick.y, -1.0f, 1.0f);
}

static void add_button(Controls *controls, Button button, Switch state) {
    controls->held[button] |= state.held;
    controls->pressed[button] |= state.pressed;
}

void gestures_add_controls(const Gestures *gestures, Controls *controls) {
    controls->device = DEVICE_GAMEPAD;
    add_stick(&controls->move, gestures->sticks[LEFT_HAND]);
    add_stick(&controls->move, gestures->tilt);
    add_stick(&controls->look, gestures->sticks[RIGHT_HAND]);
    controls->left_trigger = max_float(controls->left_trigger, gestures->pulls[LEFT_HAND]);
    controls->right_trigger = max_float(controls->right_trigger, gestures->pulls[RIGHT_HAND]);
    add_button(controls, BUTTON_PRIMARY, gestures->buttons[RIGHT_HAND][HAND_PRIMARY]);
    add_button(controls, BUTTON_SECONDARY, gestures->buttons[RIGHT_HAND][HAND_SECONDARY]);
    add_button(controls, BUTTON_USE, gestures->squeezes[RIGHT_HAND]);
    add_button(controls, BUTTON_CROUCH, gestures->squeezes[LEFT_HAND]);
}

static PressKind flick_of(Stick stick) {
    if (fabsf(stick.x) > fabsf(stick.y)) {
        return stick.x > 0.0f ? PRESS_RIGHT : PRESS_LEFT;
    }
    return stick.y > 0.0f ? PRESS_UP : PRESS_DOWN;
}

static PressKind press_of(const Gestures *gestures, int side, bool points, bool in_play) {
    const Switch *buttons = gestures->buttons[side];
    if (buttons[HAND_MENU].pressed) {
        return PRESS_MENU;
    }
    if (in_play) {
        return PRESS_NONE;
    }
    if (gestures->triggers[side].pressed && points) {
        return PRESS_CLICK;
    }
    if (buttons[HAND_PRIMARY].pressed || buttons[HAND_SECONDARY].pressed) {
        return buttons[HAND_PRIMARY].pressed ? PRESS_ACCEPT : PRESS_BACK;
    }
    return gestures->flicks[side].pressed ? flick_of(gestures->sticks[side]) : PRESS_NONE;
}

void gestures_add_menu(const Gestures *gestures, const Pointer *pointer, bool in_play,
                       MenuInput *menu) {
    if (menu->press.kind != PRESS_NONE) {
        return;
    }
    menu->device = DEVICE_GAMEPAD;
    if (pointer && !in_play) {
        menu->pointer = *pointer;
        menu->pointer_moved = true;
        menu->pointer_down = gestures->triggers[gestures_pointing_hand(gestures)].held;
    }
    for (int side = 0; side < HAND_COUNT && menu->press.kind == PRESS_NONE; side++) {
        menu->press.kind = press_of(gestures, side, pointer != NULL, in_play);
        menu->press.at = menu->pointer;
    }
}
