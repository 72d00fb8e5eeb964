import type { Expression } from 'kysely';
import type { FactoryRecord } from '../../models/records';
import { bytesOf, jsonOf, listColumns, listOf, OLDEST_FIRST } from './sql';
import { ThingRepository } from './thing.repository';

export class FactoryRepository extends ThingRepository<FactoryRecord> {
  protected readonly table = 'factories';

  protected async select(
    where: Expression<boolean>,
    maxListBytes: number,
  ): Promise<FactoryRecord[]> {
    const rows = await this.db
      .selectFrom('factories')
      .select(['id', 'table_id', 'sides'])
      .select(listColumns(['face_names'], bytesOf('face_names'), maxListBytes))
      .where(where)
      .orderBy(OLDEST_FIRST)
      .execute();
    return rows.map((row) => ({
      id: row.id,
      tableId: row.table_id,
      sides: row.sides,
      faceNames: listOf<string>(row.face_names),
      unreadBytes: row.unread_bytes,
    }));
  }

  async insert(
    { id, tableId, sides, faceNames }: FactoryRecord,
    playerId: string | null,
    now: number,
  ): Promise<void> {
    await this.db
      .insertInto('factories')
      .values({
        id,
        table_id: tableId,
        player_id: playerId,
        sides,
        face_names: jsonOf(faceNames),
        used_at: now,
      })
      .execute();
  }
}
