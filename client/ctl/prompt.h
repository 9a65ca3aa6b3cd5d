/* prompt.h: one command after another. */
#pragma once

#include "client/ctl/remote.h"

/* At a terminal, with history and completion, until `quit` or the end of input. */
ExitStatus prompt_run(Remote *remote, bool as_json);
/* From a pipe or a file. It stops at the first command that fails, with that one's status. */
ExitStatus script_run(Remote *remote, bool as_json);
