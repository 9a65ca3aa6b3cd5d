# The Prometheus of compose.yaml.
global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files: [alerts.yml]
scrape_configs:
  - job_name: slipwake
    static_configs:
      - targets: ["hub:7461", "game:7461"]
