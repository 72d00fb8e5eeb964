// Follows the Dockerfile with no engine: each stage is an empty folder, and this Node.js stands in
// for the base image. An instruction that it does not know is an error.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ROOT } from './command';
import { barePath } from './install';
import { scratchDirectory } from './scratch';

export const IS_ROOT = process.getuid() === 0;

const linesOf = (name) =>
  readFileSync(join(ROOT, name), 'utf8')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'));

/** What Docker would be sent. */
function buildContext() {
  const [first, ...exceptions] = linesOf('.dockerignore');
  expect([first, ...exceptions.filter((line) => !/^![\w./-]+$/.test(line))]).toEqual(['*']);
  const context = scratchDirectory();
  for (const path of exceptions.map((line) => line.slice(1))) {
    cpSync(join(ROOT, path), join(context, path), { recursive: true });
  }
  return context;
}

export function buildImage() {
  const context = buildContext();
  const PATH = barePath('mkdir', 'chown');
  const stages = {};
  let image;

  const instructions = {
    FROM([base, , name]) {
      expect(base).toMatch(new RegExp(`^node:${parseInt(process.versions.node)}\\b`));
      image = stages[name] = { root: scratchDirectory(), env: {} };
      chmodSync(image.root, 0o755);
    },
    WORKDIR: ([path]) => mkdirSync((image.cwd = join(image.root, path))),
    COPY(words) {
      const from = words[0].startsWith('--from=') && stages[words.shift().split('=')[1]];
      const target = words.pop();
      for (const source of words) {
        const to = join(image.cwd, target, target.endsWith('/') ? basename(source) : '');
        const options = { recursive: true, verbatimSymlinks: true };
        cpSync(join(from ? from.root : context, source), to, options);
      }
    },
    RUN(_, text) {
      // Only root may give a file away. Anyone else goes on to run the server as themselves.
      const script = IS_ROOT ? text : `chown() { :; }; ${text}`;
      const env = { ...process.env, ...image.env, PATH };
      execFileSync('sh', ['-c', script], { cwd: image.cwd, env, stdio: 'pipe' });
    },
    ENV: (words) =>
      words.map((word) => word.split('=')).forEach(([name, value]) => (image.env[name] = value)),
    VOLUME: ([path]) => (image.volume = join(image.root, path)),
    USER: ([ids]) => ([image.uid, image.gid] = ids.split(':').map(Number)),
    EXPOSE: ([port]) => (image.port = port),
    HEALTHCHECK: (_, text) => (image.healthCheck = JSON.parse(text.split('CMD ')[1])),
    ENTRYPOINT: (_, text) => (image.entrypoint = JSON.parse(text)),
    CMD: (_, text) => (image.command = JSON.parse(text)),
  };
  for (const line of linesOf('Dockerfile')) {
    const [name, ...words] = line.split(' ');
    instructions[name](words, line.slice(name.length + 1));
  }
  return image;
}
