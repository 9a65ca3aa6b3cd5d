#include "tests/window/support/stage.h"

#include <stdio.h>
#include <stdlib.h>

void *stage_require(void *result, const Error *error) {
    if (result == NULL) {
        fprintf(stderr, "%s\n", error->text);
        exit(EXIT_FAILED);
    }
    return result;
}

Stage stage_open(PixelSize size, Quality quality) {
    Error error;
    WindowDef def = {.width = size.width, .height = size.height, .offscreen = true};
    Stage stage = {.size = size};
    stage.window = stage_require(window_open(&def, &error), &error);
    stage.renderer = stage_require(renderer_create(quality, &error), &error);
    stage.audio = stage_require(audio_open_loopback(&error), &error);
    return stage;
}

void stage_close(Stage *stage) {
    audio_close(stage->audio);
    renderer_destroy(stage->renderer);
    window_close(stage->window);
}

Picture stage_picture(const Stage *stage) {
    renderer_end_frame(stage->renderer);
    return picture_take(stage->size);
}
