/** The largest GraphQL Int. */
export const MAX_INT = 2 ** 31 - 1;

export const LIMITS = {
  sides: 1_000_000,
  listedFaces: 10_000,
  diceInRoll: 10_000,
  diceInBlindRoll: 200,
  notationLength: 1_000,
  notationDepth: 32,
  repeats: 100,
  attributes: 1_000,
  nameLength: 100,
  faceNameLength: 1_000,
  externalIdLength: 255,
  noteLength: 1_000,
  keyLength: 255,
  ofEachAtTable: 1_000,
  thingsOfPlayer: 100,
  pageSize: 100,
  defaultPageSize: 20,
  secretsInPage: 1_000,
  diceRolledTogether: 100,

  trials: 10_000_000,
  simulatedDice: 200_000_000,
  totals: 100_000,
  facesInCombinations: 2_500_000,
  computeSeconds: 10,

  requestBytes: 2 ** 20,
  requestTokens: 10_000,
  requestDepth: 15,
  rootFields: 100,
  fieldRepeats: 100,
  answerValues: 500_000,
  answerBytes: 16_000_000,
  introspectionValues: 50_000,
  storageReadBytes: 128_000_000,

  socketsPerClient: 2_000,
  subscriptionsPerSocket: 100,
  subscriptionBytesPerClient: 64_000_000,
} as const;

/** A number as messages show it: 10,000. `toLocaleString` would add 20 ms to every start. */
export const formatNumber = (value: number) =>
  String(value).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));

/** Length as people count it, where an emoji such as 🎲 is one character and not two. */
export const isLongerThan = (text: string, characters: number) =>
  text.length > characters && (text.length > 2 * characters || [...text].length > characters);
