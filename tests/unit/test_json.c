#include "shared/content/json.h"
#include "tests/support/test.h"

typedef struct {
    float mass_kg;
} Part;

typedef struct {
    int32_t laps;
    int32_t part_count;
    Part parts[2];
    char title[8];
} Sample;

static const SchemaRow part_rows[] = {SCHEMA_FLOAT(Part, mass_kg, 0.1f, 10)};
static const Schema part_schema = SCHEMA_OF(part_rows);
static const SchemaRow sample_rows[] = {
    SCHEMA_INT(Sample, laps, 1, 20),
    SCHEMA_LIST(Sample, parts, part_count, 0, &part_schema, .optional = true),
    SCHEMA_TEXT(Sample, title, .optional = true),
};
static const Schema sample_schema = SCHEMA_OF(sample_rows);

static bool bind(const char *text, Sample *sample, Error *error) {
    cJSON *root = json_parse(text, "f", error);
    bool bound = root && json_take_version(root, 1, "f", error) &&
                 json_bind(root, &sample_schema, sample, BIND_WHOLE, "f", error);
    cJSON_Delete(root);
    return bound;
}

TEST(comments_and_trailing_commas_are_accepted) {
    Sample sample = {0};
    Error error;
    assert_that(bind("// a\n{\"laps\": 3, /* , } */ \"title\": \"a//b\",\n"
                     "\"parts\": [{\"mass_kg\": 0.1,},],}",
                     &sample, &error),
                "%s", error.text);
    assert_int_equal(sample.laps, 3);
    assert_int_equal(sample.part_count, 1);
    assert_string_equal(sample.title, "a//b");
}

TEST(each_mistake_is_named_with_its_line) {
    const char *cases[][2] = {
        {"{\n\"laps\": 0}", "f:2: laps must be 1 to 20, got 0"},
        {"{\"laps\": 1.5}", "f:1: laps must be a whole number"},
        {"{\"laps\": \"2\"}", "without quotes"},
        {"{\"laps\": 1e999}", "must be 1 to 20"},
        {"/*\n*/{\n\"lasp\": 1}", "f:3: unknown key \"lasp\"; did you mean \"laps\"?"},
        {"{\"laps\": 1,\n\"laps\": 2}", "f:2: laps is given twice"},
        {"{\"laps\": 1, \"parts\": [{\"mass_kg\": 1},\n{}]}", "f:2: \"mass_kg\" is missing"},
        {"{\"laps\": 1\n\"title\": \"x\"}", "f:2: is not valid JSON"},
        {"{\"laps\": 1} x", "f:1: is not valid JSON"},
        {"{\"laps\": 1", "ends too early"},
        {"{\"title\": \"a\\u0000b\"}", "four hex digits"},
        {"{\"version\": 2}", "reads up to 1"},
        {"{} /* x", "never closed"},
        {" \n", "f: is empty"},
        {"{\"version\": 1,\n\"version\": 2}", "f:2: version is given twice, first on line 1"},
        {"{\"parts\": [{\"a\": 1,\n\"b\": 1,\n\"a\": 1}]}", "f:3: a is given twice"},
        {"{\n\"laps\": 1,5}", "f:2: a number has no comma in it"},
        {"{\"parts\": [1,5]}", "f:1: this must be an object"},
        {"{\n'laps': 1}", "f:2: text goes between straight double quotes"},
        {"{\n\u201claps\u201d: 1}", "f:2: text goes between straight double quotes"},
        {"{\n# three\n\"laps\": 3}", "f:2: a comment begins with //"},
        {"{\n\"title\": \"C:\\Games\"}", "f:2: write \\\\ for a backslash"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Sample sample = {0};
        Error error;
        assert_false(bind(cases[i][0], &sample, &error));
        assert_contains(error.text, cases[i][1]);
    }
}

TEST(text_files_may_have_a_mark_and_any_line_ends) {
    Path folder = test_folder();
    Buffer text = {0};
    Error error;
    Path path = test_write(&folder, "a", "\xEF\xBB\xBFx\r\ny\rz");
    assert_true(source_read_text(path.text, &text, &error));
    assert_string_equal(buffer_text(&text), "x\ny\nz");
    path = test_write(&folder, "b", "\xFF\xFE\xE5\x65\x2C\x67");
    assert_true(source_read_text(path.text, &text, &error));
    assert_string_equal(buffer_text(&text), "日本");
    path = test_write(&folder, "c", "fine\ncaf\xE9");
    assert_false(source_read_text(path.text, &text, &error));
    assert_contains(error.text, "c:2: is not UTF-8");
    buffer_free(&text);
}
