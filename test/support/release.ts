import { join } from 'node:path';

export const RELEASES = ['0.1.0', '0.2.0', '0.3.0', '0.4.0'];

export const fixtureOf = (release, name) => join(__dirname, '../fixtures/releases', release, name);
