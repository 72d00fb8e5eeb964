import WebSocket from 'ws';
import * as client from '../../src/client';
import * as core from '../../src/core';

export const BOT_KEY = 'the-key-of-the-chat-bot';

const MODULES = {
  'graphql-dice/core': core,
  // Node.js 20 has no WebSocket of its own.
  'graphql-dice/client': {
    follow: (options) => client.follow({ webSocketImpl: WebSocket, ...options }),
  },
};

/** Runs a program that calls a server, checks what its comments say, and gives all that it named. */
export function runRecipe(recipe, { url }, given = {}) {
  const program = recipe
    .replace(/^import (.*) from (.*);/gm, 'const $1 = MODULES[$2];')
    .replace('http://127.0.0.1:4000/graphql', url)
    .replace('process.env.DICE_API_KEY', JSON.stringify(BOT_KEY))
    .replace(/^(.*); \/\/ → (.*)$/gm, 'expect(JSON.parse(JSON.stringify($1))).toEqual($2);');
  const names = [...program.matchAll(/^(?:const (.+?) =|async function (\w+))/gm)].flatMap(
    ([, constants, name]) => (constants ?? name).match(/\w+/g),
  );
  const scope = { expect, MODULES, ...given };
  const body = `return (async () => { ${program} return { ${names} } })()`;
  return new Function(...Object.keys(scope), body)(...Object.values(scope));
}
