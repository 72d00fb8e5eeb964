const MAX_TEXTS = 250;
const MAX_CHARACTERS = 10_000;

/**
 * Remembers a value for the texts that were used last. When the newer half is full it becomes the
 * older half, and the older is forgotten. A full LRU cache would be a tenth of the browser bundle.
 */
export class TextCache<Value> {
  #newer = new Map<string, Value>();
  #older = new Map<string, Value>();
  #characters = 0;

  get(text: string): Value | undefined {
    let value = this.#newer.get(text);
    if (value !== undefined) return value;
    value = this.#older.get(text);
    if (value !== undefined) this.set(text, value);
    return value;
  }

  set(text: string, value: Value): void {
    if (!this.#newer.has(text)) {
      if (this.#newer.size === MAX_TEXTS || this.#characters + text.length > MAX_CHARACTERS) {
        this.#older = this.#newer;
        this.#newer = new Map();
        this.#characters = 0;
      }
      this.#characters += text.length;
    }
    this.#newer.set(text, value);
  }
}

/** Works out its answer once for each tree, or part of one, and forgets it with the tree. */
export function remembering<Tree extends object, Rest extends unknown[], Answer>(
  compute: (tree: Tree, ...rest: Rest) => Answer,
): typeof compute {
  const answers = new WeakMap<Tree, Answer>();
  return (tree, ...rest) => {
    if (!answers.has(tree)) answers.set(tree, compute(tree, ...rest));
    return answers.get(tree)!;
  };
}
