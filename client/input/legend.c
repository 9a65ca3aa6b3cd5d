#include "client/input/legend.h"

#include "client/input/control_settings.h"
#include "shared/core/text.h"

#include <string.h>

#define NOTHING "None"

enum { FAMILIES = FAMILY_JOY_CON + 1 };

static const struct {
    const char *word;
    const char *names[FAMILIES];
} pad_names[] = {
    {"a", {"A", "Cross", "A", "A"}},
    {"b", {"B", "Circle", "B", "B"}},
    {"x", {"X", "Square", "X", "X"}},
    {"y", {"Y", "Triangle", "Y", "Y"}},
    {"leftshoulder", {"LB", "L1", "L", "SL"}},
    {"rightshoulder", {"RB", "R1", "R", "SR"}},
    {"lefttrigger", {"LT", "L2", "ZL", "ZL"}},
    {"righttrigger", {"RT", "R2", "ZR", "ZR"}},
    {"start", {"Start", "Options", "+", "+ or −"}},
    {"back", {"Back", "Share", "−", "−"}},
};

static const char *const arrows[] = {"↑", "↓", "←", "→"};
static const int arrow_keys[] = {SDL_SCANCODE_UP, SDL_SCANCODE_DOWN, SDL_SCANCODE_LEFT,
                                 SDL_SCANCODE_RIGHT};

static void append(Label *label, const char *separator, const char *text) {
    size_t length = strlen(label->text);
    if (text[0]) {
        text_format(label->text + length, sizeof label->text - length, "%s%s",
                    length > 0 ? separator : "", text);
    }
}

static Label label_of(const char *text) {
    Label label;
    text_copy(label.text, sizeof label.text, text);
    return label;
}

static Label name_key(int code) {
    for (int i = 0; i < COUNT_OF(arrows); i++) {
        if (code == arrow_keys[i]) {
            return label_of(arrows[i]);
        }
    }
    const char *printed =
        code < KEY_MOUSE ? SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)code)) : "";
    return label_of(printed[0] ? printed : code_word(SLOT_KEY, code));
}

Label legend_name(PadFamily family, Slot slot, int code) {
    if (code == UNBOUND) {
        return label_of("");
    }
    if (slot != SLOT_PAD) {
        return name_key(code);
    }
    int direction = code - PAD_BUTTONS - SDL_CONTROLLER_BUTTON_DPAD_UP;
    if (direction >= 0 && direction < COUNT_OF(arrows)) {
        Label label = label_of("D-pad");
        append(&label, " ", arrows[direction]);
        return label;
    }
    for (int i = 0; i < COUNT_OF(pad_names); i++) {
        if (text_equal(pad_names[i].word, code_word(slot, code))) {
            return label_of(pad_names[i].names[family]);
        }
    }
    return label_of(code_word(slot, code));
}

/* Takes the text up to the first of `ends`, and steps over that too. */
static Label take_until(const char **text, const char *ends) {
    Label part;
    size_t length = strcspn(*text, ends);
    text_format(part.text, sizeof part.text, "%.*s", (int)length, *text);
    *text += length + ((*text)[length] != '\0');
    return part;
}

static Label name_actions(const Legend *legend, Slot slot, const char *words) {
    Label label = {""};
    while (*words) {
        Action action = action_of_word(take_until(&words, " ").text);
        int code = action < ACTION_COUNT ? legend->settings->bindings.codes[action][slot] : UNBOUND;
        append(&label, " ", legend_name(legend->family, slot, code).text);
    }
    return label;
}

/* Both sets of keys for directions, and one key for anything else. */
static Label name_keys(const Legend *legend, const char *words) {
    bool is_direction =
        action_of_word(take_until(&(const char *){words}, " ").text) <= ACTION_RIGHT;
    Label label = {""};
    if (legend->keys == KEYS_NONE) {
        return label;
    }
    if (legend->keys != KEYS_SECOND) {
        label = name_actions(legend, SLOT_KEY, words);
    }
    if (is_direction ? legend->keys != KEYS_FIRST : !label.text[0]) {
        append(&label, " / ", name_actions(legend, SLOT_OTHER_KEY, words).text);
    }
    return label;
}

static Label name_on_pad(const Legend *legend, const char *words) {
    bool goes = text_equal(words, "go");
    if (text_equal(words, "steer")) {
        bool has_one_stick = legend->family == FAMILY_JOY_CON;
        return label_of(legend->tilts ? "Tilt" : has_one_stick ? "Stick" : "Left stick");
    }
    if (!goes && !text_equal(words, "stop")) {
        return name_actions(legend, SLOT_PAD, words);
    }
    if (legend->tilts && legend->settings->tilt_throttle) {
        return label_of(goes ? "Dip the front" : "Raise the front");
    }
    Label trigger = name_actions(legend, SLOT_PAD, goes ? "thrust" : "brake");
    /* A Joy-Con held sideways has no triggers. */
    return trigger.text[0] && legend->family != FAMILY_JOY_CON
               ? trigger
               : name_actions(legend, SLOT_PAD, goes ? "primary" : "secondary");
}

static const char *in_family(PadFamily family, const char *word) {
    for (int i = 0; i < COUNT_OF(pad_names); i++) {
        if (text_equal(pad_names[i].names[FAMILY_XBOX], word)) {
            return pad_names[i].names[family];
        }
    }
    return word;
}

Label legend_spell(const Legend *legend, Device device, const char *prompt) {
    ControlSettings usual = control_settings_default();
    Legend known = *legend;
    known.settings = legend->settings ? legend->settings : &usual;
    bool on_pad = device == DEVICE_GAMEPAD;
    Label label = {""};
    while (*prompt) {
        bool is_bound = *prompt == '{';
        prompt += is_bound;
        Label part = take_until(&prompt, is_bound ? "}" : " ");
        if (is_bound) {
            part = on_pad ? name_on_pad(&known, part.text) : name_keys(&known, part.text);
            append(&label, " ", part.text[0] ? part.text : NOTHING);
        } else {
            append(&label, " ", on_pad ? in_family(known.family, part.text) : part.text);
        }
    }
    return label;
}
