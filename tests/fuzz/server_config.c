#include "tests/fuzz/server_config.h"

#include "server/process/config.h"

bool server_config_read(const char *path) {
    Config config;
    return config_read_file(path, &config, &(Error){0});
}
