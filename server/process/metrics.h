/* metrics.h: vitals in Prometheus's text format. Every label takes its values from a fixed list,
 * so the number of series does not depend on who plays. */
#pragma once

#include "server/process/vitals.h"

void metrics_write(const Vitals *vitals, int64_t now_us, Buffer *out);
