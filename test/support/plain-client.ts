// HTTP and WebSocket calls that need nothing from Jest, so that the benchmarks can use them too.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import pLimit from 'p-limit';
import { WebSocket } from 'ws';

export interface Target {
  url: string;
  token?: string;
  /** The seat that the API key acts as. */
  seatId?: string;
  /** Which client it is, to a server that trusts a proxy. */
  address?: string;
}

export interface Answer<Data> {
  data?: Data | null;
  errors?: { message: string; extensions?: { code?: string } }[];
}

export const headersOf = ({ token, seatId, address }: Target) => ({
  'content-type': 'application/json',
  ...(token && { authorization: `Bearer ${token}` }),
  ...(seatId && { 'dice-seat': seatId }),
  ...(address && { 'x-forwarded-for': address }),
});

export const post = (target: Target, query: string, variables?: object, signal?: AbortSignal) =>
  fetch(target.url, {
    method: 'POST',
    headers: headersOf(target),
    body: JSON.stringify({ query, variables }),
    signal,
  });

/** Sends a request, and reads no more of its answer than the kernel's buffers take. */
export const postWithoutReading = (target: Target, query: string) =>
  request(target.url, { method: 'POST', headers: headersOf(target), agent: false }, () => {})
    .on('error', () => {})
    .end(JSON.stringify({ query }));

/** The first field of an answer, which must have no errors. */
export function resultOf<Result>(text: string): Result {
  const { data, errors } = JSON.parse(text) as Answer<Record<string, Result>>;
  if (!data || errors) throw new Error(JSON.stringify(errors ?? text).slice(0, 500));
  return Object.values(data)[0]!;
}

export const call = async <Result>(target: Target, query: string, variables?: object) =>
  resultOf<Result>(await (await post(target, query, variables)).text());

/** Calls `action` with 0, 1 and so on, with at most `atOnce` calls under way. */
export function repeatedly<T>(count: number, atOnce: number, action: (at: number) => Promise<T>) {
  const limit = pLimit(atOnce);
  return Promise.all(Array.from({ length: count }, (_, at) => limit(action, at)));
}

/** One field many times over, as `a0: field a1: field`. */
export const aliases = (count: number, field: string) =>
  Array.from({ length: count }, (_, at) => `a${at}: ${field}`).join(' ');

/** Asks for an answer of this size, where the first roll at the caller's table is `10000d6`. */
export const FOURTEEN_MEGABYTES = `{ viewer { table { rolls(first: 1) { nodes { ${aliases(470, 'breakdown')} } } } } }`;

/** Runs a mutation's field `count` times, a hundred to a request. `count` is a multiple of 100. */
export async function mutateMany(target: Target, count: number, field: string): Promise<void> {
  await repeatedly(count / 100, 64, () => call(target, `mutation { ${aliases(100, field)} }`));
}

/** Starts a table, and gives its host. */
export async function startTable(target: Target): Promise<Target & { token: string }> {
  const mutation = 'mutation { createTable(name: "Load") { token } }';
  return { ...target, token: (await call<{ token: string }>(target, mutation)).token };
}

export async function openSocket(url: string): Promise<WebSocket> {
  const socket = new WebSocket(url.replace('http', 'ws'), 'graphql-transport-ws');
  await once(socket, 'open');
  return socket;
}

/** The next message, or undefined if the socket closes first. */
export function nextMessage(socket: WebSocket): Promise<Buffer | undefined> {
  return new Promise((resolve) => {
    function settle(message: unknown) {
      socket.off('message', settle).off('close', settle);
      resolve(Buffer.isBuffer(message) ? message : undefined);
    }
    socket.on('message', settle).on('close', settle);
  });
}

/**
 * A socket with one subscription, which has had its first result and so is known to be listening.
 * The subscription must have a result ready, such as an earlier roll.
 */
export async function subscribe(target: Target, query: string): Promise<WebSocket> {
  const socket = await openSocket(target.url);
  async function exchange(message: object, expectedType: string) {
    socket.send(JSON.stringify(message));
    const reply = String(await nextMessage(socket));
    assert(reply.includes(`"type":"${expectedType}"`), reply);
  }
  const payload = { authorization: `Bearer ${target.token}` };
  await exchange({ type: 'connection_init', payload }, 'connection_ack');
  await exchange({ type: 'subscribe', id: randomUUID(), payload: { query } }, 'next');
  return socket;
}
