services:
  deckodds:
    build: .
    restart: unless-stopped
    environment:
      # The port is open only to this machine, for a proxy that sets X-Forwarded-For. With no proxy, make this 0.
      DECKODDS_TRUSTED_PROXIES: "1"
    ports:
      - "127.0.0.1:8000:8000"
    read_only: true
    tmpfs:
      - /tmp
    volumes:
      - cards:/data

volumes:
  cards:
