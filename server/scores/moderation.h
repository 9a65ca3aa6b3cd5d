/* moderation.h: taking runs, players and keys off the boards, and putting them back. The next
 * best run takes the place. Only erasing deletes anything. */
#pragma once

#include "proto/seal/identity.h"
#include "server/scores/ladder.h"

void moderate_run(Db *db, const Calendar *calendar, int64_t run, bool removed);
void moderate_player(Db *db, const Calendar *calendar, int64_t player, bool hidden);
/* Covers the key's own runs, its guests', and those that it signed. */
void moderate_key(Db *db, const Calendar *calendar, const PublicKey *key, bool banned);
/* Deletes a guest's name, results, paths and recorded movements, and queues the same request to
 * the hub that their runs went to. Returns how many runs they had. */
int64_t erase_guest(Db *db, const Calendar *calendar, int64_t player);
