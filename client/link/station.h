/* station.h: a Link as a venue's station. It goes where staff send it: it waits in its arena's
 * room, and gets a seat when a session starts. LinkStatus.station says what the server knows. */
#pragma once

#include "client/link/link.h"

/* In place of link_join. Give the link `persistent`, so that it outlasts the server. */
void link_be_station(Link *link, const char *name);
void link_report(Link *link, const StationReport *report);
/* Raises a call for help, or takes it back. */
void link_call_help(Link *link, bool wanted);

/* Each frame, in the arena's frame, from an aligned headset. It is sent at the next update. */
void link_set_body(Link *link, const Body *body, int64_t taken_us);
/* The newest news of the others, with ages as of now. False if there has been none. When the link
 * is down, everyone is `lost`. A spectator of an arena gets this too. */
bool link_floor(const Link *link, int64_t now_us, Floor *floor);
