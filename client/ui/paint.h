/* paint.h: the look of the menus: their colours, type and panels. Nothing here takes input. */
#pragma once

#include "client/ui/ui.h"
#include "client/views/hud.h"

#define UI_TEXT COLOUR_WHITE
#define UI_DIM RGB(0xb4b8de)
#define UI_CYAN RGB(0x3be8ff)
#define UI_MAGENTA RGB(0xe62bb8)
#define UI_VIOLET RGB(0x6a2be6)
#define UI_AMBER RGB(0xffc24a)
#define UI_GREEN RGB(0x5df2a6)
#define UI_RED RGB(0xff6b6b)
#define UI_INK ((Colour){0.035f, 0.025f, 0.12f, 0.84f})

#define UI_GAP 6.0f
#define UI_GUTTER 24.0f
#define UI_PADDING 16.0f
#define UI_BUTTON_HEIGHT 42.0f
#define UI_ROW_HEIGHT 32.0f
#define UI_SIDE_WIDTH 360.0f

typedef enum { TYPE_CAPTION, TYPE_BODY, TYPE_STRONG, TYPE_SUBTITLE, TYPE_HEADING, TYPE_TITLE } Type;

/* One line, in the middle of the rectangle's height, cut to its width. Returns its width. */
float ui_text(Ui *ui, Rect rect, Type type, Colour colour, Align align, const char *text);
float ui_text_width(Ui *ui, Type type, const char *text);
/* Wrapped at spaces. Cuts what it used off the top of `area`. */
void ui_paragraph(Ui *ui, Rect *area, Colour colour, const char *text);
float ui_paragraph_height(Ui *ui, float width, const char *text);

/* Darkens the world, from 0 to 1, and draws a title. Returns the room below it. */
Rect ui_page(Ui *ui, float shade, const char *title, const char *subtitle);
/* The same with the game's name in lights. */
Rect ui_marquee(Ui *ui, const char *slogan);
/* A titled panel in the middle of a darkened world. Returns its inside. */
Rect ui_dialog(Ui *ui, float width, float height, Colour accent, const char *title);
/* `caption` may be NULL. Returns its inside. */
Rect ui_panel(Ui *ui, Rect rect, const char *caption);
/* What lies behind a widget. */
void ui_plate(Ui *ui, Rect rect, bool focused);
/* From 0 to 1, or negative if the end is not known. */
void ui_progress(Ui *ui, Rect rect, float share);
/* A small triangle that points left (-1) or right (1). */
void ui_arrow(Ui *ui, Point centre, int direction, Colour colour);
/* Along the bottom: move, choose, and what going back does. */
void ui_menu_hints(Ui *ui, const char *back);
