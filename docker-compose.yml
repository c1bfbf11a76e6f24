# Settings come from .env or the shell. See .env.example and docs/hosting.md.
name: tensdie

services:
  bot:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
      DATABASE_URL: ${DATABASE_URL:-}
      DEFAULT_RULESET: ${DEFAULT_RULESET:-}
      SHARD_COUNT: ${SHARD_COUNT:-}
      SHARD_IDS: ${SHARD_IDS:-}
      HEALTH_PORT: ${HEALTH_PORT:-8080}
    volumes:
      - data:/data
    # Docker doubles its wait after each quick exit, up to a minute.
    restart: unless-stopped
    # Process 1 ignores a SIGTERM that it has no handler for yet, as while the bot is starting.
    init: true
    # The bot takes up to 8 seconds to finish what is under way.
    stop_grace_period: 20s
    healthcheck:
      test: [CMD, tensdie, health]
      interval: 30s
      timeout: 10s
      start_period: 2m
    logging: &rotated
      driver: local
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  # It publishes no port, and the image refuses to start until it is given a password.
  postgres:
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: tensdie
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      # Over TCP, since the server that sets up a new volume answers on its socket too early.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tensdie]
      interval: 5s
      start_period: 1m
    logging: *rotated

volumes:
  data:
  postgres:
