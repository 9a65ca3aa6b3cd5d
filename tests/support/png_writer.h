/* png_writer.h: one picture, saved in any of the ways that a paint program might. */
#pragma once

#include "shared/content/png.h"
#include "tests/support/test.h"

typedef enum {
    SAVED_RGBA,
    SAVED_RGB,
    SAVED_GREY,
    SAVED_GREY_ALPHA,
    SAVED_PALETTE,
    SAVED_COUNT
} SavedAs;

/* Zeroed, it is plain RGBA. */
typedef struct {
    SavedAs as; /* for grey or a palette, the picture must be grey */
    bool wide;  /* 16 bits, unless it has a palette */
    bool interlaced;
} PngForm;

/* Makes the folders on the way. Where the form has no alpha, clear pixels are black. */
Path png_write(const Path *folder, const char *name, const Image *image, PngForm form);
