/* elbow.h: the way that an elbow points, from the line between shoulder and wrist. Everything is
 * in the chest's frame and for a right arm: mirror x for a left one. */
#pragma once

#include "shared/core/vector.h"

/* `last` is what this returned for the frame before, or zero. `reach` is from shoulder to wrist. */
Vec3 elbow_follow(Vec3 last, Vec3 reach, float dt_s);
