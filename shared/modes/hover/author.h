/* author.h: hover's courses: CSV circuits, and generated tracks. */
#pragma once

#include "shared/content/author.h"

extern const Author hover_author;
