# No image has been built from this file yet. See docs/hosting.md.
FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]" \
    && useradd --create-home twentyone \
    && install -d -o twentyone /home/twentyone/data

USER twentyone
WORKDIR /home/twentyone
VOLUME /home/twentyone/data
ENTRYPOINT ["twentyone"]
CMD ["run"]
