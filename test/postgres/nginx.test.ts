// The deployment guide's nginx file, in the real nginx.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import WebSocket from 'ws';
import * as op from '../generated/graphql';
import { makeCertificate } from '../support/certificate';
import { run } from '../support/command';
import { blocksOf } from '../support/docs';
import { atEnd, freePort, scratchDirectory, times, until } from '../support/scratch';
import { serve } from '../support/server';

let api, url, ca, certificateFile, errorLog;

beforeAll(async () => {
  api = await serve({ trustProxy: 'on' });
  const [directory, port] = [scratchDirectory(), await freePort()];
  const { key, certificate } = makeCertificate();
  const temporaryPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((kind) => `${kind}_temp_path ${directory}/${kind};`)
    .join('');
  // With one worker, one client's sockets cannot be spread thin.
  const settings = blocksOf('docs/deploying.md', 'nginx')[0]
    .replace('worker_processes auto', 'worker_processes 1')
    .replace('http {', `http { ${temporaryPaths}`)
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replace('127.0.0.1:4000', new URL(api.url).host)
    .replace('/etc/ssl/dice.crt', certificate)
    .replace('/etc/ssl/dice.key', key);
  const file = join(directory, 'nginx.conf');
  writeFileSync(file, `daemon off; pid ${directory}/pid;\n${settings}`);
  errorLog = join(directory, 'log');
  const nginx = spawn('nginx', ['-c', file, '-e', errorLog], {
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
    stdio: 'ignore',
  });
  atEnd(() => (nginx.kill(), once(nginx, 'close')));
  [url, ca] = [`https://localhost:${port}/graphql`, readFileSync(certificate)];
  certificateFile = certificate;
  await until(() => post('127.0.0.1', '{ __typename }').catch(() => false));
});

const from = (localAddress) => ({ localAddress, ca, family: 4 });

async function post(address, query) {
  const headers = { 'content-type': 'application/json' };
  const sent = request(url, { method: 'POST', headers, agent: false, ...from(address) });
  const [response] = await once(sent.end(JSON.stringify({ query })), 'response');
  return json(response);
}

/** Opens a socket that then says nothing. Gives what became of it. */
function openIdleSocket(address) {
  const socket = new WebSocket(url.replace('http', 'ws'), 'graphql-transport-ws', from(address));
  atEnd(() => socket.terminate());
  socket.on('open', () => socket.send('{"type":"connection_init"}'));
  return once(socket, 'message').then(
    () => 'open',
    ({ message }) => message,
  );
}

test("one client's idle sockets lock nobody else out", async () => {
  const outcomes = [];
  await times(20, async () => {
    for (let count = 0; count < 40; count++) outcomes.push(await openIdleSocket('127.0.0.2'));
  });
  expect(new Set(outcomes)).toEqual(new Set(['open', 'Unexpected server response: 429']));
  // Together these are more than nginx holds by default.
  expect(await times(200, () => openIdleSocket('127.0.0.3'))).toEqual(Array(200).fill('open'));

  const roll = 'mutation { rollNotation(notation: "2d1") { total } }';
  expect(await post('127.0.0.4', roll)).toEqual({ data: { rollNotation: { total: 2 } } });

  const host = await api.startTable();
  class FromAnother extends WebSocket {
    constructor(address, protocols) {
      super(address, protocols, from('127.0.0.4'));
    }
  }
  const socket = host.at(url).socket({ webSocketImpl: FromAnother });
  const live = host.subscribe({ after: 0 }, { socket });
  await host.ok(op.RollNotationDocument);
  await until(() => live.rolls.length === 1);
});

test('it speaks TLS 1.3, and logs no URL of a request that fails', async () => {
  const headers = { 'content-length': 3_000_000 };
  const sent = request(`${url}?id=of-a-die`, { method: 'POST', headers, ...from('127.0.0.5') });
  sent.flushHeaders();
  const [{ statusCode, socket }] = await once(sent, 'response');
  expect([statusCode, socket.getProtocol()]).toEqual([413, 'TLSv1.3']);
  sent.destroy();
  expect(readFileSync(errorLog, 'utf8')).not.toContain('of-a-die');
});

test('`export` reads through it, but only if it trusts the certificate', async () => {
  const host = await api.startTable();
  const { total } = await host.ok(op.RollNotationDocument);
  const file = join(scratchDirectory(), 'log.json');
  const exportWith = (env) =>
    run(['export', '--url', url, file], { DICE_TOKEN: host.token, ...env });

  expect((await exportWith({})).stderr).toMatch(/cannot reach the server: self-signed certificate/);
  expect((await exportWith({ NODE_EXTRA_CA_CERTS: certificateFile })).status).toBe(0);
  expect(JSON.parse(readFileSync(file, 'utf8')).rolls).toMatchObject([{ total }]);
});
