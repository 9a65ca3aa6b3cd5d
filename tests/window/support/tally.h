/* tally.h: counts what a running frame must not do. A program that uses it is linked with the
 * --wrap flags in tests/tests.mk.
 *
 *     Tally before = tally_now();
 *     show_frame(show, TICK_S);
 *     Tally cost = tally_since(before); */
#pragma once

/* Of the calling thread. What a library or a driver allocates for itself is not seen. */
typedef struct {
    int allocations; /* by the project's code, or in its calls to sort or to rasterise text */
    int gl_storage;  /* buffers, textures and render targets asked for */
    int compiles;    /* shaders compiled and programs linked */
} Tally;

/* Call it once a window is open, and before tally_now. */
void tally_watch_gl(void);
Tally tally_now(void);
Tally tally_since(Tally before);
void tally_add(Tally *sum, Tally more);
/* How much machine code has been made at run time. llvmpipe's compiler, which works on a shader's
 * first draw, shows in nothing else. */
long tally_generated_code_bytes(void);
