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
import { Batch, ownResolvers } from './item-copier';
import type { Meter } from './meter';
import {
  LINK_PRICE,
  priceOfArguments,
  priceOfError,
  priceOfField,
  priceOfLeaves,
  type SchemaField,
} from './prices';
import type { Selections } from './selections';
import { bytesOfText, SLICE_VALUES } from './units';

export interface MeteredContext {
  meter: Meter;
  selections: Selections;
  beforeRootField(): void;
}

type Resolver = GraphQLFieldResolver<unknown, MeteredContext, Record<string, unknown>>;

/** Charges for a resolver's result, and gives it back, at once or when its time slice has come. */
type Admit = (result: unknown, context: MeteredContext, info: GraphQLResolveInfo) => unknown;

/** Copying a value takes this part of the time that graphql-js takes over one. */
const COPYING_TIME = 1 / 4;

/**
 * Has every field report to the meter in its context. graphql-js does the work inside a result only
 * when it gets that result, so work is priced, and made to wait, by holding results back.
 */
export function meterSchema(schema: GraphQLSchema): GraphQLSchema {
  const roots = [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()];
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || isIntrospectionType(type)) continue;
    for (const field of Object.values(type.getFields())) {
      if (field.resolve && !type.extensions.isPlainData) ownResolvers.set(field, field.resolve);
      const resolve = metered(field);
      field.resolve = roots.includes(type) ? asRootField(resolve) : resolve;
    }
  }
  return schema;
}

function asRootField(resolve: Resolver): Resolver {
  return (source, args, context, info) => {
    context.beforeRootField();
    context.meter.assertRunning(info);
    const slice = context.meter.pacer.spend(priceOfArguments(args));
    const run = () => resolve(source, args, context, info);
    return slice ? slice.then(run) : run();
  };
}

function metered(field: SchemaField): Resolver {
  const resolve: Resolver = field.resolve ?? defaultFieldResolver;
  const admit = admitFor(field);
  const priceIfPending = Math.max(0, LINK_PRICE - priceOfField(field));

  return (source, args, context, info) => {
    const { meter } = context;
    meter.assertRunning(info);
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

function failed(error: unknown, meter: Meter, info: GraphQLResolveInfo): never {
  meter.assertRunning(info);
  const { values, bytes } = priceOfError(info);
  meter.charge(values, bytes);
  throw error;
}

function admitFor({ type }: SchemaField): Admit {
  const isList = isListType(getNullableType(type));
  if (isCompositeType(getNamedType(type))) return isList ? admitObjects : admitObject;
  return isList ? admitLeaves : admitLeaf;
}

/** The field itself was paid for with its object, so only the length of a text is left. */
const admitLeaf: Admit = (value, { meter }, info) => {
  if (typeof value === 'string') meter.charge(0, bytesOfText(value));
  if (meter.pendingMemory) return whenPaced(0, meter, info, () => value);
  meter.assertRunning(info, true);
  return value;
};

const admitLeaves: Admit = (list, { meter }, info) => {
  const { values, bytes } = priceOfLeaves(list as unknown[]);
  meter.charge(values, bytes);
  return whenPaced(values, meter, info, () => list);
};

const admitObject: Admit = (object, { meter, selections }, info) => {
  const { values, bytes } = selections.of(info).price;
  meter.charge(values, bytes);
  return whenPaced(values, meter, info, () => object);
};

const admitObjects: Admit = (result, context, info) => {
  const { meter, selections } = context;
  const items = result as unknown[];
  const { values, bytes } = selections.of(info).price;
  meter.charge(values * items.length, bytes * items.length);

  const copies: unknown[] = [];
  const charged = { values: 0, bytes: 0 };
  const batchLength = Math.ceil(SLICE_VALUES / values);

  function copyTheRest(): unknown {
    const { copier } = selections.of(info);
    if (!copier) return leaveToGraphql();
    if (copies.length === items.length) return selections.setAside(info, copies);
    const count = Math.min(batchLength, items.length - copies.length);
    return whenPaced(values * count * COPYING_TIME, meter, info, () => {
      // Another list may have outgrown the answer's memory since this batch was given its time.
      if (meter.pendingMemory) return meter.pendingMemory.then(copyTheRest);
      const batch = new Batch(context, info);
      if (!batch.copy(copier, items, copies, count)) {
        selections.giveUpCopying(info);
        return leaveToGraphql();
      }
      meter.charge(batch.values, batch.bytes);
      charged.values += batch.values;
      charged.bytes += batch.bytes;
      return whenPaced(batch.values * COPYING_TIME, meter, info, copyTheRest);
    });
  }

  function leaveToGraphql(): unknown {
    // It will charge again for what is inside the items.
    meter.charge(-charged.values, -charged.bytes);
    if (items.length <= batchLength) {
      return whenPaced(values * items.length, meter, info, () => items);
    }
    // Too much for one slice, so a few items come in each. All are promises, since graphql-js
    // abandons the rest of a list at an item that fails at once.
    return items.map((item) => Promise.resolve(whenPaced(values, meter, info, () => item)));
  }

  return copyTheRest();
};

/** Goes on when there is time for this much work, unless the execution has been cut off. */
function whenPaced(values: number, meter: Meter, info: GraphQLResolveInfo, goOn: () => unknown) {
  meter.assertRunning(info, true);
  const slice = meter.pacer.spend(values);
  if (!slice) return goOn();
  return slice.then(() => {
    meter.assertRunning(info, true);
    return goOn();
  });
}
