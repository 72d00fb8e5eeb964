// The server's settings: how the command line shows each, and how its value is read.
import { isUnusableUrl } from '../storage/location';
import { readTrustedProxies } from './trusted-proxies';

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'];

interface Setting<Value = unknown> {
  flag: string;
  variable: string;
  fallback?: string;
  description: string;
  /** Undefined for a bad value. */
  read(text: string): Value | undefined;
  /** For the message that refuses a bad value. */
  expected: string;
  /** A bad value is not repeated in that message, and VARIABLE_FILE may name a file that holds it. */
  isSecret?: boolean;
}

const wholeUpTo = (most: number) => (text: string) =>
  /^\d+$/.test(text) && Number(text) <= most ? Number(text) : undefined;

const textThat = (isValid: (text: string) => boolean) => (text: string) =>
  isValid(text) ? text : undefined;

function readSwitch(text: string): boolean | undefined {
  if (/^(on|true|yes|1)$/i.test(text)) return true;
  return /^(off|false|no|0)$/i.test(text) ? false : undefined;
}

function readOrigin(text: string): string | undefined {
  if (text === '*') return text;
  const { protocol, host = '', pathname = '' } = URL.parse(text) ?? {};
  // Not url.origin, which is "null" for an app's own scheme, such as capacitor://localhost.
  return /^[^*]+$/.test(host) && pathname.length <= 1 ? `${protocol}//${host}` : undefined;
}

function readOrigins(text: string): string[] | undefined {
  const origins = (text.match(/[^\s,]+/g) ?? []).map(readOrigin);
  return origins.every((origin) => origin !== undefined) ? origins : undefined;
}

const KEY = {
  read: textThat((text) => /^[!-~]{16,}$/.test(text)),
  expected: '16 or more characters of ASCII with no spaces, as `openssl rand -hex 16` prints',
  isSecret: true,
};

const TABLE = {
  port: {
    flag: '--port <number>',
    variable: 'PORT',
    fallback: '4000',
    description: 'the port to listen on; 0 picks a free one',
    read: wholeUpTo(65_535),
    expected: 'a whole number from 0 to 65535',
  },
  host: {
    flag: '--host <address>',
    variable: 'DICE_HOST',
    fallback: '127.0.0.1',
    description: 'the address to listen on',
    read: textThat((text) => text !== ''),
    expected: 'an address such as 127.0.0.1 or 0.0.0.0',
  },
  database: {
    flag: '--database <location>',
    variable: 'DICE_DATABASE',
    fallback: 'data/dice.sqlite',
    description: 'a path, :memory: or a postgres:// URL',
    read: textThat((text) => text !== '' && !isUnusableUrl(text)),
    expected:
      'a path such as data/dice.sqlite, with no file:, sqlite: or ~ before it, or :memory: or a postgres:// URL',
    isSecret: true,
  },
  apiKey: {
    flag: '--api-key <key>',
    variable: 'DICE_API_KEY',
    description: 'the token that callers without a seat must send',
    ...KEY,
  },
  previousApiKey: {
    flag: '--previous-api-key <key>',
    variable: 'DICE_PREVIOUS_API_KEY',
    description: 'a second API key, for while the key is being changed',
    ...KEY,
  },
  metricsKey: {
    flag: '--metrics-key <key>',
    variable: 'DICE_METRICS_KEY',
    description: 'a token that opens /metrics and nothing else',
    ...KEY,
  },
  requireApiKey: {
    flag: '--require-api-key [on]',
    variable: 'DICE_REQUIRE_API_KEY',
    fallback: 'off',
    description: 'refuse to start without an API key',
    read: readSwitch,
    expected: 'on or off',
  },
  corsOrigins: {
    flag: '--cors-origins <list>',
    variable: 'DICE_CORS_ORIGINS',
    description:
      'origins that browsers may call from, or *; by default localhost and Apollo Sandbox',
    read: readOrigins,
    expected: 'origins such as https://game.example, with commas between them, or *',
  },
  rateLimit: {
    flag: '--rate-limit <number>',
    variable: 'DICE_RATE_LIMIT',
    fallback: '60000',
    description: 'requests a minute for each client; 0 turns it off',
    read: wholeUpTo(Number.MAX_SAFE_INTEGER),
    expected: 'a whole number of requests a minute, or 0',
  },
  trustProxy: {
    flag: '--trust-proxy [proxies]',
    variable: 'DICE_TRUST_PROXY',
    fallback: 'off',
    description: 'on for any proxy at a private address, or their addresses, or how many they are',
    read: (text) => readTrustedProxies(readSwitch(text) ?? text),
    expected:
      'on, off, a number of proxies up to 9, or addresses such as 10.0.0.0/8, with commas between them',
  },
  logLevel: {
    flag: '--log-level <level>',
    variable: 'DICE_LOG_LEVEL',
    fallback: 'info',
    description: LOG_LEVELS.join(', '),
    read: (text) => LOG_LEVELS.find((level) => level === text.toLowerCase()),
    expected: `one of ${LOG_LEVELS.join(', ')}`,
  },
} satisfies Record<string, Setting>;

type ValueOf<Row> = Row extends Setting<infer Value> ? Value : never;
type OrUnset<Row> = Row extends { fallback: string } ? never : undefined;
type Table = typeof TABLE;

export type SettingName = keyof Table;
export type Settings = { [Name in SettingName]: ValueOf<Table[Name]> | OrUnset<Table[Name]> };
export type SettingTexts = Partial<Record<SettingName, string>>;

export const SETTINGS: Record<SettingName, Setting> = TABLE;
export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

/** `source` says where the text came from. */
export function readSetting(name: SettingName, text: string, source: string) {
  const setting = SETTINGS[name];
  const value = setting.read(text.trim());
  if (value !== undefined) return value;
  // What follows `=` is another setting that ran into this one, and may be a key.
  const found = setting.isSecret ? '' : `, but it is ${JSON.stringify(text.replace(/=.*/s, '='))}`;
  throw new Error(`${source} must be ${setting.expected}${found}`);
}

export function readSettings(texts: SettingTexts): Settings {
  const values = SETTING_NAMES.map((name) => {
    const { variable, flag, fallback } = SETTINGS[name];
    // A flag without its optional value arrives as `true`.
    const text = (texts[name] ?? fallback)?.toString();
    const source = `${variable} (${flag.split(' ')[0]})`;
    return [name, text === undefined ? undefined : readSetting(name, text, source)];
  });
  const settings = Object.fromEntries(values) as Settings;

  const { apiKey, previousApiKey, metricsKey, requireApiKey } = settings;
  if (!apiKey && (previousApiKey || requireApiKey)) {
    const reason = previousApiKey ? 'DICE_PREVIOUS_API_KEY is set' : 'DICE_REQUIRE_API_KEY is on';
    throw new Error(`DICE_API_KEY must be set, since ${reason}`);
  }
  if (metricsKey && [apiKey, previousApiKey].includes(metricsKey)) {
    throw new Error('DICE_METRICS_KEY must differ from the API keys, or it would open everything');
  }
  return settings;
}
