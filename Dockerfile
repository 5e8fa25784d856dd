# UNTESTED: this image has not been built. See docs/hosting.md.
FROM python:3.11-slim

# For cards and rules in scripts that the built-in font lacks.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt "/source[postgres]" \
    && useradd --create-home designlab \
    && install -d -o designlab -m 700 /data

USER designlab
WORKDIR /data
ENV DESIGNLAB_DATA=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["designlab"]
CMD ["serve", "--lan", "--no-browser"]
