/* layout.h: a world's inputs, entities and events as JSON, from which a client that lacks the
 * mode's code can read snapshots and write inputs. */
#pragma once

#include "shared/game/world.h"

#include <cjson/cJSON.h>

cJSON *layout_json(const World *world);
