import type { Table } from '../../models/table';
import type { Repositories } from '../../storage/repositories';
import { newSecret } from '../../storage/repositories/secret.repository';

/**
 * Replaces the secret of a table's open rolls, and publishes the old ones. The secret of its hidden
 * rolls is kept, or replaced and published with all those before it.
 *
 * Call it with the table locked, so that no roll can come from a secret that is public.
 */
export async function rotateSecrets(
  { secrets, tables }: Repositories,
  table: Table,
  hiddenSecret: 'keep' | 'publish',
): Promise<Table> {
  const open = newSecret();
  const hidden = hiddenSecret === 'keep' ? undefined : newSecret();
  const rotated = {
    ...table,
    commitment: open.commitment,
    hiddenCommitment: hidden?.commitment ?? table.hiddenCommitment,
    revealCount: table.revealCount + (hiddenSecret === 'publish' ? 1 : 0),
  };
  await secrets.insert(table.id, hidden ? [open, hidden] : [open]);
  await tables.saveCommitments(rotated);

  if (hiddenSecret === 'publish') {
    await secrets.publishAllRetired(rotated);
    await tables.saveAllRevealed(rotated);
  } else await secrets.publishOpen(table);
  return rotated;
}
