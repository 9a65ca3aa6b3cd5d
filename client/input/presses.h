/* presses.h: what a player asks of a menu, whatever they hold. Presses queue up and are taken one
 * a frame, so that none is lost or reordered however slowly frames come. */
#pragma once

#include "client/input/controls.h"

enum { PRESSES_MAX = 64, PRESS_TEXT_SIZE = 32 };

typedef enum {
    PRESS_NONE,
    PRESS_UP,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_ACCEPT,   /* Enter or Space; the pad's A */
    PRESS_BACK,     /* Backspace; the pad's B */
    PRESS_MENU,     /* Escape; the pad's Start */
    PRESS_PREVIOUS, /* Q or Page Up; the left shoulder */
    PRESS_NEXT,     /* E or Page Down; the right shoulder */
    PRESS_CAMERA,   /* C; the pad's Y */
    PRESS_NET_GRAPH,
    PRESS_FULLSCREEN,
    PRESS_CLICK,
    PRESS_SCROLL_UP,
    PRESS_SCROLL_DOWN,
    PRESS_TEXT,
} PressKind;

/* In shares of the window, from its top left. */
typedef struct {
    float x, y;
} Pointer;

typedef struct {
    PressKind kind;
    Pointer at;                 /* of a click */
    char text[PRESS_TEXT_SIZE]; /* that was typed */
} Press;

/* One frame's worth. */
typedef struct {
    Press press;
    Pointer pointer;
    bool pointer_moved;
    bool pointer_down;
    Device device; /* the one last touched */
    Legend legend;
} MenuInput;

/* A zeroed queue is empty. */
typedef struct {
    Press items[PRESSES_MAX];
    int count;
    PressKind repeating; /* the direction that is held */
    float held_s;
    bool fresh; /* it went down in this frame */
} Presses;

/* A direction repeats until it is released. */
void presses_add(Presses *presses, Press press);
void presses_release(Presses *presses, PressKind kind);
/* The next press, or PRESS_NONE. */
Press presses_take(Presses *presses, float dt_s);
