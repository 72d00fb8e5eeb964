FROM node:24-slim AS build
WORKDIR /build
COPY package.json package-lock.json .npmrc ./
# Node.js 24 has SQLite built in, so nothing needs compiling.
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run prepare && npm prune --omit=dev --omit=optional --ignore-scripts --no-audit --no-fund

FROM node:24-slim
WORKDIR /app
COPY --from=build /build/node_modules node_modules
COPY --from=build /build/dist dist
COPY package.json LICENSE ./

# SQLite's folder is all that the server may write. 1000 is the base image's user, node.
RUN mkdir -m 700 data && chown 1000:1000 data
VOLUME /app/data
USER 1000:1000

# A port can be published only from this address, so the server must not start without a key.
ENV DICE_HOST=0.0.0.0 DICE_REQUIRE_API_KEY=on PORT=4000
EXPOSE 4000
HEALTHCHECK --start-period=40s CMD ["node", "--eval", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]

# With no shell or npm in between, the server itself gets SIGTERM.
ENTRYPOINT ["node", "dist/cli.js"]
CMD ["serve"]
