/* The part of pads.h that knows which pad is which, and whose. */
#include "client/input/pads.h"

#include "shared/core/text.h"

enum { NINTENDO = 0x057e, LEFT_JOY_CON = 0x2006, RIGHT_JOY_CON = 0x2007 };

Pad *pads_find(Pads *pads, SDL_JoystickID id) {
    SDL_GameController *controller = SDL_GameControllerFromInstanceID(id);
    for (int i = 0; controller && i < PADS_MAX; i++) {
        if (pads->items[i].controller == controller) {
            return &pads->items[i];
        }
    }
    return NULL;
}

Pad *pads_in_hand(Pads *pads, int player) {
    Pad *last = NULL;
    for (Pad *pad = pads->items; pad < pads->items + PADS_MAX; pad++) {
        if (pad->controller && pad->player == player && (!last || pad->touched > last->touched)) {
            last = pad;
        }
    }
    return last;
}

bool pads_serve(const Pads *pads, int player) {
    for (int i = 0; i < PADS_MAX; i++) {
        if (pads->items[i].id[0] && pads->items[i].player == player) {
            return true;
        }
    }
    return false;
}

/* Someone who has had no pad, or else someone whose pad is away, as with a flat battery. */
static int neediest_player(Pads *pads) {
    for (int player = 0; player < pads->player_count; player++) {
        if (!pads_serve(pads, player)) {
            return player;
        }
    }
    for (int player = 0; player < pads->player_count; player++) {
        if (!pads_in_hand(pads, player)) {
            return player;
        }
    }
    return 0;
}

/* The pad's old place, or an unused one, or that of another which is away. */
static Pad *place_for(Pads *pads, const char *id) {
    Pad *place = NULL;
    for (Pad *pad = pads->items; pad < pads->items + PADS_MAX; pad++) {
        if (!pad->controller && text_equal(pad->id, id)) {
            return pad;
        }
        if (!pad->controller && (!place || (place->id[0] && !pad->id[0]))) {
            place = pad;
        }
    }
    return place;
}

/* A pad with no serial number is known only by its model. */
static void identify(SDL_GameController *controller, char id[PAD_ID_SIZE]) {
    const char *serial = SDL_GameControllerGetSerial(controller);
    char raw[PAD_ID_SIZE];
    text_format(raw, sizeof raw, "%04x:%04x %s", SDL_GameControllerGetVendor(controller),
                SDL_GameControllerGetProduct(controller), serial ? serial : "-");
    text_copy_printable(id, PAD_ID_SIZE, raw);
}

static bool is_joy_con(int device_index) {
    Uint16 product = SDL_JoystickGetDeviceProduct(device_index);
    return SDL_JoystickGetDeviceVendor(device_index) == NINTENDO &&
           (product == LEFT_JOY_CON || product == RIGHT_JOY_CON);
}

static PadFamily family_of(SDL_GameController *controller) {
    switch (SDL_GameControllerGetType(controller)) {
    case SDL_CONTROLLER_TYPE_PS3:
    case SDL_CONTROLLER_TYPE_PS4:
    case SDL_CONTROLLER_TYPE_PS5:
        return FAMILY_PLAYSTATION;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR:
        return FAMILY_NINTENDO;
    default:
        return FAMILY_XBOX;
    }
}

void pads_plug(Pads *pads, int device_index) {
    bool joy_con = is_joy_con(device_index);
    if (!SDL_IsGameController(device_index)) {
        pads->news.lacks_udev_rule |= joy_con;
        return;
    }
    if (pads->count == PADS_MAX || pads_find(pads, SDL_JoystickGetDeviceInstanceID(device_index))) {
        return;
    }
    SDL_GameController *controller = SDL_GameControllerOpen(device_index);
    if (!controller) {
        return;
    }
    char id[PAD_ID_SIZE];
    identify(controller, id);
    Pad *pad = place_for(pads, id);
    if (!text_equal(pad->id, id)) {
        *pad = (Pad){.family = joy_con ? FAMILY_JOY_CON : family_of(controller)};
        pad->player = neediest_player(pads);
        text_copy(pad->id, sizeof pad->id, id);
    }
    pad->controller = controller;
    pads->count++;
    pad_start_sensors(pad, &pads->settings.tilt);
    pad->touched = pad->tilts ? ++pads->touches : pad->touched;
    pads->news.lacks_udev_rule |= joy_con && !pad->has_sensors;
}

void pads_unplug(Pads *pads, Pad *pad) {
    SDL_GameControllerClose(pad->controller);
    pad->controller = NULL;
    pads->count--;
}

void pads_join_or_leave(Pads *pads, Pad *pad) {
    int leaver = pad->player;
    if (leaver == 0) {
        pad->player = pads->player_count < PLAYERS_MAX ? pads->player_count++ : 0;
        return;
    }
    pads->player_count--;
    pads->news.leaver = leaver;
    for (Pad *other = pads->items; other < pads->items + PADS_MAX; other++) {
        other->player = other->player == leaver ? 0 : other->player - (other->player > leaver);
    }
}

void pads_limit_players(Pads *pads, int count) {
    pads->player_count = SDL_min(pads->player_count, count);
    for (Pad *pad = pads->items; pad < pads->items + PADS_MAX; pad++) {
        pad->player = pad->player < count ? pad->player : 0;
    }
}
