// Runs the programs that docs show. A comment after a field or a statement gives its value.
import { parse } from 'graphql';
import * as library from '../../src';
import { until } from './scratch';

/** Runs them in order. Each gets the last id that was answered, and the first token. */
export async function runOperations(api, blocks) {
  const operations = blocks.flatMap((block) =>
    parse(block).definitions.map(({ loc }) => block.slice(loc.start, loc.end)),
  );
  let [caller, id] = [api, undefined];
  for (const operation of operations) {
    let result;
    if (operation.startsWith('subscription')) {
      const { rolls } = caller.subscribe({ after: 0 }, { operation });
      await until(() => rolls.length > 0);
      [result] = rolls;
    } else result = await caller.ok(operation, { id });

    expect(result).toBeTruthy();
    for (const [, field, value] of operation.matchAll(/^ +(\w+) # (.+)$/gm)) {
      expect(JSON.stringify(result)).toContain(`"${field}":${value}`);
    }
    id = result.id ?? id;
    if (result.token && !caller.token) caller = caller.as(result.token);
  }
}

export function runLibraryProgram(block) {
  const program = block
    .replace(/^import (.*) from 'graphql-dice';/, 'const $1 = library;')
    .replace(/^(.*); \/\/ → (.*)$/gm, 'expect($1).toEqual($2);');
  new Function('library', 'expect', program)(library, expect);
}
