#include "client/render/sheet.h"

#include "client/render/gl.h"

/* Text on a distant sheet stays sharper a little above the level that OpenGL would choose. */
#define SHARPENING_LEVELS (-0.6f)

Sheet sheet_create(PixelSize size) {
    Sheet sheet = {.size = size};
    glGenTextures(1, &sheet.texture);
    glBindTexture(GL_TEXTURE_2D, sheet.texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 NULL);
    gl_smooth_texture();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, SHARPENING_LEVELS);
    glGenerateMipmap(GL_TEXTURE_2D);
    glGenFramebuffers(1, &sheet.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, sheet.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sheet.texture, 0);
    return sheet;
}

void sheet_destroy(Sheet *sheet) {
    glDeleteFramebuffers(1, &sheet->framebuffer);
    glDeleteTextures(1, &sheet->texture);
    *sheet = (Sheet){0};
}

void sheet_show(const Sheet *sheet) {
    glActiveTexture(GL_TEXTURE0 + SHEET_TEXTURE_UNIT);
    glBindTexture(GL_TEXTURE_2D, sheet->texture);
    glGenerateMipmap(GL_TEXTURE_2D);
    glActiveTexture(GL_TEXTURE0);
}
