// The three classes as a server holds them.
import { DiceError } from '../core/errors';
import type { RollSpec } from '../core/roll-spec';
import { DiceFactory } from './dice-factory';
import { DiceRoller } from './dice-roller';
import { Die } from './die';
import type { DiceRollerRecord, DieRecord, FactoryRecord } from './records';
import { AlreadyValid } from './validation';

@AlreadyValid
export class StoredDie extends Die {
  override readonly id: string;

  constructor(
    readonly record: DieRecord,
    readonly isCovered = false,
  ) {
    super(record.sides, record.probabilities, record.faceNames);
    this.id = record.id;
    this.dots = record.dots;
    this.value = record.rollCount > 0 && !isCovered ? record.dots : null;
  }

  override get isRolled(): boolean {
    return this.isCovered || super.isRolled;
  }

  override toString(): string {
    return this.isCovered ? 'hidden' : super.toString();
  }

  spec(): RollSpec {
    const { notation, probabilities, faceNames } = this;
    return { notation, probabilities, faceNames, held: [] };
  }
}

export const rollerIsCovered = () =>
  new DiceError('FORBIDDEN', "this roller's last roll is hidden from your seat");

@AlreadyValid
export class StoredDiceRoller extends DiceRoller {
  override readonly id: string;

  constructor(
    readonly record: DiceRollerRecord,
    readonly isCovered = false,
  ) {
    super(record.numberOfDice, record.sides, record.faceNames);
    this.id = record.id;
    this.values = record.faces ?? [];
  }

  override get isRolled(): boolean {
    return this.record.rollCount > 0 || super.isRolled;
  }

  override dieValue(dieNumber: number): number {
    if (this.isCovered) throw rollerIsCovered();
    return super.dieValue(dieNumber);
  }

  /** A fresh roll, with no dice held. */
  spec(): RollSpec {
    return { notation: this.notation, probabilities: null, faceNames: this.faceNames, held: [] };
  }
}

@AlreadyValid
export class StoredFactory extends DiceFactory {
  override readonly id: string;

  constructor(readonly record: FactoryRecord) {
    super(record.sides, record.faceNames);
    this.id = record.id;
  }
}
