import { sql } from 'kysely';
import { createLog } from '../../src/server/log';
import { startServer } from '../../src/server/server';
import { readSettings } from '../../src/server/settings';
import { Caller } from './client';
import { atEnd, scratchDatabase } from './scratch';

/** A server in this process, on a real port and database, as the caller with no token. */
export async function serve(texts = {}, overrides = {}) {
  const database = texts.database ?? (await scratchDatabase());
  const logged = [];
  const log = createLog('trace', { write: (line) => logged.push(line) });
  const server = await startServer(readSettings({ port: '0', ...texts, database }), log, overrides);
  let closing;
  const close = () => (closing ??= server.close());
  atEnd(close);

  const { runtime } = server;
  const query = async (text) => (await sql.raw(text).execute(runtime.database.db)).rows;
  const countRows = async (from) => (await query(`select count(*) as n from ${from}`))[0].n;
  async function statementsSoFar() {
    const headers = { authorization: `Bearer ${texts.apiKey}` };
    const response = await fetch(new URL('/metrics', server.url), texts.apiKey && { headers });
    return Number(/^dice_statements_total (\d+)$/m.exec(await response.text())[1]);
  }
  return Object.assign(new Caller(server.url), {
    database,
    runtime,
    logged,
    close,
    query,
    countRows,
    statementsSoFar,
  });
}
