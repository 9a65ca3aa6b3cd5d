#include "client/render/stencil.h"

#include "client/render/gl.h"

Stencil stencil_create(PixelSize size, const uint8_t *pixels) {
    Stencil stencil;
    glGenTextures(1, &stencil.texture);
    glActiveTexture(GL_TEXTURE0 + STENCIL_TEXTURE_UNIT);
    glBindTexture(GL_TEXTURE_2D, stencil.texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, size.width, size.height, 0, GL_RED, GL_UNSIGNED_BYTE,
                 pixels);
    gl_smooth_texture();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glGenerateMipmap(GL_TEXTURE_2D);
    glActiveTexture(GL_TEXTURE0);
    return stencil;
}

void stencil_destroy(Stencil *stencil) {
    glDeleteTextures(1, &stencil->texture);
    *stencil = (Stencil){0};
}

void stencil_show(const Stencil *stencil) {
    glActiveTexture(GL_TEXTURE0 + STENCIL_TEXTURE_UNIT);
    glBindTexture(GL_TEXTURE_2D, stencil->texture);
    glActiveTexture(GL_TEXTURE0);
}
