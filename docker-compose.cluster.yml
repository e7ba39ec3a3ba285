# Turns docker-compose.yml into a cluster. To use it, put this line in .env and run `make up`:
#
#   COMPOSE_FILE=docker-compose.yml:docker-compose.cluster.yml

x-environment: &environment
  HEXZONES_MONGO: mongodb://hexzones:${MONGO_PASSWORD:?}@mongo:27017,mongo-2:27017,mongo-3:27017/hexzones?authSource=admin&replicaSet=hexzones
  HEXZONES_TRUSTED_PROXIES: ${CLUSTER_NETWORK:-172.29.80}.2,${HEXZONES_TRUSTED_PROXIES:-}

x-service: &service
  environment: *environment
  depends_on:
    replica-set:
      condition: service_completed_successfully

x-replicated: &replicated
  <<: *service
  deploy:
    replicas: ${HEXZONES_REPLICAS:-2}

x-member: &member
  # Members know each other by a key, which mongod takes only from a private file.
  entrypoint:
    - bash
    - -c
    - (umask 077; echo "$$MONGO_KEY" > /tmp/key); exec docker-entrypoint.sh "$$@"
    - bash
  command: [mongod, --replSet, hexzones, --keyFile, /tmp/key, --quiet, --bind_ip, 0.0.0.0, --port, "27017", --dbpath, /data/db]

x-further-member: &further-member
  <<: *member
  extends: {file: docker-compose.yml, service: mongo}
  environment:
    MONGO_KEY: ${MONGO_PASSWORD:?}
    # It must start empty, and copies the user from the first.
    MONGO_INITDB_ROOT_USERNAME: ""
    MONGO_INITDB_ROOT_PASSWORD: ""

services:
  mongo:
    <<: *member
    environment:
      MONGO_KEY: ${MONGO_PASSWORD:?}

  mongo-2:
    <<: *further-member
    volumes: ["data-2:/data/db"]
    healthcheck:
      test: [CMD, bash, -c, "</dev/tcp/mongo-2/27017"]

  mongo-3:
    <<: *further-member
    volumes: ["data-3:/data/db"]
    healthcheck:
      test: [CMD, bash, -c, "</dev/tcp/mongo-3/27017"]

  replica-set:
    extends: {file: docker-compose.yml, service: auth}
    command: [hexzones, admin, replica-set]
    environment: *environment
    restart: "no"
    depends_on:
      mongo-2:
        condition: service_healthy
      mongo-3:
        condition: service_healthy

  balancer:
    image: haproxy:3.0
    command: [haproxy, -db, -f, /etc/haproxy.cfg]
    volumes: ["./balancer/haproxy.cfg:/etc/haproxy.cfg:ro"]
    environment:
      HEXZONES_HOST: 0.0.0.0
      HEXZONES_PORT: ${HEXZONES_PORT:-8080}
      NAMESERVER: 127.0.0.11:53  # Docker's, which gives the address of every router.
    ports: ["${HEXZONES_HOST:-127.0.0.1}:${HEXZONES_PORT:-8080}:${HEXZONES_PORT:-8080}"]
    networks:
      default:
        ipv4_address: ${CLUSTER_NETWORK:-172.29.80}.2
    user: haproxy
    read_only: true
    restart: unless-stopped
    # The image's own signal would wait for every WebSocket to end.
    stop_signal: SIGTERM
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 262144
    logging:
      driver: local
    healthcheck:
      test: [CMD, bash, -c, "</dev/tcp/balancer/${HEXZONES_PORT:-8080}"]
      interval: 10s
      timeout: 5s

  router:
    <<: *service
    ports: !reset []
    deploy:
      replicas: ${HEXZONES_ROUTERS:-2}

  gateway: *service
  worker: *service
  auth: *replicated
  dispatcher: *replicated
  league: *replicated
  bots: *replicated

networks:
  default:
    ipam:
      # The balancer's address is fixed, so that the routers can trust it and no other.
      config:
        - subnet: ${CLUSTER_NETWORK:-172.29.80}.0/24
          ip_range: ${CLUSTER_NETWORK:-172.29.80}.128/25

volumes:
  data-2:
  data-3:
