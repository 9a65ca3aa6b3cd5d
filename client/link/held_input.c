#include "client/link/held_input.h"

enum { STALE_US = US_PER_S };

void held_input_set(HeldInput *held, const Input *input, int64_t now_us) {
    for (int i = 0; i < INPUT_FIELDS_MAX; i++) {
        if (input->values[i] != 0 && input->values[i] != held->now.values[i]) {
            held->pressed.values[i] = input->values[i];
        }
    }
    held->now = *input;
    held->set_us = now_us;
}

Input held_input_take(HeldInput *held, const Mode *mode, int64_t now_us) {
    Input input = held->now;
    for (int i = 0; i < mode->input_count; i++) {
        if (mode->inputs[i].role == INPUT_CONTROL && input.values[i] == 0) {
            input.values[i] = held->pressed.values[i];
        }
    }
    held->pressed = (Input){0};
    if (now_us - held->set_us > STALE_US) {
        input = input_neutral(mode, &input);
    }
    return input_bounded(mode, &input);
}
