import {
  defaultFieldResolver,
  getNamedType,
  getNullableType,
  type GraphQLFieldResolver,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  isCompositeType,
  isIntrospectionType,
  isListType,
  isObjectType,
} from 'graphql';
import { SLICE_VALUES } from './event-loop';
import type { Meter } from './meter';
import { copierOf, type PlainLists } from './plain-lists';
import {
  costOfArguments,
  LINK_PRICE,
  priceOfError,
  priceOfField,
  priceOfObject,
  type SchemaField,
} from './prices';
import { PUNCTUATION_BYTES, bytesOfText } from './units';

export interface MeteredContext {
  meter: Meter;
  plainLists: PlainLists;
  beforeRootField(): void;
}

type Resolver = GraphQLFieldResolver<unknown, MeteredContext, Record<string, unknown>>;

/** Charges for a resolver's result, and gives it back, at once or when its turn has come. */
type Admit = (result: unknown, context: MeteredContext, info: GraphQLResolveInfo) => unknown;

/** An item of a list of numbers or names costs graphql-js far less than a field does. */
const VALUES_PER_ITEM = 1 / 8;
const SHORT_LIST = 32;

/**
 * Has every field report to the meter in its context. graphql-js does the work inside a result only
 * when it gets that result, so work is priced, and made to wait its turn, by holding results back.
 */
export function meterSchema(schema: GraphQLSchema): GraphQLSchema {
  const roots = [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()];
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || isIntrospectionType(type)) continue;
    for (const field of Object.values(type.getFields())) {
      const resolve = metered(field);
      field.resolve = roots.includes(type) ? asRootField(resolve) : resolve;
    }
  }
  return schema;
}

function asRootField(resolve: Resolver): Resolver {
  return (source, args, context, info) => {
    context.beforeRootField();
    context.meter.assertRunning(info, false);
    const turn = context.meter.pace(costOfArguments(args));
    const run = () => resolve(source, args, context, info);
    return turn ? turn.then(run) : run();
  };
}

function metered(field: SchemaField): Resolver {
  const resolve: Resolver = field.resolve ?? defaultFieldResolver;
  const admit = admitFor(field);
  const priceIfPending = Math.max(0, LINK_PRICE - priceOfField(field));

  return (source, args, context, info) => {
    const { meter } = context;
    meter.assertRunning(info, false);
    let result: unknown;
    try {
      result = resolve(source, args, context, info);
    } catch (error) {
      failed(error, meter, info);
    }
    if (!(result instanceof Promise)) return result == null ? result : admit(result, context, info);

    meter.charge(priceIfPending, 0);
    return result.then(
      (value: unknown) => (value == null ? value : admit(value, context, info)),
      (error) => failed(error, meter, info),
    );
  };
}

function admitFor(field: SchemaField): Admit {
  const type = getNamedType(field.type);
  if (!isCompositeType(type)) return admitLeaf;
  if (!isListType(getNullableType(field.type))) return admitObject;
  return type.extensions.isPlainData ? admitPlainObjects : admitObjects;
}

function failed(error: unknown, meter: Meter, info: GraphQLResolveInfo): never {
  meter.assertRunning(info, false);
  const { values, bytes } = priceOfError(info);
  meter.charge(values, bytes);
  throw error;
}

/** For what a field's price leaves out: the length of its text or its list. */
function chargeForLeaf(value: unknown, meter: Meter): void {
  if (typeof value === 'string') meter.charge(0, bytesOfText(value));
  if (!Array.isArray(value)) return;
  const bytes = value.reduce<number>((all, item) => all + PUNCTUATION_BYTES + bytesOfText(item), 0);
  meter.charge(value.length * VALUES_PER_ITEM, bytes);
}

const admitLeaf: Admit = (value, { meter }, info) => {
  chargeForLeaf(value, meter);
  meter.assertRunning(info, true);
  if (!Array.isArray(value) || value.length <= SHORT_LIST) return value;
  return inTurn(meter.pace(value.length * VALUES_PER_ITEM), value, meter, info);
};

/** Charges for the fields asked of some objects, and gives the values that each one counts as. */
function chargeForObjects(count: number, meter: Meter, info: GraphQLResolveInfo): number {
  const { values, bytes } = priceOfObject(info);
  meter.charge(values * count, bytes * count);
  meter.assertRunning(info, true);
  return values;
}

const admitObject: Admit = (object, { meter }, info) =>
  inTurn(meter.pace(chargeForObjects(1, meter, info)), object, meter, info);

const admitObjects: Admit = (result, { meter }, info) => {
  const items = result as unknown[];
  const values = chargeForObjects(items.length, meter, info);
  if (values * items.length <= 2 * SLICE_VALUES) {
    return inTurn(meter.pace(values * items.length), items, meter, info);
  }
  // Too much for one turn, so it becomes a list of promises, of which a few resolve in each.
  return items.map((item) => inTurn(meter.pace(values), item, meter, info));
};

const admitPlainObjects: Admit = (result, { meter, plainLists }, info) => {
  const items = result as Record<string, unknown>[];
  const values = chargeForObjects(items.length, meter, info);
  const [copy, copies] = [copierOf(info), plainLists.add(info.path)];
  const charge = (value: unknown) => chargeForLeaf(value, meter);

  function copyTheRest(): [] | Promise<[]> {
    const next = items.slice(copies.length, copies.length + Math.ceil(SLICE_VALUES / values));
    if (next.length === 0) return [];
    function copyNext() {
      for (const item of next) {
        copies.push(copy(item, charge));
        meter.assertRunning(info, true);
      }
      return copyTheRest();
    }
    return meter.pace(values * next.length)?.then(copyNext) ?? copyNext();
  }
  return copyTheRest();
};

function inTurn<T>(
  turn: Promise<void> | undefined,
  result: T,
  meter: Meter,
  info: GraphQLResolveInfo,
) {
  if (!turn) return result;
  return turn.then(() => {
    meter.assertRunning(info, true);
    return result;
  });
}
