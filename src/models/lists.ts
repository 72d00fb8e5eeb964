/**
 * A plain copy of a caller's list, which may be a reactive Proxy or have holes. What is not a list
 * comes back as it is, for the rules to refuse.
 */
export const copyOf = <Item>(list: readonly Item[] | null): readonly Item[] | null =>
  Array.isArray(list) ? Array.from<Item>(list) : list;

/**
 * Remembers a result for as long as its list lives. One request can ask for a field thousands of
 * times, and a list can be thousands long. The classes replace their lists, and never change one.
 */
export function oncePerList<Item, Result>(compute: (list: readonly Item[]) => Result) {
  const results = new WeakMap<readonly Item[], Result>();
  return (list: readonly Item[]): Result => {
    if (!results.has(list)) results.set(list, compute(list));
    return results.get(list)!;
  };
}
