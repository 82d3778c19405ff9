services:
  deckodds:
    build: .
    restart: unless-stopped
    ports:
      - "127.0.0.1:8000:8000"
    read_only: true
    tmpfs:
      - /tmp
    volumes:
      - cards:/data

volumes:
  cards:
