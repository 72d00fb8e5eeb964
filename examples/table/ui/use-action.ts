import type { ApolloClient, TypedDocumentNode } from '@apollo/client';
import { useEffect, useState } from 'preact/hooks';
import { detailsOf, isOutage, newKey } from '../client';

/** Something that the user asked for, and that is not yet known to be done. */
export interface Request {
  key: string;
  /** What to call it in a message. */
  label: string;
  variables: Record<string, unknown>;
  state: 'waiting' | 'unanswered' | 'refused';
  problem?: string;
  /** The argument that was refused. */
  argument?: unknown;
}

export interface Action<Variables = never> {
  requests: Request[];
  run: (label: string, variables: Variables) => void;
  drop: (key: string) => void;
}

/**
 * Sends a mutation each time that it is run, in order. Each request keeps its idempotency key until
 * it is answered, so however often it is sent, it takes effect once.
 */
export function useAction<Data, Variables extends { key: string }>(
  client: ApolloClient,
  mutation: TypedDocumentNode<Data, Variables>,
  onDone?: (data: Data, variables: Variables) => void,
  beforeSending?: (variables: Variables) => void,
): Action<Omit<Variables, 'key'>> {
  const [requests, setRequests] = useState<Request[]>([]);
  const drop = (key: string) => setRequests((all) => all.filter((it) => it.key !== key));
  const next = requests.find(({ state }) => state === 'waiting');

  useEffect(() => {
    if (!next) return;
    const { key } = next;
    const variables = { ...next.variables, key } as Variables;
    beforeSending?.(variables);
    client.mutate({ mutation, variables }).then(
      ({ data }) => {
        drop(key);
        onDone?.(data as Data, variables);
      },
      (error: Error) => {
        const state = isOutage(error) ? 'unanswered' : 'refused';
        const { argument } = detailsOf(error);
        const failed: Request = { ...next, state, problem: error.message, argument };
        setRequests((all) => all.map((it) => (it.key === key ? failed : it)));
      },
    );
  }, [next?.key]);

  const run = (label: string, variables: Request['variables']) =>
    setRequests((all) => {
      const open = all.filter(({ state }) => state !== 'refused');
      const same = open.find((it) => JSON.stringify(it.variables) === JSON.stringify(variables));
      if (same?.state === 'waiting') return open;
      const request: Request = { key: same?.key ?? newKey(), label, variables, state: 'waiting' };
      return [...open.filter((it) => it !== same), request];
    });

  return { requests, run, drop };
}

/** For an action whose effect shows on the table, which says so even if the response is lost. */
export function useDoneOnChange({ requests, drop }: Action, effect: unknown): void {
  useEffect(() => requests.forEach(({ key }) => drop(key)), [effect]);
}
