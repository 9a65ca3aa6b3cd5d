/* top.h: the live view. */
#pragma once

#include "client/ctl/remote.h"

/* Takes the terminal until the operator quits. It waits through a restart of the server. */
bool top_run(Remote *remote, Error *error);
