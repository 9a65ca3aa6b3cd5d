/* placard.h: what a venue's stations and screens share. It is in large type, to be read from
 * across a room, and none of it takes input. */
#pragma once

#include "client/app/screens/screens.h"

/* `large` is a code or a count, or "". */
void placard_notice(Ui *ui, Colour accent, const char *title, const char *large, const char *text);
/* Until the server has first answered. */
void placard_calling(App *app);
/* The mode's own display, once the theatre shows the room's game. */
void placard_game(App *app);
/* Whether a game has just ended, and no other has begun. */
bool placard_has_results(const App *app);
void placard_results(App *app);
/* Cuts a row off `area`, with a rank and a name. Returns the room for its figures. */
Rect placard_row(Ui *ui, Rect *area, int rank, const char *name, float figures_width, bool marked);

#define PLACARD_ROW_HEIGHT 48.0f
#define PLACARD_FIGURE_WIDTH 170.0f
