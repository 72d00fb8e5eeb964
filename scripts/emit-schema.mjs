// Writes schema.graphql from the built classes.
import { writeFileSync } from 'node:fs';
import { printSchema } from 'graphql';
import { buildDiceSchema } from '../dist/resolvers/schema.js';

const header = '# Emitted from the type-graphql classes by `npm run generate`.';
writeFileSync('schema.graphql', `${header}\n\n${printSchema(buildDiceSchema())}\n`);
