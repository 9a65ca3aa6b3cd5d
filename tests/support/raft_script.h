/* raft_script.h: raft voyages that are short enough for a test. */
#pragma once

#include "shared/game/world.h"
#include "tests/support/test.h"

/* Writes FOLDER/scripts/NAME.json, so that NAME is a course of that content folder: 15 s among
 * cypresses, with gators, wisps and the boss. Its swarm has `bats` (1 to 2,000) for four players,
 * is whole after 4 s, and stays to the end. Nobody can win it in the time. */
Path raft_write_short_script(const Path *folder, const char *name, int bats);
World *raft_short_world(int bats);

/* A world from a script's text, or NULL for the built-in one, and from changes to the raft's
 * tuning (a JSON object), or NULL for none. Fails the test if they are refused. */
World *raft_world_from(const char *script, const char *tuning);
