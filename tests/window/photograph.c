/* Takes a screenshot of a game of bots, the same one every time. `make pictures` runs it. */
#include "shared/core/text.h"
#include "tests/window/support/stage.h"

#include <stdio.h>

enum { ARG_MODE = 1, ARG_COURSE, ARG_SEED, ARG_SEAT, ARG_SECONDS, ARG_FILE, ARG_COUNT };
/* Long enough for cameras, trails and sparks to settle. */
#define LEAD_IN_S 1.5f

int main(int argc, char **argv) {
    int64_t seed;
    int64_t seat;
    double seconds;
    if (argc != ARG_COUNT || !text_to_int(argv[ARG_SEED], &seed) ||
        !text_to_int(argv[ARG_SEAT], &seat) || seat < 0 || seat >= SEATS_MAX ||
        !text_to_number(argv[ARG_SECONDS], &seconds) || seconds < LEAD_IN_S) {
        fprintf(stderr, "Usage: photograph MODE COURSE SEED SEAT SECONDS FILE\n");
        return EXIT_USAGE;
    }
    Error error;
    const Mode *mode = stage_require((void *)mode_find(argv[ARG_MODE], &error), &error);
    Stage stage = stage_open((PixelSize){CANVAS_WIDTH, CANVAS_HEIGHT}, QUALITY_HIGH);
    Show *show = show_open(&stage, mode->name, argv[ARG_COURSE], mode->seats_max, (uint64_t)seed);
    show->frame.seat = (int)seat;
    const char *own_name = show->frame.names[0];
    show->frame.names[0] = show->frame.names[seat];
    show->frame.names[seat] = own_name;
    show_skip(show, (float)seconds - LEAD_IN_S);
    show_run(show, LEAD_IN_S, TICK_HZ);

    Picture picture = show_picture(show);
    bool saved = picture_save_png(&picture, argv[ARG_FILE], &error);
    if (!saved) {
        fprintf(stderr, "%s\n", error.text);
    }
    picture_free(&picture);
    show_close(show);
    stage_close(&stage);
    return saved ? EXIT_DONE : EXIT_FAILED;
}
