FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package popfall-server \
    && mv target/release/popfall-server /popfall-server \
    && rm -rf target

FROM debian:bookworm-slim
# A new named volume takes its owner from this folder.
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin popfall \
    && install -d -o popfall -g popfall /data
COPY --from=build /popfall-server /usr/local/bin/popfall-server
USER popfall
WORKDIR /data
ENV POPFALL_LISTEN=0.0.0.0:8080 POPFALL_DATABASE=/data/popfall.db POPFALL_NO_LAN_ADDRESS=true
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s CMD ["popfall-server", "health"]
# The exec form, so that the server itself receives SIGTERM.
ENTRYPOINT ["popfall-server"]
