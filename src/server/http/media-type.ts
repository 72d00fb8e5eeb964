const JSON_TYPE = 'application/json';
const GRAPHQL_TYPE = 'application/graphql-response+json';

/**
 * The one of our two media types that an Accept header prefers. A client that accepts neither is
 * answered in JSON all the same, as HTTP allows: Apollo would refuse it after making its roll.
 */
export function mediaTypeFor(accept = ''): string {
  // Nearly every client, and this is on the path of every request.
  if (!/graphql-response/i.test(accept)) return `${JSON_TYPE}; charset=utf-8`;
  let best = { type: JSON_TYPE, quality: 0 };
  for (const range of accept.toLowerCase().split(',')) {
    const type = range.split(';')[0]!.trim();
    const quality = Number(/;\s*q=([\d.]+)/.exec(range)?.[1] ?? 1);
    const isOurs = type === JSON_TYPE || type === GRAPHQL_TYPE;
    if (isOurs && quality > best.quality) best = { type, quality };
  }
  return `${best.type}; charset=utf-8`;
}
