import { setTimeout } from 'node:timers/promises';
import type { GraphQLResponse, SendRequest } from '../core/verification/fetch-log';
import { counted } from './terminal';

const TIMEOUT_MS = 60_000;
const MAX_RETRIES = 8;
const MAX_WAIT_SECONDS = 300;

async function post(url: string, token: string, request: unknown, signal: AbortSignal) {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${token}` },
    body: JSON.stringify(request),
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
  }).catch((error: Error) => {
    const { message, code } = (error.cause ?? error) as NodeJS.ErrnoException;
    throw new Error(`cannot reach the server: ${message || code}`);
  });
  // A proxy's error page is not JSON.
  const body = (await response.json().catch(() => null)) as GraphQLResponse | null;
  return { response, body };
}

const isBusy = ({ status }: Response, body: GraphQLResponse | null) =>
  status === 429 ||
  status === 503 ||
  body?.errors?.some(({ extensions }) => extensions?.code === 'UNAVAILABLE');

/** Sends requests as a seat. While the server is busy or limits the rate, it waits and tries again. */
export const senderTo =
  (url: string, token: string, signal: AbortSignal): SendRequest =>
  async (request) => {
    for (let retries = 0; ; retries++) {
      const { response, body } = await post(url, token, request, signal);
      if (!isBusy(response, body)) {
        if (body?.data || body?.errors) return body;
        throw new Error(`expected a GraphQL response but got HTTP ${response.status}: check --url`);
      }
      if (retries === MAX_RETRIES) {
        const reason = body?.errors?.[0]?.message ?? `HTTP ${response.status}`;
        throw new Error(`the server is still busy after ${retries + 1} tries: ${reason}`);
      }
      const asked = Number(response.headers.get('retry-after'));
      const seconds = Math.min(asked > 0 ? asked : 2 ** retries, MAX_WAIT_SECONDS);
      console.error(`The server is busy: trying again in ${counted(seconds, 'second')}.`);
      await setTimeout(seconds * 1000, undefined, { signal });
    }
  };
