import type { ServerResponse } from 'node:http';
import type { ApolloServer } from '@apollo/server';
import { fastifyApolloHandler } from '@as-integrations/fastify';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { GraphQLError } from 'graphql';
import { DiceError } from '../../core/errors';
import type { HttpContext } from './apollo';
import type { ServerDependencies } from '../dependencies';
import { HTTP_STATUS } from '../error-reporter';
import { LARGE_MESSAGE_BYTES } from '../../metering/answer-memory';
import { addressOf, clientNameFor } from '../client-address';
import { callerLeft, type Client } from '../../metering/meter';
import { assertAllowedOrigin } from './origins';
import { socketHandler } from '../sockets/handler';

class HttpClient implements Client {
  #gone: AbortController | undefined;

  constructor(
    readonly name: string,
    private readonly response: ServerResponse,
  ) {}

  get isGone(): boolean {
    return this.response.destroyed;
  }

  /** Few requests need it, so it is made when asked for. */
  get signal(): AbortSignal {
    if (!this.#gone) {
      const gone = (this.#gone = new AbortController());
      if (this.isGone) gone.abort(callerLeft());
      this.response.once('close', () => this.response.writableFinished || gone.abort(callerLeft()));
    }
    return this.#gone.signal;
  }
}

/** Any other GET is for Sandbox, which a link on another site may open. */
const isQueryByGet = ({ method, query }: FastifyRequest) =>
  method !== 'POST' && 'query' in (query as object);

export function addGraphqlRoute(
  app: FastifyInstance,
  apollo: ApolloServer<HttpContext>,
  dependencies: ServerDependencies,
) {
  const { settings, authenticator, resources, metrics, log } = dependencies;

  async function context(request: FastifyRequest, reply: FastifyReply): Promise<HttpContext> {
    try {
      const { authorization, 'dice-seat': seatId } = request.headers;
      const caller = await authenticator.identify(authorization, seatId);
      request.client = clientNameFor(caller, request.client);
      return { caller, client: new HttpClient(request.client, reply.raw) };
    } catch (error) {
      if (!(error instanceof DiceError)) throw error;
      const http = { status: HTTP_STATUS[error.code] };
      throw new GraphQLError(error.message, { originalError: error, extensions: { http } });
    }
  }

  const route = {
    url: '/graphql',
    handler: fastifyApolloHandler(apollo, { context }),

    onRequest(request: FastifyRequest, reply: FastifyReply, done: () => void) {
      reply.header('cache-control', 'no-store');
      const client = (request.client = addressOf(request));
      resources.rateLimit.countRequest(client);
      if (request.ws || isQueryByGet(request)) {
        assertAllowedOrigin(request.headers, settings.corsOrigins);
      }
      if (request.ws && !request.socket.destroyed)
        request.socket.once('close', resources.holdSocket(client));
      done();
    },

    onSend(
      request: FastifyRequest,
      { raw }: FastifyReply,
      payload: unknown,
      done: (error: null, payload: unknown) => void,
    ) {
      const isLarge = typeof payload === 'string' && payload.length > LARGE_MESSAGE_BYTES;
      if (!isLarge || raw.destroyed) return done(null, payload);
      const body = Buffer.from(payload);
      raw.once(
        'close',
        resources.answerMemory.holdUntilSent(request.client, body, () => raw.destroy()),
      );
      done(null, body);
    },

    onResponse(
      { method }: FastifyRequest,
      { statusCode: status, elapsedTime }: FastifyReply,
      done: () => void,
    ) {
      metrics.requests.observe({ status }, elapsedTime / 1000);
      // Never the URL or the body: they hold ids, which are as good as passwords.
      log.debug({ method, status, milliseconds: elapsedTime }, 'request');
      done();
    },
  };
  app.route({ ...route, method: 'POST' });
  app.route({ ...route, method: 'GET', wsHandler: socketHandler(dependencies) });
}
