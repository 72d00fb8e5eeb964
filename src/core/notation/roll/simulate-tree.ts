// Compiles an expression into a function that rolls it and returns only the total. Simulations use
// this in place of roll-tree.ts, which would be many times slower.
import { LIMITS } from '../../limits';
import { armFor, keptOf, PATTERNS, scoreInEach, scoreOf } from '../effects';
import { checkedTotal, tooManySides } from '../errors';
import {
  add,
  compare,
  EXTREMES,
  negate,
  OPERATORS,
  type Rational,
  toInteger,
  UNARY_FUNCTIONS,
} from '../rational';
import type { Dice, Expression, Group, Let, Name, Modifiable } from '../syntax/tree';
import { isPool, readablePartsOf, resultsOf, targetsOf, withTargets } from '../syntax/walk';
import { bringLowestForward, compileDrawing, type Drawing, type Trial } from './simulate-term';

const MAX_SIDES = LIMITS.sides;

type Evaluator<T = Rational> = (trial: Trial) => T;

/** The values of each name in the current trial, ascending. */
type Names = Map<Let, { values: Rational[] }>;

export function evaluatorOf(expression: Expression): Evaluator<number> {
  const evaluate = compile(expression, new Map());
  return (trial) => {
    trial.diceDrawn = 0;
    return checkedTotal(evaluate(trial));
  };
}

/** The exact value of an expression that has no dice and no names, and so never looks at its trial. */
export const constantValue = (node: Expression): Rational => compile(node, new Map())({} as Trial);

function compile(node: Expression, names: Names): Evaluator {
  const of = (part: Expression) => compile(part, names);
  switch (node.kind) {
    case 'number': {
      const { value } = node;
      return () => value;
    }
    case 'dice':
      if (targetsOf(node).length === 0) return compileDice(node, compileDrawing(node), names);
      return compileTotal(node, compilePool([node], names), names);
    case 'group':
      return compileTotal(node, compileMembers(node, names), names);
    case 'name':
      return compileTotal(node, compileName(node, names), names);
    case 'parentheses':
      return of(node.inner);
    case 'negation':
    case 'function': {
      const apply = node.kind === 'function' ? UNARY_FUNCTIONS[node.name] : negate;
      const inner = of(node.inner);
      return (trial) => apply(inner(trial));
    }
    case 'binary': {
      const [apply, left, right] = [OPERATORS[node.operator], of(node.left), of(node.right)];
      return (trial) => apply(left(trial), right(trial));
    }
    case 'extreme': {
      const [pick, members] = [EXTREMES[node.name], node.members.map(of)];
      return (trial) => members.map((member) => member(trial)).reduce(pick);
    }
    case 'case': {
      const [subject, results] = [of(node.subject), resultsOf(node).map(of)];
      const fixed = compileTargets(node, names);
      return (trial) => results[armFor(fixed(trial), subject(trial))]!(trial);
    }
    case 'each': {
      const pool = compilePool(readablePartsOf(node.pool)!, names);
      const fixed = compileTargets(node, names);
      return (trial) => {
        const each = fixed(trial);
        return pool(trial).reduce<number>((sum, value) => sum + scoreInEach(each, value), 0);
      };
    }
    case 'pattern': {
      const [find, pool] = [PATTERNS[node.name], compilePool(readablePartsOf(node.pool)!, names)];
      return (trial) => find(pool(trial));
    }
    case 'let':
      return compileLet(node, names);
    case 'sequence': {
      const statements = node.statements.map(of);
      return (trial) =>
        statements.reduce((sum, statement) => sum + checkedTotal(statement(trial)), 0);
    }
    case 'repeat': {
      const inner = of(node.inner);
      return (trial) => {
        let sum = 0;
        for (let left = node.times; left > 0; left--) sum += checkedTotal(inner(trial));
        return sum;
      };
    }
  }
}

/** It gives 0, as it adds nothing to the total. */
function compileLet(node: Let, names: Names): Evaluator {
  const named = { values: [] as Rational[] };
  names.set(node, named);
  if (isPool(node.inner)) {
    const pool = compilePool(readablePartsOf(node.inner)!, names);
    return (trial) => ((named.values = pool(trial)), 0);
  }
  const inner = compile(node.inner, names);
  return (trial) => ((named.values[0] = inner(trial)), 0);
}

/** Gives the node with the values that its targets have in this trial. */
function compileTargets<Node extends Expression>(node: Node, names: Names): Evaluator<Node> {
  const targets = new Map(targetsOf(node).map((target) => [target, compile(target, names)]));
  if (targets.size === 0) return () => node;
  return (trial) => withTargets(node, (target) => toInteger(targets.get(target)!(trial)));
}

/** The sum or the count of the values that a pool has kept. */
function compileTotal(node: Modifiable, kept: Evaluator<Rational[]>, names: Names): Evaluator {
  const fixed = compileTargets(node, names);
  return (trial) => {
    const { counting } = fixed(trial);
    let sum: Rational = 0;
    for (const value of kept(trial)) sum = add(sum, scoreOf(counting, value));
    return sum;
  };
}

/** The totals of the members that are kept. The lists are reused in the next trial. */
function compileMembers({ members, selections }: Group, names: Names): Evaluator<Rational[]> {
  const evaluators = members.map((member) => compile(member, names));
  const { start, end } = keptOf(selections, members.length);
  const totals: Rational[] = [];
  const kept: Rational[] = [];
  return (trial) => {
    for (let place = 0; place < evaluators.length; place++)
      totals[place] = evaluators[place]!(trial);
    if (selections.length === 0) return totals;
    // For the usual two members, starting up sort() would be most of the work.
    if (totals.length !== 2) totals.sort(compare);
    else if (compare(totals[0]!, totals[1]!) > 0) totals.reverse();
    for (let place = start; place < end; place++) kept[place - start] = totals[place]!;
    return kept;
  };
}

function compileName({ definition, selections }: Name, names: Names): Evaluator<Rational[]> {
  const named = names.get(definition)!;
  if (selections.length === 0) return () => named.values;
  return () => {
    const { start, end } = keptOf(selections, named.values.length);
    return named.values.slice(start, end);
  };
}

/** The kept values of all the parts, ascending. The list is reused in the next trial. */
function compilePool(parts: (Dice | Name)[], names: Names): Evaluator<Rational[]> {
  if (parts.length === 1 && parts[0]!.kind === 'name') return compileName(parts[0]!, names);
  const values: number[] = [];
  const collectors = parts.map((part): Evaluator<unknown> => {
    if (part.kind === 'dice') return compileDice(part, compileDrawing(part, values), names);
    const read = compileName(part, names);
    return (trial) => read(trial).forEach((value) => values.push(toInteger(value)));
  });
  return (trial) => {
    values.length = 0;
    for (const collect of collectors) collect(trial);
    bringLowestForward(values, values.length, values.length);
    return values;
  };
}

function compileDice({ count, die }: Dice, draw: Drawing, names: Names): Evaluator {
  // Counts and sizes are nearly always plain numbers, which need no call.
  const compileWhole = (node: Expression) =>
    node.kind === 'number' ? toInteger(node.value) : compile(node, names);
  const countOf = compileWhole(count);
  const sidesOf = 'sides' in die ? compileWhole(die.sides) : die.faces.length;

  return (trial) => {
    const count = typeof countOf === 'number' ? countOf : toInteger(countOf(trial));
    const sides = typeof sidesOf === 'number' ? sidesOf : toInteger(sidesOf(trial));
    if (sides > MAX_SIDES) throw tooManySides();
    return draw(count, sides, trial);
  };
}
