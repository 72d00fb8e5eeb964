import { Extensions } from 'type-graphql';

/**
 * For a type that comes in long lists. Each of its fields must be a property that holds scalars,
 * with no resolver or arguments, since metering/item-copier.ts reads them directly.
 */
export const PlainData = Extensions({ isPlainData: true });
