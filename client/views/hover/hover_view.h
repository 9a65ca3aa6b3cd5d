/* hover_view.h: the race through a neon city at dusk. */
#pragma once

#include "client/views/view.h"

extern const ViewKind hover_view;
