import { GraphQLError, type GraphQLResolveInfo } from 'graphql';
import type { DiceError } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import type { Pacing } from '../../services/dependencies';
import { callerLeft } from '../../services/compute/odds.service';
import { Pacer, TURN_COST } from '../../metering/pacer';
import { type Capacity, sizeClassOf, tooBusy } from './capacity';
import type { Place } from './places';
import { responseTooLarge } from './response-size';

const BYTES_PER_VALUE_AT_LIMIT = LIMITS.answerBytes / LIMITS.answerValues;

/**
 * Thrown by every field that is left once an execution has been cut off. Having a path, it is used
 * as it is, where graphql-js would otherwise build a new error for each field.
 */
export const CUT = new GraphQLError('cut', { path: [] });

/** Whom an execution is for. Few executions need either of these, so they are made when asked for. */
export interface Client {
  /** The same for executions that share one client's part of the server. */
  getName(): string;
  /** Aborts when the client goes away. */
  getSignal(): AbortSignal;
}

/** Keeps the account of one execution, makes it take turns, and cuts it off when it must. */
export class Meter implements Pacing {
  /** Why the execution was cut off, once it has been. */
  reason: DiceError | undefined;
  /** The root fields that were left unfinished, each with whether its resolver had run. */
  readonly cutRoots = new Map<string, boolean>();

  #values = 0;
  #bytes = 0;
  #isOver = false;
  #sizeClass = 0;
  #place: Place | undefined;
  readonly #pacer = new Pacer();

  constructor(
    private readonly capacity: Capacity,
    private readonly client: Client,
  ) {}

  get signal(): AbortSignal {
    return this.client.getSignal();
  }

  /** Adds to the response's size. */
  charge(values: number, bytes: number): void {
    this.#values += values;
    this.#bytes += bytes;
    const size = Math.max(this.#values, this.#bytes / BYTES_PER_VALUE_AT_LIMIT);
    if (size > LIMITS.answerValues) this.#cutOff(responseTooLarge);
    else this.#growTo(size);
  }

  spend(cost: number): Promise<void> | undefined {
    if (this.#isOver) throw CUT;
    return this.nextTurn(cost)?.then(() => {
      if (this.#isOver) throw CUT;
    });
  }

  makeRoom(values: number): Promise<void> | undefined {
    this.#growTo(values);
    return this.spend(Math.min(values / 8, TURN_COST));
  }

  /** As `spend`, but it never throws: call `assertRunning` afterwards. */
  nextTurn(cost: number): Promise<void> | undefined {
    return this.#pacer.spend(cost)?.then(() => {
      if (this.signal.aborted) this.#cutOff(callerLeft);
    });
  }

  assertRunning({ path }: GraphQLResolveInfo, hasResolved: boolean): void {
    if (!this.#isOver) return;
    const hasRootResolved = hasResolved || path.prev !== undefined;
    while (path.prev) path = path.prev;
    this.cutRoots.set(String(path.key), hasRootResolved);
    throw CUT;
  }

  /** Also stops the fields that are still running under a result that an error has made null. */
  finish(): void {
    this.#isOver = true;
    this.#place?.leave();
  }

  #growTo(size: number): void {
    const sizeClass = sizeClassOf(size);
    if (sizeClass <= this.#sizeClass || this.#isOver) return;
    this.#sizeClass = sizeClass;
    this.#place?.leave();
    this.#place = this.capacity.takePlace(sizeClass, this.client.getName());
    if (this.#place) this.#pacer.addTurn(this.#place.ready);
    else this.#cutOff(tooBusy);
  }

  #cutOff(reason: () => DiceError): void {
    if (this.#isOver) return;
    this.#isOver = true;
    this.reason = reason();
  }
}
