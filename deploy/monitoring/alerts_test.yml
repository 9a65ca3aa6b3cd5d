# Two servers for an hour: no alert may fire for "well", and every one must for "ill".
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - series: 'up{job="slipwake",instance="well"}'
        values: 1x60
      - series: 'up{job="slipwake",instance="ill"}'
        values: 0x60
      - series: 'slipwake_tick_age_seconds{job="slipwake",instance="well"}'
        values: 0.2x60
      - series: 'slipwake_tick_age_seconds{job="slipwake",instance="ill"}'
        values: 5+60x60
      - series: 'slipwake_storage_failing{job="slipwake",instance="well"}'
        values: 0x60
      - series: 'slipwake_storage_failing{job="slipwake",instance="ill"}'
        values: 1x60
      - series: 'slipwake_ticks_late_total{job="slipwake",instance="well"}'
        values: 0+10x60
      - series: 'slipwake_ticks_late_total{job="slipwake",instance="ill"}'
        values: 0+100x60
      - series: 'slipwake_tick_duration_seconds_bucket{job="slipwake",instance="well",le="0.008"}'
        values: 0+3600x60
      - series: 'slipwake_tick_duration_seconds_bucket{job="slipwake",instance="ill",le="0.008"}'
        values: 0+3000x60
      - series: 'slipwake_tick_duration_seconds_bucket{job="slipwake",instance="well",le="0.016667"}'
        values: 0+3600x60
      - series: 'slipwake_tick_duration_seconds_bucket{job="slipwake",instance="ill",le="0.016667"}'
        values: 0+3600x60
      - series: 'slipwake_tick_duration_seconds_bucket{job="slipwake",instance="well",le="+Inf"}'
        values: 0+3600x60
      - series: 'slipwake_tick_duration_seconds_bucket{job="slipwake",instance="ill",le="+Inf"}'
        values: 0+3600x60
      - series: 'slipwake_inputs_on_time_total{job="slipwake",instance="well"}'
        values: 0+28000x60
      - series: 'slipwake_inputs_on_time_total{job="slipwake",instance="ill"}'
        values: 0+28000x60
      - series: 'slipwake_inputs_starved_total{job="slipwake",instance="well"}'
        values: 0+100x60
      - series: 'slipwake_inputs_starved_total{job="slipwake",instance="ill"}'
        values: 0+3000x60
      - series: 'slipwake_players{job="slipwake",instance="well"}'
        values: 8x60
      - series: 'slipwake_players{job="slipwake",instance="ill"}'
        values: 240x60
      - series: 'slipwake_max_clients{job="slipwake",instance="well"}'
        values: 256x60
      - series: 'slipwake_max_clients{job="slipwake",instance="ill"}'
        values: 256x60
      - series: 'slipwake_outbox_queued{job="slipwake",instance="well"}'
        values: 1x60
      - series: 'slipwake_outbox_queued{job="slipwake",instance="ill"}'
        values: 9x60
      - series: 'slipwake_hub_failing{job="slipwake",instance="well"}'
        values: 0x60
      - series: 'slipwake_hub_failing{job="slipwake",instance="ill"}'
        values: 1x60
      - series: 'slipwake_outbox_parked{job="slipwake",instance="well"}'
        values: 0x60
      - series: 'slipwake_outbox_parked{job="slipwake",instance="ill"}'
        values: 2x60
      - series: 'slipwake_reload_failing{job="slipwake",instance="well"}'
        values: 0x60
      - series: 'slipwake_reload_failing{job="slipwake",instance="ill"}'
        values: 1x60
      - series: 'slipwake_log_dropped_total{job="slipwake",instance="well"}'
        values: 7x60
      - series: 'slipwake_log_dropped_total{job="slipwake",instance="ill"}'
        values: 0+5x60
      - series: 'slipwake_rcon_refusals_total{job="slipwake",instance="well"}'
        values: 3x60
      - series: 'slipwake_rcon_refusals_total{job="slipwake",instance="ill"}'
        values: 0+5x60
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertstate="firing"})
        eval_time: 50m
        exp_samples:
          - labels: '{instance="ill"}'
            value: 12
