/* usage.h: what the operating system says that a process has used. */
#pragma once

/* User and system time of all its threads. 0 is this process. */
double usage_cpu_ms(int pid);
/* Sleeps for that long. */
double usage_cpu_ms_per_s(int pid, int seconds);
double usage_resident_mib(int pid);
