// Makes texts with named rolls, each with a function of its own that plays it by the documented
// rules. It shares no code with the product, so the two check each other.

const sum = (values) => values.reduce((all, value) => all + value, 0);
const ascending = (values) => values.toSorted((a, b) => a - b);

const TESTS = { '>=': (a, b) => a >= b, '<=': (a, b) => a <= b, '=': (a, b) => a === b };
const SELECTIONS = {
  kh: (values, amount) => values.slice(Math.max(0, values.length - amount)),
  kl: (values, amount) => values.slice(0, amount),
  dl: (values, amount) => values.slice(amount),
  dh: (values, amount) => values.slice(0, Math.max(0, values.length - amount)),
};

function longestRun(values) {
  const lengthFrom = (value) => (values.includes(value) ? 1 + lengthFrom(value + 1) : 0);
  return Math.max(0, ...values.map(lengthFrom));
}
const mostAlike = (values) =>
  Math.max(0, ...values.map((value) => values.filter((other) => other === value).length));

/**
 * `play(draw)` gives the totals, where `draw(sides)` gives an index from 0. A part's own `play` takes
 * the state of a roll, and gives a list for a pool and otherwise a number.
 */
export function namedText(random) {
  const pick = (...choices) => choices[random.below(choices.length)];
  const oneOf = (...makers) => pick(...makers)();
  const names = [];
  const unread = new Set();

  function name(isWanted = () => true) {
    const fitting = names.filter(isWanted);
    if (fitting.length === 0) return undefined;
    const chosen = fitting.find((each) => unread.has(each)) ?? pick(...fitting);
    unread.delete(chosen);
    return { ...chosen, text: `@{${chosen.id}}`, play: (roll) => roll.names[chosen.id] };
  }

  /** A whole number, which is a name's value in about one in three. */
  function target() {
    const named = random.below(3) === 0 && name(({ isWhole }) => isWhole);
    const offset = pick(0, 1);
    if (named)
      return { text: `(${named.text}-${offset})`, play: (roll) => sum(named.play(roll)) - offset };
    const value = pick(1, 2, 2, 3);
    return { text: String(value), play: () => value };
  }

  function condition() {
    const [operator, number] = [pick('>=', '<=', '='), target()];
    const test = (roll, value) => TESTS[operator](value, number.play(roll));
    return { text: operator + number.text, test };
  }

  function withSelection(part) {
    if (random.below(3) > 0) return part;
    const [action, amount] = [pick(...Object.keys(SELECTIONS)), pick(1, 1, 2)];
    const play = (roll) => SELECTIONS[action](ascending(part.play(roll)), amount);
    return { ...part, text: part.text + action + amount, play };
  }

  function dice() {
    const named = random.below(6) === 0 && name(({ isSmall }) => isSmall);
    const count = named ? undefined : pick(0, 1, 2, 2, 3);
    const [size, faces] = pick(
      ['2', [1, 2]],
      ['3', [1, 2, 3]],
      ['4', [1, 2, 3, 4]],
      ['F', [-1, 0, 1]],
      ['{0,2,2}', [0, 2, 2]],
    );
    const modifier = pick('', '', '', '', 'ro1', '!o', 'min2');
    function play(roll) {
      const draw = () => faces[roll.draw(faces.length)];
      const values = [];
      for (let left = count ?? sum(named.play(roll)); left > 0; left--) {
        const first = draw();
        if (modifier === 'ro1') values.push(first === 1 ? draw() : first);
        else values.push(modifier === 'min2' ? Math.max(first, 2) : first);
        if (modifier === '!o' && first === Math.max(...faces)) values.push(draw());
      }
      return values;
    }
    return withSelection({
      text: `${count ?? `(${named.text})`}d${size}${modifier.replace('!o', `!o${faces.at(-1)}`)}`,
      play,
    });
  }

  function pool() {
    const part = () => {
      const named = random.below(4) > 0 && name(({ isPool }) => isPool);
      const { text, play } = named ? withSelection(named) : dice();
      return { text: pick(text, text, `(${text})`, `${text}[${pick('a', 'b')}]`), play };
    };
    const parts = random.below(4) === 0 ? [part(), part()] : [part()];
    // After other dice, a keep that can drop nothing is refused unless it is in brackets.
    const text = parts
      .map(({ text }, at) => (at > 0 && /[kd][hl]/.test(text) ? `(${text})` : text))
      .join('+');
    return { text, play: (roll) => parts.flatMap((each) => each.play(roll)) };
  }

  const nameOrDice = () => {
    const named = random.below(5) > 0 && name();
    if (!named) return dice();
    return named.isPool ? withSelection(named) : named;
  };

  function number(depth) {
    const total = () => {
      const { text, play } = nameOrDice();
      return { text, play: (roll) => sum(play(roll)) };
    };
    const count = () => {
      const [counted, success, failure] = [
        nameOrDice(),
        condition(),
        random.below(3) === 0 && condition(),
      ];
      const score = (roll, value) =>
        success.test(roll, value) - (failure && failure.test(roll, value));
      return {
        text: `(${counted.text}${success.text}${failure ? `f${failure.text}` : ''})`,
        play: (roll) => sum(counted.play(roll).map((value) => score(roll, value))),
      };
    };
    const each = () => {
      const [read, first, second] = [pool(), condition(), condition()];
      const score = (roll, value) =>
        first.test(roll, value) ? 2 : second.test(roll, value) ? -1 : 0;
      return {
        text: `each(${read.text}, ${first.text}: 2, ${second.text}: -1, 0)`,
        play: (roll) => sum(read.play(roll).map((value) => score(roll, value))),
      };
    };
    const pattern = () => {
      const [read, [text, find]] = [pool(), pick(['matches', mostAlike], ['run', longestRun])];
      return { text: `${text}(${read.text})`, play: (roll) => find(read.play(roll)) };
    };
    if (depth === 0) return oneOf(total, count, each, pattern);

    const [a, b] = [number(depth - 1), number(0)];
    const both = (text, combine) => ({ text, play: (roll) => combine(a.play(roll), b.play(roll)) });
    return oneOf(
      () => both(`(${a.text}-${b.text})[c]`, (x, y) => x - y),
      () => both(`(${a.text})*(${b.text})`, (x, y) => x * y),
      () => both(`(${a.text}/2+(${b.text}))`, (x, y) => x / 2 + y),
      () => both(`{${a.text},${b.text}}kh1`, Math.max),
      () => {
        const { text, test } = condition();
        const play = (roll) => (test(roll, a.play(roll)) ? b.play(roll) : 1);
        return { text: `case(${a.text}, ${text}: ${b.text}, 1)`, play };
      },
    );
  }

  function definition(id) {
    const small = () => ({
      text: '1d3-1',
      play: (roll) => [roll.draw(3)],
      isSmall: true,
      isWhole: true,
    });
    const named = () => {
      const { text, play } = number(pick(0, 1));
      const isWhole = !text.includes('/') && names.every((each) => each.isWhole);
      return { text: `${text}+0`, play: (roll) => [play(roll)], isWhole };
    };
    const ofPool = () => ({ ...pool(), isPool: true, isWhole: true });
    const { text, play, ...kind } = oneOf(ofPool, ofPool, ofPool, named, small);
    names.push({ id, ...kind });
    unread.add(names.at(-1));
    return { text: `let @{${id}} = ${text}`, play: (roll) => void (roll.names[id] = play(roll)) };
  }

  function result() {
    const { text, play } = number(pick(0, 0, 1));
    return { text, play: (roll) => void roll.totals.push(Math.floor(play(roll)) + 0) };
  }

  const statements = ['p', 'two words'].slice(0, pick(0, 1, 1, 2, 2)).map(definition);
  do statements.push(result());
  while (unread.size > 0 || random.below(3) === 0);
  const repeats = pick(1, 1, 1, 1, 2);

  return {
    text: (repeats > 1 ? '2#' : '') + statements.map(({ text }) => text).join('; '),
    play(draw) {
      const roll = { draw, names: {}, totals: [] };
      for (let done = 0; done < repeats; done++) for (const { play } of statements) play(roll);
      return roll.totals;
    },
  };
}

/** The chance of each list of totals, over every sequence of draws. Undefined if there are too many. */
export function bruteForce(play, mostRolls) {
  const chances = new Map();
  const path = [];
  for (let rolls = 0; rolls < mostRolls; rolls++) {
    let [depth, chance] = [0, 1];
    const totals = play((sides) => {
      chance /= sides;
      return (path[depth++] ??= { index: 0, sides }).index;
    }).join();
    chances.set(totals, (chances.get(totals) ?? 0) + chance);
    while (path.length > 0 && ++path.at(-1).index === path.at(-1).sides) path.pop();
    if (path.length === 0) return chances;
  }
  return undefined;
}
