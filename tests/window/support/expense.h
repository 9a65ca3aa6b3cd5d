/* expense.h: counts what a running frame must not do. A program that uses it is linked with the
 * --wrap flags in tests/tests.mk.
 *
 *     Expense before = expense_now();
 *     show_frame(show, TICK_S);
 *     Expense cost = expense_since(before); */
#pragma once

/* Of the calling thread. What a library or a driver allocates for itself is not seen. */
typedef struct {
    int allocations; /* by the project's code, or in its calls to sort or to rasterise text */
    int gl_storage;  /* buffers, textures and render targets asked for */
    int compiles;    /* shaders compiled and programs linked */
} Expense;

/* Call it once a window is open, and before expense_now. */
void expense_watch_gl(void);
Expense expense_now(void);
Expense expense_since(Expense before);
void expense_add(Expense *sum, Expense more);
/* How much machine code has been made at run time. llvmpipe's compiler, which works on a shader's
 * first draw, shows in nothing else. */
long expense_generated_code_bytes(void);
