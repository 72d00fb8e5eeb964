import type { Transaction } from './transaction';

/**
 * A schema's default privileges can open every new table to roles that the public can use. Row-level
 * security with no policy shows them no row, and does not bind the owner. It does not cover emptying
 * a table, adding a trigger or a foreign key to it, or moving its sequence, so those are revoked.
 *
 * It changes only what is open, and so takes no lock on a database that is already closed.
 */
export async function closeToOtherRoles(transaction: Transaction, tableNames: string[]) {
  const findOpen = `
    with ours as (
      select oid from pg_class
      where relnamespace = (select oid from pg_namespace where nspname = current_schema())
        and relname = any($1) and relkind = 'r' and pg_has_role(relowner, 'usage')
    )
    select format('alter table %s enable row level security', oid::regclass) as statement
    from pg_class where oid in (select oid from ours) and not relrowsecurity
    union all
    select format('revoke %s on %s from %s cascade', privilege_type, oid::regclass,
      case grantee when 0 then 'public' else grantee::regrole::text end)
    from pg_class, aclexplode(relacl)
    where grantee <> relowner and grantor = relowner and case relkind
      when 'S' then privilege_type <> 'SELECT'
        and oid in (select objid from pg_depend where refobjid in (select oid from ours))
      else privilege_type not in ('SELECT', 'INSERT', 'UPDATE', 'DELETE')
        and oid in (select oid from ours)
    end`;
  const { rows } = await transaction.query<{ statement: string }>(findOpen, [tableNames]);
  for (const { statement } of rows) await transaction.query(statement);
}
