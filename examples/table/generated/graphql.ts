/* eslint-disable */
import type { TypedDocumentNode as DocumentNode } from '@graphql-typed-document-node/core';
export type Maybe<T> = T | null;
export type InputMaybe<T> = T | null | undefined;
export type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
export type MakeOptional<T, K extends keyof T> = Omit<T, K> & { [SubKey in K]?: Maybe<T[SubKey]> };
export type MakeMaybe<T, K extends keyof T> = Omit<T, K> & { [SubKey in K]: Maybe<T[SubKey]> };
export type MakeEmpty<T extends { [key: string]: unknown }, K extends keyof T> = { [_ in K]?: never };
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
/** All built-in and custom scalars, mapped to their actual values */
export type Scalars = {
  ID: { input: string; output: string; }
  String: { input: string; output: string; }
  Boolean: { input: boolean; output: boolean; }
  Int: { input: number; output: number; }
  Float: { input: number; output: number; }
  /** A date-time string at UTC, such as 2007-12-03T10:15:30Z, compliant with the `date-time` format outlined in section 5.6 of the RFC 3339 profile of the ISO 8601 standard for representation of dates and times using the Gregorian calendar.This scalar is serialized to a string in ISO 8601 format and parsed from a string in ISO 8601 format. */
  DateTimeISO: { input: string; output: string; }
  /** A whole number, as input. Unlike Int it lets a wrong value reach validation, so that the caller reads the rule's own message. Map it to `number` in a generated client. */
  WholeNumber: { input: number; output: number; }
};

/** A whole number that notation refers to by name, as in `1d20+@str`. */
export type AttributeInput = {
  /** Its exact name, without the `@`. */
  name: Scalars['String']['input'];
  /** Its value. */
  value: Scalars['Int']['input'];
};

/** Cards, tiles or dice that are drawn without being put back. */
export type Bag = Node & {
  __typename?: 'Bag';
  /** The hash of its present fill, which its draws and their proofs refer to. */
  fill: Scalars['String']['output'];
  /** Outside a table, whoever holds this id may use the bag. */
  id: Scalars['ID']['output'];
  /** True, for all but hosts, while what a hidden draw took is out of the bag. What is left is then hidden. */
  isCovered: Scalars['Boolean']['output'];
  /** What it was last filled with. */
  items: Array<BagItem>;
  /** Each kind with how many are left of it, which may be 0. Null if covered. */
  itemsLeft?: Maybe<Array<BagItem>>;
  /** Its most recent roll; null until rolled, or while that is hidden from the caller. */
  lastRoll?: Maybe<Roll>;
  /** The name that it was given. */
  name?: Maybe<Scalars['String']['output']>;
  /** The exact odds of the next draw. An error while the bag is covered. */
  odds?: Maybe<Odds>;
  /** At a table: the seat that made it, or was last given it. */
  owner?: Maybe<Seat>;
  /** Whether it fills itself again as soon as it runs out. */
  refillsWhenEmpty: Scalars['Boolean']['output'];
  /** How many items are left, which every seat may know. */
  remaining: Scalars['Int']['output'];
  /** Its history, a page at a time. */
  rolls: RollConnection;
};


/** Cards, tiles or dice that are drawn without being put back. */
export type BagOddsArgs = {
  count?: InputMaybe<Scalars['Int']['input']>;
};


/** Cards, tiles or dice that are drawn without being put back. */
export type BagRollsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  afterSequence?: InputMaybe<Scalars['Int']['input']>;
  before?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  last?: InputMaybe<Scalars['Int']['input']>;
};

/** One kind of item in a bag. */
export type BagItem = {
  __typename?: 'BagItem';
  /** How many there are. */
  count: Scalars['Int']['output'];
  /** What it is called. */
  name: Scalars['String']['output'];
  /** What each adds to a draw's total. */
  value: Scalars['Int']['output'];
};

/** One kind of item to put in a bag. */
export type BagItemInput = {
  /** How many, which may be 0. */
  count?: InputMaybe<Scalars['Int']['input']>;
  /** What it is called, in up to 1,000 characters. */
  name: Scalars['String']['input'];
  /** What each adds to a draw's total. By default, its number in the list, from 1. */
  value?: InputMaybe<Scalars['Int']['input']>;
};

/** One set of faces, in whatever order they fall, and its chance. */
export type Combination = {
  __typename?: 'Combination';
  /** Their names, where the dice have names. */
  faceNames?: Maybe<Array<Scalars['String']['output']>>;
  /** The faces, ascending. */
  faces: Array<Scalars['Int']['output']>;
  /** The exact chance in lowest terms, such as `5/3888`. */
  fraction: Scalars['String']['output'];
  /** Its chance, from 0 to 1. */
  probability: Scalars['Float']['output'];
};

/** Another tool's way of writing dice. Text gives the total that the tool would give, or is refused. */
export type Dialect =
  /** Avrae, and its library d20. */
  | 'AVRAE'
  /** Foundry Virtual Tabletop, from version 12. */
  | 'FOUNDRY'
  /** Roll20. */
  | 'ROLL20';

/** Several fair dice of one size, rolled together. */
export type DiceRoller = Node & {
  __typename?: 'DiceRoller';
  /** One die of the most recent roll. An error before the first roll, out of range, or if covered. */
  dieValue?: Maybe<Scalars['Int']['output']>;
  /** A name for each face; null when none were given. */
  faceNames?: Maybe<Array<Scalars['String']['output']>>;
  /** Outside a table, whoever holds this id may use the roller. */
  id: Scalars['ID']['output'];
  /** True when its last roll, and so what it shows, is hidden from the caller. */
  isCovered: Scalars['Boolean']['output'];
  /** True once it has been rolled. */
  isRolled: Scalars['Boolean']['output'];
  /** Its most recent roll; null until rolled, or while that is hidden from the caller. */
  lastRoll?: Maybe<Roll>;
  /** The name that it was given. */
  name?: Maybe<Scalars['String']['output']>;
  /** How many dice it holds. */
  numberOfDice: Scalars['Int']['output'];
  /** The exact odds of a fresh roll. */
  odds?: Maybe<Odds>;
  /** At a table: the seat that made it, or was last given it. */
  owner?: Maybe<Seat>;
  /** Its history, a page at a time. */
  rolls: RollConnection;
  /** The number of faces on each die. */
  sides: Scalars['Int']['output'];
  /** Many seeded rolls, which leave it and its history untouched. */
  simulation?: Maybe<Simulation>;
  /** How many throws are left in this turn; null for no limit. */
  throwsLeft?: Maybe<Scalars['Int']['output']>;
  /** How often it may be thrown in one turn; null for no limit. */
  throwsPerTurn?: Maybe<Scalars['Int']['output']>;
  /** The sum of the most recent roll; -1 until rolled, or if covered. */
  total: Scalars['Int']['output'];
  /** Every die of the most recent roll, in order; empty until rolled, or if covered. */
  values: Array<Scalars['Int']['output']>;
};


/** Several fair dice of one size, rolled together. */
export type DiceRollerDieValueArgs = {
  dieNumber: Scalars['Int']['input'];
};


/** Several fair dice of one size, rolled together. */
export type DiceRollerRollsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  afterSequence?: InputMaybe<Scalars['Int']['input']>;
  before?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  last?: InputMaybe<Scalars['Int']['input']>;
};


/** Several fair dice of one size, rolled together. */
export type DiceRollerSimulationArgs = {
  seed?: InputMaybe<Scalars['String']['input']>;
  trials: Scalars['Int']['input'];
};

/** One die, fair or weighted, which remembers the face that it shows. */
export type Die = Node & {
  __typename?: 'Die';
  /** The face showing; 0 until rolled, or if covered. */
  dots: Scalars['Int']['output'];
  /** The name of the face showing. */
  faceName?: Maybe<Scalars['String']['output']>;
  /** A name for each face; null when none were given. */
  faceNames?: Maybe<Array<Scalars['String']['output']>>;
  /** Outside a table, whoever holds this id may use the die. */
  id: Scalars['ID']['output'];
  /** True when its last roll, and so what it shows, is hidden from the caller. */
  isCovered: Scalars['Boolean']['output'];
  /** True when every face is equally likely, whether or not weights were given. */
  isFair: Scalars['Boolean']['output'];
  /** True once it has been rolled. */
  isRolled: Scalars['Boolean']['output'];
  /** Its most recent roll; null until rolled, or while that is hidden from the caller. */
  lastRoll?: Maybe<Roll>;
  /** The upper bound, which is the number of sides. */
  maximumValue: Scalars['Int']['output'];
  /** Always 1. */
  minimumValue: Scalars['Int']['output'];
  /** The name that it was given. */
  name?: Maybe<Scalars['String']['output']>;
  /** The exact odds of a fresh roll. */
  odds?: Maybe<Odds>;
  /** At a table: the seat that made it, or was last given it. */
  owner?: Maybe<Seat>;
  /** The weights as given; null when none were. */
  probabilities?: Maybe<Array<Scalars['Int']['output']>>;
  /** Its history, a page at a time. */
  rolls: RollConnection;
  /** The number of faces, which are numbered from 1. */
  sides: Scalars['Int']['output'];
  /** Many seeded rolls, which leave it and its history untouched. */
  simulation?: Maybe<Simulation>;
  /** The die's toString(): the dots as text, `not rolled yet`, or if covered `hidden`. */
  text: Scalars['String']['output'];
  /** The face showing; null until rolled, or if covered. */
  value?: Maybe<Scalars['Int']['output']>;
};


/** One die, fair or weighted, which remembers the face that it shows. */
export type DieRollsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  afterSequence?: InputMaybe<Scalars['Int']['input']>;
  before?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  last?: InputMaybe<Scalars['Int']['input']>;
};


/** One die, fair or weighted, which remembers the face that it shows. */
export type DieSimulationArgs = {
  seed?: InputMaybe<Scalars['String']['input']>;
  trials: Scalars['Int']['input'];
};

/** How the ordinary dice of one size have fallen, in rolls made open. */
export type DieStatistics = {
  __typename?: 'DieStatistics';
  /** How many faces were drawn, with dropped and rerolled dice but not held ones. */
  count: Scalars['Int']['output'];
  /** The average of a fair die. */
  expectedMean: Scalars['Float']['output'];
  /** Their average. */
  mean: Scalars['Float']['output'];
  /** Of Pearson's chi-square test; null until five of each face are expected. One fair row in twenty is below 0.05. */
  pValue?: Maybe<Scalars['Float']['output']>;
  /** The size of the dice, up to 100. */
  sides: Scalars['Int']['output'];
  /** One for each face, with the face as its `total`. */
  tallies: Array<Tally>;
};

/** What every seat may know of a draw from a bag, hidden or not. */
export type Draw = {
  __typename?: 'Draw';
  /** How many items it took. */
  count: Scalars['Int']['output'];
  /** How many items that fill had given before, counting on when the bag refills itself. */
  drawnBefore: Scalars['Int']['output'];
  /** The hash of the fill that it came from. */
  fill: Scalars['String']['output'];
};

/** Makes fair dice of one size. */
export type Factory = Node & {
  __typename?: 'Factory';
  /** The face names of each die that it makes; null when none were given. */
  faceNames?: Maybe<Array<Scalars['String']['output']>>;
  /** Outside a table, whoever holds this id may use the factory. */
  id: Scalars['ID']['output'];
  /** The number of faces on each die that it makes. */
  sides: Scalars['Int']['output'];
};

/** What a bag held when it was made or refilled. It never changes. */
export type Fill = {
  __typename?: 'Fill';
  /** The bag's id, which outlives it. */
  bagId: Scalars['ID']['output'];
  /** SHA-256, in hex, of its other fields. */
  hash: Scalars['String']['output'];
  /** What was put in, counting what was kept out. */
  items: Array<BagItem>;
  /** The sequences of the draws that stayed out, ascending. */
  keptOut: Array<Scalars['Int']['output']>;
  /** 1 for a new bag, and one more for each `refillBag`. */
  number: Scalars['Int']['output'];
  /** Whether the bag fills itself again when it runs out. */
  refillsWhenEmpty: Scalars['Boolean']['output'];
};

/** A roll whose content the caller may not see. */
export type HiddenRoll = LogEntry & {
  __typename?: 'HiddenRoll';
  /** At a table: SHA-256, in hex, of the secret that it came from. */
  commitment?: Maybe<Scalars['String']['output']>;
  /** When it was rolled. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** For a draw: where it lies in its fill. */
  draw?: Maybe<Draw>;
  /** Shared by the rolls of one `rollDice`. */
  groupId?: Maybe<Scalars['ID']['output']>;
  /** Unique to this roll. A retry with the same key gives the same id. */
  id: Scalars['ID']['output'];
  /** True while it is hidden from any seat. */
  isHidden: Scalars['Boolean']['output'];
  /** SHA-256, in hex, that pins the log up to this roll. Null wherever `seal` is null. */
  logHash?: Maybe<Scalars['String']['output']>;
  /** The host who asked for the roll, if it was made for another seat; otherwise null. */
  rolledBy?: Maybe<Seat>;
  /** SHA-256, in hex, of its content. Null outside a table, and for rolls from before the chain. */
  seal?: Maybe<Scalars['String']['output']>;
  /** At a table: whose roll it is. */
  seat?: Maybe<Seat>;
  /** At a table: 1, 2, 3 and so on, with no gap. */
  sequence?: Maybe<Scalars['Int']['output']>;
  /** The id of the die, roller or bag, which outlives it. */
  sourceId?: Maybe<Scalars['ID']['output']>;
  /** How it was made. */
  visibility: Visibility;
};

/** What every seat may know of a roll, hidden or not. */
export type LogEntry = {
  /** At a table: SHA-256, in hex, of the secret that it came from. */
  commitment?: Maybe<Scalars['String']['output']>;
  /** When it was rolled. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** For a draw: where it lies in its fill. */
  draw?: Maybe<Draw>;
  /** Shared by the rolls of one `rollDice`. */
  groupId?: Maybe<Scalars['ID']['output']>;
  /** Unique to this roll. A retry with the same key gives the same id. */
  id: Scalars['ID']['output'];
  /** True while it is hidden from any seat. */
  isHidden: Scalars['Boolean']['output'];
  /** SHA-256, in hex, that pins the log up to this roll. Null wherever `seal` is null. */
  logHash?: Maybe<Scalars['String']['output']>;
  /** The host who asked for the roll, if it was made for another seat; otherwise null. */
  rolledBy?: Maybe<Seat>;
  /** SHA-256, in hex, of its content. Null outside a table, and for rolls from before the chain. */
  seal?: Maybe<Scalars['String']['output']>;
  /** At a table: whose roll it is. */
  seat?: Maybe<Seat>;
  /** At a table: 1, 2, 3 and so on, with no gap. */
  sequence?: Maybe<Scalars['Int']['output']>;
  /** The id of the die, roller or bag, which outlives it. */
  sourceId?: Maybe<Scalars['ID']['output']>;
  /** How it was made. */
  visibility: Visibility;
};

/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type Mutation = {
  __typename?: 'Mutation';
  /** Makes a full bag. At a table, for hosts. */
  createBag?: Maybe<Bag>;
  /** Makes a set of equal, fair dice, not yet rolled. */
  createDiceRoller?: Maybe<DiceRoller>;
  /** Size it with `sides` (2 or more) or with `upperBound` (2 to 20), not both. With neither, it has a side for each face name, or else 6. */
  createDie?: Maybe<Die>;
  /** Makes a factory for dice of one size. */
  createFactory?: Maybe<Factory>;
  /** Adds a seat to the caller's table. For hosts. */
  createSeat?: Maybe<SeatGrant>;
  /** Starts a table, and gives the seat of its host. */
  createTable?: Maybe<SeatGrant>;
  /** Deletes a bag, and outside a table its draws. Returns its id. */
  deleteBag?: Maybe<Scalars['ID']['output']>;
  /** Deletes a roller, and outside a table its rolls. Returns its id. */
  deleteDiceRoller?: Maybe<Scalars['ID']['output']>;
  /** Deletes a die, and outside a table its rolls. Returns its id. */
  deleteDie?: Maybe<Scalars['ID']['output']>;
  /** Deletes a factory, but not the dice that it made. Returns its id. */
  deleteFactory?: Maybe<Scalars['ID']['output']>;
  /** Deletes the table with everything at it, and returns its id. For its hosts, and the API key. */
  deleteTable?: Maybe<Scalars['ID']['output']>;
  /** Takes items out, each that is left being equally likely. The roll has a die for each, and is stored before it is answered. */
  drawFromBag?: Maybe<Roll>;
  /** For the API key: finds or makes the table and the seat with these external ids, and makes what it is given true of them. To act as the seat, send its id in the header `Dice-Seat`. */
  ensureSeat?: Maybe<Seat>;
  /** Hands a bag to a seat, to draw from. */
  giveBag?: Maybe<Bag>;
  /** Hands a roller to a seat. That starts a new turn, unless a player gives it to their own. */
  giveDiceRoller?: Maybe<DiceRoller>;
  /** Hands a die to another seat, which is how a game enforces turns. */
  giveDie?: Maybe<Die>;
  /** A new fair, unrolled die each time. */
  makeDie?: Maybe<Die>;
  /** Puts everything back, or all but some draws, or replaces the contents. At a table, for hosts. */
  refillBag?: Maybe<Bag>;
  /** Gives a seat a new token, and ends its old one at once. For the table's hosts, and the API key. */
  reissueToken?: Maybe<SeatGrant>;
  /** Ends a seat's token and subscriptions at once, erases its external id, and returns its id. For the table's hosts, and the API key. */
  removeSeat?: Maybe<Scalars['ID']['output']>;
  /** At a table: a new roll, in which some dice of an earlier one are drawn again and the others held. Each roll can be rerolled once. */
  reroll?: Maybe<Roll>;
  /** Opens a hidden roll, or its whole group, to the table for good. For hosts, and unless it was blind, the seat that rolled. */
  revealRoll?: Maybe<Roll>;
  /** Publishes the secret of the table's open rolls, so they can be checked, and starts a new one. For hosts. */
  revealSecret?: Maybe<Table>;
  /** At a table: rolls dice notation so that only hosts see the result. */
  rollBlind?: Maybe<HiddenRoll>;
  /** Rolls several dice, all or none, under one key. Their rolls come in the order given, and share a `groupId`. */
  rollDice?: Maybe<Array<Roll>>;
  /** Rolls every die that is not held. The roll is stored before it is answered. */
  rollDiceRoller?: Maybe<Roll>;
  /** Rolls a die. The roll is stored before it is answered. */
  rollDie?: Maybe<Roll>;
  /** Rolls dice notation. Outside a table the roll is stored only if it has a key, and for 24 hours. */
  rollNotation?: Maybe<Roll>;
  /** Gives a die new weights, and leaves the face that is showing as it is. */
  setProbabilities?: Maybe<Die>;
  /** Says what players may do. A rule that is left out stays as it is. For hosts. */
  setTableRules?: Maybe<Table>;
  /** Changes what is given. A seat may rename itself. The table's hosts and the API key may change any seat, and rename a removed one. */
  updateSeat?: Maybe<Seat>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationCreateBagArgs = {
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  items: Array<BagItemInput>;
  name?: InputMaybe<Scalars['String']['input']>;
  refillsWhenEmpty?: InputMaybe<Scalars['Boolean']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationCreateDiceRollerArgs = {
  faceNames?: InputMaybe<Array<Scalars['String']['input']>>;
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  name?: InputMaybe<Scalars['String']['input']>;
  numberOfDice: Scalars['Int']['input'];
  sides: Scalars['Int']['input'];
  throwsPerTurn?: InputMaybe<Scalars['Int']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationCreateDieArgs = {
  faceNames?: InputMaybe<Array<Scalars['String']['input']>>;
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  name?: InputMaybe<Scalars['String']['input']>;
  probabilities?: InputMaybe<Array<Scalars['WholeNumber']['input']>>;
  sides?: InputMaybe<Scalars['Int']['input']>;
  upperBound?: InputMaybe<Scalars['WholeNumber']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationCreateFactoryArgs = {
  faceNames?: InputMaybe<Array<Scalars['String']['input']>>;
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  sides: Scalars['Int']['input'];
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationCreateSeatArgs = {
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  name: Scalars['String']['input'];
  role?: InputMaybe<Role>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationCreateTableArgs = {
  hostName?: InputMaybe<Scalars['String']['input']>;
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  name: Scalars['String']['input'];
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationDeleteBagArgs = {
  id: Scalars['ID']['input'];
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationDeleteDiceRollerArgs = {
  id: Scalars['ID']['input'];
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationDeleteDieArgs = {
  id: Scalars['ID']['input'];
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationDeleteFactoryArgs = {
  id: Scalars['ID']['input'];
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationDeleteTableArgs = {
  id: Scalars['ID']['input'];
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationDrawFromBagArgs = {
  count?: InputMaybe<Scalars['Int']['input']>;
  forSeatId?: InputMaybe<Scalars['ID']['input']>;
  hidden?: InputMaybe<Scalars['Boolean']['input']>;
  id: Scalars['ID']['input'];
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  note?: InputMaybe<Scalars['String']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationEnsureSeatArgs = {
  externalId: Scalars['String']['input'];
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  name: Scalars['String']['input'];
  role?: InputMaybe<Role>;
  tableExternalId: Scalars['String']['input'];
  tableName?: InputMaybe<Scalars['String']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationGiveBagArgs = {
  id: Scalars['ID']['input'];
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  toSeatId: Scalars['ID']['input'];
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationGiveDiceRollerArgs = {
  id: Scalars['ID']['input'];
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  toSeatId: Scalars['ID']['input'];
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationGiveDieArgs = {
  id: Scalars['ID']['input'];
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  toSeatId: Scalars['ID']['input'];
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationMakeDieArgs = {
  factoryId: Scalars['ID']['input'];
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  name?: InputMaybe<Scalars['String']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationRefillBagArgs = {
  id: Scalars['ID']['input'];
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  items?: InputMaybe<Array<BagItemInput>>;
  keepOut?: InputMaybe<Array<Scalars['Int']['input']>>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationReissueTokenArgs = {
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  seatId: Scalars['ID']['input'];
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationRemoveSeatArgs = {
  id: Scalars['ID']['input'];
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationRerollArgs = {
  dieNumbers: Array<Scalars['Int']['input']>;
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  note?: InputMaybe<Scalars['String']['input']>;
  sequence: Scalars['Int']['input'];
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationRevealRollArgs = {
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  sequence: Scalars['Int']['input'];
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationRevealSecretArgs = {
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  includingHidden?: InputMaybe<Scalars['Boolean']['input']>;
  throughSequence?: InputMaybe<Scalars['Int']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationRollBlindArgs = {
  attributes?: InputMaybe<Array<AttributeInput>>;
  dialect?: InputMaybe<Dialect>;
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  notation: Scalars['String']['input'];
  note?: InputMaybe<Scalars['String']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationRollDiceArgs = {
  forSeatId?: InputMaybe<Scalars['ID']['input']>;
  hidden?: InputMaybe<Scalars['Boolean']['input']>;
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  ids: Array<Scalars['ID']['input']>;
  note?: InputMaybe<Scalars['String']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationRollDiceRollerArgs = {
  forSeatId?: InputMaybe<Scalars['ID']['input']>;
  hidden?: InputMaybe<Scalars['Boolean']['input']>;
  holdDieNumbers?: InputMaybe<Array<Scalars['Int']['input']>>;
  id: Scalars['ID']['input'];
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  note?: InputMaybe<Scalars['String']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationRollDieArgs = {
  forSeatId?: InputMaybe<Scalars['ID']['input']>;
  hidden?: InputMaybe<Scalars['Boolean']['input']>;
  id: Scalars['ID']['input'];
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  note?: InputMaybe<Scalars['String']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationRollNotationArgs = {
  attributes?: InputMaybe<Array<AttributeInput>>;
  dialect?: InputMaybe<Dialect>;
  forSeatId?: InputMaybe<Scalars['ID']['input']>;
  hidden?: InputMaybe<Scalars['Boolean']['input']>;
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  notation: Scalars['String']['input'];
  note?: InputMaybe<Scalars['String']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationSetProbabilitiesArgs = {
  id: Scalars['ID']['input'];
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  probabilities: Array<Scalars['WholeNumber']['input']>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationSetTableRulesArgs = {
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  maxRerolls?: InputMaybe<Scalars['Int']['input']>;
  playersMayCreate?: InputMaybe<Scalars['Boolean']['input']>;
  playersMayGive?: InputMaybe<Scalars['Boolean']['input']>;
  playersMayHide?: InputMaybe<Scalars['Boolean']['input']>;
  playersMayReroll?: InputMaybe<Scalars['Boolean']['input']>;
  playersMayRollNotation?: InputMaybe<Scalars['Boolean']['input']>;
  turnOrder?: InputMaybe<Array<Scalars['ID']['input']>>;
};


/** A result is null only beside an error, so that one failing field does not hide what the others have committed. */
export type MutationUpdateSeatArgs = {
  id: Scalars['ID']['input'];
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  name?: InputMaybe<Scalars['String']['input']>;
  role?: InputMaybe<Role>;
};

/** Whatever `node` can fetch again by its id. */
export type Node = {
  /** Unique among the objects of all types. */
  id: Scalars['ID']['output'];
};

/** Where a roll's nonce came from. */
export type NonceKind =
  /** The caller's idempotency key. If it is random, the server cannot foresee the roll. */
  | 'KEY'
  /** The roll's sequence number, which the server can foresee. */
  | 'SEQUENCE';

/** The exact chance of every total. */
export type Odds = {
  __typename?: 'Odds';
  /** The chance of this total or more. */
  atLeast: Scalars['Float']['output'];
  /** The chance of this total or less. */
  atMost: Scalars['Float']['output'];
  /** Each set of faces that can come up, ascending. For a die, a roller, a draw from a bag, or a sum of dice without modifiers; otherwise an error. */
  combinations?: Maybe<Array<Combination>>;
  /** Exploding dice have no last total: the chance, at most 1e-9, of a roll going past what was computed. Otherwise 0. */
  cutOff: Scalars['Float']['output'];
  /** No total is higher. It is the highest total when `cutOff` is 0, and otherwise may be only a bound, or null for none. */
  maximum?: Maybe<Scalars['Int']['output']>;
  /** The average total. */
  mean: Scalars['Float']['output'];
  /** No total is lower. It is the lowest total when `cutOff` is 0, and otherwise may be only a bound, or null for none. */
  minimum?: Maybe<Scalars['Int']['output']>;
  /** Every total that can come up, ascending. */
  outcomes: Array<Outcome>;
  /** The lowest total whose `atMost` reaches this percentage; null where that lies past the cut-off. */
  percentile?: Maybe<Scalars['Int']['output']>;
  /** Each set of `totals` that can come up together, ascending: for notation with `;` or repeats. It has the limit of `outcomes`. */
  results?: Maybe<Array<Result>>;
  /** The standard deviation of the total. */
  standardDeviation: Scalars['Float']['output'];
};


/** The exact chance of every total. */
export type OddsAtLeastArgs = {
  total: Scalars['Int']['input'];
};


/** The exact chance of every total. */
export type OddsAtMostArgs = {
  total: Scalars['Int']['input'];
};


/** The exact chance of every total. */
export type OddsPercentileArgs = {
  percent: Scalars['Float']['input'];
};

/** One total, and its chance. */
export type Outcome = {
  __typename?: 'Outcome';
  /** The name of that face, for a single die whose faces have names, or one item of a bag. */
  faceName?: Maybe<Scalars['String']['output']>;
  /** The exact chance in lowest terms, such as `2/7` or `1/1`; null when `cutOff` is above 0. */
  fraction?: Maybe<Scalars['String']['output']>;
  /** Its chance, from 0 to 1. */
  probability: Scalars['Float']['output'];
  /** The total. */
  total: Scalars['Int']['output'];
};

/** Where a page lies in its list. */
export type PageInfo = {
  __typename?: 'PageInfo';
  /** The cursor of the page's last item. */
  endCursor?: Maybe<Scalars['String']['output']>;
  /** True when the list goes on after this page. */
  hasNextPage: Scalars['Boolean']['output'];
  /** True when the list starts before this page. */
  hasPreviousPage: Scalars['Boolean']['output'];
  /** The cursor of the page's first item. */
  startCursor?: Maybe<Scalars['String']['output']>;
};

/** What ties a roll to its table's secret. */
export type Proof = {
  __typename?: 'Proof';
  /** SHA-256, in hex, of the secret that the roll came from. */
  commitment: Scalars['String']['output'];
  /** What sets this roll apart from the seat's others. */
  nonce: Scalars['String']['output'];
  /** Where the nonce came from. */
  nonceKind: NonceKind;
  /** For a roll made hidden or blind: 32 random bytes, in hex, which keep its seal from giving it away. */
  salt?: Maybe<Scalars['String']['output']>;
  /** The secret, in hex; null until published. */
  secret?: Maybe<Scalars['String']['output']>;
  /** The version of the derivation. */
  version: Scalars['Int']['output'];
};

/** A secret that a table no longer rolls from, and has made public. */
export type PublishedSecret = {
  __typename?: 'PublishedSecret';
  /** Its SHA-256, in hex. */
  commitment: Scalars['String']['output'];
  /** Its 32 bytes, in hex. */
  secret: Scalars['String']['output'];
};

/** Reading. Nothing here changes a die or its history. */
export type Query = {
  __typename?: 'Query';
  /** Null when there is none that the caller may see. */
  bag?: Maybe<Bag>;
  /** Null when there is none that the caller may see. */
  diceRoller?: Maybe<DiceRoller>;
  /** Null when there is none that the caller may see. */
  die?: Maybe<Die>;
  /** Null when there is none that the caller may see. */
  factory?: Maybe<Factory>;
  /** Fetches anything by its id. Null when there is nothing that the caller may see. */
  node?: Maybe<Node>;
  /** The exact odds of dice notation. */
  odds?: Maybe<Odds>;
  /** Many rolls of dice notation. The same seed gives the same result, on every machine, within a major version. */
  simulation?: Maybe<Simulation>;
  /** For the API key: the table with this external id, as a spectator would see it. */
  table?: Maybe<Table>;
  /** For the API key: the tables that have an external id, a page at a time. */
  tables: TableConnection;
  /** The seat whose token came with the request. */
  viewer?: Maybe<Seat>;
};


/** Reading. Nothing here changes a die or its history. */
export type QueryBagArgs = {
  id: Scalars['ID']['input'];
};


/** Reading. Nothing here changes a die or its history. */
export type QueryDiceRollerArgs = {
  id: Scalars['ID']['input'];
};


/** Reading. Nothing here changes a die or its history. */
export type QueryDieArgs = {
  id: Scalars['ID']['input'];
};


/** Reading. Nothing here changes a die or its history. */
export type QueryFactoryArgs = {
  id: Scalars['ID']['input'];
};


/** Reading. Nothing here changes a die or its history. */
export type QueryNodeArgs = {
  id: Scalars['ID']['input'];
};


/** Reading. Nothing here changes a die or its history. */
export type QueryOddsArgs = {
  attributes?: InputMaybe<Array<AttributeInput>>;
  dialect?: InputMaybe<Dialect>;
  notation: Scalars['String']['input'];
};


/** Reading. Nothing here changes a die or its history. */
export type QuerySimulationArgs = {
  attributes?: InputMaybe<Array<AttributeInput>>;
  dialect?: InputMaybe<Dialect>;
  notation: Scalars['String']['input'];
  seed?: InputMaybe<Scalars['String']['input']>;
  trials: Scalars['Int']['input'];
};


/** Reading. Nothing here changes a die or its history. */
export type QueryTableArgs = {
  externalId: Scalars['String']['input'];
};


/** Reading. Nothing here changes a die or its history. */
export type QueryTablesArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  externalIdPrefix?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
};

/** One set of totals that a roll can give together, and its chance. */
export type Result = {
  __typename?: 'Result';
  /** The exact chance in lowest terms, such as `1/160`; null when `cutOff` is above 0. */
  fraction?: Maybe<Scalars['String']['output']>;
  /** Its chance, from 0 to 1. */
  probability: Scalars['Float']['output'];
  /** One for each result and each repeat, as in `Roll.totals`. */
  totals: Array<Scalars['Int']['output']>;
};

/** What a seat may do at its table. */
export type Role =
  /** Sees, rolls and gives anything, sets weights and rules, deletes, manages seats and reveals. */
  | 'HOST'
  /** Rolls notation, creates fair dice, and rolls or gives away what it owns. */
  | 'PLAYER'
  /** Reads. */
  | 'SPECTATOR';

/** One roll, whose result never changes. */
export type Roll = LogEntry & {
  __typename?: 'Roll';
  /** The bag that was drawn from, as it is now; null for other rolls, or once deleted. */
  bag?: Maybe<Bag>;
  /** One line of plain text for a chat log, such as `4d6kh3 (6, 5, 3, ~1~) + 2 = 16`. It always shows the numbers. */
  breakdown: Scalars['String']['output'];
  /** At a table: SHA-256, in hex, of the secret that it came from. */
  commitment?: Maybe<Scalars['String']['output']>;
  /** When it was rolled. */
  createdAt: Scalars['DateTimeISO']['output'];
  /** Every die, in the order drawn. */
  dice: Array<RolledDie>;
  /** The roller that was rolled, as it is now; null for other rolls, or once deleted. */
  diceRoller?: Maybe<DiceRoller>;
  /** The die that was rolled, as it is now; null for other rolls, or once deleted. */
  die?: Maybe<Die>;
  /** For a draw: where it lies in its fill. */
  draw?: Maybe<Draw>;
  /** Shared by the rolls of one `rollDice`. */
  groupId?: Maybe<Scalars['ID']['output']>;
  /** Unique to this roll. A retry with the same key gives the same id. */
  id: Scalars['ID']['output'];
  /** True while it is hidden from any seat. */
  isHidden: Scalars['Boolean']['output'];
  /** SHA-256, in hex, that pins the log up to this roll. Null wherever `seal` is null. */
  logHash?: Maybe<Scalars['String']['output']>;
  /** What was rolled, in canonical notation. A weighted d6 is `1d6` with `probabilities`. */
  notation: Scalars['String']['output'];
  /** The note that came with the roll. */
  note?: Maybe<Scalars['String']['output']>;
  /** The weights in force, for a roll of a weighted die. */
  probabilities?: Maybe<Array<Scalars['Int']['output']>>;
  /** At a table: what is needed to check the roll. */
  proof?: Maybe<Proof>;
  /** The sequence of the roll that this one rerolled. */
  rerollOf?: Maybe<Scalars['Int']['output']>;
  /** The host who asked for the roll, if it was made for another seat; otherwise null. */
  rolledBy?: Maybe<Seat>;
  /** SHA-256, in hex, of its content. Null outside a table, and for rolls from before the chain. */
  seal?: Maybe<Scalars['String']['output']>;
  /** At a table: whose roll it is. */
  seat?: Maybe<Seat>;
  /** At a table: 1, 2, 3 and so on, with no gap. */
  sequence?: Maybe<Scalars['Int']['output']>;
  /** The id of the die, roller or bag, which outlives it. */
  sourceId?: Maybe<Scalars['ID']['output']>;
  /** How much of the total each `[label]` gave, in the order written, and then the rest. They add up to `total`. */
  subtotals: Array<Subtotal>;
  /** The result. */
  total: Scalars['Int']['output'];
  /** Each result, as in `1d20+5; 1d8+3` or `6#4d6kh3`. With only one, just `total`. */
  totals: Array<Scalars['Int']['output']>;
  /** How it was made. */
  visibility: Visibility;
};

/** Oldest first; `last: 20` gives the newest twenty. A page of very large rolls may come back short. */
export type RollConnection = {
  __typename?: 'RollConnection';
  /** The same rolls as `nodes`, with their cursors. */
  edges: Array<RollEdge>;
  /** The whole page: `nodes`, with a HiddenRoll in place of each roll that the caller may not see. */
  entries: Array<LogEntry>;
  /** The page's rolls that the caller may see. */
  nodes: Array<Roll>;
  /** How to go on. */
  pageInfo: PageInfo;
  /** The number of rolls in the whole list, hidden ones included. */
  totalCount: Scalars['Int']['output'];
};

/** A roll and its place in a list. */
export type RollEdge = {
  __typename?: 'RollEdge';
  /** Pass it as `after` or `before` to the same list. */
  cursor: Scalars['String']['output'];
  /** The roll. */
  node: Roll;
};

/** One draw, or one held die. */
export type RolledDie = {
  __typename?: 'RolledDie';
  /** The face that came up. */
  face: Scalars['Int']['output'];
  /** The name of the face, on a die that has names. */
  faceName?: Maybe<Scalars['String']['output']>;
  /** True when it added another draw. */
  isExploded: Scalars['Boolean']['output'];
  /** True when it matched the `f` of a count. */
  isFailure: Scalars['Boolean']['output'];
  /** True when it kept its face from an earlier roll: of its roller, or the one rerolled. */
  isHeld: Scalars['Boolean']['output'];
  /** False when dropped, or replaced by a reroll. */
  isKept: Scalars['Boolean']['output'];
  /** True for a fair die numbered from 1 to `sides`. False for unequal weights, listed faces, Fate dice and a bag's items. */
  isOrdinary: Scalars['Boolean']['output'];
  /** True when the next draw replaced it. */
  isRerolled: Scalars['Boolean']['output'];
  /** True when a count such as `>=8` counted it. */
  isSuccess: Scalars['Boolean']['output'];
  /** The `[label]` of the term that it belongs to. */
  label?: Maybe<Scalars['String']['output']>;
  /** The number of faces on the die. */
  sides: Scalars['Int']['output'];
  /** Which dice term of the notation it belongs to, from 1. */
  term: Scalars['Int']['output'];
  /** What it counts for, after `min`, `max` and `!p`. */
  value: Scalars['Int']['output'];
};

/** A place at a table, held by whoever has its token. */
export type Seat = Node & {
  __typename?: 'Seat';
  /** The id that a back end knows it by. Null for all but hosts and the API key. */
  externalId?: Maybe<Scalars['String']['output']>;
  /** Names the seat. It grants nothing. */
  id: Scalars['ID']['output'];
  /** A removed seat stays on its rolls. */
  isRemoved: Scalars['Boolean']['output'];
  /** The name that others see. */
  name: Scalars['String']['output'];
  /** What it may do. */
  role: Role;
  /** Its own rolls, a page at a time. They keep their sequences in the table's log. */
  rolls: RollConnection;
  /** How its dice have fallen: a row for each size up to 100 sides, ascending. */
  statistics: Array<DieStatistics>;
  /** The table that it is at. */
  table: Table;
};


/** A place at a table, held by whoever has its token. */
export type SeatRollsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  afterSequence?: InputMaybe<Scalars['Int']['input']>;
  before?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  last?: InputMaybe<Scalars['Int']['input']>;
};

/** The token is shown this once. Send it as `Authorization: Bearer TOKEN`. */
export type SeatGrant = {
  __typename?: 'SeatGrant';
  /** The seat. Its fields are read as that seat would see them. */
  seat: Seat;
  /** Whoever holds it acts as the seat. */
  token: Scalars['String']['output'];
};

/** Many seeded rolls, tallied. None of them is stored. */
export type Simulation = {
  __typename?: 'Simulation';
  /** The average total. */
  mean: Scalars['Float']['output'];
  /** The seed given, or the one chosen: pass it again to repeat the run. */
  seed: Scalars['String']['output'];
  /** The standard deviation of the totals, over all trials. */
  standardDeviation: Scalars['Float']['output'];
  /** Each total that came up, ascending. */
  tallies: Array<Tally>;
  /** The number of rolls. */
  trials: Scalars['Int']['output'];
};

/** Over a WebSocket (graphql-ws), at the same URL. */
export type Subscription = {
  __typename?: 'Subscription';
  /** As `rolled`, with a HiddenRoll for each roll that the caller may not see. */
  logged: LogEntry;
  /** The rolls at the caller's table that it may see, each once and in order. */
  rolled: Roll;
  /** The caller's table at once, and again after anything at it changes. Changes may be merged, and the last state always arrives. */
  tableChanged: Table;
};


/** Over a WebSocket (graphql-ws), at the same URL. */
export type SubscriptionLoggedArgs = {
  afterSequence?: InputMaybe<Scalars['Int']['input']>;
};


/** Over a WebSocket (graphql-ws), at the same URL. */
export type SubscriptionRolledArgs = {
  afterSequence?: InputMaybe<Scalars['Int']['input']>;
};

/** One label's share of a total. */
export type Subtotal = {
  __typename?: 'Subtotal';
  /** Null for all that has no label. */
  label?: Maybe<Scalars['String']['output']>;
  /** How much it gave. */
  total: Scalars['Int']['output'];
};

/** A group that shares dice and one log of live, verifiable rolls. */
export type Table = Node & {
  __typename?: 'Table';
  /** Oldest first. */
  bags: Array<Bag>;
  /** SHA-256, in hex, of the secret that the next open roll will come from. */
  commitment: Scalars['String']['output'];
  /** Oldest first. */
  dice: Array<Die>;
  /** Oldest first. */
  diceRollers: Array<DiceRoller>;
  /** The id that a back end knows it by. Null for all but hosts and the API key. */
  externalId?: Maybe<Scalars['String']['output']>;
  /** Oldest first. */
  factories: Array<Factory>;
  /** Every fill that its bags have had, in order of hash, for checking their draws. An empty page is the end. */
  fills: Array<Fill>;
  /** SHA-256, in hex, of the secret that the next hidden or blind roll will come from. */
  hiddenCommitment: Scalars['String']['output'];
  /** Names the table. It grants nothing. */
  id: Scalars['ID']['output'];
  /** The `logHash` of its latest roll; null until the chain has one. */
  logHash?: Maybe<Scalars['String']['output']>;
  /** How often a player may reroll one roll and those that follow from it; null for no limit. */
  maxRerolls?: Maybe<Scalars['Int']['output']>;
  /** The name that it was given. */
  name: Scalars['String']['output'];
  /** Whether players may make dice, rollers and factories. */
  playersMayCreate: Scalars['Boolean']['output'];
  /** Whether players may give away what they own. */
  playersMayGive: Scalars['Boolean']['output'];
  /** Whether players may make hidden and blind rolls. */
  playersMayHide: Scalars['Boolean']['output'];
  /** Whether players may `reroll` their own rolls. */
  playersMayReroll: Scalars['Boolean']['output'];
  /** Whether players may roll notation, open or blind. */
  playersMayRollNotation: Scalars['Boolean']['output'];
  /** The secrets that it has published, up to 1,000 at a time, in order of commitment. */
  publishedSecrets: Array<PublishedSecret>;
  /** Goes up whenever hidden rolls are opened: fetch your hidden entries again. */
  revealCount: Scalars['Int']['output'];
  /** One roll of its log; null when there is none. */
  roll?: Maybe<LogEntry>;
  /** Its log: every roll made at it, a page at a time. */
  rolls: RollConnection;
  /** Its seats, oldest first, without the removed ones. */
  seats: Array<Seat>;
  /** How its dice have fallen: a row for each size up to 100 sides, ascending. */
  statistics: Array<DieStatistics>;
  /** If one is set, a player may give things only to the next seat in it. It leaves out spectators. */
  turnOrder: Array<Seat>;
};


/** A group that shares dice and one log of live, verifiable rolls. */
export type TableFillsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
};


/** A group that shares dice and one log of live, verifiable rolls. */
export type TablePublishedSecretsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
};


/** A group that shares dice and one log of live, verifiable rolls. */
export type TableRollArgs = {
  sequence: Scalars['Int']['input'];
};


/** A group that shares dice and one log of live, verifiable rolls. */
export type TableRollsArgs = {
  after?: InputMaybe<Scalars['String']['input']>;
  afterSequence?: InputMaybe<Scalars['Int']['input']>;
  before?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  last?: InputMaybe<Scalars['Int']['input']>;
};


/** A group that shares dice and one log of live, verifiable rolls. */
export type TableSeatsArgs = {
  externalId?: InputMaybe<Scalars['String']['input']>;
};

/** A page of tables, in order of external id. */
export type TableConnection = {
  __typename?: 'TableConnection';
  /** The same tables as `nodes`, with their cursors. */
  edges: Array<TableEdge>;
  /** The page's tables. */
  nodes: Array<Table>;
  /** How to go on. */
  pageInfo: PageInfo;
};

/** A table and its place in a list. */
export type TableEdge = {
  __typename?: 'TableEdge';
  /** Pass it as `after` to `tables`. */
  cursor: Scalars['String']['output'];
  /** The table. */
  node: Table;
};

/** One total, and how often it came up. */
export type Tally = {
  __typename?: 'Tally';
  /** The number of trials that gave it. */
  count: Scalars['Int']['output'];
  /** The total. */
  total: Scalars['Int']['output'];
};

/** How a roll was made. It never changes, even when the roll is revealed. */
export type Visibility =
  /** For hosts alone. */
  | 'BLIND'
  /** For the seat that rolled, and hosts. */
  | 'HIDDEN'
  /** For every seat to see. */
  | 'OPEN';

type Entry_HiddenRoll_Fragment = { __typename?: 'HiddenRoll', id: string, sequence?: number | null, createdAt: string, visibility: Visibility, isHidden: boolean, sourceId?: string | null, groupId?: string | null, commitment?: string | null, seal?: string | null, logHash?: string | null, draw?: { __typename?: 'Draw', fill: string, drawnBefore: number, count: number } | null, seat?: { __typename?: 'Seat', id: string, name: string } | null, rolledBy?: { __typename?: 'Seat', id: string, name: string } | null };

type Entry_Roll_Fragment = { __typename?: 'Roll', total: number, totals: Array<number>, breakdown: string, note?: string | null, rerollOf?: number | null, id: string, sequence?: number | null, createdAt: string, visibility: Visibility, isHidden: boolean, sourceId?: string | null, groupId?: string | null, commitment?: string | null, seal?: string | null, logHash?: string | null, subtotals: Array<{ __typename?: 'Subtotal', label?: string | null, total: number }>, dice: Array<{ __typename?: 'RolledDie', sides: number, value: number, faceName?: string | null, label?: string | null, isOrdinary: boolean, isKept: boolean, isHeld: boolean, isRerolled: boolean, isExploded: boolean, isSuccess: boolean, isFailure: boolean }>, proof?: { __typename?: 'Proof', nonce: string } | null, draw?: { __typename?: 'Draw', fill: string, drawnBefore: number, count: number } | null, seat?: { __typename?: 'Seat', id: string, name: string } | null, rolledBy?: { __typename?: 'Seat', id: string, name: string } | null };

export type EntryFragment =
  | Entry_HiddenRoll_Fragment
  | Entry_Roll_Fragment
;

export type LogPageFragment = { __typename?: 'RollConnection', entries: Array<
    | { __typename?: 'HiddenRoll', id: string, sequence?: number | null, createdAt: string, visibility: Visibility, isHidden: boolean, sourceId?: string | null, groupId?: string | null, commitment?: string | null, seal?: string | null, logHash?: string | null, draw?: { __typename?: 'Draw', fill: string, drawnBefore: number, count: number } | null, seat?: { __typename?: 'Seat', id: string, name: string } | null, rolledBy?: { __typename?: 'Seat', id: string, name: string } | null }
    | { __typename?: 'Roll', total: number, totals: Array<number>, breakdown: string, note?: string | null, rerollOf?: number | null, id: string, sequence?: number | null, createdAt: string, visibility: Visibility, isHidden: boolean, sourceId?: string | null, groupId?: string | null, commitment?: string | null, seal?: string | null, logHash?: string | null, subtotals: Array<{ __typename?: 'Subtotal', label?: string | null, total: number }>, dice: Array<{ __typename?: 'RolledDie', sides: number, value: number, faceName?: string | null, label?: string | null, isOrdinary: boolean, isKept: boolean, isHeld: boolean, isRerolled: boolean, isExploded: boolean, isSuccess: boolean, isFailure: boolean }>, proof?: { __typename?: 'Proof', nonce: string } | null, draw?: { __typename?: 'Draw', fill: string, drawnBefore: number, count: number } | null, seat?: { __typename?: 'Seat', id: string, name: string } | null, rolledBy?: { __typename?: 'Seat', id: string, name: string } | null }
  >, pageInfo: { __typename?: 'PageInfo', startCursor?: string | null } };

export type TableStateFragment = { __typename?: 'Table', id: string, name: string, playersMayHide: boolean, playersMayReroll: boolean, revealCount: number, commitment: string, hiddenCommitment: string, logHash?: string | null, publishedSecrets: Array<{ __typename?: 'PublishedSecret', commitment: string }>, size: { __typename?: 'RollConnection', totalCount: number }, seats: Array<{ __typename?: 'Seat', id: string, name: string, role: Role }> };

export type SeatedQueryVariables = Exact<{ [key: string]: never; }>;


export type SeatedQuery = { __typename?: 'Query', viewer?: { __typename?: 'Seat', id: string, role: Role, rolls: { __typename?: 'RollConnection', entries: Array<
        | { __typename?: 'HiddenRoll', sequence?: number | null, visibility: Visibility, rolledBy?: { __typename?: 'Seat', id: string } | null }
        | { __typename?: 'Roll', rerollOf?: number | null, sequence?: number | null, visibility: Visibility, rolledBy?: { __typename?: 'Seat', id: string } | null }
      > }, table: { __typename?: 'Table', id: string, name: string, playersMayHide: boolean, playersMayReroll: boolean, revealCount: number, commitment: string, hiddenCommitment: string, logHash?: string | null, log: { __typename?: 'RollConnection', entries: Array<
          | { __typename?: 'HiddenRoll', id: string, sequence?: number | null, createdAt: string, visibility: Visibility, isHidden: boolean, sourceId?: string | null, groupId?: string | null, commitment?: string | null, seal?: string | null, logHash?: string | null, draw?: { __typename?: 'Draw', fill: string, drawnBefore: number, count: number } | null, seat?: { __typename?: 'Seat', id: string, name: string } | null, rolledBy?: { __typename?: 'Seat', id: string, name: string } | null }
          | { __typename?: 'Roll', total: number, totals: Array<number>, breakdown: string, note?: string | null, rerollOf?: number | null, id: string, sequence?: number | null, createdAt: string, visibility: Visibility, isHidden: boolean, sourceId?: string | null, groupId?: string | null, commitment?: string | null, seal?: string | null, logHash?: string | null, subtotals: Array<{ __typename?: 'Subtotal', label?: string | null, total: number }>, dice: Array<{ __typename?: 'RolledDie', sides: number, value: number, faceName?: string | null, label?: string | null, isOrdinary: boolean, isKept: boolean, isHeld: boolean, isRerolled: boolean, isExploded: boolean, isSuccess: boolean, isFailure: boolean }>, proof?: { __typename?: 'Proof', nonce: string } | null, draw?: { __typename?: 'Draw', fill: string, drawnBefore: number, count: number } | null, seat?: { __typename?: 'Seat', id: string, name: string } | null, rolledBy?: { __typename?: 'Seat', id: string, name: string } | null }
        >, pageInfo: { __typename?: 'PageInfo', startCursor?: string | null } }, publishedSecrets: Array<{ __typename?: 'PublishedSecret', commitment: string }>, size: { __typename?: 'RollConnection', totalCount: number }, seats: Array<{ __typename?: 'Seat', id: string, name: string, role: Role }> } } | null };

export type EarlierRollsQueryVariables = Exact<{
  before?: InputMaybe<Scalars['String']['input']>;
}>;


export type EarlierRollsQuery = { __typename?: 'Query', viewer?: { __typename?: 'Seat', table: { __typename?: 'Table', rolls: { __typename?: 'RollConnection', entries: Array<
          | { __typename?: 'HiddenRoll', id: string, sequence?: number | null, createdAt: string, visibility: Visibility, isHidden: boolean, sourceId?: string | null, groupId?: string | null, commitment?: string | null, seal?: string | null, logHash?: string | null, draw?: { __typename?: 'Draw', fill: string, drawnBefore: number, count: number } | null, seat?: { __typename?: 'Seat', id: string, name: string } | null, rolledBy?: { __typename?: 'Seat', id: string, name: string } | null }
          | { __typename?: 'Roll', total: number, totals: Array<number>, breakdown: string, note?: string | null, rerollOf?: number | null, id: string, sequence?: number | null, createdAt: string, visibility: Visibility, isHidden: boolean, sourceId?: string | null, groupId?: string | null, commitment?: string | null, seal?: string | null, logHash?: string | null, subtotals: Array<{ __typename?: 'Subtotal', label?: string | null, total: number }>, dice: Array<{ __typename?: 'RolledDie', sides: number, value: number, faceName?: string | null, label?: string | null, isOrdinary: boolean, isKept: boolean, isHeld: boolean, isRerolled: boolean, isExploded: boolean, isSuccess: boolean, isFailure: boolean }>, proof?: { __typename?: 'Proof', nonce: string } | null, draw?: { __typename?: 'Draw', fill: string, drawnBefore: number, count: number } | null, seat?: { __typename?: 'Seat', id: string, name: string } | null, rolledBy?: { __typename?: 'Seat', id: string, name: string } | null }
        >, pageInfo: { __typename?: 'PageInfo', startCursor?: string | null } } } } | null };

export type OneEntryQueryVariables = Exact<{
  sequence: Scalars['Int']['input'];
}>;


export type OneEntryQuery = { __typename?: 'Query', viewer?: { __typename?: 'Seat', table: { __typename?: 'Table', roll?:
        | { __typename?: 'HiddenRoll', id: string, sequence?: number | null, createdAt: string, visibility: Visibility, isHidden: boolean, sourceId?: string | null, groupId?: string | null, commitment?: string | null, seal?: string | null, logHash?: string | null, draw?: { __typename?: 'Draw', fill: string, drawnBefore: number, count: number } | null, seat?: { __typename?: 'Seat', id: string, name: string } | null, rolledBy?: { __typename?: 'Seat', id: string, name: string } | null }
        | { __typename?: 'Roll', total: number, totals: Array<number>, breakdown: string, note?: string | null, rerollOf?: number | null, id: string, sequence?: number | null, createdAt: string, visibility: Visibility, isHidden: boolean, sourceId?: string | null, groupId?: string | null, commitment?: string | null, seal?: string | null, logHash?: string | null, subtotals: Array<{ __typename?: 'Subtotal', label?: string | null, total: number }>, dice: Array<{ __typename?: 'RolledDie', sides: number, value: number, faceName?: string | null, label?: string | null, isOrdinary: boolean, isKept: boolean, isHeld: boolean, isRerolled: boolean, isExploded: boolean, isSuccess: boolean, isFailure: boolean }>, proof?: { __typename?: 'Proof', nonce: string } | null, draw?: { __typename?: 'Draw', fill: string, drawnBefore: number, count: number } | null, seat?: { __typename?: 'Seat', id: string, name: string } | null, rolledBy?: { __typename?: 'Seat', id: string, name: string } | null }
       | null } } | null };

export type SummaryQueryVariables = Exact<{ [key: string]: never; }>;


export type SummaryQuery = { __typename?: 'Query', viewer?: { __typename?: 'Seat', role: Role, table: { __typename?: 'Table', seats: Array<{ __typename?: 'Seat', name: string }>, rolls: { __typename?: 'RollConnection', totalCount: number } } } | null };

export type FacesQueryVariables = Exact<{ [key: string]: never; }>;


export type FacesQuery = { __typename?: 'Query', viewer?: { __typename?: 'Seat', table: { __typename?: 'Table', seats: Array<{ __typename?: 'Seat', id: string, statistics: Array<{ __typename?: 'DieStatistics', sides: number, count: number, mean: number, expectedMean: number, tallies: Array<{ __typename?: 'Tally', total: number, count: number }> }> }> } } | null };

export type LoggedSubscriptionVariables = Exact<{
  after: Scalars['Int']['input'];
}>;


export type LoggedSubscription = { __typename?: 'Subscription', logged:
    | { __typename?: 'HiddenRoll', id: string, sequence?: number | null, createdAt: string, visibility: Visibility, isHidden: boolean, sourceId?: string | null, groupId?: string | null, commitment?: string | null, seal?: string | null, logHash?: string | null, draw?: { __typename?: 'Draw', fill: string, drawnBefore: number, count: number } | null, seat?: { __typename?: 'Seat', id: string, name: string } | null, rolledBy?: { __typename?: 'Seat', id: string, name: string } | null }
    | { __typename?: 'Roll', total: number, totals: Array<number>, breakdown: string, note?: string | null, rerollOf?: number | null, id: string, sequence?: number | null, createdAt: string, visibility: Visibility, isHidden: boolean, sourceId?: string | null, groupId?: string | null, commitment?: string | null, seal?: string | null, logHash?: string | null, subtotals: Array<{ __typename?: 'Subtotal', label?: string | null, total: number }>, dice: Array<{ __typename?: 'RolledDie', sides: number, value: number, faceName?: string | null, label?: string | null, isOrdinary: boolean, isKept: boolean, isHeld: boolean, isRerolled: boolean, isExploded: boolean, isSuccess: boolean, isFailure: boolean }>, proof?: { __typename?: 'Proof', nonce: string } | null, draw?: { __typename?: 'Draw', fill: string, drawnBefore: number, count: number } | null, seat?: { __typename?: 'Seat', id: string, name: string } | null, rolledBy?: { __typename?: 'Seat', id: string, name: string } | null }
   };

export type TableChangedSubscriptionVariables = Exact<{ [key: string]: never; }>;


export type TableChangedSubscription = { __typename?: 'Subscription', tableChanged: { __typename?: 'Table', id: string, name: string, playersMayHide: boolean, playersMayReroll: boolean, revealCount: number, commitment: string, hiddenCommitment: string, logHash?: string | null, publishedSecrets: Array<{ __typename?: 'PublishedSecret', commitment: string }>, size: { __typename?: 'RollConnection', totalCount: number }, seats: Array<{ __typename?: 'Seat', id: string, name: string, role: Role }> } };

export type StartTableMutationVariables = Exact<{
  name: Scalars['String']['input'];
  hostName: Scalars['String']['input'];
  key: Scalars['String']['input'];
}>;


export type StartTableMutation = { __typename?: 'Mutation', createTable?: { __typename?: 'SeatGrant', token: string } | null };

export type InviteMutationVariables = Exact<{
  name: Scalars['String']['input'];
  role?: InputMaybe<Role>;
  key: Scalars['String']['input'];
}>;


export type InviteMutation = { __typename?: 'Mutation', createSeat?: { __typename?: 'SeatGrant', token: string, seat: { __typename?: 'Seat', id: string } } | null };

export type ReissueTokenMutationVariables = Exact<{
  seatId: Scalars['ID']['input'];
  key: Scalars['String']['input'];
}>;


export type ReissueTokenMutation = { __typename?: 'Mutation', reissueToken?: { __typename?: 'SeatGrant', token: string } | null };

export type UpdateSeatMutationVariables = Exact<{
  id: Scalars['ID']['input'];
  name?: InputMaybe<Scalars['String']['input']>;
  role?: InputMaybe<Role>;
  key: Scalars['String']['input'];
}>;


export type UpdateSeatMutation = { __typename?: 'Mutation', updateSeat?: { __typename?: 'Seat', id: string } | null };

export type RemoveSeatMutationVariables = Exact<{
  id: Scalars['ID']['input'];
  key: Scalars['String']['input'];
}>;


export type RemoveSeatMutation = { __typename?: 'Mutation', removeSeat?: string | null };

export type SetRulesMutationVariables = Exact<{
  playersMayHide?: InputMaybe<Scalars['Boolean']['input']>;
  playersMayReroll?: InputMaybe<Scalars['Boolean']['input']>;
  key: Scalars['String']['input'];
}>;


export type SetRulesMutation = { __typename?: 'Mutation', setTableRules?: { __typename?: 'Table', id: string } | null };

export type RollMutationVariables = Exact<{
  notation: Scalars['String']['input'];
  note?: InputMaybe<Scalars['String']['input']>;
  dialect?: InputMaybe<Dialect>;
  hidden?: InputMaybe<Scalars['Boolean']['input']>;
  key: Scalars['String']['input'];
}>;


export type RollMutation = { __typename?: 'Mutation', roll?: { __typename?: 'Roll', total: number, totals: Array<number>, breakdown: string, note?: string | null, rerollOf?: number | null, id: string, sequence?: number | null, createdAt: string, visibility: Visibility, isHidden: boolean, sourceId?: string | null, groupId?: string | null, commitment?: string | null, seal?: string | null, logHash?: string | null, subtotals: Array<{ __typename?: 'Subtotal', label?: string | null, total: number }>, dice: Array<{ __typename?: 'RolledDie', sides: number, value: number, faceName?: string | null, label?: string | null, isOrdinary: boolean, isKept: boolean, isHeld: boolean, isRerolled: boolean, isExploded: boolean, isSuccess: boolean, isFailure: boolean }>, proof?: { __typename?: 'Proof', nonce: string } | null, draw?: { __typename?: 'Draw', fill: string, drawnBefore: number, count: number } | null, seat?: { __typename?: 'Seat', id: string, name: string } | null, rolledBy?: { __typename?: 'Seat', id: string, name: string } | null } | null };

export type RerollMutationVariables = Exact<{
  sequence: Scalars['Int']['input'];
  dieNumbers: Array<Scalars['Int']['input']> | Scalars['Int']['input'];
  note?: InputMaybe<Scalars['String']['input']>;
  key: Scalars['String']['input'];
}>;


export type RerollMutation = { __typename?: 'Mutation', roll?: { __typename?: 'Roll', total: number, totals: Array<number>, breakdown: string, note?: string | null, rerollOf?: number | null, id: string, sequence?: number | null, createdAt: string, visibility: Visibility, isHidden: boolean, sourceId?: string | null, groupId?: string | null, commitment?: string | null, seal?: string | null, logHash?: string | null, subtotals: Array<{ __typename?: 'Subtotal', label?: string | null, total: number }>, dice: Array<{ __typename?: 'RolledDie', sides: number, value: number, faceName?: string | null, label?: string | null, isOrdinary: boolean, isKept: boolean, isHeld: boolean, isRerolled: boolean, isExploded: boolean, isSuccess: boolean, isFailure: boolean }>, proof?: { __typename?: 'Proof', nonce: string } | null, draw?: { __typename?: 'Draw', fill: string, drawnBefore: number, count: number } | null, seat?: { __typename?: 'Seat', id: string, name: string } | null, rolledBy?: { __typename?: 'Seat', id: string, name: string } | null } | null };

export type RevealRollMutationVariables = Exact<{
  sequence: Scalars['Int']['input'];
  key: Scalars['String']['input'];
}>;


export type RevealRollMutation = { __typename?: 'Mutation', revealRoll?: { __typename?: 'Roll', total: number, totals: Array<number>, breakdown: string, note?: string | null, rerollOf?: number | null, id: string, sequence?: number | null, createdAt: string, visibility: Visibility, isHidden: boolean, sourceId?: string | null, groupId?: string | null, commitment?: string | null, seal?: string | null, logHash?: string | null, subtotals: Array<{ __typename?: 'Subtotal', label?: string | null, total: number }>, dice: Array<{ __typename?: 'RolledDie', sides: number, value: number, faceName?: string | null, label?: string | null, isOrdinary: boolean, isKept: boolean, isHeld: boolean, isRerolled: boolean, isExploded: boolean, isSuccess: boolean, isFailure: boolean }>, proof?: { __typename?: 'Proof', nonce: string } | null, draw?: { __typename?: 'Draw', fill: string, drawnBefore: number, count: number } | null, seat?: { __typename?: 'Seat', id: string, name: string } | null, rolledBy?: { __typename?: 'Seat', id: string, name: string } | null } | null };

export type RevealSecretMutationVariables = Exact<{
  includingHidden?: InputMaybe<Scalars['Boolean']['input']>;
  throughSequence?: InputMaybe<Scalars['Int']['input']>;
  key: Scalars['String']['input'];
}>;


export type RevealSecretMutation = { __typename?: 'Mutation', revealSecret?: { __typename?: 'Table', id: string } | null };

export const EntryFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Entry"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"LogEntry"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"sequence"}},{"kind":"Field","name":{"kind":"Name","value":"createdAt"}},{"kind":"Field","name":{"kind":"Name","value":"visibility"}},{"kind":"Field","name":{"kind":"Name","value":"isHidden"}},{"kind":"Field","name":{"kind":"Name","value":"sourceId"}},{"kind":"Field","name":{"kind":"Name","value":"groupId"}},{"kind":"Field","name":{"kind":"Name","value":"draw"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"fill"}},{"kind":"Field","name":{"kind":"Name","value":"drawnBefore"}},{"kind":"Field","name":{"kind":"Name","value":"count"}}]}},{"kind":"Field","name":{"kind":"Name","value":"commitment"}},{"kind":"Field","name":{"kind":"Name","value":"seal"}},{"kind":"Field","name":{"kind":"Name","value":"logHash"}},{"kind":"Field","name":{"kind":"Name","value":"seat"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"rolledBy"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Roll"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"total"}},{"kind":"Field","name":{"kind":"Name","value":"totals"}},{"kind":"Field","name":{"kind":"Name","value":"breakdown"}},{"kind":"Field","name":{"kind":"Name","value":"note"}},{"kind":"Field","name":{"kind":"Name","value":"rerollOf"}},{"kind":"Field","name":{"kind":"Name","value":"subtotals"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"total"}}]}},{"kind":"Field","name":{"kind":"Name","value":"dice"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"sides"}},{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"faceName"}},{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"isOrdinary"}},{"kind":"Field","name":{"kind":"Name","value":"isKept"}},{"kind":"Field","name":{"kind":"Name","value":"isHeld"}},{"kind":"Field","name":{"kind":"Name","value":"isRerolled"}},{"kind":"Field","name":{"kind":"Name","value":"isExploded"}},{"kind":"Field","name":{"kind":"Name","value":"isSuccess"}},{"kind":"Field","name":{"kind":"Name","value":"isFailure"}}]}},{"kind":"Field","name":{"kind":"Name","value":"proof"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nonce"}}]}}]}}]}}]} as unknown as DocumentNode<EntryFragment, unknown>;
export const LogPageFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"LogPage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"RollConnection"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"entries"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Entry"}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"startCursor"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Entry"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"LogEntry"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"sequence"}},{"kind":"Field","name":{"kind":"Name","value":"createdAt"}},{"kind":"Field","name":{"kind":"Name","value":"visibility"}},{"kind":"Field","name":{"kind":"Name","value":"isHidden"}},{"kind":"Field","name":{"kind":"Name","value":"sourceId"}},{"kind":"Field","name":{"kind":"Name","value":"groupId"}},{"kind":"Field","name":{"kind":"Name","value":"draw"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"fill"}},{"kind":"Field","name":{"kind":"Name","value":"drawnBefore"}},{"kind":"Field","name":{"kind":"Name","value":"count"}}]}},{"kind":"Field","name":{"kind":"Name","value":"commitment"}},{"kind":"Field","name":{"kind":"Name","value":"seal"}},{"kind":"Field","name":{"kind":"Name","value":"logHash"}},{"kind":"Field","name":{"kind":"Name","value":"seat"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"rolledBy"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Roll"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"total"}},{"kind":"Field","name":{"kind":"Name","value":"totals"}},{"kind":"Field","name":{"kind":"Name","value":"breakdown"}},{"kind":"Field","name":{"kind":"Name","value":"note"}},{"kind":"Field","name":{"kind":"Name","value":"rerollOf"}},{"kind":"Field","name":{"kind":"Name","value":"subtotals"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"total"}}]}},{"kind":"Field","name":{"kind":"Name","value":"dice"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"sides"}},{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"faceName"}},{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"isOrdinary"}},{"kind":"Field","name":{"kind":"Name","value":"isKept"}},{"kind":"Field","name":{"kind":"Name","value":"isHeld"}},{"kind":"Field","name":{"kind":"Name","value":"isRerolled"}},{"kind":"Field","name":{"kind":"Name","value":"isExploded"}},{"kind":"Field","name":{"kind":"Name","value":"isSuccess"}},{"kind":"Field","name":{"kind":"Name","value":"isFailure"}}]}},{"kind":"Field","name":{"kind":"Name","value":"proof"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nonce"}}]}}]}}]}}]} as unknown as DocumentNode<LogPageFragment, unknown>;
export const TableStateFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"TableState"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Table"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"playersMayHide"}},{"kind":"Field","name":{"kind":"Name","value":"playersMayReroll"}},{"kind":"Field","name":{"kind":"Name","value":"revealCount"}},{"kind":"Field","name":{"kind":"Name","value":"commitment"}},{"kind":"Field","name":{"kind":"Name","value":"hiddenCommitment"}},{"kind":"Field","name":{"kind":"Name","value":"publishedSecrets"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"commitment"}}]}},{"kind":"Field","name":{"kind":"Name","value":"logHash"}},{"kind":"Field","alias":{"kind":"Name","value":"size"},"name":{"kind":"Name","value":"rolls"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"1"}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}}]}},{"kind":"Field","name":{"kind":"Name","value":"seats"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"role"}}]}}]}}]} as unknown as DocumentNode<TableStateFragment, unknown>;
export const SeatedDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"Seated"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"viewer"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"role"}},{"kind":"Field","name":{"kind":"Name","value":"rolls"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"last"},"value":{"kind":"IntValue","value":"10"}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"entries"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"sequence"}},{"kind":"Field","name":{"kind":"Name","value":"visibility"}},{"kind":"Field","name":{"kind":"Name","value":"rolledBy"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Roll"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"rerollOf"}}]}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"table"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"TableState"}},{"kind":"Field","alias":{"kind":"Name","value":"log"},"name":{"kind":"Name","value":"rolls"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"last"},"value":{"kind":"IntValue","value":"50"}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"LogPage"}}]}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Entry"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"LogEntry"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"sequence"}},{"kind":"Field","name":{"kind":"Name","value":"createdAt"}},{"kind":"Field","name":{"kind":"Name","value":"visibility"}},{"kind":"Field","name":{"kind":"Name","value":"isHidden"}},{"kind":"Field","name":{"kind":"Name","value":"sourceId"}},{"kind":"Field","name":{"kind":"Name","value":"groupId"}},{"kind":"Field","name":{"kind":"Name","value":"draw"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"fill"}},{"kind":"Field","name":{"kind":"Name","value":"drawnBefore"}},{"kind":"Field","name":{"kind":"Name","value":"count"}}]}},{"kind":"Field","name":{"kind":"Name","value":"commitment"}},{"kind":"Field","name":{"kind":"Name","value":"seal"}},{"kind":"Field","name":{"kind":"Name","value":"logHash"}},{"kind":"Field","name":{"kind":"Name","value":"seat"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"rolledBy"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Roll"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"total"}},{"kind":"Field","name":{"kind":"Name","value":"totals"}},{"kind":"Field","name":{"kind":"Name","value":"breakdown"}},{"kind":"Field","name":{"kind":"Name","value":"note"}},{"kind":"Field","name":{"kind":"Name","value":"rerollOf"}},{"kind":"Field","name":{"kind":"Name","value":"subtotals"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"total"}}]}},{"kind":"Field","name":{"kind":"Name","value":"dice"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"sides"}},{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"faceName"}},{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"isOrdinary"}},{"kind":"Field","name":{"kind":"Name","value":"isKept"}},{"kind":"Field","name":{"kind":"Name","value":"isHeld"}},{"kind":"Field","name":{"kind":"Name","value":"isRerolled"}},{"kind":"Field","name":{"kind":"Name","value":"isExploded"}},{"kind":"Field","name":{"kind":"Name","value":"isSuccess"}},{"kind":"Field","name":{"kind":"Name","value":"isFailure"}}]}},{"kind":"Field","name":{"kind":"Name","value":"proof"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nonce"}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"TableState"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Table"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"playersMayHide"}},{"kind":"Field","name":{"kind":"Name","value":"playersMayReroll"}},{"kind":"Field","name":{"kind":"Name","value":"revealCount"}},{"kind":"Field","name":{"kind":"Name","value":"commitment"}},{"kind":"Field","name":{"kind":"Name","value":"hiddenCommitment"}},{"kind":"Field","name":{"kind":"Name","value":"publishedSecrets"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"commitment"}}]}},{"kind":"Field","name":{"kind":"Name","value":"logHash"}},{"kind":"Field","alias":{"kind":"Name","value":"size"},"name":{"kind":"Name","value":"rolls"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"1"}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}}]}},{"kind":"Field","name":{"kind":"Name","value":"seats"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"role"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"LogPage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"RollConnection"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"entries"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Entry"}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"startCursor"}}]}}]}}]} as unknown as DocumentNode<SeatedQuery, SeatedQueryVariables>;
export const EarlierRollsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"EarlierRolls"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"before"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"viewer"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"table"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"rolls"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"last"},"value":{"kind":"IntValue","value":"100"}},{"kind":"Argument","name":{"kind":"Name","value":"before"},"value":{"kind":"Variable","name":{"kind":"Name","value":"before"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"LogPage"}}]}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Entry"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"LogEntry"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"sequence"}},{"kind":"Field","name":{"kind":"Name","value":"createdAt"}},{"kind":"Field","name":{"kind":"Name","value":"visibility"}},{"kind":"Field","name":{"kind":"Name","value":"isHidden"}},{"kind":"Field","name":{"kind":"Name","value":"sourceId"}},{"kind":"Field","name":{"kind":"Name","value":"groupId"}},{"kind":"Field","name":{"kind":"Name","value":"draw"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"fill"}},{"kind":"Field","name":{"kind":"Name","value":"drawnBefore"}},{"kind":"Field","name":{"kind":"Name","value":"count"}}]}},{"kind":"Field","name":{"kind":"Name","value":"commitment"}},{"kind":"Field","name":{"kind":"Name","value":"seal"}},{"kind":"Field","name":{"kind":"Name","value":"logHash"}},{"kind":"Field","name":{"kind":"Name","value":"seat"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"rolledBy"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Roll"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"total"}},{"kind":"Field","name":{"kind":"Name","value":"totals"}},{"kind":"Field","name":{"kind":"Name","value":"breakdown"}},{"kind":"Field","name":{"kind":"Name","value":"note"}},{"kind":"Field","name":{"kind":"Name","value":"rerollOf"}},{"kind":"Field","name":{"kind":"Name","value":"subtotals"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"total"}}]}},{"kind":"Field","name":{"kind":"Name","value":"dice"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"sides"}},{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"faceName"}},{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"isOrdinary"}},{"kind":"Field","name":{"kind":"Name","value":"isKept"}},{"kind":"Field","name":{"kind":"Name","value":"isHeld"}},{"kind":"Field","name":{"kind":"Name","value":"isRerolled"}},{"kind":"Field","name":{"kind":"Name","value":"isExploded"}},{"kind":"Field","name":{"kind":"Name","value":"isSuccess"}},{"kind":"Field","name":{"kind":"Name","value":"isFailure"}}]}},{"kind":"Field","name":{"kind":"Name","value":"proof"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nonce"}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"LogPage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"RollConnection"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"entries"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Entry"}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"startCursor"}}]}}]}}]} as unknown as DocumentNode<EarlierRollsQuery, EarlierRollsQueryVariables>;
export const OneEntryDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"OneEntry"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"sequence"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Int"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"viewer"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"table"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"roll"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"sequence"},"value":{"kind":"Variable","name":{"kind":"Name","value":"sequence"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Entry"}}]}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Entry"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"LogEntry"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"sequence"}},{"kind":"Field","name":{"kind":"Name","value":"createdAt"}},{"kind":"Field","name":{"kind":"Name","value":"visibility"}},{"kind":"Field","name":{"kind":"Name","value":"isHidden"}},{"kind":"Field","name":{"kind":"Name","value":"sourceId"}},{"kind":"Field","name":{"kind":"Name","value":"groupId"}},{"kind":"Field","name":{"kind":"Name","value":"draw"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"fill"}},{"kind":"Field","name":{"kind":"Name","value":"drawnBefore"}},{"kind":"Field","name":{"kind":"Name","value":"count"}}]}},{"kind":"Field","name":{"kind":"Name","value":"commitment"}},{"kind":"Field","name":{"kind":"Name","value":"seal"}},{"kind":"Field","name":{"kind":"Name","value":"logHash"}},{"kind":"Field","name":{"kind":"Name","value":"seat"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"rolledBy"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Roll"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"total"}},{"kind":"Field","name":{"kind":"Name","value":"totals"}},{"kind":"Field","name":{"kind":"Name","value":"breakdown"}},{"kind":"Field","name":{"kind":"Name","value":"note"}},{"kind":"Field","name":{"kind":"Name","value":"rerollOf"}},{"kind":"Field","name":{"kind":"Name","value":"subtotals"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"total"}}]}},{"kind":"Field","name":{"kind":"Name","value":"dice"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"sides"}},{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"faceName"}},{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"isOrdinary"}},{"kind":"Field","name":{"kind":"Name","value":"isKept"}},{"kind":"Field","name":{"kind":"Name","value":"isHeld"}},{"kind":"Field","name":{"kind":"Name","value":"isRerolled"}},{"kind":"Field","name":{"kind":"Name","value":"isExploded"}},{"kind":"Field","name":{"kind":"Name","value":"isSuccess"}},{"kind":"Field","name":{"kind":"Name","value":"isFailure"}}]}},{"kind":"Field","name":{"kind":"Name","value":"proof"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nonce"}}]}}]}}]}}]} as unknown as DocumentNode<OneEntryQuery, OneEntryQueryVariables>;
export const SummaryDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"Summary"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"viewer"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"role"}},{"kind":"Field","name":{"kind":"Name","value":"table"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"seats"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"rolls"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"1"}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}}]}}]}}]}}]}}]} as unknown as DocumentNode<SummaryQuery, SummaryQueryVariables>;
export const FacesDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"Faces"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"viewer"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"table"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"seats"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"statistics"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"sides"}},{"kind":"Field","name":{"kind":"Name","value":"count"}},{"kind":"Field","name":{"kind":"Name","value":"mean"}},{"kind":"Field","name":{"kind":"Name","value":"expectedMean"}},{"kind":"Field","name":{"kind":"Name","value":"tallies"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"total"}},{"kind":"Field","name":{"kind":"Name","value":"count"}}]}}]}}]}}]}}]}}]}}]} as unknown as DocumentNode<FacesQuery, FacesQueryVariables>;
export const LoggedDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"subscription","name":{"kind":"Name","value":"Logged"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Int"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"logged"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"afterSequence"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Entry"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Entry"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"LogEntry"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"sequence"}},{"kind":"Field","name":{"kind":"Name","value":"createdAt"}},{"kind":"Field","name":{"kind":"Name","value":"visibility"}},{"kind":"Field","name":{"kind":"Name","value":"isHidden"}},{"kind":"Field","name":{"kind":"Name","value":"sourceId"}},{"kind":"Field","name":{"kind":"Name","value":"groupId"}},{"kind":"Field","name":{"kind":"Name","value":"draw"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"fill"}},{"kind":"Field","name":{"kind":"Name","value":"drawnBefore"}},{"kind":"Field","name":{"kind":"Name","value":"count"}}]}},{"kind":"Field","name":{"kind":"Name","value":"commitment"}},{"kind":"Field","name":{"kind":"Name","value":"seal"}},{"kind":"Field","name":{"kind":"Name","value":"logHash"}},{"kind":"Field","name":{"kind":"Name","value":"seat"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"rolledBy"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Roll"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"total"}},{"kind":"Field","name":{"kind":"Name","value":"totals"}},{"kind":"Field","name":{"kind":"Name","value":"breakdown"}},{"kind":"Field","name":{"kind":"Name","value":"note"}},{"kind":"Field","name":{"kind":"Name","value":"rerollOf"}},{"kind":"Field","name":{"kind":"Name","value":"subtotals"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"total"}}]}},{"kind":"Field","name":{"kind":"Name","value":"dice"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"sides"}},{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"faceName"}},{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"isOrdinary"}},{"kind":"Field","name":{"kind":"Name","value":"isKept"}},{"kind":"Field","name":{"kind":"Name","value":"isHeld"}},{"kind":"Field","name":{"kind":"Name","value":"isRerolled"}},{"kind":"Field","name":{"kind":"Name","value":"isExploded"}},{"kind":"Field","name":{"kind":"Name","value":"isSuccess"}},{"kind":"Field","name":{"kind":"Name","value":"isFailure"}}]}},{"kind":"Field","name":{"kind":"Name","value":"proof"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nonce"}}]}}]}}]}}]} as unknown as DocumentNode<LoggedSubscription, LoggedSubscriptionVariables>;
export const TableChangedDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"subscription","name":{"kind":"Name","value":"TableChanged"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"tableChanged"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"TableState"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"TableState"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Table"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"playersMayHide"}},{"kind":"Field","name":{"kind":"Name","value":"playersMayReroll"}},{"kind":"Field","name":{"kind":"Name","value":"revealCount"}},{"kind":"Field","name":{"kind":"Name","value":"commitment"}},{"kind":"Field","name":{"kind":"Name","value":"hiddenCommitment"}},{"kind":"Field","name":{"kind":"Name","value":"publishedSecrets"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"commitment"}}]}},{"kind":"Field","name":{"kind":"Name","value":"logHash"}},{"kind":"Field","alias":{"kind":"Name","value":"size"},"name":{"kind":"Name","value":"rolls"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"1"}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}}]}},{"kind":"Field","name":{"kind":"Name","value":"seats"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"role"}}]}}]}}]} as unknown as DocumentNode<TableChangedSubscription, TableChangedSubscriptionVariables>;
export const StartTableDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"StartTable"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"name"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"hostName"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"key"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"createTable"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"name"},"value":{"kind":"Variable","name":{"kind":"Name","value":"name"}}},{"kind":"Argument","name":{"kind":"Name","value":"hostName"},"value":{"kind":"Variable","name":{"kind":"Name","value":"hostName"}}},{"kind":"Argument","name":{"kind":"Name","value":"idempotencyKey"},"value":{"kind":"Variable","name":{"kind":"Name","value":"key"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"token"}}]}}]}}]} as unknown as DocumentNode<StartTableMutation, StartTableMutationVariables>;
export const InviteDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"Invite"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"name"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"role"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"Role"}},"defaultValue":{"kind":"EnumValue","value":"PLAYER"}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"key"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"createSeat"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"name"},"value":{"kind":"Variable","name":{"kind":"Name","value":"name"}}},{"kind":"Argument","name":{"kind":"Name","value":"role"},"value":{"kind":"Variable","name":{"kind":"Name","value":"role"}}},{"kind":"Argument","name":{"kind":"Name","value":"idempotencyKey"},"value":{"kind":"Variable","name":{"kind":"Name","value":"key"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"token"}},{"kind":"Field","name":{"kind":"Name","value":"seat"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]}}]} as unknown as DocumentNode<InviteMutation, InviteMutationVariables>;
export const ReissueTokenDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"ReissueToken"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"seatId"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"key"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"reissueToken"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"seatId"},"value":{"kind":"Variable","name":{"kind":"Name","value":"seatId"}}},{"kind":"Argument","name":{"kind":"Name","value":"idempotencyKey"},"value":{"kind":"Variable","name":{"kind":"Name","value":"key"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"token"}}]}}]}}]} as unknown as DocumentNode<ReissueTokenMutation, ReissueTokenMutationVariables>;
export const UpdateSeatDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"UpdateSeat"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"name"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"role"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"Role"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"key"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"updateSeat"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}},{"kind":"Argument","name":{"kind":"Name","value":"name"},"value":{"kind":"Variable","name":{"kind":"Name","value":"name"}}},{"kind":"Argument","name":{"kind":"Name","value":"role"},"value":{"kind":"Variable","name":{"kind":"Name","value":"role"}}},{"kind":"Argument","name":{"kind":"Name","value":"idempotencyKey"},"value":{"kind":"Variable","name":{"kind":"Name","value":"key"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]} as unknown as DocumentNode<UpdateSeatMutation, UpdateSeatMutationVariables>;
export const RemoveSeatDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"RemoveSeat"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"key"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"removeSeat"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}},{"kind":"Argument","name":{"kind":"Name","value":"idempotencyKey"},"value":{"kind":"Variable","name":{"kind":"Name","value":"key"}}}]}]}}]} as unknown as DocumentNode<RemoveSeatMutation, RemoveSeatMutationVariables>;
export const SetRulesDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"SetRules"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"playersMayHide"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"Boolean"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"playersMayReroll"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"Boolean"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"key"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"setTableRules"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"playersMayHide"},"value":{"kind":"Variable","name":{"kind":"Name","value":"playersMayHide"}}},{"kind":"Argument","name":{"kind":"Name","value":"playersMayReroll"},"value":{"kind":"Variable","name":{"kind":"Name","value":"playersMayReroll"}}},{"kind":"Argument","name":{"kind":"Name","value":"idempotencyKey"},"value":{"kind":"Variable","name":{"kind":"Name","value":"key"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]} as unknown as DocumentNode<SetRulesMutation, SetRulesMutationVariables>;
export const RollDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"Roll"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"notation"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"note"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"dialect"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"Dialect"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"hidden"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"Boolean"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"key"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","alias":{"kind":"Name","value":"roll"},"name":{"kind":"Name","value":"rollNotation"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"notation"},"value":{"kind":"Variable","name":{"kind":"Name","value":"notation"}}},{"kind":"Argument","name":{"kind":"Name","value":"note"},"value":{"kind":"Variable","name":{"kind":"Name","value":"note"}}},{"kind":"Argument","name":{"kind":"Name","value":"dialect"},"value":{"kind":"Variable","name":{"kind":"Name","value":"dialect"}}},{"kind":"Argument","name":{"kind":"Name","value":"hidden"},"value":{"kind":"Variable","name":{"kind":"Name","value":"hidden"}}},{"kind":"Argument","name":{"kind":"Name","value":"idempotencyKey"},"value":{"kind":"Variable","name":{"kind":"Name","value":"key"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Entry"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Entry"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"LogEntry"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"sequence"}},{"kind":"Field","name":{"kind":"Name","value":"createdAt"}},{"kind":"Field","name":{"kind":"Name","value":"visibility"}},{"kind":"Field","name":{"kind":"Name","value":"isHidden"}},{"kind":"Field","name":{"kind":"Name","value":"sourceId"}},{"kind":"Field","name":{"kind":"Name","value":"groupId"}},{"kind":"Field","name":{"kind":"Name","value":"draw"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"fill"}},{"kind":"Field","name":{"kind":"Name","value":"drawnBefore"}},{"kind":"Field","name":{"kind":"Name","value":"count"}}]}},{"kind":"Field","name":{"kind":"Name","value":"commitment"}},{"kind":"Field","name":{"kind":"Name","value":"seal"}},{"kind":"Field","name":{"kind":"Name","value":"logHash"}},{"kind":"Field","name":{"kind":"Name","value":"seat"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"rolledBy"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Roll"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"total"}},{"kind":"Field","name":{"kind":"Name","value":"totals"}},{"kind":"Field","name":{"kind":"Name","value":"breakdown"}},{"kind":"Field","name":{"kind":"Name","value":"note"}},{"kind":"Field","name":{"kind":"Name","value":"rerollOf"}},{"kind":"Field","name":{"kind":"Name","value":"subtotals"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"total"}}]}},{"kind":"Field","name":{"kind":"Name","value":"dice"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"sides"}},{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"faceName"}},{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"isOrdinary"}},{"kind":"Field","name":{"kind":"Name","value":"isKept"}},{"kind":"Field","name":{"kind":"Name","value":"isHeld"}},{"kind":"Field","name":{"kind":"Name","value":"isRerolled"}},{"kind":"Field","name":{"kind":"Name","value":"isExploded"}},{"kind":"Field","name":{"kind":"Name","value":"isSuccess"}},{"kind":"Field","name":{"kind":"Name","value":"isFailure"}}]}},{"kind":"Field","name":{"kind":"Name","value":"proof"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nonce"}}]}}]}}]}}]} as unknown as DocumentNode<RollMutation, RollMutationVariables>;
export const RerollDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"Reroll"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"sequence"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Int"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"dieNumbers"}},"type":{"kind":"NonNullType","type":{"kind":"ListType","type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Int"}}}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"note"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"key"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","alias":{"kind":"Name","value":"roll"},"name":{"kind":"Name","value":"reroll"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"sequence"},"value":{"kind":"Variable","name":{"kind":"Name","value":"sequence"}}},{"kind":"Argument","name":{"kind":"Name","value":"dieNumbers"},"value":{"kind":"Variable","name":{"kind":"Name","value":"dieNumbers"}}},{"kind":"Argument","name":{"kind":"Name","value":"note"},"value":{"kind":"Variable","name":{"kind":"Name","value":"note"}}},{"kind":"Argument","name":{"kind":"Name","value":"idempotencyKey"},"value":{"kind":"Variable","name":{"kind":"Name","value":"key"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Entry"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Entry"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"LogEntry"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"sequence"}},{"kind":"Field","name":{"kind":"Name","value":"createdAt"}},{"kind":"Field","name":{"kind":"Name","value":"visibility"}},{"kind":"Field","name":{"kind":"Name","value":"isHidden"}},{"kind":"Field","name":{"kind":"Name","value":"sourceId"}},{"kind":"Field","name":{"kind":"Name","value":"groupId"}},{"kind":"Field","name":{"kind":"Name","value":"draw"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"fill"}},{"kind":"Field","name":{"kind":"Name","value":"drawnBefore"}},{"kind":"Field","name":{"kind":"Name","value":"count"}}]}},{"kind":"Field","name":{"kind":"Name","value":"commitment"}},{"kind":"Field","name":{"kind":"Name","value":"seal"}},{"kind":"Field","name":{"kind":"Name","value":"logHash"}},{"kind":"Field","name":{"kind":"Name","value":"seat"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"rolledBy"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Roll"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"total"}},{"kind":"Field","name":{"kind":"Name","value":"totals"}},{"kind":"Field","name":{"kind":"Name","value":"breakdown"}},{"kind":"Field","name":{"kind":"Name","value":"note"}},{"kind":"Field","name":{"kind":"Name","value":"rerollOf"}},{"kind":"Field","name":{"kind":"Name","value":"subtotals"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"total"}}]}},{"kind":"Field","name":{"kind":"Name","value":"dice"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"sides"}},{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"faceName"}},{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"isOrdinary"}},{"kind":"Field","name":{"kind":"Name","value":"isKept"}},{"kind":"Field","name":{"kind":"Name","value":"isHeld"}},{"kind":"Field","name":{"kind":"Name","value":"isRerolled"}},{"kind":"Field","name":{"kind":"Name","value":"isExploded"}},{"kind":"Field","name":{"kind":"Name","value":"isSuccess"}},{"kind":"Field","name":{"kind":"Name","value":"isFailure"}}]}},{"kind":"Field","name":{"kind":"Name","value":"proof"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nonce"}}]}}]}}]}}]} as unknown as DocumentNode<RerollMutation, RerollMutationVariables>;
export const RevealRollDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"RevealRoll"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"sequence"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Int"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"key"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"revealRoll"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"sequence"},"value":{"kind":"Variable","name":{"kind":"Name","value":"sequence"}}},{"kind":"Argument","name":{"kind":"Name","value":"idempotencyKey"},"value":{"kind":"Variable","name":{"kind":"Name","value":"key"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Entry"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Entry"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"LogEntry"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"sequence"}},{"kind":"Field","name":{"kind":"Name","value":"createdAt"}},{"kind":"Field","name":{"kind":"Name","value":"visibility"}},{"kind":"Field","name":{"kind":"Name","value":"isHidden"}},{"kind":"Field","name":{"kind":"Name","value":"sourceId"}},{"kind":"Field","name":{"kind":"Name","value":"groupId"}},{"kind":"Field","name":{"kind":"Name","value":"draw"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"fill"}},{"kind":"Field","name":{"kind":"Name","value":"drawnBefore"}},{"kind":"Field","name":{"kind":"Name","value":"count"}}]}},{"kind":"Field","name":{"kind":"Name","value":"commitment"}},{"kind":"Field","name":{"kind":"Name","value":"seal"}},{"kind":"Field","name":{"kind":"Name","value":"logHash"}},{"kind":"Field","name":{"kind":"Name","value":"seat"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"Field","name":{"kind":"Name","value":"rolledBy"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Roll"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"total"}},{"kind":"Field","name":{"kind":"Name","value":"totals"}},{"kind":"Field","name":{"kind":"Name","value":"breakdown"}},{"kind":"Field","name":{"kind":"Name","value":"note"}},{"kind":"Field","name":{"kind":"Name","value":"rerollOf"}},{"kind":"Field","name":{"kind":"Name","value":"subtotals"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"total"}}]}},{"kind":"Field","name":{"kind":"Name","value":"dice"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"sides"}},{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"faceName"}},{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"isOrdinary"}},{"kind":"Field","name":{"kind":"Name","value":"isKept"}},{"kind":"Field","name":{"kind":"Name","value":"isHeld"}},{"kind":"Field","name":{"kind":"Name","value":"isRerolled"}},{"kind":"Field","name":{"kind":"Name","value":"isExploded"}},{"kind":"Field","name":{"kind":"Name","value":"isSuccess"}},{"kind":"Field","name":{"kind":"Name","value":"isFailure"}}]}},{"kind":"Field","name":{"kind":"Name","value":"proof"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nonce"}}]}}]}}]}}]} as unknown as DocumentNode<RevealRollMutation, RevealRollMutationVariables>;
export const RevealSecretDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"RevealSecret"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"includingHidden"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"Boolean"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"throughSequence"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"Int"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"key"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"revealSecret"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"includingHidden"},"value":{"kind":"Variable","name":{"kind":"Name","value":"includingHidden"}}},{"kind":"Argument","name":{"kind":"Name","value":"throughSequence"},"value":{"kind":"Variable","name":{"kind":"Name","value":"throughSequence"}}},{"kind":"Argument","name":{"kind":"Name","value":"idempotencyKey"},"value":{"kind":"Variable","name":{"kind":"Name","value":"key"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]} as unknown as DocumentNode<RevealSecretMutation, RevealSecretMutationVariables>;