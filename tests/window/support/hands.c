#include "tests/window/support/hands.h"

void hands_key(SDL_Scancode key, bool down) {
    SDL_Event event = {.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                               .state = down ? SDL_PRESSED : SDL_RELEASED,
                               .keysym.scancode = key}};
    SDL_PushEvent(&event);
}

void hands_tap(SDL_Scancode key) {
    hands_key(key, true);
    hands_key(key, false);
}

void hands_type(const char *text) {
    SDL_Event event = {.text.type = SDL_TEXTINPUT};
    SDL_utf8strlcpy(event.text.text, text, sizeof event.text.text);
    SDL_PushEvent(&event);
}

void hands_click(SDL_Window *window, float x, float y) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window, &width, &height);
    SDL_Event event = {.button = {.type = SDL_MOUSEBUTTONDOWN,
                                  .windowID = SDL_GetWindowID(window),
                                  .button = SDL_BUTTON_LEFT,
                                  .state = SDL_PRESSED,
                                  .x = (int)(x * (float)width),
                                  .y = (int)(y * (float)height)}};
    SDL_PushEvent(&event);
    event.button.type = SDL_MOUSEBUTTONUP;
    event.button.state = SDL_RELEASED;
    SDL_PushEvent(&event);
}

static int count_rumble(void *context, Uint16 heavy, Uint16 light) {
    VirtualPad *pad = context;
    if (heavy > 0) {
        pad->rumbles++;
        pad->last_rumble = heavy;
    }
    return 0;
}

void virtual_pad_plug(VirtualPad *pad) {
    /* A window that nobody sees never has the focus. */
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_VirtualJoystickDesc description = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                           .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           .naxes = SDL_CONTROLLER_AXIS_MAX,
                                           .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                           .name = "Virtual pad",
                                           .userdata = pad,
                                           .Rumble = count_rumble};
    *pad = (VirtualPad){SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description))};
    virtual_pad_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0.0f);
    virtual_pad_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.0f);
}

void virtual_pad_unplug(VirtualPad *pad) {
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad->joystick)) {
            SDL_JoystickDetachVirtual(device);
        }
    }
    SDL_JoystickClose(pad->joystick);
    pad->joystick = NULL;
}

void virtual_pad_button(VirtualPad *pad, SDL_GameControllerButton button, bool down) {
    SDL_JoystickSetVirtualButton(pad->joystick, button, down);
}

void virtual_pad_axis(VirtualPad *pad, SDL_GameControllerAxis axis, float share) {
    float full = axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT ? 2.0f * share - 1.0f : share;
    SDL_JoystickSetVirtualAxis(pad->joystick, axis, (Sint16)(full * SDL_JOYSTICK_AXIS_MAX));
}
