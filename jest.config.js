const project = (name) => ({
  displayName: name,
  testMatch: [`<rootDir>/test/${name}/**/*.test.ts`],
  transform: { '\\.ts$': ['ts-jest', { diagnostics: { ignoreCodes: [151001] } }] },
  moduleNameMapper: {
    '^#crypto$': '<rootDir>/src/core/random/crypto-node.ts',
  },
});

module.exports = {
  projects: ['library', 'api', 'postgres', 'browser', 'package'].map(project),
  testTimeout: 60_000,
  // By default Jest leaves a core free, which on two cores halves its speed.
  maxWorkers: '100%',
};
