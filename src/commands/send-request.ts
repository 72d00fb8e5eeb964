import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { pipeline } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import type { GraphQLResponse, SendRequest } from '../core/verification/fetch-log';
import { counted } from './terminal';

const TIMEOUT_MS = 60_000;
const MAX_RETRIES = 8;
const MAX_WAIT_SECONDS = 300;

/** It does not use `fetch`, with which an export takes half as much CPU time again. */
function post(url: string, token: string, body: unknown, signal: AbortSignal) {
  const headers = {
    'content-type': 'application/json',
    'accept-encoding': 'gzip',
    authorization: `Bearer ${token}`,
  };
  const client = /^https/i.test(url) ? https : http;
  return new Promise<IncomingMessage>((resolve, reject) => {
    const options = { method: 'POST', headers, signal, timeout: TIMEOUT_MS };
    const request = client.request(url, options, resolve).on('error', reject);
    request.on('timeout', () => request.destroy(new Error('it does not answer')));
    request.end(JSON.stringify(body));
  });
}

/** Null when it is not JSON, as a proxy's error page is not. */
async function bodyOf(response: IncomingMessage): Promise<GraphQLResponse | null> {
  const isCompressed = response.headers['content-encoding'] === 'gzip';
  const stream = isCompressed ? pipeline(response, createGunzip(), () => {}) : response;
  const text = Buffer.concat((await stream.toArray()) as Buffer[]).toString();
  try {
    return JSON.parse(text) as GraphQLResponse;
  } catch {
    return null;
  }
}

function cannotReach({ message, code }: NodeJS.ErrnoException): never {
  throw new Error(`cannot reach the server: ${message || code}`);
}

const isBusy = (status: number | undefined, body: GraphQLResponse | null) =>
  status === 429 ||
  status === 503 ||
  body?.errors?.some(({ extensions }) => extensions?.code === 'UNAVAILABLE');

/** Sends requests as a seat. While the server is busy or limits the rate, it waits and tries again. */
export const senderTo =
  (url: string, token: string, signal: AbortSignal): SendRequest =>
  async (request) => {
    for (let retries = 0; ; retries++) {
      const response = await post(url, token, request, signal).catch(cannotReach);
      const body = await bodyOf(response).catch(cannotReach);
      const status = response.statusCode;
      if (!isBusy(status, body)) {
        if (body?.data || body?.errors) return body;
        throw new Error(`expected a GraphQL response but got HTTP ${status}: check --url`);
      }
      if (retries === MAX_RETRIES) {
        const reason = body?.errors?.[0]?.message ?? `HTTP ${status}`;
        throw new Error(`the server is still busy after ${retries + 1} tries: ${reason}`);
      }
      const asked = Number(response.headers['retry-after']);
      const seconds = Math.min(asked > 0 ? asked : 2 ** retries, MAX_WAIT_SECONDS);
      console.error(`The server is busy: trying again in ${counted(seconds, 'second')}.`);
      await setTimeout(seconds * 1000, undefined, { signal });
    }
  };
