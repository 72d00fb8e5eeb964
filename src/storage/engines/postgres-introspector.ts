import { type Kysely, PostgresIntrospector, sql, type TableMetadata } from 'kysely';

const TABLES = sql<TableMetadata>`
  select relname as name, nspname as schema, relkind = 'v' as "isView",
    json_agg(json_build_object(
      'name', attname,
      'dataType', typname,
      'isNullable', not attnotnull,
      'hasDefaultValue', atthasdef,
      'isAutoIncrementing', exists (
        select from pg_depend join pg_sequence on seqrelid = objid
        where refobjid = attrelid and refobjsubid = attnum)
    ) order by attnum) as columns
  from pg_class
    join pg_namespace on pg_namespace.oid = relnamespace
    join pg_attribute on attrelid = pg_class.oid and attnum > 0 and not attisdropped
    join pg_type on pg_type.oid = atttypid
  where nspname = current_schema() and relkind in ('r', 'v', 'p')
  group by relname, nspname, relkind`;

/**
 * Lists the tables of the current schema. Kysely's own looks up every table of the database by name,
 * and so fails if another program drops one meanwhile.
 */
export class CurrentSchemaIntrospector extends PostgresIntrospector {
  constructor(private readonly db: Kysely<unknown>) {
    super(db);
  }

  override async getTables(): Promise<TableMetadata[]> {
    return (await TABLES.execute(this.db)).rows;
  }
}
