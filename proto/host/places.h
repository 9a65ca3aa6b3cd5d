/* places.h: where things are by default: a user's config, and the data of the system's services.
 * files.h has the user's data. None of these makes a folder. */
#pragma once

#include "shared/content/source.h"

/* $XDG_CONFIG_HOME/slipwake, or the same under ~/.config. */
bool places_user_config(char folder[PATH_SIZE], Error *error);
/* The server.json in there. False if there is none. */
bool places_server_config(char path[PATH_SIZE]);
/* It has a data folder for each service: /var/lib/slipwake, or $SLIPWAKE_SERVICES_DIR. */
const char *places_services(void);
