#include "server/console/handlers.h"

#include <string.h>

static const Command rows[] = {
    {"status", "", READS, run_status, show_status,
     "whether all is well: problems, counts, ticks and traffic", .section = "Looking"},
    {"rooms", "", READS, run_rooms, show_rooms, .help = "list the rooms"},
    {"room", "ROOM", READS, run_room, show_room,
     .help = "one room and its seats; in JSON, its map"},
    {"players", "[ROOM]", READS, run_players, show_players,
     .help = "list the players and their links"},
    {"courses", "[MODE]", READS, run_courses, show_words, .help = "list a mode's courses"},
    {"overview", "[ROOM]", READS, run_overview, show_overview,
     .help = "all that top shows, at one moment"},
    {"log", "[COUNT] [level=LEVEL]", READS, run_log, show_log,
     .help = "the last lines of the log, 20 unless told"},
    {"warnings", "", READS, run_warnings, show_log, .help = "the last warnings and errors"},
    {"follow", "[level=LEVEL]", READS, run_follow, NULL,
     .help = "print the log as it is written; not over RCON"},
    {"audit", "[COUNT]", READS, run_audit, show_audit,
     .help = "the last changes, with who and when"},
    {"help", "[COMMAND]", READS, run_help, show_help, .help = "list the commands, or explain one"},
    {"complete", "[WORD...]", READS, run_complete, show_words,
     .help = "what the last word of a command could become"},

    {"say", "[room=ROOM] TEXT...", CHANGES, run_say, NULL,
     "show a notice to everyone, or to one room", .section = "Players"},
    {"kick", "PLAYER [REASON...]", CHANGES, run_kick, NULL,
     .help = "disconnect a player and free their seat"},
    {"ban", "WHO [SPAN] [REASON...]", CHANGES, run_ban, NULL,
     .help = "remove and keep out a player, a key or addresses"},
    {"unban", "BAN", CHANGES, run_unban, NULL, .help = "lift a ban"},
    {"bans", "", READS, run_bans, show_bans, .help = "list the bans"},

    {"create",
     "NAME [mode=MODE] [course=COURSE] [laps=N] [bots=N] [players=N] [limit=SPAN] "
     "[practice=yes|no]",
     CHANGES, run_create, NULL, "open a room that stays while empty", .section = "Rooms"},
    {"start", "ROOM", CHANGES, run_start, NULL, .help = "start a game now, whoever is ready"},
    {"pause", "ROOM", CHANGES, run_pause, NULL, .help = "freeze a game"},
    {"resume", "ROOM", CHANGES, run_resume, NULL, .help = "go on with a paused game"},
    {"end", "ROOM", CHANGES, run_end, NULL,
     .help = "end a game; whoever had finished keeps their result"},
    {"close", "ROOM", CHANGES, run_close, NULL, .help = "close a room; its players stay connected"},
    {"add-bots", "ROOM [COUNT]", CHANGES, run_add_bots, NULL,
     .help = "let more bots fill empty seats, one unless told"},
    {"remove-bots", "ROOM [COUNT]", CHANGES, run_remove_bots, NULL,
     .help = "take bots out, one unless told"},

    {"venue", "", READS, run_venue, show_venue, "each arena and station: who is ready, and why not",
     .section = "A venue"},
    {"session", "ARENA [limit=SPAN] [briefing=yes|no] [test=yes|no] NICKNAME...", CHANGES,
     run_session, NULL, .help = "start a party's session; pause, resume and end take the arena"},
    {"extend", "ARENA SPAN", CHANGES, run_extend, NULL, .help = "raise a session's time limit"},
    {"dismiss", "STATION", CHANGES, run_dismiss, NULL,
     .help = "take a player out of a session, and their marker off the floor"},
    {"handover", "STATION SPARE", CHANGES, run_handover, NULL,
     .help = "move a player's seat, avatar and score to a spare headset"},
    {"realign", "STATION", CHANGES, run_realign, NULL,
     .help = "have a headset touch the floor marks again"},
    {"answer", "STATION", CHANGES, run_answer, NULL, .help = "clear a call for help"},
    {"enrol", "STATION [CODE]", CHANGES, run_enrol, NULL,
     .help = "accept the machine that asks to be a station"},
    {"unenrol", "STATION", CHANGES, run_unenrol, NULL, .help = "forget a station's machine"},
    {"ledger", "[from=DAY] [to=DAY]", READS, run_ledger, show_ledger,
     .help = "sessions for billing, as CSV; days are as 2027-01-31"},

    {"get", "[SETTING]", READS, run_get, show_settings, "show settings, and where each came from",
     .section = "The server"},
    {"set", "SETTING [VALUE...]", CHANGES, run_set, NULL,
     .help = "change a setting until a restart; or several, as a=1 b=2"},
    {"reset", "SETTING", CHANGES, run_reset, NULL, .help = "undo a set"},
    {"reload", "", CHANGES, run_reload, NULL, .help = "read the config and the content again"},
    {"drain", "[SPAN]", CHANGES, run_drain, NULL,
     .help = "finish running games, within SPAN if given, then exit"},
    {"shutdown", "", CHANGES, run_shutdown, NULL, .help = "end games now, save results and exit"},
};

int command_count(void) {
    return COUNT_OF(rows) + scores_command_count();
}

Command command_at(int index) {
    if (index < COUNT_OF(rows)) {
        return rows[index];
    }
    const ScoresCommand *row = scores_command_at(index - COUNT_OF(rows));
    return (Command){.name = row->name,
                     .usage = row->usage,
                     .effect = row->changes || row->takes_path ? CHANGES : READS,
                     .handler = run_for_scores,
                     .help = row->help,
                     .section = index == COUNT_OF(rows) ? "Leaderboards" : NULL,
                     .for_scores = row};
}

bool command_find(const char *name, Command *command, Error *error) {
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < command_count(); i++) {
        if (text_equal(command_at(i).name, name)) {
            *command = command_at(i);
            return true;
        }
    }
    for (int i = 0; i < command_count(); i++) {
        suggestion_offer(&suggestion, command_at(i).name);
    }
    if (suggestion.best) {
        return error_set(error, "unknown command \"%s\"; did you mean \"%s\"?", name,
                         suggestion.best);
    }
    return error_set(error, "unknown command \"%s\"; help lists them", name);
}

static void append_table_cell(Buffer *markdown, const char *text) {
    for (; *text; text++) {
        buffer_printf(markdown, "%s%c", *text == '|' ? "\\" : "", *text);
    }
}

void commands_write_reference(Buffer *markdown) {
    for (int i = 0; i < command_count(); i++) {
        Command command = command_at(i);
        if (command.section) {
            buffer_printf(markdown, "\n## %s\n\n| Command | Does | Changes |\n|---|---|---|\n",
                          command.section);
        }
        buffer_printf(markdown, "| `%s%s", command.name, command.usage[0] ? " " : "");
        append_table_cell(markdown, command.usage);
        buffer_printf(markdown, "` | ");
        append_table_cell(markdown, command.help);
        buffer_printf(markdown, " | %s |\n", command.effect == CHANGES ? "yes" : "no");
    }
}
