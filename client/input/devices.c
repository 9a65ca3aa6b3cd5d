#include "client/input/devices.h"

#include "shared/core/maths.h"
#include "shared/core/memory.h"
#include "shared/core/text.h"

enum { KEYS_PER_BINDING = 3, MOUSE_BUTTONS = 8 };

/* Keys are bound by where they are, so WASD stays together on any layout. */
typedef struct {
    SDL_Scancode keys[KEYS_PER_BINDING];
    Uint8 mouse_button;
} Binding;

typedef struct {
    SDL_Scancode up, left, down, right;
} Cluster;

static const Cluster letters = {SDL_SCANCODE_W, SDL_SCANCODE_A, SDL_SCANCODE_S, SDL_SCANCODE_D};
static const Cluster arrows = {SDL_SCANCODE_UP, SDL_SCANCODE_LEFT, SDL_SCANCODE_DOWN,
                               SDL_SCANCODE_RIGHT};

static const Binding game_bindings[BUTTON_COUNT] = {
    [BUTTON_PRIMARY] = {{SDL_SCANCODE_SPACE}, SDL_BUTTON_LEFT},
    [BUTTON_SECONDARY] = {{SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT}, SDL_BUTTON_RIGHT},
    [BUTTON_RELOAD] = {{SDL_SCANCODE_R}, 0},
    [BUTTON_USE] = {{SDL_SCANCODE_E}, 0},
    [BUTTON_CROUCH] = {{SDL_SCANCODE_LCTRL, SDL_SCANCODE_RCTRL, SDL_SCANCODE_C}, 0},
};

static const struct {
    SDL_Scancode key;
    PressKind press;
    bool is_letter;
} menu_keys[] = {
    {SDL_SCANCODE_UP, PRESS_UP, false},         {SDL_SCANCODE_DOWN, PRESS_DOWN, false},
    {SDL_SCANCODE_LEFT, PRESS_LEFT, false},     {SDL_SCANCODE_RIGHT, PRESS_RIGHT, false},
    {SDL_SCANCODE_W, PRESS_UP, true},           {SDL_SCANCODE_S, PRESS_DOWN, true},
    {SDL_SCANCODE_A, PRESS_LEFT, true},         {SDL_SCANCODE_D, PRESS_RIGHT, true},
    {SDL_SCANCODE_RETURN, PRESS_ACCEPT, false}, {SDL_SCANCODE_KP_ENTER, PRESS_ACCEPT, false},
    {SDL_SCANCODE_SPACE, PRESS_ACCEPT, true},   {SDL_SCANCODE_BACKSPACE, PRESS_BACK, false},
    {SDL_SCANCODE_ESCAPE, PRESS_MENU, false},   {SDL_SCANCODE_PAGEUP, PRESS_PREVIOUS, false},
    {SDL_SCANCODE_PAGEDOWN, PRESS_NEXT, false}, {SDL_SCANCODE_Q, PRESS_PREVIOUS, true},
    {SDL_SCANCODE_E, PRESS_NEXT, true},         {SDL_SCANCODE_C, PRESS_CAMERA, true},
    {SDL_SCANCODE_F3, PRESS_NET_GRAPH, false},  {SDL_SCANCODE_F11, PRESS_FULLSCREEN, false},
};

/* A tap that begins and ends between two frames is `pressed` without being `down`. */
typedef struct {
    bool down;
    bool pressed;
} Switch;

struct Devices {
    Switch keys[SDL_NUM_SCANCODES];
    Switch mouse_buttons[MOUSE_BUTTONS];
    Pointer pointer;
    Pads pads;
    bool has_pad_support;
    Presses presses;
    Device device;
    Grip grip;
};

Devices *devices_open(void) {
    Devices *devices = NEW(Devices);
    pads_open(&devices->pads);
    devices->has_pad_support = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    /* Or an input method would take the keys of a race for spelling. */
    SDL_StopTextInput();
    return devices;
}

void devices_close(Devices *devices) {
    if (!devices) {
        return;
    }
    pads_close(&devices->pads);
    if (devices->has_pad_support) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
    free(devices);
}

static PressKind press_of_key(const Devices *devices, SDL_Scancode key) {
    for (int i = 0; i < COUNT_OF(menu_keys); i++) {
        if (menu_keys[i].key == key && !(menu_keys[i].is_letter && devices->grip == GRIP_TYPING)) {
            return menu_keys[i].press;
        }
    }
    return PRESS_NONE;
}

static void flip(Switch *part, bool down) {
    part->down = down;
    part->pressed |= down;
}

static void handle_key(Devices *devices, const SDL_KeyboardEvent *event) {
    SDL_Scancode key = event->keysym.scancode;
    PressKind kind = press_of_key(devices, key);
    bool erasing = kind == PRESS_BACK && devices->grip == GRIP_TYPING;
    if (key >= SDL_NUM_SCANCODES || (event->repeat && !erasing)) {
        return;
    }
    flip(&devices->keys[key], event->state == SDL_PRESSED);
    if (event->state == SDL_PRESSED) {
        devices->device = DEVICE_KEYBOARD;
        presses_add(&devices->presses, (Press){.kind = kind});
    } else {
        presses_release(&devices->presses, kind);
    }
}

static Pointer pointer_in(Uint32 window_id, int x, int y) {
    int width = 1;
    int height = 1;
    SDL_GetWindowSize(SDL_GetWindowFromID(window_id), &width, &height);
    return (Pointer){(float)x / (float)SDL_max(width, 1), (float)y / (float)SDL_max(height, 1)};
}

static void handle_click(Devices *devices, const SDL_MouseButtonEvent *event) {
    if (event->button >= MOUSE_BUTTONS) {
        return;
    }
    flip(&devices->mouse_buttons[event->button], event->state == SDL_PRESSED);
    devices->device = DEVICE_KEYBOARD;
    devices->pointer = pointer_in(event->windowID, event->x, event->y);
    if (event->state == SDL_PRESSED && event->button == SDL_BUTTON_LEFT) {
        presses_add(&devices->presses, (Press){.kind = PRESS_CLICK, .at = devices->pointer});
    }
}

static void handle_motion(Devices *devices, const SDL_MouseMotionEvent *event, Hands *hands) {
    devices->pointer = pointer_in(event->windowID, event->x, event->y);
    /* A window that opens under a resting pointer gets a motion of nothing. */
    hands->menu.pointer_moved |= event->xrel != 0 || event->yrel != 0;
    if (devices->grip == GRIP_AIM) {
        hands->controls.mouse.x += (float)event->xrel;
        hands->controls.mouse.y -= (float)event->yrel;
    }
}

static void handle_event(Devices *devices, const SDL_Event *event, Hands *hands) {
    Press press = {.kind = PRESS_NONE};
    switch (event->type) {
    case SDL_QUIT:
        hands->window_closed = true;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(devices, &event->key);
        break;
    case SDL_TEXTINPUT:
        press.kind = PRESS_TEXT;
        text_copy(press.text, sizeof press.text, event->text.text);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_click(devices, &event->button);
        break;
    case SDL_MOUSEMOTION:
        handle_motion(devices, &event->motion, hands);
        break;
    case SDL_MOUSEWHEEL:
        if (event->wheel.y != 0) {
            press.kind = event->wheel.y > 0 ? PRESS_SCROLL_UP : PRESS_SCROLL_DOWN;
        }
        break;
    default:
        if (pads_handle(&devices->pads, event, &devices->presses)) {
            devices->device = DEVICE_GAMEPAD;
        }
    }
    presses_add(&devices->presses, press);
}

static float key_share(const Devices *devices, SDL_Scancode key) {
    return devices->keys[key].down || devices->keys[key].pressed ? 1.0f : 0.0f;
}

static void read_cluster(const Devices *devices, const Cluster *cluster, Stick *keys) {
    keys->x += key_share(devices, cluster->right) - key_share(devices, cluster->left);
    keys->y += key_share(devices, cluster->up) - key_share(devices, cluster->down);
    *keys = (Stick){clamp_float(keys->x, -1.0f, 1.0f), clamp_float(keys->y, -1.0f, 1.0f)};
}

/* The first from `from` on, or else `otherwise`. */
static int player_without_pad(const Pads *pads, int from, int otherwise) {
    for (int player = from; player < pads->player_count; player++) {
        if (!pads_serve(pads, player)) {
            return player;
        }
    }
    return otherwise;
}

static void read_switch(const Switch *part, Controls *controls, int button) {
    controls->held[button] |= part->down || part->pressed;
    controls->pressed[button] |= part->pressed;
}

static void read_keys(Devices *devices, Hands *hands) {
    int typist = player_without_pad(&devices->pads, 0, 0);
    int neighbour = player_without_pad(&devices->pads, typist + 1, typist);
    Controls *controls = hands_of(hands, typist);
    read_cluster(devices, &letters, &controls->keys);
    read_cluster(devices, &arrows, &hands_of(hands, neighbour)->keys);
    for (int button = 0; button < BUTTON_COUNT; button++) {
        const Binding *binding = &game_bindings[button];
        for (int i = 0; i < KEYS_PER_BINDING && binding->keys[i] != SDL_SCANCODE_UNKNOWN; i++) {
            read_switch(&devices->keys[binding->keys[i]], controls, button);
        }
        read_switch(&devices->mouse_buttons[binding->mouse_button], controls, button);
    }
    for (int key = 0; key < SDL_NUM_SCANCODES; key++) {
        devices->keys[key].pressed = false;
    }
    for (int button = 0; button < MOUSE_BUTTONS; button++) {
        devices->mouse_buttons[button].pressed = false;
    }
}

/* Where there are pedals, dipping the front edge is the throttle and raising it the brake. */
static void steer_by_tilt(Controls *controls, Stick tilt) {
    controls->move.x = clamp_float(controls->move.x + tilt.x, -1.0f, 1.0f);
    controls->move.y = clamp_float(controls->move.y + tilt.y, -1.0f, 1.0f);
    controls->right_trigger = max_float(controls->right_trigger, -tilt.y);
    if (!controls->held[BUTTON_PRIMARY]) {
        controls->left_trigger = max_float(controls->left_trigger, tilt.y);
    }
}

static void read_player(Devices *devices, int player, Hands *hands) {
    Pads *pads = &devices->pads;
    Controls *controls = hands_of(hands, player);
    pads_read(pads, player, controls);
    hands->has_tilt[player] = pads_tilt(pads, player, &hands->tilts[player]);
    if (devices->grip == GRIP_PLAY) {
        steer_by_tilt(controls, hands->tilts[player]);
    }
    Device own = pads_serve(pads, player) ? DEVICE_GAMEPAD : DEVICE_KEYBOARD;
    controls->device = pads->player_count == 1 ? devices->device : own;
}

Hands devices_poll(Devices *devices, float dt_s) {
    Hands hands = {0};
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        handle_event(devices, &event, &hands);
    }
    read_keys(devices, &hands);
    for (int player = 0; player < devices->pads.player_count; player++) {
        read_player(devices, player, &hands);
    }
    hands.news = devices->pads.news;
    devices->pads.news = (PadNews){0};
    hands.menu.device = devices->device;
    hands.menu.press = presses_take(&devices->presses, dt_s);
    hands.menu.pointer = devices->pointer;
    hands.menu.pointer_down = devices->mouse_buttons[SDL_BUTTON_LEFT].down;
    hands.pad_count = devices->pads.count;
    return hands;
}

void devices_set_grip(Devices *devices, Grip grip) {
    if (grip == devices->grip) {
        return;
    }
    if (devices->grip == GRIP_PLAY || devices->grip == GRIP_AIM) {
        devices->presses = (Presses){0};
    }
    devices->grip = grip;
    SDL_SetRelativeMouseMode(grip == GRIP_AIM ? SDL_TRUE : SDL_FALSE);
    SDL_ShowCursor(grip == GRIP_PLAY ? SDL_DISABLE : SDL_ENABLE);
    if (grip == GRIP_TYPING) {
        SDL_StartTextInput();
    } else {
        SDL_StopTextInput();
    }
}

void devices_rumble(Devices *devices, int player, Rumble rumble) {
    if (devices->device == DEVICE_GAMEPAD || devices->pads.player_count > 1) {
        pads_rumble(&devices->pads, player, rumble);
    }
}

Pads *devices_pads(Devices *devices) {
    return &devices->pads;
}
