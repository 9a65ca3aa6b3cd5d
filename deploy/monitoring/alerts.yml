# Alert rules for Slipwake. Each names its entry in docs/runbook.md.
# alerts_test.yml holds them to examples:  promtool test rules alerts_test.yml
groups:
  - name: slipwake
    rules:
      - alert: SlipwakeDown
        expr: up{job="slipwake"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Prometheus cannot reach {{ $labels.instance }}."
          runbook: docs/runbook.md#the-server-does-not-answer

      - alert: SlipwakeTicksStopped
        expr: slipwake_tick_age_seconds > 3
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: "Ticks have stopped on {{ $labels.instance }}, and every game with them."
          runbook: docs/runbook.md#the-server-does-not-answer

      - alert: SlipwakeStorageFailing
        expr: slipwake_storage_failing == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot save results."
          runbook: docs/runbook.md#results-cannot-be-saved

      - alert: SlipwakeTicksLate
        expr: rate(slipwake_ticks_late_total[5m]) > 0.01 * 60
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Over 1% of ticks are late on {{ $labels.instance }}."
          runbook: docs/runbook.md#ticks-are-late

      - alert: SlipwakeTickNearBudget
        expr: histogram_quantile(0.99, rate(slipwake_tick_duration_seconds_bucket[5m])) > 0.008
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Slow ticks take over half of their budget on {{ $labels.instance }}."
          runbook: docs/runbook.md#ticks-are-late

      - alert: SlipwakeInputsStarved
        expr: >-
          rate(slipwake_inputs_starved_total[5m]) > 0.05 * rate(slipwake_inputs_on_time_total[5m])
          and slipwake_players >= 4
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over 5% of inputs miss their tick on {{ $labels.instance }}."
          runbook: docs/runbook.md#players-lag

      - alert: SlipwakeNearlyFull
        expr: slipwake_players >= 0.9 * slipwake_max_clients
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is at 90% of max_clients."
          runbook: docs/runbook.md#players-cannot-connect

      - alert: SlipwakeOutboxStuck
        expr: slipwake_outbox_queued > 0 and slipwake_hub_failing == 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "The hub is not taking results from {{ $labels.instance }}."
          runbook: docs/runbook.md#results-do-not-reach-the-hub

      - alert: SlipwakeRunsParked
        expr: slipwake_outbox_parked > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The hub has refused runs from {{ $labels.instance }}."
          runbook: docs/runbook.md#results-do-not-reach-the-hub

      - alert: SlipwakeReloadFailing
        expr: slipwake_reload_failing == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} runs on old values, and would not survive a restart."
          runbook: docs/runbook.md#a-change-has-no-effect

      - alert: SlipwakeLogIncomplete
        expr: >-
          increase(slipwake_log_dropped_total[10m]) > 0
          or increase(slipwake_audit_failures_total[10m]) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "Lines of the log or the audit log are being lost on {{ $labels.instance }}."
          runbook: docs/runbook.md#the-log-has-gaps

      - alert: SlipwakeRconGuessing
        expr: increase(slipwake_rcon_refusals_total[10m]) > 20
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "Someone keeps failing to log in to RCON on {{ $labels.instance }}."
          runbook: docs/runbook.md#rcon-refuses
