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
  SqliteQueryCompiler,
  type ValueNode,
} from 'kysely';
import type { Db } from '../schema';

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
  sqlite: { Compiler: compilerOf('sqlite', SqliteQueryCompiler), Adapter: SqliteAdapter },
  postgres: { Compiler: compilerOf('postgres', PostgresQueryCompiler), Adapter: PostgresAdapter },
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

  streamQuery = unsupported;
}

function unsupported(): never {
  throw new Error('Kysely only builds statements here: see Transaction');
}

export function kyselyOver(pool: ConnectionPool): Db {
  const { Compiler, Adapter } = DIALECTS[pool.dialect];
  const driver: Driver = {
    init: () => Promise.resolve(),
    acquireConnection: async () => new KyselyConnection(await pool.take(), pool),
    releaseConnection: ({ connection }: KyselyConnection) => Promise.resolve(connection.release()),
    beginTransaction: unsupported,
    commitTransaction: unsupported,
    rollbackTransaction: unsupported,
    destroy: () => pool.close(),
  };
  return new Kysely({
    dialect: {
      createDriver: () => driver,
      createQueryCompiler: () => new Compiler(),
      createAdapter: () => new Adapter(),
      createIntrospector: unsupported,
    },
  });
}
