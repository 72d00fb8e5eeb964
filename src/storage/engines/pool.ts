// Puts Kysely on top of either database's connections.
import {
  type DatabaseConnection,
  type DefaultQueryCompiler,
  type Driver,
  Kysely,
  PostgresAdapter,
  PostgresQueryCompiler,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type ValueNode,
} from 'kysely';
import type { Db } from '../schema';
import { CurrentSchemaIntrospector } from './postgres-introspector';

export type SqlDialect = 'sqlite' | 'postgres';

export type Result<Row = unknown> = QueryResult<Row>;

export interface SqlConnection {
  /** SQLite answers, or throws, at once. PostgreSQL takes more statements before it has answered. */
  query(text: string, parameters: readonly unknown[]): Result | Promise<Result>;
  release(): void;
}

export interface ConnectionPool {
  /** Is told of each statement that a repository runs. */
  onStatement?: () => void;
  readonly dialect: SqlDialect;
  take(): Promise<SqlConnection>;
  close(): Promise<void>;
}

export const BEGIN: Record<SqlDialect, string> = {
  // A plain BEGIN fails at its first write if another process has written since its first read.
  sqlite: 'begin immediate',
  postgres: 'begin',
};

/** It fails only where nothing is left to undo: on a lost connection, or after a full disk. */
export async function rollBack(connection: SqlConnection): Promise<void> {
  try {
    await connection.query('rollback', []);
  } catch {
    // The caller has the error that matters.
  }
}

/** Adds a parameter to the statement, and returns its placeholder. */
export type Bind = (value: unknown) => string;

/** SQL that each database spells in its own way. It can stand wherever Kysely takes a value. */
export class DialectSql {
  constructor(readonly spellings: Record<SqlDialect, (bind: Bind) => string>) {}
}

function compilerOf(dialect: SqlDialect, Base: typeof DefaultQueryCompiler) {
  return class extends Base {
    protected override visitValue(node: ValueNode): void {
      if (!(node.value instanceof DialectSql)) return super.visitValue(node);
      const text = node.value.spellings[dialect]((value) => {
        this.addParameter(value);
        return this.getCurrentParameterPlaceholder();
      });
      this.append(text);
    }
  };
}

const DIALECTS = {
  sqlite: {
    Compiler: compilerOf('sqlite', SqliteQueryCompiler),
    Introspector: SqliteIntrospector,
    Adapter: class extends SqliteAdapter {
      override get supportsTransactionalDdl() {
        return true;
      }
    },
  },
  postgres: {
    Compiler: compilerOf('postgres', PostgresQueryCompiler),
    Introspector: CurrentSchemaIntrospector,
    Adapter: PostgresAdapter,
  },
};

class KyselyConnection implements DatabaseConnection {
  constructor(
    readonly connection: SqlConnection,
    private readonly pool: ConnectionPool,
  ) {}

  async executeQuery<Row>(query: { sql: string; parameters: readonly unknown[] }) {
    this.pool.onStatement?.();
    return (await this.connection.query(query.sql, query.parameters)) as Result<Row>;
  }

  streamQuery(): never {
    throw new Error('queries cannot be streamed');
  }
}

export function kyselyOver(pool: ConnectionPool): Db {
  const { Compiler, Introspector, Adapter } = DIALECTS[pool.dialect];
  const run = (sql: string) => async (on: KyselyConnection) =>
    void (await on.executeQuery({ sql, parameters: [] }));
  const driver: Driver = {
    init: () => Promise.resolve(),
    acquireConnection: async () => new KyselyConnection(await pool.take(), pool),
    beginTransaction: run(BEGIN[pool.dialect]),
    commitTransaction: run('commit'),
    rollbackTransaction: ({ connection }: KyselyConnection) => rollBack(connection),
    releaseConnection: ({ connection }: KyselyConnection) => Promise.resolve(connection.release()),
    destroy: () => pool.close(),
  };
  return new Kysely({
    dialect: {
      createDriver: () => driver,
      createQueryCompiler: () => new Compiler(),
      createAdapter: () => new Adapter(),
      createIntrospector: (db) => new Introspector(db),
    },
  });
}
