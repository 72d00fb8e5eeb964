import type { Repositories } from '../../storage/repositories';
import { commitTo, randomSecret } from '../../storage/repositories/secret.repository';

/**
 * Replaces the secret of a table's open rolls, or both of its secrets, and publishes all the earlier
 * ones of those kinds.
 *
 * Call it with the table locked, so that no roll can come from a secret that is public.
 */
export async function revealSecrets(
  { secrets, tables }: Repositories,
  tableId: string,
  kinds: 'both' | 'open',
): Promise<void> {
  const table = (await tables.findWithSecrets([tableId]))[0]!;
  await secrets.saveFirstOfEra([table]);

  const hiddenSecret = kinds === 'both' ? randomSecret() : table.hiddenSecret;
  const renewed = { ...table, ...commitTo(randomSecret(), hiddenSecret) };
  await secrets.insert(tableId, renewed, kinds);
  await tables.saveCommitments(renewed);
  await secrets.publishRetired(renewed, kinds);
  if (kinds === 'both')
    await tables.saveAllRevealed({ ...renewed, revealCount: table.revealCount + 1 });
}
