// The server's settings: how the command line shows each, and how its value is read.
import { isUnusableUrl } from '../storage/location';
import { readTrustedProxies } from './trusted-proxies';

export const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'];

interface Setting<Value> {
  flag: string;
  variable: string;
  fallback?: string;
  description: string;
  /** Undefined for a bad value. */
  read(text: string): Value | undefined;
  /** For the message that refuses a bad value. */
  expected: string;
  /** A bad value is not repeated in that message. */
  isSecret?: boolean;
}

const wholeUpTo = (most: number) => (text: string) =>
  /^\d+$/.test(text) && Number(text) <= most ? Number(text) : undefined;

const textThat = (isValid: (text: string) => boolean) => (text: string) =>
  isValid(text) ? text : undefined;

function readOrigin(text: string): string | undefined {
  if (text === '*') return text;
  if (!URL.canParse(text)) return undefined;
  const { protocol, host, pathname } = new URL(text);
  // Not url.origin, which is "null" for an app's own scheme, such as capacitor://localhost.
  return /^[^*]+$/.test(host) && pathname.length <= 1 ? `${protocol}//${host}` : undefined;
}

function readOrigins(text: string): string[] | undefined {
  const origins = (text.match(/[^\s,]+/g) ?? []).map(readOrigin);
  return origins.every((origin) => origin !== undefined) ? origins : undefined;
}

export interface Settings {
  port: number;
  host: string;
  database: string;
  apiKey?: string;
  /** Undefined for the default: localhost on any port, and Apollo Sandbox. */
  corsOrigins?: string[];
  rateLimit: number;
  trustProxy: NonNullable<ReturnType<typeof readTrustedProxies>>;
  logLevel: string;
}

export type SettingName = keyof Settings;

export type SettingTexts = Partial<Record<SettingName, string>>;

export const SETTINGS: { [Name in SettingName]: Setting<Settings[Name]> } = {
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
    expected: 'a path, :memory: or a postgres:// URL',
    isSecret: true,
  },
  apiKey: {
    flag: '--api-key <key>',
    variable: 'DICE_API_KEY',
    description: 'the token that callers without a seat must send',
    read: textThat((text) => /^[!-~]+$/.test(text)),
    expected: 'printable ASCII without spaces, and not empty',
    isSecret: true,
  },
  corsOrigins: {
    flag: '--cors-origins <list>',
    variable: 'DICE_CORS_ORIGINS',
    description:
      'origins that browsers may call from, or * (default: localhost and Apollo Sandbox)',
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
    read: readTrustedProxies,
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
};

export function readSettings(texts: SettingTexts): Settings {
  const values = Object.entries(SETTINGS).map(([name, setting]) => {
    // A flag without its optional value arrives as `true`.
    const text = (texts[name as SettingName] ?? setting.fallback)?.toString().trim();
    const value = text === undefined ? undefined : setting.read(text);
    if (text === undefined || value !== undefined) return [name, value];

    const { variable, flag, expected, isSecret } = setting;
    const found = isSecret ? '' : `, but it is ${JSON.stringify(text)}`;
    throw new Error(`${variable} (${flag.split(' ')[0]}) must be ${expected}${found}`);
  });
  return Object.fromEntries(values) as Settings;
}
