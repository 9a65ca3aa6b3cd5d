#include "server/policy.h"

Policy policy_defaults(void) {
    return (Policy){
        .name = "Slipwake",
        .password_attempts = 5,
        .max_clients = 256,
        .max_clients_per_address = 32,
        .max_rooms = 64,
        .max_load_percent = 65,
        .max_rooms_per_player = 2,
        .timeout_s = 5,
        .ready_wait_s = 20,
        .load_wait_s = 15,
        .results_s = 60,
        .bot_skill = 70,
    };
}
