import type { Kysely, Migration } from 'kysely';

/** Lets a server notice a restore. An upgrade is none, so the row starts with no place. */
export const identity: Migration = {
  async up(db: Kysely<Record<string, Record<string, unknown>>>) {
    await db.schema
      .createTable('graphql_dice_identity')
      .addColumn('id', 'integer', (column) => column.primaryKey().notNull())
      .addColumn('place', 'text')
      .addColumn('writes', 'bigint', (column) => column.notNull())
      .execute();
    await db.insertInto('graphql_dice_identity').values({ id: 1, writes: 0 }).execute();
    await db.schema.alterTable('secrets').addColumn('awaits_reveal', 'integer').execute();
    // An instance of 0.2.0 that is left running then fails its /readyz, and gets no more traffic.
    await db.schema.alterTable('heartbeat').renameColumn('padding', 'filler').execute();
  },
};
