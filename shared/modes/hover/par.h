/* par.h: what a time trial is measured against: the run of a skilled bot, alone on the track. It
 * drives a standing lap and a flying one, and the second stands for every later lap. So any track
 * has medals, on any tuning, and nobody has to set them. */
#pragma once

#include "shared/game/world.h"
#include "shared/modes/hover/hover.h"

typedef struct Par Par;

/* NULL if the bot cannot finish. */
Par *par_create(World *world);
/* Takes NULL. */
void par_destroy(Par *par);
/* From GO_TICK until that many sectors are done. */
int32_t par_split_ms(const Par *par, int sectors);
/* Its craft's motion at a time from GO_TICK. The rest is zero. */
HoverCraftView par_craft(const Par *par, double time_ms);
