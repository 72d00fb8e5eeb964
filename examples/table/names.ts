import type { View } from './follow';

export type NameOf = (seat: { id: string; name: string }) => string;

const MARKED = /\([\da-f]{4}\)$/;

const looksOf = (name: string) =>
  name
    .normalize('NFKC')
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, '')
    .toLowerCase();

/** Each seat's latest name. Where two look alike, each gets the start of its id: `Ann (3f2a)`. */
export function namesIn({ table, entries }: View): NameOf {
  const seats = [...entries.map(({ seat }) => seat!), ...table.seats];
  const names = new Map(seats.map(({ id, name }) => [id, name]));
  const allLooks = [...names.values()].map(looksOf);

  return (seat) => {
    const name = names.get(seat.id) ?? seat.name;
    const looks = looksOf(name);
    // Nor can a player pass for another by typing their mark.
    const isUnclear = allLooks.indexOf(looks) !== allLooks.lastIndexOf(looks) || MARKED.test(looks);
    return isUnclear ? `${name} (${seat.id.slice(0, 4)})` : name;
  };
}
