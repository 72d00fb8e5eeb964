// Where a setting's text comes from: its flag, its variable, or a file.
import { readFileSync, statSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { readSetting, SETTINGS, type SettingName, type SettingTexts } from './settings';

const QUOTED = /'[^']*'|"[^"]*"|`[^`]*`/.source;
/** Programs differ on whether the `#` of `a#b` begins a comment, so this has no such `#`. */
const UNQUOTED = /(?![\s"'`])[^#]*(?=$|(?<=\s)#|#\s)/.source;
/** A line, or several lines if they hold one quoted value. */
const ENTRY = new RegExp(String.raw`^[^#=\n]+=[ \t]*(${QUOTED})([ \t]+#.*|[ \t]*)$|^.+`, 'gm');
const ASSIGNMENT = new RegExp(
  String.raw`^(?:export\s+)?(\w+)\s*=\s*(${QUOTED}|${UNQUOTED})(\s*#.*)?$`,
);
/** The name that a line sets, also as another shell or a YAML file would write it. */
const NAME = /^[^\w#;/]*(?:(?:export|setx?|env|declare -x)\W+)?([\w.-]+)(?![\w.-]|\s*$)/i;
/** Another setting's line, as far as its comment. `echo >>` may have added one of ours to it. */
const OTHER_SETTING = String.raw`^(?:export\s+)?\w+\s*=(?:${QUOTED}|[^"'\`#])*`;
/** What a shell would fill in, and the `\n` of `"C:\new"`, which would be a line break. */
const NOT_AS_WRITTEN = /^(?!').*(\$[{(]|(?<![a-z\d$])\$[a-z_])|^".*\\n/is;

/** TextDecoder drops the byte order mark that Windows puts first. */
const readText = (path: string) => new TextDecoder().decode(readFileSync(path));

/** Each entry is parsed alone, since Node.js 20 loses the line after one that it cannot parse. */
function readDotEnv(path: string, variables: string[]): NodeJS.Dict<string> {
  // Python's virtual environments are often a folder of this name.
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? true) return {};
  const text = readText(path);
  // Without its zeros, a file in UTF-16 shows whether it has a setting of ours.
  const entries = text.replaceAll('\0', '').replace(/\r\n?/g, '\n').match(ENTRY) ?? [];
  const found: NodeJS.Dict<string> = {};
  for (const variable of variables) {
    const entry = entries.findLast((each) => isMeantFor(variable, each));
    if (!entry) continue;
    if (text.includes('\0')) throw new Error('.env is not UTF-8: save it as UTF-8');
    found[variable] = valueIn(entry, variable);
  }
  return found;
}

const lettersOf = (name = '') => name.replace(/[_.-]/g, '').toUpperCase();

/** `dice_apikey` was meant for us, but `port` may well be another program's. */
function isMeantFor(variable: string, entry: string): boolean {
  const name = NAME.exec(entry)?.[1];
  if (!variable.startsWith('DICE_')) return name === variable;
  return (
    lettersOf(name) === lettersOf(variable) || RegExp(`${OTHER_SETTING}${variable}=`).test(entry)
  );
}

function valueIn(entry: string, variable: string): string | undefined {
  const parts = ASSIGNMENT.exec(entry.trim());
  if (parts?.[1] === variable && !NOT_AS_WRITTEN.test(parts[2]!)) {
    return parseEnv(`${variable}=${parts[2]}`)[variable];
  }
  throw new Error(
    `in .env, write ${variable}=value on a line of its own, with the value itself, in 'single quotes' if it has $, # or \\`,
  );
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
  // DICE_DATABASE_FILE is easily taken for the path of the database, which must not be saved as text.
  const plain = SETTINGS[name].variable;
  const advice = isFile
    ? `name a text file in UTF-8 that holds the value of ${plain}, or set ${plain} itself`
    : 'save it as UTF-8';
  let text = environment[variable]!;
  try {
    if (isFile) text = readText(text.trim());
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw new Error(`cannot read ${title}: ${code}; ${advice}`, { cause });
  }
  if (/[\0\uFFFD]/.test(text)) throw new Error(`${title} is not UTF-8; ${advice}`);
  readSetting(name, text, title);
  return text;
}

/** `DICE_APIKEY` would otherwise leave the server open. */
function refuseMisspelt(environment: NodeJS.Dict<string>, unset: string[]): void {
  for (const given of Object.keys(environment)) {
    const meant = unset.find((variable) => isMeantFor(variable, `${given}=`));
    if (meant) throw new Error(`write ${given} as ${meant}`);
  }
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
  const unset = missing.filter((name) => texts[name] === undefined);
  refuseMisspelt(variables, unset.flatMap(variablesOf));
  return texts;
}
