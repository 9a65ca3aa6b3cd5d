/* weather.h: the sky and the fog. A voyage sets out at sunset, sinks into night from one scenery to
 * the next, and ends in a dawn or a red gloom. */
#pragma once

#include "client/render/renderer.h"
#include "client/views/raft/moment.h"

/* `fury` is from 0 to 1: how far the boss has turned the sky. */
Atmosphere weather_over(const Moment *moment, float fury);
