# A game server, a hub that keeps its boards, and a Prometheus that watches both.
#   docker compose -f deploy/container/compose.yaml up --build --detach
name: slipwake

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-server: &server
  <<: *confined
  build: {context: ../.., dockerfile: deploy/container/Containerfile}
  # A little over drain_limit_s, after which the server ends its games and saves them.
  stop_grace_period: 16m

services:
  hub:
    <<: *server
    command:
      - --http=0.0.0.0:7461
      - --bind=127.0.0.1
      - --set=name=Slipwake hub
      # The game server's key, from `slipwake-ctl status`. Without it, its runs rank as uploads.
      - --set=trusted_keys=${SLIPWAKE_TRUSTED_KEYS:-}
    ports: ["127.0.0.1:7461:7461"]
    volumes: ["hub:/var/lib/slipwake"]

  game:
    <<: *server
    command: [--http=0.0.0.0:7461, "--hub=http://hub:7461"]
    depends_on:
      hub: {condition: service_healthy}
    ports: ["7460:7460/udp"]
    volumes: ["game:/var/lib/slipwake"]

  prometheus:
    <<: *confined
    image: docker.io/prom/prometheus:v2.53.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ../monitoring/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus

volumes:
  hub:
  game:
  prometheus:
