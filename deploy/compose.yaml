# UNTESTED: these containers have not been run. See docs/hosting.md.
name: designlab

x-designlab: &designlab
  build: ..
  init: true
  restart: unless-stopped
  depends_on:
    database:
      condition: service_healthy
  volumes:
    - data:/data
  environment:
    DATABASE_URL: postgres://designlab:${POSTGRES_PASSWORD:?Set it in deploy/.env}@database/designlab
    DESIGNLAB_URL: ${DESIGNLAB_URL:?Set it in deploy/.env}
    DESIGNLAB_PROXIES: 172.28.71.0/24
    DESIGNLAB_NO_WORKER: "1"
    DESIGNLAB_OPEN_SIGN_UP: ${DESIGNLAB_OPEN_SIGN_UP:-}
    TZ: ${TZ:-UTC}

services:
  web-1: *designlab
  web-2: *designlab
  worker:
    <<: *designlab
    command: [worker]

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: designlab
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=designlab]
      interval: 5s
      retries: 12

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      DESIGNLAB_URL: ${DESIGNLAB_URL}
      DESIGNLAB_WEB: web-1:8000 web-2:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.71.0/24

volumes:
  certificates:
  data:
  database:
