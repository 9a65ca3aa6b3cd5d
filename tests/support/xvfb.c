#include "tests/support/xvfb.h"

Program *xvfb_start(char display[NAME_SIZE]) {
    return xvfb_start_sized(display, "284x160x24");
}

Program *xvfb_start_sized(char display[NAME_SIZE], const char *screen) {
    Program *xvfb = program_start(
        ARGS("Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"),
        NULL);
    text_format(display, NAME_SIZE, ":%d", program_wait_for_json(xvfb)->valueint);
    return xvfb;
}
