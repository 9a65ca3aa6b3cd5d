#include "proto/console/columns.h"
#include "proto/host/calendar.h"
#include "server/console/command.h"
#include "shared/core/memory.h"

#include <stdarg.h>

enum { SETTING_NAME_SIZE = 64 };

/* --- Answering --- */

static void render(void *job) {
    Call *call = job;
    if (call->build) {
        call->result = call->build(call);
        call->status = call->result ? EXIT_DONE : EXIT_FAILED;
    }
    if (call->result && !call->wants_json && call->command.show) {
        call->command.show(call->result, &call->text);
    } else if (call->result && !call->command.for_scores && !call->command.show) {
        buffer_printf(&call->text, "%s\n", text_at(call->result, "message"));
    }
    call->caller.encode(call, &call->wire);
    /* A long result is slow to free, too. */
    cJSON_Delete(call->result);
    call->result = NULL;
}

static void mark_answered(void *job) {
    ((Call *)job)->answered = true;
}

static void send_answer(Call *call) {
    if (!jobs_submit(call->jobs, render, mark_answered, call)) {
        render(call);
        mark_answered(call);
    }
}

/* Unknown names count, since a misspelt password is still a password. */
static bool is_secret(const char *word) {
    char name[SETTING_NAME_SIZE];
    text_format(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    const Setting *setting = setting_find(name, &(Error){0});
    return !setting || setting->type == SETTING_SECRET;
}

static void describe_settings(const Call *call, Buffer *action) {
    bool in_pairs = strchr(call->words[0], '=') != NULL;
    for (int i = 0; i < call->word_count; i++) {
        const char *word = call->words[i];
        if (!is_secret(call->words[in_pairs ? i : 0]) || (!in_pairs && i == 0)) {
            line_append(action, word);
        } else {
            const char *equals = in_pairs ? strchr(word, '=') : NULL;
            buffer_printf(action, " %.*s(hidden)", equals ? (int)(equals + 1 - word) : 0, word);
        }
    }
}

static void record_change(const Call *call) {
    Buffer action = {0};
    line_append(&action, call->command.name);
    if (text_equal(call->command.name, "set")) {
        describe_settings(call, &action);
    } else {
        for (int i = 0; i < call->word_count; i++) {
            line_append(&action, call->words[i]);
        }
    }
    /* An id means nothing a day later, so the answer, which names the player, goes in too. */
    const char *message = text_at(call->result, "message");
    audit_record(&call->process->audit, &call->caller.actor, buffer_text(&action),
                 call->status == EXIT_DONE, call->status == EXIT_DONE ? message : call->error.text);
    buffer_free(&action);
}

static void finish(Call *call, ExitStatus status) {
    call->status = status;
    if (call->command.effect == CHANGES && status != EXIT_USAGE) {
        record_change(call);
    }
    send_answer(call);
}

void call_reply(Call *call, cJSON *result) {
    call->result = result;
    finish(call, EXIT_DONE);
}

void call_build(Call *call, Builder *build, void *data) {
    call->build = build;
    call->data = data;
    finish(call, EXIT_DONE);
}

void call_fail(Call *call) {
    finish(call, EXIT_FAILED);
}

void call_fail_usage(Call *call) {
    const Command *command = &call->command;
    if (command->name) {
        error_set(&call->error, "%s; usage: %s%s%s", call->error.text, command->name,
                  command->usage[0] ? " " : "", command->usage);
    }
    finish(call, EXIT_USAGE);
}

void call_conclude(Call *call, bool done, const char *format, ...) {
    if (!done) {
        call_fail(call);
        return;
    }
    char message[CELL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    text_copy_printable(message, sizeof message, message);
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "message", message);
    call_reply(call, result);
}

bool call_on_disk(Call *call, JobStep *work, JobStep *done) {
    if (jobs_submit(call->process->disk_jobs, work, done, call)) {
        return true;
    }
    error_set(&call->error, "the disk is too far behind; try again");
    call_fail(call);
    return false;
}

/* --- Asking --- */

const char *call_text(const Call *call, const char *name) {
    for (int i = 0; i < call->arguments.count; i++) {
        const Parameter *parameter = &call->arguments.parameters[i];
        if (text_equal(parameter->key[0] ? parameter->key : parameter->kind, name)) {
            return parameter->value;
        }
    }
    return NULL;
}

int32_t call_number(const Call *call, const char *name, int32_t otherwise) {
    const char *text = call_text(call, name);
    int64_t number = 0;
    return text && text_to_int(text, &number) ? (int32_t)number : otherwise;
}

int64_t call_span_s(const Call *call, const char *name) {
    const char *text = call_text(call, name);
    int64_t seconds = 0;
    return text && calendar_parse_span(text, &seconds) ? seconds : 0;
}

static bool take_page(Call *call, const char *word) {
    int64_t page = 0;
    bool found = call->caller.paged && text_starts_with(word, "page=") &&
                 text_to_int(word + strlen("page="), &page) && page >= 1 && page <= INT32_MAX;
    call->page = found ? (int)page : 1;
    return found;
}

/* Leaves the command's own words in call->words. */
static void take_manner(Call *call) {
    const char *const *words = call->line.words;
    int count = call->line.count;
    if (count > 0 && text_starts_with(words[0], LOCAL_FOLDER_WORD "/")) {
        call->folder = *words++ + strlen(LOCAL_FOLDER_WORD);
        count--;
    }
    if (count > 0 && text_equal(words[0], "--json")) {
        call->wants_json = true;
        words++;
        count--;
    } else if (count > 0 && text_equal(words[count - 1], "--json")) {
        call->wants_json = true;
        count--;
    }
    if (count > 1 && take_page(call, words[count - 1])) {
        count--;
    }
    call->words = words;
    call->word_count = count;
}

static bool check_arguments(Call *call) {
    const ScoresCommand *row = call->command.for_scores;
    if (row) {
        return (call->word_count >= row->arguments_min && call->word_count <= row->arguments_max) ||
               error_set(&call->error, "there are too %s words",
                         call->word_count < row->arguments_min ? "few" : "many");
    }
    call->arguments = arguments_of_usage(call->command.usage);
    return arguments_take(&call->arguments, call->words, call->word_count, &call->error) &&
           arguments_are_whole(&call->arguments, &call->error);
}

static void run(Call *call) {
    const char *name = *call->words++;
    call->word_count--;
    if (!command_find(name, &call->command, &call->error) || !check_arguments(call)) {
        call_fail_usage(call);
    } else if (call->command.effect == CHANGES && call->caller.access < ACCESS_REMOTE) {
        error_set(&call->error, "%s changes things, and this password may only read", name);
        call_fail(call);
    } else {
        call->command.handler(call);
    }
}

Call *call_begin(Process *process, Jobs *jobs, const Caller *caller, const char *line) {
    Call *call = NEW(Call);
    *call = (Call){.process = process, .jobs = jobs, .caller = *caller, .page = 1};
    bool split = line_split(line, &call->line, &call->error);
    take_manner(call);
    if (!split) {
        call_fail_usage(call);
    } else if (call->word_count == 0) {
        send_answer(call);
    } else {
        run(call);
    }
    return call;
}

void call_free(Call *call) {
    line_free(&call->line);
    arguments_free(&call->arguments);
    buffer_free(&call->text);
    buffer_free(&call->wire);
    free(call->data);
    free(call);
}
