#!/usr/bin/env node
import { Command } from 'commander';
import type { NotationFlags } from './commands/notation';
import { printable } from './commands/terminal';
import type { VerifyFlags } from './commands/verify';
import { DiceError, messageOf } from './core/errors';
import { findSettingTexts } from './server/environment';
import { SETTING_NAMES, SETTINGS, type SettingName, type SettingTexts } from './server/settings';

// eslint-disable-next-line @typescript-eslint/no-require-imports -- it lies outside the compiled tree
const { description, version } = require('../package.json') as Record<string, string>;

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

const program = new Command('graphql-dice').description(description!).version(version!);
// Commander repeats an unknown option whole, and `--from=URL` may hold a password.
program.configureOutput({
  outputError: (text, write) => write(text.replace(/('-[^'=]*)=.*'/, "$1'")),
});

/** Its action gets each setting's text among its options, wherever that was found. */
function takingSettings(commandName: string, names: SettingName[]): Command {
  const command = program.command(commandName);
  for (const name of names) {
    const { flag, description, variable, fallback } = SETTINGS[name];
    command.option(flag, `${description} (${variable}${fallback ? `, default: ${fallback}` : ''})`);
  }
  return command.hook('preAction', () => {
    const texts = findSettingTexts(names, command.opts());
    for (const name of names) command.setOptionValue(name, texts[name]);
  });
}

// Each command is loaded when it runs, so that `roll` does not wait for the server's modules.
takingSettings('serve', SETTING_NAMES)
  .description('run the server')
  .action(async (texts: SettingTexts) => (await import('./commands/serve.js')).serve(texts));

const takingNotation = (name: string) =>
  program
    .command(name)
    .argument('<notation...>', 'such as "4d6kh3+2"')
    .option('--dialect <name>', 'read it as roll20, foundry or avrae would')
    .option('--set <name=number>', "an attribute's value, such as str=3 (repeatable)", collect)
    // A leading minus belongs to the notation.
    .allowUnknownOption();

takingNotation('roll')
  .description('roll dice notation')
  .action(async (words: string[], flags: NotationFlags) =>
    (await import('./commands/notation.js')).roll(words, flags),
  );

takingNotation('odds')
  .description('chart the exact odds of dice notation')
  .action(async (words: string[], flags: NotationFlags) =>
    (await import('./commands/notation.js')).chartOdds(words, flags),
  );

program
  .command('export')
  .description("write a table's log as JSON, with a seat's token in DICE_TOKEN")
  .requiredOption('--url <url>', "the server's GraphQL URL")
  .argument('<file>', 'where to write it')
  .action(async (file: string, { url }: { url: string }) =>
    (await import('./commands/export.js')).exportLog(url, process.env.DICE_TOKEN, file),
  );

program
  .command('verify')
  .description(
    'recompute every roll of an exported log, offline: exits with 0 if all are verified, 2 if some are not yet, and 1 if any is wrong',
  )
  .argument('<file>', 'a file from export')
  .option(
    '--journal <file>',
    'what your seat saw and sent during play, which shows when each secret was chosen',
    collect,
  )
  .option(
    '--expect <hash>',
    'a hash that you saw during play, as logHash=HASH, commitment=HASH, hiddenCommitment=HASH or just HASH (repeatable)',
    collect,
  )
  .action(async (file: string, flags: VerifyFlags) =>
    (await import('./commands/verify.js')).verify(file, flags),
  );

takingSettings('copy', ['database'])
  .description('copy the whole database, to back it up or to move it')
  .requiredOption('--to <location>', 'a new file, or the postgres:// URL of an empty database')
  .action(async (options: SettingTexts & { to: string }) =>
    (await import('./commands/copy.js')).copy(options),
  );

takingSettings('rotate-secrets', ['database'])
  .description("replace every table's secrets, and publish none")
  .action(async (texts: SettingTexts) =>
    (await import('./commands/maintenance.js')).rotateSecrets(texts),
  );

takingSettings('prune', ['database'])
  .description('report, or with --yes delete, what has gone unused')
  .requiredOption('--idle-days <days>', 'for at least this many days')
  .option('--yes', 'delete it')
  .action(async (options: SettingTexts & { idleDays: string; yes?: true }) =>
    (await import('./commands/maintenance.js')).pruneIdle(options),
  );

program.parseAsync().catch((error: unknown) => {
  const column = error instanceof DiceError && error.extensions.column;
  console.error(
    `graphql-dice: ${column ? `column ${column}: ` : ''}${printable(messageOf(error))}`,
  );
  process.exitCode = 1;
});
