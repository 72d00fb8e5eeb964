import type { WebSocket } from '@fastify/websocket';
import type { FastifyRequest } from 'fastify';
import { CloseCode, type SubscribePayload } from 'graphql-ws';
import { type AnswerMemory, LARGE_MESSAGE_BYTES } from '../../metering/answer-memory';
import { Pacer } from '../../metering/pacer';
import { valuesOfBytes } from '../../metering/units';
import type { RequestLabel } from '../log';

const PING_MS = 12_000;
/** How long a client that is cut off has to read why. */
const CUT_OFF_MS = 300;

/** In values: the time that it takes to answer a small message. */
const MESSAGE_PRICE = 20;

const END_OF_MESSAGE = Buffer.from('}');

/** One client's socket. However little the client reads, only so much output waits for it. */
export class PacedSocket {
  readonly client: string;
  #lastWork: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly socket: WebSocket,
    readonly request: FastifyRequest,
    private readonly memory: AnswerMemory,
  ) {
    this.client = request.client;
    // ws has answered the ping by itself.
    socket.on('ping', () => this.#pauseIfBackedUp());
    request.socket.on('drain', () => socket.resume());
    this.#closeWhenSilent();
  }

  get isClosed(): boolean {
    return this.socket.readyState !== this.socket.OPEN;
  }

  /** A socket's subscriptions share the id of the request that opened it. */
  labelOf({ operationName }: SubscribePayload): RequestLabel {
    return { requestId: this.request.id, operation: operationName };
  }

  /** Messages take their client's time slices, and no more are read while one waits. */
  onMessage(handle: (message: string) => void): void {
    const { socket } = this;
    const pacer = new Pacer(this.client);
    socket.on('message', (data: Buffer) => {
      const slice = pacer.spend(MESSAGE_PRICE + valuesOfBytes(data.length));
      if (!slice) return handle(data.toString());
      socket.pause();
      void slice.then(() => {
        if (this.isClosed) return;
        socket.resume();
        handle(data.toString());
      });
    });
  }

  /** Resolves when the message has left, or never will. */
  send(message: string | Buffer): Promise<void> {
    return new Promise((resolve) => {
      this.socket.send(message, { binary: false }, () => resolve());
      this.#pauseIfBackedUp();
    });
  }

  /** Runs `work` when the earlier work has ended. */
  inOrder(work: () => Promise<void>): Promise<void> {
    return (this.#lastWork = this.#lastWork.then(work, work));
  }

  /** Sends `start`, `payload` and a closing brace. Gives a promise if the client is behind. */
  sendEvent(start: Buffer, payload: Buffer, isMoreComing: boolean): Promise<void> | undefined {
    if (payload.length >= LARGE_MESSAGE_BYTES) return this.#sendLarge(start, payload);
    const stream = this.request.socket;
    // A subscriber that is catching up gets many events in each write.
    if (isMoreComing && !stream.writableCorked) {
      stream.cork();
      setImmediate(() => stream.uncork());
    }
    const message = Buffer.concat([start, payload, END_OF_MESSAGE]);
    if (stream.writableNeedDrain) return this.send(message);
    this.socket.send(message, { binary: false });
    return undefined;
  }

  /** As fragments of one message, so that all the sockets share the payload's memory. */
  async #sendLarge(start: Buffer, payload: Buffer): Promise<void> {
    const release = this.memory.holdUntilSent(this.client, payload, () => this.socket.terminate());
    for (const part of [start, payload]) this.socket.send(part, { binary: false, fin: false });
    await this.send(END_OF_MESSAGE);
    release();
  }

  /** Closes the socket, and reads no more. A plain close goes on reading until the client agrees. */
  cutOff(reason: string): void {
    this.socket.close(CloseCode.BadRequest, reason);
    this.socket.pause();
    setTimeout(() => this.socket.terminate(), CUT_OFF_MS).unref();
  }

  /** Each message may be answered, so a client that does not read is not read from either. */
  #pauseIfBackedUp(): void {
    if (this.request.socket.writableNeedDrain) this.socket.pause();
  }

  #closeWhenSilent(): void {
    const { socket } = this;
    let hasAnswered = true;
    const timer = setInterval(() => {
      if (!hasAnswered) return socket.terminate();
      hasAnswered = false;
      socket.ping();
    }, PING_MS);
    socket.on('pong', () => (hasAnswered = true));
    socket.once('close', () => clearInterval(timer));
  }
}
