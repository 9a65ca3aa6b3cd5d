#include "server/console/handlers.h"
#include "server/console/show.h"
#include "shared/core/memory.h"

/* --- get --- */

static void describe_setting(cJSON *row, const Setting *setting, const Config *config) {
    Buffer range = {0};
    setting_describe_range(setting, &range);
    cJSON_AddStringToObject(row, "name", setting->name);
    cJSON_AddItemToObject(row, "value", setting_json(setting, &config->settings));
    cJSON_AddStringToObject(row, "from", origin_name(config->origins[setting_index(setting)]));
    cJSON_AddBoolToObject(row, "needs_restart", setting->when == AT_RESTART);
    cJSON_AddStringToObject(row, "range", buffer_text(&range));
    cJSON_AddStringToObject(row, "help", setting->help);
    buffer_free(&range);
}

static cJSON *build_settings(Call *call) {
    const char *name = call_text(call, "SETTING");
    const Setting *wanted = name ? setting_find(name, &call->error) : NULL;
    if (name && !wanted) {
        return NULL;
    }
    cJSON *result = cJSON_CreateObject();
    if (wanted) {
        describe_setting(result, wanted, call->data);
        return result;
    }
    cJSON *list = cJSON_AddArrayToObject(result, "settings");
    for (int i = 0; i < setting_count(); i++) {
        describe_setting(add_row(list), setting_at(i), call->data);
    }
    return result;
}

void run_get(Call *call) {
    Config *config = NEW(Config);
    *config = call->process->config;
    call_build(call, build_settings, config);
}

void show_settings(const cJSON *result, Buffer *text) {
    static const Column columns[] = {
        {"SETTING", "name", ALIGN_LEFT},
        {"FROM", "from", ALIGN_LEFT},
        {"VALUE", "value", ALIGN_LEFT},
    };
    const cJSON *list = value_at(result, "settings");
    if (list) {
        show_table(text, list, columns, COUNT_OF(columns), "");
    } else {
        show_fields(text, result);
    }
}

/* --- set, reset --- */

typedef struct {
    Config wanted;
    bool touched[SETTINGS_MAX];
    bool sound;
} Change;

static bool touch(Call *call, Change *change, const Setting *setting) {
    const Process *process = call->process;
    change->touched[setting_index(setting)] = true;
    if (process_can_change(process, setting, &change->wanted.settings)) {
        return true;
    }
    if (setting->when == AT_RESTART) {
        return error_set(&call->error, "%s takes a restart, so change it in the config",
                         setting->name);
    }
    return error_set(&call->error, "%s can go above %d only with a restart", setting->name,
                     process->clients_opened_for);
}

static bool read_assignments(Call *call, Change *change) {
    Config *wanted = &change->wanted;
    if (!strchr(call->words[0], '=')) {
        const Setting *setting = config_assign(wanted, call->words[0], call_text(call, "VALUE"),
                                               FROM_CONSOLE, &call->error);
        return setting && touch(call, change, setting);
    }
    for (int i = 0; i < call->word_count; i++) {
        const Setting *setting =
            config_assign_pair(wanted, call->words[i], FROM_CONSOLE, &call->error);
        if (!setting || !touch(call, change, setting)) {
            return false;
        }
    }
    return true;
}

static void check_change(void *job) {
    Call *call = job;
    Change *change = call->data;
    change->sound = config_check(&change->wanted.settings, &call->error);
}

/* A reload may have come between, so only what was touched is laid over what is in force. */
static void apply_change(void *job) {
    Call *call = job;
    const Change *change = call->data;
    Config next = call->process->config;
    Buffer message = {0};
    for (int i = 0; i < setting_count(); i++) {
        if (change->touched[i]) {
            config_copy_setting(&next, &change->wanted, setting_at(i));
            cJSON *value = setting_json(setting_at(i), &next.settings);
            buffer_printf(&message, "%s%s is now %s", message.size ? "; " : "", setting_at(i)->name,
                          text_equal(cell_of(value).text, "-") ? "empty" : cell_of(value).text);
            cJSON_Delete(value);
        }
    }
    bool applied = change->sound && process_apply(call->process, &next, &call->error);
    call_conclude(call, applied, "%s", buffer_text(&message));
    buffer_free(&message);
}

static Change *begin_change(Call *call) {
    Change *change = NEW(Change);
    change->wanted = call->process->config;
    call->data = change;
    return change;
}

void run_set(Call *call) {
    if (!strchr(call->words[0], '=') && !call_text(call, "VALUE")) {
        error_set(&call->error, "VALUE is missing, and \"\" is the empty one");
        call_fail_usage(call);
    } else if (read_assignments(call, begin_change(call))) {
        call_on_disk(call, check_change, apply_change);
    } else {
        call_fail(call);
    }
}

void run_reset(Call *call) {
    const Setting *setting = setting_find(call_text(call, "SETTING"), &call->error);
    if (!setting) {
        call_fail(call);
        return;
    }
    Change *change = begin_change(call);
    change->touched[setting_index(setting)] = true;
    config_copy_setting(&change->wanted, &call->process->loaded, setting);
    call_on_disk(call, check_change, apply_change);
}

/* --- reload, drain, shutdown --- */

static void reply_with_reload(void *context, cJSON *report, const Error *error) {
    Call *call = context;
    if (report) {
        call_reply(call, report);
    } else {
        error_set(&call->error, "%s (the old values stay)", error->text);
        call_fail(call);
    }
}

void run_reload(Call *call) {
    reload_begin(call->process, &call->caller.actor, reply_with_reload, call);
}

void run_drain(Call *call) {
    Census census = census_take(call->process->server);
    int games = census.rooms_by_phase[PHASE_COUNTDOWN] + census.rooms_by_phase[PHASE_PLAYING];
    process_drain(call->process, call_span_s(call, "SPAN"));
    call_conclude(call, true, "draining: the server exits after %d running game%s", games,
                  games == 1 ? "" : "s");
}

void run_shutdown(Call *call) {
    call->process->stopping = true;
    call_conclude(call, true, "the server has stopped");
}
