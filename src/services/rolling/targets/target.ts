import type { Access } from '../../../auth/access';
import type { View } from '../../../auth/view';
import type { RollResult } from '../../../core/notation';
import type { DrawPlace } from '../../../core/random/derivation';
import type { RandomSource } from '../../../core/random/sampler';
import type { RollSpec } from '../../../core/roll-spec';
import type {
  RollableKind,
  RollableRecords,
  Visibility,
  WholeRollRecord,
} from '../../../models/records';
import type { Table } from '../../../models/table';
import type { RollSize } from '../roll-size';

/** What a caller asks to roll. Each file beside this one defines a kind. */
export interface RollTarget {
  /** Its label in the metrics. */
  readonly kind: string;
  /** Tells it from other targets. A key's fingerprint is made from it, so no release may change it. */
  readonly description: readonly unknown[];
  /** The things that it rolls, which are locked and read for it. */
  readonly things?: { kind: RollableKind; ids: readonly string[] };
  /** The sequence of a roll that it starts from, which is read for it. */
  readonly earlierRoll?: number;
  /** Outside a table, the id of the thing that its key is unique to. Without one, it is the server. */
  readonly keyScope?: string;

  /** Roughly how long it may take. Without it, it is quick unless its things have long lists. */
  nanoseconds?(earlierRoll: EarlierRoll | undefined): number;

  /** Throws a DiceError if the caller may not roll it. It draws nothing, and changes nothing. */
  plan(context: RollContext): RollPlan[];
}

/** What a target may consult. */
export interface RollContext {
  access: Access;
  view: View;
  /** Undefined outside a table. */
  table: Table | undefined;
  /** One of the target's `things`. It throws if the caller has no such thing. */
  thing<Kind extends RollableKind>(kind: Kind, id: string): RollableRecords[Kind];
  /** The target's `earlierRoll`, if the table has it. */
  earlierRoll: EarlierRoll | undefined;
}

export interface EarlierRoll {
  roll: WholeRollRecord;
  isRerolled: boolean;
}

/** One roll that is allowed, and ready to be drawn. */
export interface RollPlan {
  spec: RollSpec;
  size: RollSize;
  draw(random: RandomSource): RollResult;
  source?: PlannedSource;
  groupId?: string;
  /** For a die that has weights: the stored copy of them. */
  weightsId?: string | null;
  hasUnequalChances?: boolean;
  /** For a draw from a bag. */
  place?: DrawPlace;
  /** True when it must come from the secret of hidden rolls, even if it is open. */
  needsHiddenSecret?: boolean;
  /** For a reroll, which takes the place of an earlier roll. */
  replaces?: { sequence: number; seatId: string; visibility: Visibility; playerRerolls: number };
}

export type PlannedSource = {
  [Kind in RollableKind]: {
    kind: Kind;
    record: RollableRecords[Kind];
    /** What the roll has changed in the record. */
    changes(roll: WholeRollRecord): Partial<RollableRecords[Kind]>;
  };
}[RollableKind];

/** So that the same dice, however they were listed, are the same request. */
export const ascendingOnce = (numbers: readonly number[]) =>
  [...new Set(numbers)].sort((a, b) => a - b);
