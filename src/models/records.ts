// What storage holds, as plain data. A record may hold a hidden result, so no field is read
// from one: auth/view.ts turns it into the class that its caller may see.
import type { DieResult, RollResult } from '../core/notation';
import type { DrawPlace } from '../core/random/derivation';
import type { Fill } from '../core/verification/chain';

export type Visibility = 'OPEN' | 'HIDDEN' | 'BLIND';

/** A thing is a die, a roller, a factory or a bag. */
export interface ThingRecord {
  id: string;
  /** Null outside any table. */
  tableId: string | null;
  /**
   * Face names, weights and a roller's values can come to a megabyte, so long lists are read only
   * for the fields that need them. This is their size in bytes while they are left out, or else 0.
   */
  unreadBytes: number;
}

export interface RollableRecord extends ThingRecord {
  name: string | null;
  ownerId: string | null;
  rollCount: number;
  /** The seat that made its last roll, while that roll is hidden. */
  hiddenBy: string | null;
}

export interface FactoryRecord extends ThingRecord {
  sides: number;
  faceNames: readonly string[] | null;
}

export interface DieRecord extends RollableRecord, FactoryRecord {
  dots: number;
  probabilities: readonly number[] | null;
  /** The copy of `probabilities` that its rolls refer to; null until one does. */
  weightsId: string | null;
  /** True when a roll has just chosen `weightsId`, and the copy is still to be stored. */
  hasUnsavedWeights?: boolean;
}

export interface DiceRollerRecord extends RollableRecord, FactoryRecord {
  numberOfDice: number;
  /** Null while its long lists are left out. */
  faces: readonly number[] | null;
  throwsPerTurn: number | null;
  throwsLeft: number | null;
}

export interface FillRecord extends Fill {
  hash: string;
}

/** A bag's items, and how many of each were left at some moment. */
export interface BagSnapshot {
  id: string;
  items: Fill['items'];
  counts: readonly number[];
}

/** Its long lists are `left`, and its fill's `items` and `keptOut`. */
export interface BagRecord extends RollableRecord {
  fill: FillRecord;
  /** What storage keeps `left` as changes to. */
  snapshot?: BagSnapshot;
  /** How many are left of each kind. */
  left: readonly number[];
  remaining: number;
  /** How many items the fill has given, counting on when the bag refills itself. */
  drawn: number;
  /** True while an item that was drawn hidden is still out of the bag. */
  isCovered: boolean;
}

export interface RollableRecords {
  dice: DieRecord;
  diceRollers: DiceRollerRecord;
  bags: BagRecord;
}

export interface ThingRecords extends RollableRecords {
  factories: FactoryRecord;
}

export type RollableKind = keyof RollableRecords;
export type ThingKind = keyof ThingRecords;

/** All that hiding a roll hides. */
export interface RollContent {
  notation: string;
  total: number;
  breakdown: string;
  note: string | null;
  weightsId: string | null;
  rerollOf: number | null;
  /** How many of the rerolls that led to this roll its player asked for. */
  playerRerolls: number;
  /** True for a draw, and for a roll of a die whose weights are not all equal. */
  hasUnequalChances: boolean;
  idempotencyKey: string | null;
  derivation: number | null;
  salt: string | null;
  /** Decoding is most of the cost of reading a large roll, and is often not needed. */
  readDice(): DieResult[];
  /** A roll that has just been made has these. For a stored one they follow from its dice. */
  parts?: Pick<RollResult, 'totals' | 'subtotals'>;
  /** What it took to read from storage. */
  bytes: number;
}

export interface RollRecord {
  id: string;
  createdAt: number;
  tableId: string | null;
  sequence: number | null;
  seatId: string | null;
  /** The seat that asked for it, where that is not its own. */
  rolledById: string | null;
  /** Null unless it is a draw from a bag. */
  draw: DrawPlace | null;
  sourceId: string | null;
  /** Its number among the rolls of its die, roller or bag. */
  sourceSequence: number | null;
  groupId: string | null;
  visibility: Visibility;
  isHidden: boolean;
  commitment: string | null;
  seal: string | null;
  logHash: string | null;
  /** Roughly the bytes of response that it takes to show in full. */
  size: number;
  /** Null for a large roll, until it is known to be wanted. */
  content: RollContent | null;
}

export interface WholeRollRecord extends RollRecord {
  content: RollContent;
}
