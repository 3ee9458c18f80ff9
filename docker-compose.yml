# docker compose up --build, then play at http://localhost:7770. See docs/deploying.md.
#
# For other machines to join, put these in a file named .env:
#   BIND=0.0.0.0
#   PUBLIC_HOST=the name or address at which they reach this one

x-ridgeline: &ridgeline
  build: .
  read_only: true
  cap_drop: [ALL]

x-database: &database
  DATABASE_URL: postgres://postgres@db:5432/ridgeline?sslmode=disable
  PGPASSFILE: /secrets/database/pgpass

x-health: &health
  interval: 5s
  timeout: 3s
  retries: 12

x-game: &game
  <<: *ridgeline
  restart: unless-stopped
  stop_grace_period: 45s # a server of a realm can take 35 s to hand everything on and save
  environment:
    RIDGELINE_LOGIN: http://login:7770
    RIDGELINE_KEY_FILE: /secrets/key/key
    RIDGELINE_LISTEN: 0.0.0.0:7771
    RIDGELINE_METRICS_LISTEN: 0.0.0.0:9100
  volumes: [server-key:/secrets/key:ro]
  depends_on:
    login: {condition: service_healthy}
    add-key: {condition: service_completed_successfully}
  healthcheck:
    <<: *health
    test: [CMD, wget, -qO-, "http://127.0.0.1:7771/readyz"]

services:
  # Makes a random password, server key and token for the bus, the first time.
  secrets:
    <<: *ridgeline
    entrypoint: [sh, -ec]
    command:
      - |
        for file in /secrets/database/password /secrets/key/key /secrets/bus/token; do
          [ -s $$file ] || od -An -N24 -tx1 /dev/urandom | tr -d ' \n' > $$file
        done
        echo "*:*:*:postgres:$$(cat /secrets/database/password)" > /secrets/database/pgpass
    volumes: [database-password:/secrets/database, server-key:/secrets/key, bus-token:/secrets/bus]

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: postgres
      POSTGRES_DB: ridgeline
      POSTGRES_PASSWORD_FILE: /secrets/database/password
    volumes: [database:/var/lib/postgresql/data, database-password:/secrets/database:ro]
    depends_on:
      secrets: {condition: service_completed_successfully}
    healthcheck:
      <<: *health
      # Over TCP, since the image runs a server on a socket alone while it sets up.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, postgres]

  # The bus, over which the game servers of the realm talk.
  nats:
    image: nats:2.11-alpine
    restart: unless-stopped
    user: "10001"
    read_only: true
    cap_drop: [ALL]
    entrypoint: [sh, -ec]
    command:
      - BUS_TOKEN="\"$$(cat /secrets/bus/token)\"" exec nats-server --config /etc/ridgeline/nats.conf
    volumes: [bus-token:/secrets/bus:ro, ./deploy/nats.conf:/etc/ridgeline/nats.conf:ro]
    expose: ["4222", "8222"]
    depends_on:
      secrets: {condition: service_completed_successfully}
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO-, "http://127.0.0.1:8222/healthz"]

  login:
    <<: *ridgeline
    restart: unless-stopped
    command: [login, --listen, "0.0.0.0:7770", --metrics-listen, "0.0.0.0:9100"]
    environment:
      <<: *database
      RIDGELINE_BUS: nats://nats:4222
      RIDGELINE_BUS_CREDENTIALS: /secrets/bus/token
    volumes: [database-password:/secrets/database:ro, bus-token:/secrets/bus:ro]
    ports: ["${BIND:-127.0.0.1}:7770:7770"]
    depends_on:
      db: {condition: service_healthy}
      nats: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO-, "http://127.0.0.1:7770/readyz"]

  add-key:
    <<: *ridgeline
    command: [key, add, compose, --key-file, /secrets/key/key]
    environment: *database
    volumes: [database-password:/secrets/database:ro, server-key:/secrets/key:ro]
    depends_on:
      login: {condition: service_healthy}

  # For another match of laser tag, copy one of these with a new name and port.
  game-1:
    <<: *game
    command: [game, --name, Alpine, --public-url, "ws://${PUBLIC_HOST:-localhost}:7771"]
    ports: ["${BIND:-127.0.0.1}:7771:7771"]

  game-2:
    <<: *game
    command: [game, --name, Boreal, --public-url, "ws://${PUBLIC_HOST:-localhost}:7772"]
    ports: ["${BIND:-127.0.0.1}:7772:7771"]

  # One world on any number of servers: docker compose up -d --scale homestead=4. Players reach them through the
  # login server's port. What they build is stored under the realm's name, so keep that.
  homestead:
    <<: *game
    command: [game, --game, homestead, --realm, home, --via-login]
    expose: ["7771"]
    deploy: {replicas: 2}

volumes:
  database:
  database-password:
  server-key:
  bus-token:
