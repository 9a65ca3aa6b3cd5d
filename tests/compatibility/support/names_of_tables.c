#include "server/console/command.h"
#include "tests/compatibility/support/names.h"

static void add_schema(Buffer *names, const char *place, const Schema *schema) {
    for (const SchemaRow *row = schema->rows; row < schema->rows + schema->count; row++) {
        if (row->inner) {
            add_schema(names, path_format("%s.%s", place, row->key).text, row->inner);
        } else {
            names_add(names, "tuning %s.%s", place, row->key);
        }
    }
}

/* With their number and order, for one field more is another protocol. */
static void add_fields(Buffer *names, const char *owner, const Field *fields, int count) {
    Buffer list = {0};
    for (const Field *field = fields; field < fields + count; field++) {
        buffer_printf(&list, " %d..%d/%d/%d", field->min, field->max, field->blend,
                      field->step_bits);
    }
    names_add(names, "wire %s:%s", owner, buffer_text(&list));
    buffer_free(&list);
}

static void add_mode(Buffer *names, const Mode *mode) {
    names_add(names, "wire %s: %d seats, %d inputs, %d kinds, %d events", mode->name,
              mode->seats_max, mode->input_count, mode->kind_count, mode->event_count);
    for (int i = 0; i < mode->input_count; i++) {
        const InputField *input = &mode->inputs[i];
        names_add(names, "wire %s input %d, %s: %d..%d/%d", mode->name, i, input->name, input->min,
                  input->max, input->step_bits);
    }
    for (int i = 0; i < mode->kind_count; i++) {
        const EntityKind *kind = &mode->kinds[i];
        add_fields(names, path_format("%s kind %d, %s", mode->name, i, kind->name).text,
                   kind->fields, kind->field_count);
    }
    for (int i = 0; i < mode->event_count; i++) {
        const EventKind *event = &mode->events[i];
        add_fields(names, path_format("%s event %d, %s", mode->name, i, event->name).text,
                   event->fields, event->field_count);
    }
    for (int i = 0; i < mode->variant_count; i++) {
        names_add(names, "wire %s variant %d: %s", mode->name, i, mode->variants[i]);
    }
    for (int i = 0; i < mode->stat_count; i++) {
        names_add(names, "wire %s stat %d: %s", mode->name, i, mode->stats[i]);
    }
    add_schema(names, mode->name, mode->tuning_schema);
}

/* Also each of its KEY=VALUE options. */
static void add_command(Buffer *names, Command command) {
    names_add(names, "command %s", command.name);
    for (const char *end = strchr(command.usage, '='); end; end = strchr(end + 1, '=')) {
        const char *start = end;
        while (start > command.usage && !strchr(" [", start[-1])) {
            start--;
        }
        names_add(names, "command %s %.*s=", command.name, (int)(end - start), start);
    }
}

void names_add_tables(Buffer *names) {
    for (int i = 0; i < setting_count(); i++) {
        names_add(names, "setting %s", setting_at(i)->name);
    }
    for (int i = 0; i < command_count(); i++) {
        add_command(names, command_at(i));
    }
    for (RefusalReason reason = 0; reason < REFUSAL_COUNT; reason++) {
        names_add(names, "wire refusal %d: %s", reason, refusal_word(reason));
    }
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        names_add(names, "wire phase %d: %s", phase, phase_name(phase));
    }
    for (int i = 0; i < mode_count(); i++) {
        add_mode(names, mode_at(i));
    }
}
