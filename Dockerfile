FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /src
COPY . .
ENV UV_PROJECT_ENVIRONMENT=/opt/paperhouse
RUN uv sync --locked --no-dev --no-editable --compile-bytecode --extra mcp --extra s3

FROM python:3.11-slim
COPY --from=build /opt/paperhouse /opt/paperhouse
RUN useradd --create-home --uid 1000 paperhouse && install -d -o paperhouse -g paperhouse /data
ENV PATH=/opt/paperhouse/bin:$PATH PAPERHOUSE_HOME=/data
USER paperhouse
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s --timeout=10s \
    CMD ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:8000/healthz', trust_env=False).raise_for_status()"]
ENTRYPOINT ["paperhouse"]
CMD ["serve", "--host", "0.0.0.0"]
