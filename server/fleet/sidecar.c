#include "server/fleet/sidecar.h"

#include "shared/core/memory.h"
#include "shared/core/text.h"

#include <curl/curl.h>

/* Kubernetes allows an object 256 KiB of annotations. */
enum { ANSWER_BYTES_MAX = MIB, URL_SIZE = 128 };

/* One handle for every request, so that they share a connection. */
typedef struct {
    CURL *curl;
    struct curl_slist *headers;
    uint16_t port;
} Line;

bool sidecar_port_parse(const char *variable, uint16_t *port, Error *error) {
    int64_t number = SIDECAR_DEFAULT_PORT;
    if (variable && !(text_to_int(variable, &number) && number > 0 && number <= UINT16_MAX)) {
        return error_set(error, SIDECAR_PORT_VARIABLE " must be a port, 1 to %d, got \"%s\"",
                         UINT16_MAX, variable);
    }
    *port = (uint16_t)number;
    return true;
}

static size_t take_piece(char *piece, size_t size, size_t count, void *context) {
    Buffer *answer = context;
    if (answer->size + size * count > ANSWER_BYTES_MAX) {
        return 0;
    }
    buffer_append(answer, piece, size * count);
    return size * count;
}

static int exchange(void *context, const SidecarRequest *request, Buffer *answer, Error *error) {
    const Line *line = context;
    CURL *curl = line->curl;
    char url[URL_SIZE];
    text_format(url, sizeof url, "http://127.0.0.1:%u%s", line->port, request->path);
    curl_easy_reset(curl);
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(curl, CURLOPT_PROXY, ""); /* whatever the environment names */
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "slipwake/" SLIPWAKE_VERSION);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)SIDECAR_TIMEOUT_MS);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_piece);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, answer);
    if (request->body) {
        curl_easy_setopt(curl, CURLOPT_HTTPHEADER, line->headers);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request->body);
    }
    CURLcode code = curl_easy_perform(curl);
    if (code != CURLE_OK) {
        error_set(error, "port %u: %s", line->port,
                  code == CURLE_WRITE_ERROR ? "the answer is too large" : curl_easy_strerror(code));
        return 0;
    }
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    return (int)status;
}

static void destroy(void *context) {
    Line *line = context;
    curl_easy_cleanup(line->curl);
    curl_slist_free_all(line->headers);
    free(line);
}

bool sidecar_open(uint16_t port, Sidecar *sidecar, Error *error) {
    CURL *curl = curl_easy_init();
    if (!curl) {
        return error_set(error, "libcurl cannot start");
    }
    Line *line = NEW(Line);
    *line = (Line){curl, curl_slist_append(NULL, "Content-Type: application/json"), port};
    *sidecar = (Sidecar){line, exchange, destroy};
    return true;
}
