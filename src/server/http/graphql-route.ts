import type { ServerResponse } from 'node:http';
import { type ApolloServer, HeaderMap } from '@apollo/server';
import type { FastifyInstance, FastifyReply, FastifyRequest, RouteOptions } from 'fastify';
import type { HttpContext } from './apollo';
import type { ServerDependencies } from '../dependencies';
import { LARGE_MESSAGE_BYTES } from '../../metering/answer-memory';
import { addressOf, clientNameFor } from '../client-address';
import { callerLeft, type Client } from '../../metering/meter';
import { operationNamedIn } from '../log';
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

/** Some clients send every parameter, and leave empty or null those that they do not mean. */
function searchOf(url: string): string {
  const parameters = new URLSearchParams(/\?.*/.exec(url)?.[0]);
  for (const name of ['variables', 'extensions', 'operationName']) parameters.delete(name, '');
  for (const name of ['variables', 'extensions']) parameters.delete(name, 'null');
  return parameters.toString();
}

function refuseMethod({ method }: FastifyRequest, reply: FastifyReply): never {
  reply.header('allow', 'GET, POST');
  throw Object.assign(new Error(`send GET or POST, not ${method}`), { statusCode: 405 });
}

export function addGraphqlRoute(
  app: FastifyInstance,
  apollo: ApolloServer<HttpContext>,
  dependencies: ServerDependencies,
) {
  const { settings, authenticator, resources, metrics, log } = dependencies;

  const route: Omit<RouteOptions, 'method'> = {
    url: '/graphql',

    onRequest(request, reply, done) {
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

    async handler(request, reply) {
      const { method, url, headers, body, label } = request;
      label.operation = operationNamedIn(method === 'POST' ? body : request.query);
      const caller =
        method === 'POST' || isQueryByGet(request)
          ? await authenticator.identify(headers.authorization, headers['dice-seat'])
          : 'visitor';
      request.client = clientNameFor(caller, request.client);
      const client = new HttpClient(request.client, reply.raw);
      if (client.isGone) throw callerLeft();

      // Apollo reads no other header.
      const accept = new HeaderMap();
      if (headers.accept) accept.set('accept', headers.accept);
      const search = method === 'GET' ? searchOf(url) : '';
      const response = await apollo.executeHTTPGraphQLRequest({
        httpGraphQLRequest: { method, headers: accept, search, body },
        context: () => Promise.resolve({ caller, client, label }),
      });
      for (const [name, value] of response.headers) reply.header(name, value);
      reply.code(response.status ?? 200);
      // The schema has no @defer, so an answer is always in one piece.
      return (response.body as { string: string }).string;
    },

    onSend(request, { raw }, payload, done) {
      const isLarge = typeof payload === 'string' && payload.length > LARGE_MESSAGE_BYTES;
      if (!isLarge || raw.destroyed) return done(null, payload);
      const body = Buffer.from(payload);
      raw.once(
        'close',
        resources.answerMemory.holdUntilSent(request.client, body, () => raw.destroy()),
      );
      done(null, body);
    },

    onResponse({ method, label }, { statusCode: status, elapsedTime }, done) {
      metrics.requests.observe({ status }, elapsedTime / 1000);
      // Never the URL or the body: they hold ids, which are as good as passwords.
      // Making the line for nothing would be over 1% of a roll's time.
      if (log.isLevelEnabled('debug'))
        log.debug({ ...label, method, status, milliseconds: elapsedTime }, 'request');
      done();
    },
  };
  app.route({ ...route, method: 'POST' });
  app.route({ ...route, method: 'GET', wsHandler: socketHandler(dependencies) });
  // Before the body is read, whose faults would hide this one.
  const otherMethods = app.supportedMethods.filter((method) => !/^(GET|HEAD|POST)$/.test(method));
  app.route({ ...route, method: otherMethods, onRequest: refuseMethod });
}
