/* raft_view.h: a voyage down a swamp river. moment.h is where to start reading. */
#pragma once

#include "client/views/view.h"

extern const ViewKind raft_view;
