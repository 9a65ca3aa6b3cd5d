#include "server/console/handlers.h"
#include "server/console/show.h"

enum { USAGE_COLUMNS = 28, TERMINAL_COLUMNS = 80 };

/* What a usage line's words stand for, where they do not say it themselves. */
static const struct {
    const char *kind;
    const char *meaning;
} glossary[] = {
    {"PLAYER", "an id from `players`, or a name"},
    {"WHO", "a player's id or name (their key is banned), a key, 192.0.2.7 or 192.0.2.0/24"},
    {"BAN", "a key, an address or a name from `bans`"},
    {"SPAN", "90s, 15m, 12h, 7d, 2w or forever"},
    {"LEVEL", "debug, info, warning or error"},
    {"SETTING", "a name from `get`"},
    {"COURSE", "a name from `courses`"},
};

static void add_glossary(cJSON *row, const Command *command) {
    cJSON *words = cJSON_AddObjectToObject(row, "words");
    Arguments arguments = arguments_of_usage(command->for_scores ? "" : command->usage);
    for (int i = 0; i < arguments.count; i++) {
        for (int entry = 0; entry < COUNT_OF(glossary); entry++) {
            if (text_equal(glossary[entry].kind, arguments.parameters[i].kind)) {
                cJSON_AddStringToObject(words, glossary[entry].kind, glossary[entry].meaning);
            }
        }
    }
}

static cJSON *build_help(Call *call) {
    const char *wanted = call_text(call, "COMMAND");
    if (wanted && !command_find(wanted, &(Command){0}, &call->error)) {
        return NULL;
    }
    cJSON *list = cJSON_CreateArray();
    const char *section = "";
    for (int i = 0; i < command_count(); i++) {
        Command command = command_at(i);
        section = command.section ? command.section : section;
        if (!wanted || text_equal(wanted, command.name)) {
            cJSON *row = add_row(list);
            cJSON_AddStringToObject(row, "name", command.name);
            cJSON_AddStringToObject(row, "usage", command.usage);
            cJSON_AddStringToObject(row, "help", command.help);
            cJSON_AddStringToObject(row, "section", section);
            cJSON_AddBoolToObject(row, "changes", command.effect == CHANGES);
            add_glossary(row, &command);
        }
    }
    return object_with("commands", list);
}

void run_help(Call *call) {
    call_build(call, build_help, NULL);
}

static void show_one(const cJSON *row, Buffer *text) {
    buffer_printf(text, "%s %s\n  %s\n", text_at(row, "name"), text_at(row, "usage"),
                  text_at(row, "help"));
    for (const cJSON *word = value_at(row, "words")->child; word; word = word->next) {
        buffer_printf(text, "  %s is %s\n", word->string, word->valuestring);
    }
}

void show_help(const cJSON *result, Buffer *text) {
    const cJSON *first = value_at(result, "commands")->child;
    if (!first->next) {
        show_one(first, text);
        return;
    }
    const char *section = "";
    for (const cJSON *row = first; row; row = row->next) {
        if (!text_equal(section, text_at(row, "section"))) {
            section = text_at(row, "section");
            buffer_printf(text, "%s%s\n", row == first ? "" : "\n", section);
        }
        char usage[2 * TERMINAL_COLUMNS];
        text_format(usage, sizeof usage, "%s %s", text_at(row, "name"), text_at(row, "usage"));
        if (strlen(usage) >= USAGE_COLUMNS) {
            buffer_printf(text, "  %s\n", usage);
            usage[0] = '\0';
        }
        buffer_printf(text, "  %-*s%s\n", USAGE_COLUMNS, usage, text_at(row, "help"));
    }
}
