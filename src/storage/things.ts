// The kinds of stored thing. Reading, writing, limits, `node`, `copy` and `prune` all follow from these.
import type { ThingKind, ThingRecords } from '../models/records';
import type { ThingTable } from './schema';

/** A field's column has its name in snake case. */
export interface ThingDescriptor<Thing> {
  /** What messages call one, and several. */
  one: string;
  several: string;
  table: ThingTable;
  /** The numbers and texts that it has, besides those of every thing or of every one that rolls. */
  fields: (keyof Thing & string)[];
  /** Stored as JSON, and read only when they are short or wanted. */
  lists: (keyof Thing & string)[];
  /** SQL for the size of its lists, where their true size would tell something of a hidden roll. */
  listBytes?: string;
  /** Absent for a thing that is not rolled, and so has no owner or history. */
  changedByRoll?: (keyof Thing & string)[];
}

export const THINGS: { [Kind in ThingKind]: ThingDescriptor<ThingRecords[Kind]> } = {
  dice: {
    one: 'die',
    several: 'dice',
    table: 'dice',
    fields: ['sides', 'dots', 'weightsId'],
    lists: ['probabilities', 'faceNames'],
    changedByRoll: ['dots', 'weightsId'],
  },
  diceRollers: {
    one: 'dice roller',
    several: 'dice rollers',
    table: 'dice_rollers',
    fields: ['sides', 'numberOfDice', 'throwsPerTurn', 'throwsLeft'],
    lists: ['faces', 'faceNames'],
    listBytes: 'number_of_dice * 8 + coalesce(octet_length(face_names), 0)',
    changedByRoll: ['faces', 'throwsLeft'],
  },
  factories: {
    one: 'factory',
    several: 'factories',
    table: 'factories',
    fields: ['sides'],
    lists: ['faceNames'],
  },
  bags: {
    one: 'bag',
    several: 'bags',
    table: 'bags',
    fields: ['drawn', 'remaining'],
    // Its lists are in other tables, which its repository sees to.
    lists: [],
    listBytes: 'octet_length(items)',
    changedByRoll: ['drawn', 'remaining'],
  },
};

export const THING_KINDS = Object.keys(THINGS) as ThingKind[];
