/* server_config.h: apart from the JSON target, as the server and the client each have Settings. */
#pragma once

#include <stdbool.h>

bool server_config_read(const char *path);
