# The bot with a PostgreSQL of its own. This has never been run. See docs/hosting.md.
services:
  bot:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    env_file: .env
    environment:
      DATABASE_URL: postgresql://twentyone:${POSTGRES_PASSWORD:?Set it in .env}@postgres/twentyone
      HEALTH_PORT: "8021"
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: twentyone
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "localhost", "--username", "twentyone"]
      interval: 5s
      retries: 12

volumes:
  postgres:
