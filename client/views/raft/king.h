/* king.h: the Mire King and his tentacles. His hide shows the phase: green while he glares, purple
 * while he grapples, and red in his rage. */
#pragma once

#include "client/views/raft/figure.h"

void king_draw(const Figure *figure);
void king_draw_tentacle(const Figure *figure);
/* Whether the mood that he has just entered begins with a roar. */
bool king_roars(const RaftCreature *king, Mood was);
