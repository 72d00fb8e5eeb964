import { Extensions, Field, type FieldOptions } from 'type-graphql';

/**
 * `Field`, for a getter that a resolver also has a `FieldResolver` for. On a getter, `Field` would
 * register a resolver of its own, which type-graphql silently prefers.
 */
export const GetterField =
  (type: Parameters<typeof Field>[0], options: FieldOptions): PropertyDecorator =>
  (target, property) =>
    Field(type, options)(target, property);

/**
 * For a type that comes in long lists. Each of its fields must be a property that holds scalars,
 * with no resolver or arguments, since metering/item-copier.ts reads them directly.
 */
export const PlainData = Extensions({ isPlainData: true });
