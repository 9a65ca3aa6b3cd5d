/* typeface.h: the installed fonts, as one face that covers whatever any of them does.
 * Only client/render includes this. */
#pragma once

#include "shared/core/error.h"
#include "shared/core/text.h"

enum { TYPEFACE_EM_PX = 64, CLUSTER_SIZE = NAME_SIZE };

typedef struct Typeface Typeface;

/* Text as ink, cropped. Pixels count from where the pen starts on the baseline, with +y down. */
typedef struct {
    int left, top, width, height;
    int advance;
    uint8_t *coverage; /* release by free */
} Ink;

/* NULL on failure. */
Typeface *typeface_open(Error *error);
/* Takes NULL. */
void typeface_close(Typeface *typeface);

/* How many bytes at the start of the text must be drawn together: a letter with its marks, or a
 * phrase in a script that joins its letters or runs from right to left. Less than CLUSTER_SIZE. */
size_t typeface_cluster_length(const char *text);
Ink typeface_ink(Typeface *typeface, const char *cluster, bool bold);
int typeface_kerning_px(Typeface *typeface, char before, char after, bool bold);
