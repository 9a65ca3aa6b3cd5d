#include "tests/support/xvfb.h"

Program *xvfb_start(char display[NAME_SIZE]) {
    Program *xvfb = program_start(ARGS("Xvfb", "-displayfd", "1", "-screen", "0", "284x160x24",
                                       "-nolisten", "tcp", "-noreset"),
                                  NULL);
    text_format(display, NAME_SIZE, ":%d", program_wait_for_json(xvfb)->valueint);
    return xvfb;
}
