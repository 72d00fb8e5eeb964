/** The tables that it finds belong to no era, so they all get new secrets. */
export const ERAS = [
  // Each write of an instance of 0.3.0 reads the table by its old name, so it can no longer roll.
  'alter table graphql_dice_identity rename to graphql_dice_era',
  'alter table graphql_dice_era add column name text',
  'alter table graphql_dice_era add column key text',
  'update graphql_dice_era set place = null',
  'alter table tables add column era text',
  'alter table secrets rename column awaits_reveal to is_open',
  'update secrets set is_open = 1 where commitment in (select commitment from tables)',
];
