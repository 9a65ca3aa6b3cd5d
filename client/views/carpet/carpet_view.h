/* carpet_view.h: the flying-carpet race, as scaled sprites in a small picture. */
#pragma once

#include "client/views/view.h"

extern const ViewKind carpet_view;
