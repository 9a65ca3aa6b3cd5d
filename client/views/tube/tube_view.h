/* tube_view.h: the water slide's row in the table of views. */
#pragma once

#include "client/views/view.h"

extern const ViewKind tube_view;
