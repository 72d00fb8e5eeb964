// Verifies a log as its file is read, so that no more than a few rolls are in memory at once.
import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { getManyValues, type Many, none } from 'stream-chain/defs.js';
import { Assembler } from 'stream-json/core/assembler.js';
import { jsonParser, type Token } from 'stream-json/core/parser.js';
import { DiceError, messageOf } from '../core/errors';
import type { Evidence } from '../core/verification/evidence';
import { LogChecker } from '../core/verification/log-checker';
import { readLog } from '../core/verification/log-format';
import { attempt } from '../core/verification/shape';
import type { Verification } from '../core/verification/verification';

type Tokenize = (text: string | typeof none) => Many<Token> | typeof none;

function decoding<Value>(file: string, step: () => Value): Value {
  try {
    return step();
  } catch (error) {
    throw new Error(`${file} is not whole, UTF-8 JSON: ${messageOf(error)}`, { cause: error });
  }
}

/** For a file that is needed whole, as a journal is. */
export async function readJsonFile(file: string): Promise<unknown> {
  const bytes = await readFile(file);
  const decoder = new TextDecoder('utf-8', { fatal: true });
  return decoding(file, (): unknown => JSON.parse(decoder.decode(bytes)));
}

/** Gives the tokens of a JSON file, a chunk's worth at a time. */
async function* tokensOf(file: string): AsyncGenerator<Token[]> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  // It takes `none` as the end of the text, which its declared type leaves out.
  const tokenize = jsonParser({ streamValues: false }) as Tokenize;
  const parse = (step: () => ReturnType<Tokenize>) => {
    const tokens = decoding(file, step);
    return tokens === none ? [] : getManyValues(tokens);
  };
  const chunks: AsyncIterable<Buffer> = createReadStream(file);
  for await (const chunk of chunks) {
    yield parse(() => tokenize(decoder.decode(chunk, { stream: true })));
  }
  yield parse(() => tokenize(none));
}

/** Gives the file's JSON without its rolls. `take` gets each roll, with the keys that came before. */
async function readRolls(file: string, take: (roll: unknown, head: object) => void) {
  const assembler = new Assembler<object>();
  const keys = new Set<string>();
  let [head, key] = [{}, ''];
  for await (const tokens of tokensOf(file)) {
    for (const token of tokens) {
      // V8 keeps a whole chunk in memory for the sake of any slice of it that the checker holds.
      if (token.name === 'stringValue') assembler.stringValue(structuredClone(token.value));
      else assembler.consume(token);

      const { depth, current } = assembler;
      if (depth === 2 && key === 'rolls' && Array.isArray(current) && current.length > 0) {
        take(current.pop(), head);
      } else if (depth === 1 && token.name === 'keyValue') {
        [head, key] = [current!, token.value];
        // Programs disagree on which of the two counts.
        if (keys.has(key)) throw new Error(`${file} has the key "${key}" twice`);
        keys.add(key);
      }
    }
  }
  return head;
}

/** Null when the keys that came before the rolls are not enough to check them with. */
function checkerIfReady(head: object, evidence: Evidence): LogChecker | null {
  const log = attempt(() => readLog({ ...head, rolls: [] }));
  return log instanceof DiceError ? null : new LogChecker(log, evidence);
}

/** Reads the file once, or twice when something that the rolls need comes after them. */
export async function verifyFile(file: string, evidence: Evidence): Promise<Verification> {
  let checker: LogChecker | null | undefined;
  const json = await readRolls(file, (roll, headSoFar) => {
    if (checker === undefined) checker = checkerIfReady(headSoFar, evidence);
    checker?.add(roll);
  });

  const head = readLog(json);
  if (checker === null) checker = await readAgain(file, new LogChecker(head, evidence));
  checker ??= new LogChecker(head, evidence);
  const second = checker.checkerForSecondPass();
  return (second ? await readAgain(file, second) : checker).finish();
}

async function readAgain(file: string, checker: LogChecker): Promise<LogChecker> {
  if (!(await stat(file)).isFile()) {
    throw new Error('this log has to be read twice, which a pipe cannot be: save it to a file');
  }
  await readRolls(file, (roll) => checker.add(roll));
  return checker;
}
