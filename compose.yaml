services:
  paperhouse:
    build: .
    # Runs and Dagster are child processes, which an init process reaps.
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    environment:
      PAPERHOUSE_PASSWORD: ${PAPERHOUSE_PASSWORD:?Set PAPERHOUSE_PASSWORD}
    ports:
      - "8000:8000"
    volumes:
      - data:/data

volumes:
  data:
