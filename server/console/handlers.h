/* handlers.h: what the rows of the command table point to, by the file that has it. */
#pragma once

#include "server/console/command.h"

/* help.c, complete.c */
Handler run_help, run_complete, run_courses;
Show show_help, show_words;

/* look.c */
Handler run_status, run_rooms, run_room, run_players, run_overview;
Show show_status, show_rooms, show_room, show_players, show_overview;

/* history.c */
Handler run_log, run_warnings, run_follow, run_audit;
Show show_log, show_audit;
/* The caller owns the array. */
cJSON *warnings_json(Log *log);

/* people.c */
Handler run_say, run_kick, run_ban, run_unban, run_bans;
Show show_bans;

/* rooms.c */
Handler run_create, run_start, run_pause, run_resume, run_end, run_close;
Handler run_add_bots, run_remove_bots;
bool find_room(const Server *server, const char *name, RoomInfo *room, Error *error);

/* venue.c */
Handler run_venue, run_session, run_extend, run_dismiss, run_handover, run_realign, run_answer;
Handler run_enrol, run_unenrol, run_ledger;
Show show_venue, show_ledger;

/* control.c */
Handler run_get, run_set, run_reset, run_reload, run_drain, run_shutdown;
Show show_settings;

/* boards.c */
Handler run_for_scores;
