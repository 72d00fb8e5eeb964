import { print } from 'graphql';
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import {
  CreateSeatDocument,
  CreateTableDocument,
  EntriesDocument,
  RolledDocument,
  TableRollsDocument,
} from '../generated/graphql';
import { atEnd } from './scratch';

const printed = new WeakMap();

function textOf(operation) {
  if (typeof operation === 'string') return operation;
  if (!printed.has(operation)) printed.set(operation, print(operation));
  return printed.get(operation);
}

/** A caller of one server, over real HTTP and WebSockets. */
export class Caller {
  constructor(url, token) {
    this.url = url;
    this.token = token;
  }

  as = (token) => new Caller(this.url, token);
  at = (url) => Object.assign(new Caller(url, this.token), { seat: this.seat });
  /** With `Dice-Seat`, as a back end does. */
  actingAs = (seat) => Object.assign(this.as(this.token), { seat, actedSeatId: seat.id });

  async send(operation, variables, { headers, signal } = {}) {
    const response = await fetch(this.url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        ...(this.token && { authorization: `Bearer ${this.token}` }),
        ...(this.actedSeatId !== undefined && { 'dice-seat': this.actedSeatId }),
        ...headers,
      },
      body: JSON.stringify({ query: textOf(operation), variables }),
      signal,
    });
    return { status: response.status, ...JSON.parse(await response.text()) };
  }

  /** The result of the operation's first field, which must succeed. */
  async ok(operation, variables) {
    const { data, errors } = await this.send(operation, variables);
    if (errors) throw new Error(JSON.stringify(errors));
    return Object.values(data)[0];
  }

  /** The operation's error, which it must have, as `{ message, code, argument, … }`. */
  async refused(operation, variables) {
    const { errors } = await this.send(operation, variables);
    if (!errors) throw new Error('it was not refused');
    return { message: errors[0].message, ...errors[0].extensions };
  }

  async #seated(operation, variables) {
    const { token, seat } = await this.ok(operation, variables);
    return Object.assign(this.as(token), { seat });
  }

  startTable = (variables) => this.#seated(CreateTableDocument, variables);
  invite = (role = 'PLAYER', name = role.toLowerCase()) =>
    this.#seated(CreateSeatDocument, { role, name });

  async wholeLog() {
    const rolls = [];
    for (let page; !page || page.pageInfo.hasNextPage; rolls.push(...page.nodes)) {
      page = (await this.ok(TableRollsDocument, { first: 100, after: page?.pageInfo.endCursor }))
        .table.rolls;
    }
    return rolls;
  }

  /** The first hundred entries of its table's log. */
  entries = async () => (await this.ok(EntriesDocument)).table.rolls.entries;

  socket(options) {
    const client = createClient({
      url: this.url.replace('http', 'ws'),
      webSocketImpl: WebSocket,
      connectionParams: {
        authorization: this.token && `Bearer ${this.token}`,
        seat: this.actedSeatId,
      },
      retryAttempts: 0,
      ...options,
    });
    atEnd(() => Promise.resolve(client.dispose()).catch(() => {}));
    return client;
  }

  /** Collects the events, as `rolls`, as they come. `ended` gives what ended the subscription. */
  subscribe(variables, { operation = RolledDocument, socket = this.socket() } = {}) {
    const [rolls, results] = [[], []];
    let stop;
    const ended = new Promise((resolve) => {
      stop = socket.subscribe(
        { query: textOf(operation), variables },
        {
          next(result) {
            results.push(result);
            rolls.push(Object.values(result.data ?? {})[0]);
          },
          error: (errors) =>
            resolve(errors[0] ? { message: errors[0].message, ...errors[0].extensions } : errors),
          complete: () => resolve('complete'),
        },
      );
    });
    return {
      rolls,
      results,
      ended,
      stop,
      socket,
      sequences: () => rolls.map((roll) => roll.sequence),
    };
  }
}
