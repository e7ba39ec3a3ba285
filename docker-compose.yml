# `make up` writes the secrets to .env and starts this. Any other setting goes in .env too.

name: hexzones

x-container: &container
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536
  logging:
    driver: local

x-environment: &environment
  HEXZONES_SECRET: ${HEXZONES_SECRET:?run make up, which creates the secrets}
  HEXZONES_METRICS_TOKEN: ${HEXZONES_METRICS_TOKEN:?run make up, which creates the secrets}
  HEXZONES_MONGO: mongodb://hexzones:${MONGO_PASSWORD:?}@mongo:27017/hexzones?authSource=admin
  HEXZONES_ROUTER_URL: ws://router:8081
  HEXZONES_GATEWAY_HOST: gateway
  HEXZONES_HOST: 0.0.0.0
  HEXZONES_INTERNAL_HOST: 0.0.0.0
  HEXZONES_INTERNAL_PORT: 8081
  HEXZONES_HEALTH_FILE: /tmp/healthy

x-service: &service
  <<: *container
  build:
    context: .
    args:
      PLUGINS: ${PLUGINS:-}
  user: "10001"
  init: true
  read_only: true
  tmpfs: [/tmp]
  env_file: .env
  environment: *environment
  depends_on:
    mongo:
      condition: service_healthy
  healthcheck: &healthcheck
    test: find "$$HEXZONES_HEALTH_FILE" -newermt '-20 seconds' | grep -q .
    interval: 10s
    timeout: 5s
    start_period: 90s

services:
  mongo:
    <<: *container
    image: mongo:8.0
    user: mongodb
    command: [mongod, --auth, --quiet, --bind_ip, 0.0.0.0, --port, "27017", --dbpath, /data/db]
    environment:
      # The image sets this to 0, with which mongod refuses Linux 6.19 and later.
      GLIBC_TUNABLES: glibc.pthread.rseq=1
      MONGO_INITDB_ROOT_USERNAME: hexzones
      MONGO_INITDB_ROOT_PASSWORD: ${MONGO_PASSWORD:?run make up, which creates the secrets}
    volumes: ["data:/data/db"]
    stop_grace_period: 60s
    healthcheck:
      <<: *healthcheck
      test: [CMD, bash, -c, "</dev/tcp/mongo/27017"]

  router:
    <<: *service
    command: [hexzones, run, router]
    ports: ["${HEXZONES_HOST:-127.0.0.1}:${HEXZONES_PORT:-8080}:${HEXZONES_PORT:-8080}"]
    healthcheck:
      <<: *healthcheck
      # /healthz speaks for every service, so it fails until index builds and migrations are over.
      # A service that is stuck fails its own check long before.
      start_period: 24h
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen('http://127.0.0.1:${HEXZONES_PORT:-8080}/healthz')

  gateway:
    <<: *service
    command: [hexzones, run, gateway]
    ports:
      - "${HEXZONES_HOST:-127.0.0.1}:${HEXZONES_GATEWAY_PORT:-3000}:${HEXZONES_GATEWAY_PORT:-3000}"

  auth:
    <<: *service
    command: [hexzones, run, auth]

  dispatcher:
    <<: *service
    command: [hexzones, run, dispatcher]

  worker:
    <<: *service
    command: [hexzones, run, worker]
    deploy:
      replicas: ${HEXZONES_WORKERS:-2}

  league:
    <<: *service
    command: [hexzones, run, league]

  bots:
    <<: *service
    command: [hexzones, run, bots]

volumes:
  data:
