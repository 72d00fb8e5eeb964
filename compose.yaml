# The server on PostgreSQL. It takes DICE_API_KEY and POSTGRES_PASSWORD from your shell or .env.
services:
  dice:
    build: .
    environment:
      DICE_API_KEY: ${DICE_API_KEY:?make one with openssl rand -hex 16}
      DICE_DATABASE: postgres://dice@postgres/dice
      # Apart from the URL, where some characters would have to be escaped.
      PGPASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 16}
      # These are passed on if you set them.
      DICE_PREVIOUS_API_KEY:
      DICE_METRICS_KEY:
      DICE_CORS_ORIGINS:
      DICE_RATE_LIMIT:
      DICE_TRUST_PROXY:
      DICE_LOG_LEVEL:
    ports:
      # For a reverse proxy on this machine. Docker's published ports bypass many firewalls.
      - 127.0.0.1:4000:4000
    depends_on:
      postgres:
        condition: service_healthy
    init: true
    # The server takes up to 15 seconds to finish its requests.
    stop_grace_period: 20s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: dice
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 16}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image first runs a server with only a Unix socket, to set itself up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=dice]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

volumes:
  postgres:
