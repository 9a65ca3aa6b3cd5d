/* The HubClient that uses the network. */
#include "proto/hub/hub.h"

#include <curl/curl.h>
#include <signal.h>

enum {
    CONNECT_TIMEOUT_S = 10,
    TOTAL_TIMEOUT_S = 180, /* a large replay on a slow line, behind a full queue of checks */
    POLL_MS = 50,
    RETRY_AFTER_MAX_S = 24 * 60 * 60,
};

static size_t take_piece(char *piece, size_t size, size_t count, void *context) {
    Buffer *body = context;
    if (body->size + size * count > FETCH_BYTES_MAX) {
        return 0;
    }
    buffer_append(body, piece, size * count);
    return size * count;
}

static void set_options(CURL *curl, const HubRequest *request, HubReply *reply) {
    curl_easy_setopt(curl, CURLOPT_URL, request->url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "slipwake/" SLIPWAKE_VERSION);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_TIMEOUT_S);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)TOTAL_TIMEOUT_S);
    curl_easy_setopt(curl, CURLOPT_SSLVERSION, (long)CURL_SSLVERSION_TLSv1_2);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_piece);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &reply->body);
    if (request->ca_file && request->ca_file[0]) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, request->ca_file);
        curl_easy_setopt(curl, CURLOPT_CAPATH, NULL);
    }
    if (request->body.size > 0) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body.size);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request->body.data);
    }
}

/* A proxy named in the environment cannot reach this machine's loopback. */
static void keep_loopback_direct(CURL *curl, const char *url) {
    CURLU *parts = curl_url();
    char *host = NULL;
    if (parts && curl_url_set(parts, CURLUPART_URL, url, 0) == CURLUE_OK &&
        curl_url_get(parts, CURLUPART_HOST, &host, 0) == CURLUE_OK &&
        (text_equal(host, "localhost") || text_equal(host, "127.0.0.1") ||
         text_equal(host, "[::1]"))) {
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
    }
    curl_free(host);
    curl_url_cleanup(parts);
}

static CURLcode perform(CURL *curl, const atomic_bool *cancel) {
    CURLM *multi = curl_multi_init();
    curl_multi_add_handle(multi, curl);
    int running = 1;
    while (curl_multi_perform(multi, &running) == CURLM_OK && running > 0 &&
           !(cancel && atomic_load(cancel))) {
        curl_multi_poll(multi, NULL, 0, POLL_MS, NULL);
    }
    int left = 0;
    const CURLMsg *ending = curl_multi_info_read(multi, &left);
    CURLcode code = ending ? ending->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(multi, curl);
    curl_multi_cleanup(multi);
    return code;
}

static void read_status(CURL *curl, HubReply *reply) {
    long status = 0;
    curl_off_t wait_s = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &wait_s);
    reply->status = (int)status;
    if (wait_s > 0) {
        reply->retry_after_s = (int32_t)(wait_s < RETRY_AFTER_MAX_S ? wait_s : RETRY_AFTER_MAX_S);
    }
}

static bool exchange(void *context, const HubRequest *request, HubReply *reply, Error *error) {
    (void)context;
    *reply = (HubReply){0};
    CURL *curl = curl_easy_init();
    if (!curl) {
        return error_set(error, "libcurl cannot start");
    }
    char detail[CURL_ERROR_SIZE] = "";
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/octet-stream");
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, request->body.size > 0 ? headers : NULL);
    set_options(curl, request, reply);
    keep_loopback_direct(curl, request->url);

    CURLcode code = perform(curl, request->cancel);
    read_status(curl, reply);
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    if (code == CURLE_OK) {
        return true;
    }
    buffer_free(&reply->body);
    if (code == CURLE_WRITE_ERROR) {
        return error_set(error, "the reply is over %d MiB", FETCH_BYTES_MAX / MIB);
    }
    return error_set(error, "%s", detail[0] ? detail : curl_easy_strerror(code));
}

HubClient hub_client_curl(void) {
    signal(SIGPIPE, SIG_IGN);
    curl_global_init(CURL_GLOBAL_DEFAULT);
    return (HubClient){.exchange = exchange};
}

static bool has_part(CURLU *parts, CURLUPart which) {
    char *part = NULL;
    bool present = curl_url_get(parts, which, &part, 0) == CURLUE_OK;
    curl_free(part);
    return present;
}

bool hub_check_url(const char *url, Error *error) {
    CURLU *parts = curl_url();
    bool good = (text_starts_with(url, "https://") || text_starts_with(url, "http://")) &&
                strlen(url) < HUB_URL_SIZE && !strpbrk(url, "?#") &&
                curl_url_set(parts, CURLUPART_URL, url, 0) == CURLUE_OK;
    /* The URL is shown in logs and to players. */
    bool has_secret = good && has_part(parts, CURLUPART_USER);
    curl_url_cleanup(parts);
    if (has_secret) {
        return error_set(error, "a hub's URL takes no user name or password");
    }
    return good || error_set(error, "\"%s\" is not a URL such as https://hub.example.org", url);
}
