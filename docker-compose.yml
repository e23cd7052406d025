# Set both passwords in the environment or in a .env file. There are no defaults.
# It needs Compose 2.23.1 or later, for the script that is written out under `configs`.
services:
  database:
    image: postgres:17
    # A recycled part of the write-ahead log would keep erased names: see docs/office.md.
    command: postgres -c wal_recycle=off
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set a password for PostgreSQL's own superuser}
      RENONCE_PASSWORD: ${RENONCE_PASSWORD:?set a password for the renonce role}
    configs:
      - source: create-role
        target: /docker-entrypoint-initdb.d/renonce.sql
    ports:
      - 127.0.0.1:5432:5432
    volumes:
      - log:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the server accepts only once the first-run script has finished.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, renonce, -d, renonce]
      interval: 5s
      timeout: 3s
      retries: 12

  application:
    build: .
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    environment:
      RENONCE_DB: postgresql://renonce@database/renonce
      PGPASSWORD: ${RENONCE_PASSWORD:?set a password for the renonce role}
      RENONCE_URL: ${RENONCE_URL:-http://localhost:8000}
      TZ: ${TZ:-UTC}
      RENONCE_USER: ${RENONCE_USER:-Director}
    ports:
      - 8000:8000
    volumes:
      - key:/data

configs:
  create-role:
    content: |
      \getenv password RENONCE_PASSWORD
      CREATE ROLE renonce LOGIN NOSUPERUSER NOCREATEDB NOCREATEROLE PASSWORD :'password';
      CREATE DATABASE renonce OWNER renonce;

# Back up both. `renonce backup` copies the log, but not the signing key.
volumes:
  key:
  log:
