#include "server/net/attempts.h"

int attempts_failed(const Attempts *attempts, uint32_t host, int64_t now_us) {
    for (int i = 0; i < ATTEMPT_HOSTS; i++) {
        const HostAttempts *entry = &attempts->hosts[i];
        if (entry->count > 0 && entry->host == host) {
            return now_us - entry->last_us < (int64_t)ATTEMPT_WINDOW_S * US_PER_S ? entry->count
                                                                                  : 0;
        }
    }
    return 0;
}

void attempts_add_failure(Attempts *attempts, uint32_t host, int64_t now_us) {
    HostAttempts *chosen = &attempts->hosts[0];
    for (int i = 0; i < ATTEMPT_HOSTS; i++) {
        HostAttempts *entry = &attempts->hosts[i];
        if (entry->count == 0 || entry->host == host) {
            chosen = entry;
            break;
        }
        chosen = entry->last_us < chosen->last_us ? entry : chosen;
    }
    *chosen = (HostAttempts){host, attempts_failed(attempts, host, now_us) + 1, now_us};
}
