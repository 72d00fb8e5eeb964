import { DiceError } from '../core/errors';

export interface Shares {
  /** How much there is, for all clients together. */
  capacity: number;
  /** The most of it that one client is given. */
  perClient: number;
  /** One client may fill half of the queue, the next half of the rest, and each can add one. */
  queueLength?: number;
  /** The message of the UNAVAILABLE error for a client whose part of the queue is full. */
  busyMessage?: string;
}

/** Gives back what was acquired. Calling it again does nothing. */
export type Release = () => void;

interface Waiter {
  amount: number;
  admit(release: Release): void;
}

/** It exists while its client holds something or waits. */
interface Account {
  client: string;
  held: number;
  queue: Set<Waiter>;
  /** How many holders each shared thing has. */
  holders: Map<object, number>;
  /** The sum of amount times milliseconds, over all that it has given back. */
  usage: number;
}

/**
 * Shares something scarce among clients: the event loop, threads, memory or sockets. No client is
 * given more than its share, and of those that wait, the one that has used least goes first.
 */
export class FairSemaphore {
  readonly #accounts = new Map<string, Account>();
  readonly #waiting = new Set<Account>();
  #inUse = 0;
  /** How many calls of `acquire` are waiting. */
  queued = 0;
  /** A newcomer starts level with the client admitted last, or it would be owed all the past. */
  #usageOfLastAdmitted = 0;

  constructor(private readonly shares: Shares) {}

  /** Whether a client is waiting that is within its share, and so is waiting for other clients. */
  get isExhausted(): boolean {
    return this.#nextInLine() !== undefined;
  }

  /** Waits for room. If `signal` aborts first, it rejects with the signal's reason. */
  async acquire(client: string, amount = 1, signal?: AbortSignal): Promise<Release> {
    signal?.throwIfAborted();
    const { queueLength = Infinity, busyMessage = 'the server is busy' } = this.shares;
    const account = this.#accountOf(client);
    if (account.queue.size > 0 && account.queue.size + this.queued >= queueLength) {
      throw new DiceError('UNAVAILABLE', busyMessage);
    }

    return new Promise((resolve, reject) => {
      const leave = () => {
        this.#dequeue(account, waiter);
        this.#closeIfUnused(account);
        reject(signal!.reason as Error);
      };
      const admit = (release: Release) => {
        signal?.removeEventListener('abort', leave);
        resolve(release);
      };
      const waiter = { amount, admit };
      signal?.addEventListener('abort', leave);
      account.queue.add(waiter);
      this.#waiting.add(account);
      this.queued++;
      this.#admitWaiters();
    });
  }

  /** Gives undefined if the client would have to wait. */
  tryAcquire(client: string, amount = 1): Release | undefined {
    const { capacity, perClient } = this.shares;
    const account = this.#accounts.get(client);
    const isWithinShare = (account?.held ?? 0) + amount <= perClient;
    const hasRoom = isWithinShare && !account?.queue.size && this.#inUse + amount <= capacity;
    return hasRoom ? this.hold(client, amount) : undefined;
  }

  /**
   * Counts what the client already has, whether or not there is room for it. A `shared` thing is
   * counted once, however many times the client holds it.
   */
  hold(client: string, amount = 1, shared: object = {}): Release {
    const account = this.#accountOf(client);
    const since = performance.now();
    const { holders } = account;
    if (!holders.has(shared)) this.#add(account, amount);
    holders.set(shared, (holders.get(shared) ?? 0) + 1);

    let isReleased = false;
    return () => {
      if (isReleased) return;
      isReleased = true;
      const others = holders.get(shared)! - 1;
      if (others > 0) return void holders.set(shared, others);
      holders.delete(shared);
      account.usage += amount * (performance.now() - since);
      this.#add(account, -amount);
      this.#closeIfUnused(account);
      this.#admitWaiters();
    };
  }

  isOverShare(client: string): boolean {
    return (this.#accounts.get(client)?.held ?? 0) > this.shares.perClient;
  }

  #admitWaiters(): void {
    for (let account; (account = this.#nextInLine());) {
      const waiter = firstOf(account.queue);
      if (this.#inUse + waiter.amount > this.shares.capacity) return;
      this.#dequeue(account, waiter);
      this.#usageOfLastAdmitted = account.usage;
      waiter.admit(this.hold(account.client, waiter.amount));
    }
  }

  #nextInLine(): Account | undefined {
    let next: Account | undefined;
    for (const account of this.#waiting) {
      const isWithinShare = account.held + firstOf(account.queue).amount <= this.shares.perClient;
      if (isWithinShare && (!next || account.usage < next.usage)) next = account;
    }
    return next;
  }

  /** What a client holds beyond its share is held against it alone. */
  #add(account: Account, amount: number): void {
    const { perClient } = this.shares;
    this.#inUse += Math.min(account.held + amount, perClient) - Math.min(account.held, perClient);
    account.held += amount;
  }

  #dequeue(account: Account, waiter: Waiter): void {
    account.queue.delete(waiter);
    if (account.queue.size === 0) this.#waiting.delete(account);
    this.queued--;
  }

  #accountOf(client: string): Account {
    let account = this.#accounts.get(client);
    const usage = this.#usageOfLastAdmitted;
    account ??= { client, held: 0, queue: new Set(), holders: new Map(), usage };
    this.#accounts.set(client, account);
    return account;
  }

  #closeIfUnused({ client, holders, queue }: Account): void {
    if (holders.size === 0 && queue.size === 0) this.#accounts.delete(client);
  }
}

const firstOf = (queue: Set<Waiter>) => queue.values().next().value!;
