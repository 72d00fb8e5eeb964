/** Gives the value that `key` had first, which is `value` if it had none. */
export function keepFirst<Key, Value>(
  map: Map<Key, Value>,
  key: Key,
  value: NoInfer<Value>,
): Value {
  if (!map.has(key)) map.set(key, value);
  return map.get(key)!;
}
