/* Takes a screenshot of a game of bots, the same one every time. `make pictures` runs it. */
#include "shared/core/memory.h"
#include "shared/core/text.h"
#include "tests/window/support/raft_scenes.h"

#include <png.h>
#include <stdio.h>
#include <string.h>

enum { ARG_MODE = 1, ARG_COURSE, ARG_SEED, ARG_SEAT, ARG_SECONDS, ARG_FILE, ARG_COUNT };
/* Long enough for cameras, trails and sparks to settle. */
#define LEAD_IN_S 1.5f

/* A README should load quickly. This rounding is too fine to see, and with libpng's better
 * compression it halves the file that picture_save_png would write. */
static bool save_small(Picture *picture, const char *path) {
    enum { STEP = 3 };
    for (int i = 0; i < picture->size.width * picture->size.height * PICTURE_CHANNELS; i++) {
        picture->pixels[i] = (uint8_t)((picture->pixels[i] + STEP / 2) / STEP * STEP);
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->size.width,
                       .height = (png_uint_32)picture->size.height,
                       .format = PNG_FORMAT_RGB};
    bool saved = png_image_write_to_file(&image, path, 0, picture->pixels, 0, NULL) != 0;
    if (!saved) {
        fprintf(stderr, "%s: %s\n", path, image.message);
    }
    return saved;
}

/* Closes the show, if there is one, and the stage. */
static int keep(Stage *stage, Show *show, Picture picture, const char *path) {
    bool saved = save_small(&picture, path);
    picture_free(&picture);
    if (show != NULL) {
        show_close(show);
    }
    stage_close(stage);
    return saved ? EXIT_DONE : EXIT_FAILED;
}

static int photograph_raft_scene(const RaftScene *scene, const char *path) {
    Stage stage = stage_open((PixelSize){960, 540}, QUALITY_HIGH);
    Show *show = raft_scene_open(&stage, scene);
    return keep(&stage, show, raft_scene_picture(show, scene), path);
}

/* Two carpets' panes side by side, the second a little behind the first. */
static int photograph_carpet_duel(const char *course, float seconds, const char *path) {
    const PixelSize pane = {CANVAS_WIDTH / 2, CANVAS_HEIGHT};
    const size_t row_size = (size_t)pane.width * PICTURE_CHANNELS;
    Stage stage = stage_open(pane, QUALITY_LOW);
    Picture both = {{CANVAS_WIDTH, CANVAS_HEIGHT}, memory_new(2 * row_size, CANVAS_HEIGHT)};
    for (int seat = 0; seat < 2; seat++) {
        Show *show = show_open(&stage, "carpet", course, 2, 1);
        game_set_seat(show->game, 1, (Seat){SEAT_BOT, .skill = 70});
        show->frame.seat = seat;
        show->frame.names[0] = "Lyra";
        show_skip(show, seconds - LEAD_IN_S);
        show_run(show, LEAD_IN_S, TICK_HZ);
        Picture half = show_picture(show);
        for (int y = 0; y < pane.height; y++) {
            memcpy(both.pixels + (2 * y + seat) * row_size, half.pixels + y * row_size, row_size);
        }
        picture_free(&half);
        show_close(show);
    }
    return keep(&stage, NULL, both, path);
}

int main(int argc, char **argv) {
    if (argc == 3 && text_equal(argv[1], "avatars")) {
        Stage stage = stage_open((PixelSize){CANVAS_WIDTH, 400}, QUALITY_HIGH);
        return keep(&stage, NULL, raft_lineup_picture(&stage), argv[2]);
    }
    if (argc == 3 && raft_scene_find(argv[1]) != NULL) {
        return photograph_raft_scene(raft_scene_find(argv[1]), argv[2]);
    }
    int64_t seed;
    int64_t seat;
    double seconds;
    if (argc == 5 && text_equal(argv[1], "duel") && text_to_number(argv[3], &seconds) &&
        seconds >= LEAD_IN_S) {
        return photograph_carpet_duel(argv[2], (float)seconds, argv[4]);
    }
    if (argc != ARG_COUNT || !text_to_int(argv[ARG_SEED], &seed) ||
        !text_to_int(argv[ARG_SEAT], &seat) || seat < 0 || seat >= SEATS_MAX ||
        !text_to_number(argv[ARG_SECONDS], &seconds) || seconds < LEAD_IN_S) {
        fprintf(stderr, "Usage: photograph MODE COURSE SEED SEAT SECONDS FILE\n"
                        "       photograph duel CARPET_LEVEL SECONDS FILE\n"
                        "       photograph RAFT_SCENE|avatars FILE\n");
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
    return keep(&stage, show, show_picture(show), argv[ARG_FILE]);
}
