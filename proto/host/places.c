#include "proto/host/places.h"

#include "proto/host/files.h"

#include <stdlib.h>

bool places_user_config(char folder[PATH_SIZE], Error *error) {
    const char *config_home = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    if (config_home && config_home[0] == '/') {
        return files_join(folder, config_home, "slipwake", error);
    }
    if (!home || !home[0]) {
        return error_set(error, "neither HOME nor XDG_CONFIG_HOME is set, so name a folder");
    }
    return files_join(folder, home, ".config/slipwake", error);
}

bool places_server_config(char path[PATH_SIZE]) {
    char folder[PATH_SIZE];
    Error ignored;
    return places_user_config(folder, &ignored) &&
           files_join(path, folder, "server.json", &ignored) && source_exists(path);
}

const char *places_services(void) {
    const char *folder = getenv("SLIPWAKE_SERVICES_DIR");
    return folder && folder[0] ? folder : "/var/lib/slipwake";
}
