#include "client/ctl/prompt.h"

#include "client/ctl/top.h"
#include "proto/console/columns.h"
#include "proto/console/line.h"
#include "proto/host/files.h"
#include "shared/core/text.h"

#include <errno.h>
#include <histedit.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { HISTORY_LINES = 1000, LIST_COLUMNS = 78 };

/* --- Completion --- */

/* Where the last word begins, and whether its quote is still open. */
static size_t last_word_start(const char *text, bool *quoted) {
    size_t start = 0;
    *quoted = false;
    for (size_t i = 0; text[i]; i++) {
        if (*quoted && text[i] == '\\' && text[i + 1]) {
            i++;
        } else if (text[i] == '"') {
            *quoted = !*quoted;
        } else if (text[i] == ' ' && !*quoted) {
            start = i + 1;
        }
    }
    return start;
}

static cJSON *ask_for_words(Remote *remote, const char *typed) {
    bool quoted = false;
    bool begun = typed[last_word_start(typed, &quoted)] != '\0';
    Buffer line = {0};
    Error ignored;
    buffer_printf(&line, "complete %s%s%s", typed, quoted ? "\"" : "", begun ? "" : "\"\"");
    bool sent =
        remote_ensure(remote, &ignored) && remote_send(remote, buffer_text(&line), true, &ignored);
    buffer_free(&line);
    return sent ? remote_wait(remote, false, &ignored) : NULL;
}

static Cell common_start(const cJSON *first) {
    Cell common = cell_of(first);
    for (const cJSON *word = first->next; word; word = word->next) {
        Cell other = cell_of(word);
        size_t same = 0;
        while (common.text[same] && common.text[same] == other.text[same]) {
            same++;
        }
        /* A copy into so small a place is cut between characters. */
        text_copy(common.text, same + 1, other.text);
    }
    return common;
}

static int count_characters(const char *text) {
    int count = 0;
    for (; *text; count++) {
        text_next_character(&text);
    }
    return count;
}

static void list_words(const cJSON *first) {
    int column = 0;
    putchar('\n');
    for (const cJSON *word = first; word; word = word->next) {
        Cell cell = cell_of(word);
        int width = columns_width(cell.text) + 2;
        bool wraps = column > 0 && column + width > LIST_COLUMNS;
        printf("%s%s  ", wraps ? "\n" : "", cell.text);
        column = wraps ? width : column + width;
    }
    putchar('\n');
}

/* True if it added anything to what was typed. */
static bool replace_word(EditLine *editor, const char *typed, const cJSON *first) {
    bool quoted = false;
    const char *old = typed + last_word_start(typed, &quoted);
    Cell common = common_start(first);
    Buffer word = {0};
    line_append(&word, common.text);
    if (first->next && word.data[word.size - 1] == '"') {
        buffer_truncate(&word, common.text[0] ? word.size - 1 : 0);
    } else if (!first->next && !text_ends_with(common.text, "=")) {
        buffer_printf(&word, " ");
    }
    bool grew = word.size > strlen(old);
    if (grew) {
        el_deletestr(editor, count_characters(old));
        el_insertstr(editor, buffer_text(&word));
    }
    buffer_free(&word);
    return grew;
}

static unsigned char complete(EditLine *editor, int key) {
    (void)key;
    void *remote = NULL;
    el_get(editor, EL_CLIENTDATA, &remote);
    const LineInfo *line = el_line(editor);
    Buffer typed = {0};
    buffer_append(&typed, line->buffer, (size_t)(line->cursor - line->buffer));
    cJSON *reply = ask_for_words(remote, buffer_text(&typed));
    const cJSON *first = cJSON_GetArrayItem(value_at(reply, "result.words"), 0);
    if (first && !replace_word(editor, buffer_text(&typed), first)) {
        list_words(first);
    }
    cJSON_Delete(reply);
    buffer_free(&typed);
    return first ? CC_REDISPLAY : CC_ERROR;
}

/* --- The prompt --- */

static const char *prompt_text(EditLine *editor) {
    (void)editor;
    return "slipwake> ";
}

/* Its only effect is to end whichever wait it arrives in. */
static void interrupt(int signal_number) {
    (void)signal_number;
}

static EditLine *open_editor(Remote *remote, History *past) {
    EditLine *editor = el_init("slipwake-ctl", stdin, stdout, stderr);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_PROMPT, prompt_text);
    el_set(editor, EL_HIST, history, past);
    el_set(editor, EL_CLIENTDATA, remote);
    /* The narrow form of this one leaks its copies of the two texts. */
    el_wset(editor, EL_ADDFN, L"complete", L"complete a word", complete);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_source(editor, NULL);
    return editor;
}

/* `path` is "" where the history cannot be kept. */
static History *open_history(char path[PATH_SIZE]) {
    char folder[PATH_SIZE];
    Error ignored;
    HistEvent event;
    History *past = history_init();
    history(past, &event, H_SETSIZE, HISTORY_LINES);
    history(past, &event, H_SETUNIQUE, 1);
    if (files_user_folder(folder, "ctl", &ignored) && files_make_folder(folder, &ignored) &&
        files_join(path, folder, "history", &ignored)) {
        history(past, &event, H_LOAD, path);
    } else {
        path[0] = '\0';
    }
    return past;
}

static void remember(History *past, const char *path, const char *line) {
    HistEvent event;
    if (!strcasestr(line, "passw")) {
        history(past, &event, H_ENTER, line);
        history(past, &event, H_SAVE, path);
    }
}

static void trim(const char *text, Buffer *line) {
    buffer_assign(line, bytes_of_text(text + strspn(text, " \t")));
    while (line->size > 0 && strchr(" \t\r\n", line->data[line->size - 1])) {
        buffer_truncate(line, line->size - 1);
    }
}

/* False at the end of input. Ctrl-C gives an empty line. */
static bool read_line(EditLine *editor, Buffer *line) {
    int count = 0;
    const char *text = el_gets(editor, &count);
    bool interrupted = !text && count < 0 && errno == EINTR;
    if (!text) {
        putchar('\n');
    }
    trim(text ? text : "", line);
    return text || interrupted;
}

ExitStatus prompt_run(Remote *remote, bool as_json) {
    char history_path[PATH_SIZE];
    History *past = open_history(history_path);
    EditLine *editor = open_editor(remote, past);
    Buffer typed = {0};
    Error error;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = interrupt}, NULL);
    printf("%s\nTab completes. Try help, top and quit.\n", remote->folder);
    while (read_line(editor, &typed)) {
        const char *line = buffer_text(&typed);
        if (text_equal(line, "quit") || text_equal(line, "exit")) {
            break;
        }
        if (!line[0]) {
            continue;
        }
        remember(past, history_path, line);
        if (!text_equal(line, "top")) {
            remote_run(remote, line, as_json);
        } else if (!top_run(remote, &error)) {
            fprintf(stderr, "slipwake-ctl: %s\n", error.text);
        }
    }
    buffer_free(&typed);
    el_end(editor);
    history_end(past);
    return EXIT_DONE;
}

ExitStatus script_run(Remote *remote, bool as_json) {
    char *text = NULL;
    size_t capacity = 0;
    Buffer line = {0};
    ExitStatus status = EXIT_DONE;
    while (status == EXIT_DONE && getline(&text, &capacity, stdin) >= 0) {
        trim(text, &line);
        if (line.size > 0 && line.data[0] != '#') {
            status = remote_run(remote, buffer_text(&line), as_json);
        }
    }
    free(text);
    buffer_free(&line);
    return status;
}
