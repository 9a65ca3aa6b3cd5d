/* assets.h: files embedded at build time. Everything under shared/assets, server/assets and
 * client/assets becomes the set of that name. A NUL follows each file's bytes. */
#pragma once

#include "shared/core/buffer.h"

typedef struct {
    const char *path; /* below the assets folder */
    Bytes bytes;
} Asset;

typedef struct {
    const Asset *files; /* sorted by path */
    int count;
} AssetSet;

extern const AssetSet shared_assets;

/* NULL if there is no such file. */
const Asset *assets_find(const AssetSet *set, const char *path);
