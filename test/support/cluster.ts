import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { ROOT } from './command';
import { atEnd, freePort, onPostgres, scratchDirectory } from './scratch';

const script = async (...args) =>
  (await promisify(execFile)(`${ROOT}/scripts/postgres.sh`, args)).stdout.trim();

/** A PostgreSQL of the test file's own, which it may stop and start. */
export async function startCluster() {
  const [directory, port] = [scratchDirectory(), String(await freePort())];
  const start = () => script('start', directory, port);
  const url = await start();
  atEnd(() => script('stop', directory, 'immediate'));

  let databases = 0;
  async function createDatabase(options = '') {
    const name = `database_${++databases}`;
    await onPostgres(url, `create database ${name} ${options}`);
    return new URL(`/${name}`, url).href;
  }
  return {
    url,
    directory,
    createDatabase,
    start,
    crash: () => script('stop', directory, 'immediate'),
  };
}
