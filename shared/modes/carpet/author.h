/* author.h: from a folder of painted layers to a packed level. */
#pragma once

#include "shared/content/author.h"

extern const Author carpet_author;
