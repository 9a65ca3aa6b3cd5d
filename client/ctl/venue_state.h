/* venue_state.h: the part of top's state that is a venue's: what is selected, what its keys do,
 * and the form that starts a session. Arenas and stations are rows of the `venue` command. */
#pragma once

#include "client/ctl/top_state.h"

/* These are NULL where there is none. */
const cJSON *venue_of(const Top *top);
const cJSON *venue_selected_arena(const Top *top);
const cJSON *arena_station(const cJSON *arena, int index);
/* Whose call for help is answered next: the selected station's, or else the first. */
const cJSON *venue_caller(const Top *top);

int arena_station_count(const cJSON *arena);
bool arena_is_busy(const cJSON *arena);
bool flag_at(const cJSON *row, const char *path);
/* Its player's nickname, or else its own name. */
const char *station_title(const cJSON *station);

/* After each new overview. */
void venue_follow(Top *top, bool had_venue);
void venue_press(Top *top, int32_t key);

void form_open(PartyForm *form);
void form_press(Top *top, int32_t key);
