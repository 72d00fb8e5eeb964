// Where a setting's text comes from: its flag, its variable, or a file.
import { readFileSync, statSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { readSetting, SETTINGS, type SettingName, type SettingTexts } from './settings';

/** A line, or several lines if they hold one quoted value. */
const ENTRY = /^[^#=\n]+=[ \t]*("[^"]*"|'[^']*')[ \t]*$|^.+/gm;
/** The name that a line sets, also as a shell of Windows or a YAML file would write it. */
const NAME = /^\W*(?:(?:export|setx?)\s+|env:)?(PORT|[Dd][Ii][Cc][Ee]_\w+)\b/;
/**
 * Programs differ on whether `$` names a variable, and on whether `#` in a word begins a comment.
 * Between double quotes, the `\n` of `C:\new` would be a line break.
 */
const PLAIN_VALUE = /^[^=]+=\s*('[^']*'|"(?![^"]*\\n)[^"$]*"|(?![\s"'`])[^$#]*)(\s+#.*)?$/;

const notUtf8 = (title: string) => new Error(`${title} is not UTF-8: save it as UTF-8`);

/** TextDecoder drops the byte order mark that Windows puts first. */
function readText(path: string, title: string): string {
  let text: string;
  try {
    text = new TextDecoder().decode(readFileSync(path));
  } catch (cause) {
    throw new Error(`cannot read ${title}: ${(cause as NodeJS.ErrnoException).code}`, { cause });
  }
  if (text.includes('\0')) throw notUtf8(title);
  return text;
}

/** Each entry is parsed alone, since Node.js 20 loses the line after one that it cannot parse. */
function readDotEnv(path: string, variables: string[]): NodeJS.Dict<string> {
  // Python's virtual environments are often a folder of this name.
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? true) return {};
  const found: NodeJS.Dict<string> = {};
  for (const [entry] of readText(path, '.env').replace(/\r\n?/g, '\n').matchAll(ENTRY)) {
    const line = entry.trim().replace(/^export\s+/, '');
    const variable = !line.startsWith('#') && NAME.exec(line)?.[1]?.toUpperCase();
    if (!variable || !variables.includes(variable)) continue;
    found[variable] = parseEnv(line)[variable];
    if (found[variable] === undefined || !PLAIN_VALUE.test(line)) {
      throw new Error(
        `in .env, write ${variable}=value, with the value itself, in 'single quotes' if it has $, # or \\`,
      );
    }
  }
  return found;
}

function variablesOf(name: SettingName): string[] {
  const { variable, isSecret } = SETTINGS[name];
  return isSecret ? [variable, `${variable}_FILE`] : [variable];
}

/** It checks the text here, where a refusal can say which variable or file gave it. */
function textIn(environment: NodeJS.Dict<string>, name: SettingName, where = '') {
  const given = variablesOf(name).filter((each) => environment[each] !== undefined);
  const [variable] = given;
  if (variable === undefined) return undefined;
  if (given.length > 1) throw new Error(`${given.join(' and ')} are both set${where}: keep one`);

  const isFile = variable.endsWith('_FILE');
  // Not the path, in case the secret itself was put there.
  const title = `${isFile ? 'the file of ' : ''}${variable}${where}`;
  const text = isFile ? readText(environment[variable]!.trim(), title) : environment[variable]!;
  if (text.includes('\uFFFD')) throw notUtf8(title);
  readSetting(name, text, title);
  return text;
}

/** A flag wins over a variable, and a variable over `.env`. */
export function findSettingTexts(
  names: SettingName[],
  flags: SettingTexts,
  variables = process.env,
  dotEnvPath = '.env',
): SettingTexts {
  const texts: SettingTexts = {};
  for (const name of names) texts[name] = flags[name] ?? textIn(variables, name);
  const missing = names.filter((name) => texts[name] === undefined);
  const dotEnv = readDotEnv(dotEnvPath, missing.flatMap(variablesOf));
  for (const name of missing) texts[name] = textIn(dotEnv, name, ' in .env');
  return texts;
}
