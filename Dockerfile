# One image for the router and every service.

FROM node:22-bookworm-slim AS node

FROM python:3.13-bookworm AS build
# Building the wheel builds the web client.
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm \
    && python -m venv /opt/hexzones
WORKDIR /source
COPY . .
# Game plug-ins, as pip takes them, with spaces between.
ARG PLUGINS=""
RUN /opt/hexzones/bin/pip install --no-cache-dir -c constraints.txt '.[chess]' $PLUGINS

FROM python:3.13-slim-bookworm
RUN useradd --uid 10001 --no-create-home --home-dir /tmp hexzones
COPY --from=build /opt/hexzones /opt/hexzones
ENV PATH=/opt/hexzones/bin:$PATH
USER 10001
WORKDIR /tmp
EXPOSE 8080 3000
CMD ["hexzones", "--help"]
