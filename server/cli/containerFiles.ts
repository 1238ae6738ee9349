// What `layar init` writes to run a project in a container.

const dockerfile = `FROM node:24-slim
WORKDIR /app
COPY package*.json ./
COPY vendor vendor
RUN npm install --omit=dev && npm cache clean --force && mkdir /data && chown node /data
COPY . .

# The volume holds the screens as staff have published them and, in .layar, their history and the record of payments.
VOLUME /data
ENV NODE_ENV=production LAYAR_HOST=0.0.0.0 LAYAR_STORE=/data LAYAR_STATE=/data/.layar
# The user "node", by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 3000
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch('http://127.0.0.1:3000/healthz').then((r) => process.exit(r.ok ? 0 : 1))"]

# The image's screens replace those of the image before it. If that is refused, the store's last release is served.
# The server needs LAYAR_PROFILE for a real lender, or LAYAR_DEMO=1 for the mock.
CMD ["sh", "-c", "node_modules/.bin/layar push --source image; exec node_modules/.bin/layar serve"]
`;

const compose = `services:
  layar:
    build: .
    init: true
    restart: unless-stopped
    # A payment may wait 59 s for the lender. Docker would kill the server after 10 s.
    stop_grace_period: 90s
    # For the proxy on this machine, which adds TLS.
    ports:
      - 127.0.0.1:3000:3000
    environment:
      LAYAR_PROFILE: profile.json
      # Only this machine can reach the port, and Docker gives its proxy a private address.
      LAYAR_TRUST_PROXY: loopback,uniquelocal
    volumes:
      - data:/data
      - ./profile.json:/app/profile.json:ro
volumes:
  data:
`;

export const containerFiles = {
  Dockerfile: dockerfile,
  'compose.yaml': compose,
  '.dockerignore': 'node_modules\nprofile.json\n.git\nscreens/.layar\n',
};
