/** Gives the value that `key` had first, which is `value` if it had none. */
export function keepFirst<Key, Value>(
  map: Map<Key, Value>,
  key: Key,
  value: NoInfer<Value>,
): Value {
  if (!map.has(key)) map.set(key, value);
  return map.get(key)!;
}

/** Adds a value to a set, and says whether the set lacked it. */
export const isNew = <Value>(seen: Set<Value>, value: Value): boolean =>
  seen.size < seen.add(value).size;
