#include "client/render/picture.h"

#include "shared/core/buffer.h"
#include "shared/core/memory.h"

#include <epoxy/gl.h>
#include <errno.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>

Picture picture_take(PixelSize size) {
    size_t row_size = (size_t)size.width * PICTURE_CHANNELS;
    size_t rows = (size_t)size.height;
    uint8_t *upside_down = memory_new(rows, row_size);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.width, size.height, GL_RGB, GL_UNSIGNED_BYTE, upside_down);

    Picture picture = {size, memory_new(rows, row_size)};
    for (size_t row = 0; row < rows; row++) {
        memcpy(picture.pixels + row * row_size, upside_down + (rows - 1 - row) * row_size,
               row_size);
    }
    free(upside_down);
    return picture;
}

static void collect(void *buffer, void *data, int size) {
    buffer_append(buffer, data, (size_t)size);
}

/* stb's own file writer does not notice a full disk. */
static bool write_file(const char *path, Bytes bytes) {
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return false;
    }
    bool written = fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
    return fclose(file) == 0 && written;
}

bool picture_save_png(const Picture *picture, const char *path, Error *error) {
    Buffer png = {0};
    bool saved = stbi_write_png_to_func(collect, &png, picture->size.width, picture->size.height,
                                        PICTURE_CHANNELS, picture->pixels, 0) != 0 &&
                 write_file(path, buffer_bytes(&png));
    if (!saved) {
        error_set(error, "%s: cannot write the picture: %s", path, strerror(errno));
    }
    buffer_free(&png);
    return saved;
}

void picture_free(Picture *picture) {
    free(picture->pixels);
    *picture = (Picture){0};
}
