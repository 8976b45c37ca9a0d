# No image has been built from this file yet. See docs/hosting.md.
FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]" \
    && useradd --create-home twentyone \
    && install -d -o twentyone /home/twentyone/data

USER twentyone
WORKDIR /home/twentyone
VOLUME /home/twentyone/data
ENV HEALTH_PORT=8021
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["twentyone", "health"]
ENTRYPOINT ["twentyone"]
CMD ["run"]
