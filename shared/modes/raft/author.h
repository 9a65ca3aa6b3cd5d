/* author.h: reads a raft script from JSON. */
#pragma once

#include "shared/content/author.h"

extern const Author raft_author;
