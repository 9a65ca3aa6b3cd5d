/* flotilla.h: draws the tubes and their riders, with spray, wakes and escaping air. */
#pragma once

#include "client/views/tube/lens.h"

typedef struct Flotilla Flotilla;

Flotilla *flotilla_create(void);
/* Takes NULL. */
void flotilla_destroy(Flotilla *flotilla);
/* `shift` is from slide_centre_on. */
void flotilla_advance(Flotilla *flotilla, const Party *party, Vec3 shift, float dt_s);
void flotilla_draw(const Flotilla *flotilla, Renderer *renderer, const Party *party,
                   const Slide *slide, const Lens *lens);
