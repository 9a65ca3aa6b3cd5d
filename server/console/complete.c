#include "server/console/handlers.h"
#include "server/console/show.h"
#include "shared/core/memory.h"

enum { OFFERS_MAX = LISTED_COURSES_MAX };

/* Gathers the words that begin as the typed one does. */
typedef struct {
    const char *list_name; /* in the result */
    const char *typed;
    char lead[PARAMETER_WORD_SIZE + 1]; /* the "key=" of a keyed argument, or "" */
    cJSON *words;
    int count;
    Library *library; /* these two only while courses are being listed */
    const Mode *mode;
} Offers;

static void offer(Offers *offers, const char *word) {
    char whole[CELL_SIZE];
    text_format(whole, sizeof whole, "%s%s", offers->lead, word);
    if (text_starts_with(whole, offers->typed) && offers->count < OFFERS_MAX) {
        cJSON_AddItemToArray(offers->words, cJSON_CreateString(whole));
        offers->count++;
    }
}

static void offer_commands(Offers *offers) {
    for (int i = 0; i < command_count(); i++) {
        offer(offers, command_at(i).name);
    }
}

static void offer_choices(Offers *offers, const char *choices) {
    while (*choices) {
        char word[PARAMETER_WORD_SIZE];
        size_t length = strcspn(choices, "|");
        text_format(word, sizeof word, "%.*s", (int)length, choices);
        offer(offers, word);
        choices += length + (choices[length] == '|');
    }
}

static void offer_values(Offers *offers, const char *setting_name) {
    const Setting *setting = setting_find(setting_name, &(Error){0});
    if (setting && setting->type == SETTING_SWITCH) {
        offer_choices(offers, "true|false");
    }
    for (int i = 0; setting && setting->type == SETTING_CHOICE && i <= setting->max; i++) {
        offer(offers, setting->choices[i]);
    }
}

static void offer_of_venue(Offers *offers, const Venue *venue, const char *kind) {
    bool stations = text_equal(kind, "STATION") || text_equal(kind, "SPARE");
    const ArenaPlan *arena = NULL;
    for (int i = 0; venue && (arena = venue_arena(venue, i)); i++) {
        if (text_equal(kind, "ARENA")) {
            offer(offers, arena->name);
        }
        for (int station = 0; stations && station < arena->station_count; station++) {
            offer(offers, arena->stations[station].name);
        }
    }
}

static void offer_of_server(Offers *offers, const Process *process, const char *kind) {
    offer_of_venue(offers, process->venue, kind);
    bool players = text_equal(kind, "PLAYER") || text_equal(kind, "WHO");
    for (int i = 0; players && i < server_player_count(process->server); i++) {
        offer(offers, server_player(process->server, i).name);
    }
    for (int i = 0; text_equal(kind, "ROOM") && i < server_room_count(process->server); i++) {
        offer(offers, server_room(process->server, i).state.name);
    }
    for (int i = 0; text_equal(kind, "BAN") && i < process->bans.count; i++) {
        const Ban *ban = &process->bans.items[i];
        offer(offers, ban->name[0] ? ban->name : ban_target_text(&ban->target).text);
    }
}

static void offer_of_tables(Offers *offers, const char *kind) {
    for (int i = 0; text_equal(kind, "SETTING") && i < setting_count(); i++) {
        offer(offers, setting_at(i)->name);
    }
    for (int i = 0; text_equal(kind, "MODE") && i < mode_count(); i++) {
        offer(offers, mode_at(i)->name);
    }
    for (int i = 0; text_equal(kind, "LEVEL") && i < LOG_LEVEL_COUNT; i++) {
        offer(offers, log_level_names[i]);
    }
    if (text_equal(kind, "COMMAND")) {
        offer_commands(offers);
    }
    if (strchr(kind, '|')) {
        offer_choices(offers, kind);
    }
}

static void offer_keys(Offers *offers, const Arguments *arguments) {
    for (int i = 0; i < arguments->count; i++) {
        const Parameter *parameter = &arguments->parameters[i];
        char word[PARAMETER_WORD_SIZE + 1];
        text_format(word, sizeof word, "%s=", parameter->key);
        if (parameter->key[0] && !parameter->value) {
            offer(offers, word);
        }
    }
}

static const Mode *mode_given(Arguments *arguments) {
    const Parameter *mode = arguments_keyed(arguments, "mode=");
    return mode && mode->value ? mode_find(mode->value, &(Error){0}) : mode_at(0);
}

static void offer_arguments(Offers *offers, const Call *call, Arguments *arguments) {
    const Parameter *keyed = arguments_keyed(arguments, offers->typed);
    const Parameter *parameter = keyed ? keyed : arguments_next(arguments);
    if (keyed) {
        text_format(offers->lead, sizeof offers->lead, "%s=", keyed->key);
    } else if (arguments->rest.size == 0) {
        offer_keys(offers, arguments);
    }
    const char *kind = parameter ? parameter->kind : "";
    offer_of_server(offers, call->process, kind);
    offer_of_tables(offers, kind);
    if (text_equal(kind, "VALUE")) {
        offer_values(offers, call->words[1]);
    }
    if (text_equal(kind, "COURSE")) {
        offers->mode = mode_given(arguments);
    }
}

static void list_courses(void *job) {
    Offers *offers = ((Call *)job)->data;
    CourseName *names = NEW_ARRAY(CourseName, LISTED_COURSES_MAX);
    int count = library_list(offers->library, offers->mode, names);
    for (int i = 0; i < count; i++) {
        offer(offers, names[i].text);
    }
    free(names);
}

static void reply_with_offers(void *job) {
    Call *call = job;
    Offers *offers = call->data;
    library_release(offers->library);
    call_reply(call, object_with(offers->list_name, offers->words));
}

static Offers *begin_offers(Call *call, const char *list_name, const char *typed) {
    Offers *offers = NEW(Offers);
    *offers = (Offers){list_name, typed, .words = cJSON_CreateArray()};
    call->data = offers;
    return offers;
}

static void end_offers(Call *call, Offers *offers) {
    if (!offers->mode) {
        reply_with_offers(call);
        return;
    }
    offers->library = library_hold(call->process->library);
    if (!call_on_disk(call, list_courses, reply_with_offers)) {
        library_release(offers->library);
        cJSON_Delete(offers->words);
    }
}

void run_complete(Call *call) {
    int count = call->word_count;
    Offers *offers = begin_offers(call, "words", count > 0 ? call->words[count - 1] : "");
    Command command;
    Error ignored;
    if (count <= 1) {
        offer_commands(offers);
    } else if (command_find(call->words[0], &command, &ignored) && !command.for_scores) {
        Arguments arguments = arguments_of_usage(command.usage);
        if (arguments_take(&arguments, call->words + 1, count - 2, &ignored)) {
            offer_arguments(offers, call, &arguments);
        }
        arguments_free(&arguments);
    }
    end_offers(call, offers);
}

void run_courses(Call *call) {
    const char *name = call_text(call, "MODE");
    const Mode *mode = name ? mode_find(name, &call->error) : mode_at(0);
    if (!mode) {
        call_fail(call);
        return;
    }
    Offers *offers = begin_offers(call, "courses", "");
    offers->mode = mode;
    end_offers(call, offers);
}

void show_words(const cJSON *result, Buffer *text) {
    for (const cJSON *word = result->child->child; word; word = word->next) {
        buffer_printf(text, "%s\n", word->valuestring);
    }
}
