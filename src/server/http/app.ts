import { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { ApolloServerErrorCode } from '@apollo/server/errors';
import cors from '@fastify/cors';
import websocket from '@fastify/websocket';
import { fastify, type FastifyError, type FastifyInstance } from 'fastify';
import { handleProtocols } from 'graphql-ws';
import { DiceError } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { callerLeft } from '../../metering/meter';
import { Pacer } from '../../metering/pacer';
import { valuesOfBytes } from '../../metering/units';
import { RateLimited } from '../../metering/rate-limit';
import { createApollo } from './apollo';
import type { ServerDependencies } from '../dependencies';
import { HTTP_STATUS, requestFault } from '../error-reporter';
import { addGraphqlRoute } from './graphql-route';
import { requestTooLarge } from '../../metering/document-limits';
import { isAllowedOrigin } from './origins';
import { MAX_MESSAGE_BYTES } from '../sockets/handler';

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
  const { settings, metrics } = dependencies;
  const app = fastify({
    http: { IncomingMessage: Request },
    bodyLimit: LIMITS.requestBytes,
    requestTimeout: 60_000,
    trustProxy: settings.trustProxy,
    // A request that slips in during shutdown is served like the others in flight.
    return503OnClosing: false,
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
    connections.add(socket.once('close', () => connections.delete(socket)));
  });

  await app.register(websocket, {
    options: { maxPayload: MAX_MESSAGE_BYTES, handleProtocols },
    // ws has already begun to close the socket, with the code for what the client did wrong.
    errorHandler: (err) => dependencies.log.debug({ err }, 'bad frame'),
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
  metrics.addGauge('dice_sockets', 'Open WebSockets.', () => app.websocketServer.clients.size);

  await app.register(cors, {
    origin: (origin, allow) =>
      allow(null, origin !== undefined && isAllowedOrigin(origin, settings.corsOrigins)),
    methods: ['GET', 'POST'],
    exposedHeaders: ['retry-after'],
    maxAge: 7_200,
  });

  app.decorateRequest('client', '');
  paceJsonParsing(app);
  answerErrorsAsGraphql(app, dependencies);
  addServiceRoutes(app, dependencies);

  const apollo = createApollo(dependencies);
  await apollo.start();
  app.addHook('onClose', () => apollo.stop());
  addGraphqlRoute(app, apollo, dependencies);
  return app;
}

/** A client's many large bodies may all end in the same pass of the event loop. */
function paceJsonParsing(app: FastifyInstance): void {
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

function answerErrorsAsGraphql(app: FastifyInstance, { errors }: ServerDependencies): void {
  app.setErrorHandler((error: FastifyError | DiceError, _request, reply) => {
    const status = error instanceof DiceError ? HTTP_STATUS[error.code] : (error.statusCode ?? 500);
    const isBadRequest = !(error instanceof DiceError) && status < 500;
    const cause =
      status === 413
        ? requestTooLarge()
        : isBadRequest
          ? requestFault(error, ApolloServerErrorCode.BAD_REQUEST)
          : error;
    if (error instanceof RateLimited) reply.header('retry-after', error.retryAfterSeconds);
    return reply.code(status).send({ errors: [errors.report(cause)] });
  });

  app.setNotFoundHandler(() => {
    throw new DiceError('NOT_FOUND', 'there is nothing here: send GET or POST to /graphql');
  });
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
    if (!(await authenticator.isOperator(request.headers.authorization))) {
      throw new DiceError('UNAUTHENTICATED', 'the metrics need the API key');
    }
    return reply.type(metrics.registry.contentType).send(await metrics.registry.metrics());
  });
}
