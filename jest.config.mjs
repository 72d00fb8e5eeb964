import { availableParallelism } from 'node:os';

const project = (name) => ({
  displayName: name,
  testMatch: [`<rootDir>/test/${name}/**/*.test.ts`],
  transform: { '\\.ts$': '<rootDir>/test/support/transform.mjs' },
  // Looking up a global through Jest's sandbox is slow.
  sandboxInjectedGlobals: [
    'Array',
    'BigInt',
    'Map',
    'Math',
    'Number',
    'Object',
    'Promise',
    'Set',
    'String',
    'Symbol',
  ],
  moduleNameMapper: {
    '^#crypto$': '<rootDir>/src/core/random/crypto-node.ts',
  },
});

export default {
  projects: ['library', 'api', 'postgres', 'browser', 'package', 'node24'].map(project),
  testTimeout: 60_000,
  // By default Jest leaves a core free. These tests often wait for a disk or a timer.
  maxWorkers: availableParallelism() + 1,
};
