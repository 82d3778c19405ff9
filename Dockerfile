# Any Debian-like base with Python 3.11 or later and its venv module will do.
ARG BASE=docker.io/library/python:3.11-slim

FROM ${BASE} AS build
WORKDIR /src
COPY requirements.txt .
RUN python3 -m venv /opt/deckodds && /opt/deckodds/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN /opt/deckodds/bin/pip install --no-cache-dir --no-deps .

FROM ${BASE}
COPY --from=build /opt/deckodds /opt/deckodds
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin deckodds && install -d -o deckodds /data
# One thread for NumPy, so that a heavy request keeps to one core.
ENV PATH=/opt/deckodds/bin:$PATH DECKODDS_DATA_DIR=/data OPENBLAS_NUM_THREADS=1
# The simulator is compiled here, for any CPU of this architecture: code for the builder's own would be compiled again.
ENV NUMBA_CACHE_DIR=/opt/deckodds/compiled NUMBA_CPU_NAME=generic
RUN deckodds compile && chmod -R a+rX "$NUMBA_CACHE_DIR"
USER 10001
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s \
  CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('DECKODDS_PORT') or 8000), timeout=4); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
CMD ["gunicorn", "-c", "python:deckodds.web.gunicorn_config"]
