import { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import cors from '@fastify/cors';
import websocket from '@fastify/websocket';
import { fastify, type FastifyInstance } from 'fastify';
import { handleProtocols } from 'graphql-ws';
import { DiceError } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { callerLeft } from '../../metering/meter';
import { countConnection, Pacer } from '../../metering/pacer';
import { valuesOfBytes } from '../../metering/units';
import { createApollo } from './apollo';
import type { ServerDependencies } from '../dependencies';
import { type RequestLabel, requestIdOf } from '../log';
import { errorHandler } from './errors';
import { addGraphqlRoute } from './graphql-route';
import { isAllowedOrigin } from './origins';
import { MAX_MESSAGE_BYTES } from '../sockets/handler';

declare module 'fastify' {
  interface FastifyRequest {
    /** Whose shares it uses. It is set as a request to /graphql arrives. */
    client: string;
    label: RequestLabel;
  }
}

const GOING_AWAY = 1001;
const SOCKET_CLOSE_TIMEOUT_MS = 1_000;

/**
 * Node.js takes every request with an Upgrade header for a socket, and does not read its body. Java
 * and `curl --http2` offer `Upgrade: h2c` on ordinary requests, and expect it to be passed over.
 */
class Request extends IncomingMessage {
  declare private offersUpgrade: boolean;

  get upgrade(): boolean {
    return this.offersUpgrade && this.headers.upgrade?.toLowerCase() === 'websocket';
  }

  set upgrade(offersUpgrade: boolean) {
    this.offersUpgrade = offersUpgrade;
  }
}

export async function createHttpApp(dependencies: ServerDependencies): Promise<FastifyInstance> {
  const { settings, metrics, errors, log } = dependencies;
  const answerError = errorHandler(errors);
  const app = fastify({
    http: { IncomingMessage: Request },
    bodyLimit: LIMITS.requestBytes,
    requestTimeout: 60_000,
    trustProxy: settings.trustProxy,
    genReqId: (request) => (request.headers['x-request-id'] = requestIdOf(request)),
    // No hook runs for a URL that cannot be read.
    frameworkErrors: (error, request, reply) =>
      void answerError(error, request, reply.header('x-request-id', request.id)),
    // A request that slips in during shutdown is served like the others in flight.
    return503OnClosing: false,
  });

  app.decorateRequest('client', '').decorateRequest('label');
  app.addHook('onRequest', (request, reply, done) => {
    request.label = { requestId: request.id };
    reply.header('x-request-id', request.id);
    done();
  });

  let isClosing = false;
  // Otherwise a connection that was busy at shutdown stays open, idle, until it times out.
  app.addHook('onSend', (_request, reply, _payload, done) => {
    if (isClosing) reply.header('connection', 'close');
    done();
  });

  // Node.js does not count a connection as idle before its first request, and would wait for it.
  const connections = new Set<Socket>();
  app.server.on('connection', (socket: Socket) => {
    countConnection();
    connections.add(socket.once('close', () => connections.delete(socket)));
  });

  await app.register(websocket, {
    options: { maxPayload: MAX_MESSAGE_BYTES, handleProtocols },
    // ws has already begun to close the socket, with the code for what the client did wrong.
    errorHandler: (err, _socket, { label }) => log.debug({ ...label, err }, 'bad frame'),
    preClose(done) {
      isClosing = true;
      for (const socket of connections) if (socket.bytesRead === 0) socket.destroy();
      for (const socket of app.websocketServer.clients) {
        socket.close(GOING_AWAY);
        setTimeout(() => socket.terminate(), SOCKET_CLOSE_TIMEOUT_MS).unref();
      }
      done();
    },
  });
  app.websocketServer.on('headers', (lines, { headers }) =>
    lines.push(`X-Request-Id: ${String(headers['x-request-id'])}`),
  );
  metrics.watch('dice_sockets', 'Open WebSockets.', () => app.websocketServer.clients.size);

  await app.register(cors, {
    origin: (origin, allow) =>
      allow(null, origin !== undefined && isAllowedOrigin(origin, settings.corsOrigins)),
    methods: ['GET', 'POST'],
    exposedHeaders: ['retry-after', 'x-request-id'],
    maxAge: 7_200,
  });

  app.setErrorHandler(answerError);
  app.setNotFoundHandler(() => {
    throw new DiceError('NOT_FOUND', 'there is nothing here: send GET or POST to /graphql');
  });
  acceptOnlyJson(app);
  addServiceRoutes(app, dependencies);

  const apollo = createApollo(dependencies);
  await apollo.start();
  app.addHook('onClose', () => apollo.stop());
  addGraphqlRoute(app, apollo, dependencies);
  return app;
}

/** Parsing is paced, since a client's many large bodies may end in one pass of the event loop. */
function acceptOnlyJson(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  const parse = app.getDefaultJsonParser('error', 'error');
  app.addContentTypeParser(
    'application/json',
    { parseAs: 'string' },
    (request, body: string, done) => {
      const slice = new Pacer(request.client).spend(valuesOfBytes(body.length));
      const goOn = () =>
        request.socket.destroyed ? done(callerLeft()) : parse(request, body, done);
      void (slice ? slice.then(goOn) : goOn());
    },
  );
}

function addServiceRoutes(
  app: FastifyInstance,
  { runtime, authenticator, metrics }: ServerDependencies,
): void {
  app.get('/', (_request, reply) => reply.redirect('/graphql'));
  app.get('/healthz', () => ({ status: 'ok' }));

  app.get('/readyz', async (_request, reply) =>
    (await runtime.database.isReady())
      ? { status: 'ok' }
      : reply.code(503).send({ status: 'unavailable' }),
  );

  app.get('/metrics', async (request, reply) => {
    authenticator.permitMetrics(request.headers.authorization);
    return reply.type(metrics.registry.contentType).send(await metrics.registry.metrics());
  });
}
