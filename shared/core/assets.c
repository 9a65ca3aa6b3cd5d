#include "shared/core/assets.h"

#include <string.h>

const Asset *assets_find(const AssetSet *set, const char *path) {
    for (int i = 0; i < set->count; i++) {
        if (strcmp(set->files[i].path, path) == 0) {
            return &set->files[i];
        }
    }
    return NULL;
}
