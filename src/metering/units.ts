// All work is counted in one unit: the value, which is one plain field of an answer. Memory and
// time are converted to it here.
import { formatNumber, LIMITS } from '../core/limits';

const BYTES_PER_VALUE = LIMITS.answerBytes / LIMITS.answerValues;
const VALUES_PER_MILLISECOND = 800;

export const valuesOfBytes = (bytes: number) => bytes / BYTES_PER_VALUE;
export const bytesOfValues = (values: number) => values * BYTES_PER_VALUE;

/** How long one client's work may keep the event loop from the others. */
export const SLICE_MILLISECONDS = 10;
export const SLICE_VALUES = SLICE_MILLISECONDS * VALUES_PER_MILLISECOND;

/** What a value takes in JSON beyond its key and its text: quotes, commas and digits. */
export const PUNCTUATION_BYTES = 8;

// eslint-disable-next-line no-control-regex -- JSON escapes control characters
const PLAIN_ASCII = /^[^"\\\x00-\x1f\x80-\uffff]*$/;

/** What a text takes in JSON. Any other value is covered by PUNCTUATION_BYTES. */
export function bytesOfText(value: unknown): number {
  if (typeof value !== 'string') return 0;
  return PLAIN_ASCII.test(value) ? value.length : Buffer.byteLength(JSON.stringify(value)) - 2;
}

export const ANSWER_LIMIT = `an answer may hold about ${formatNumber(LIMITS.answerValues)} values or ${LIMITS.answerBytes / 1e6} MB`;
