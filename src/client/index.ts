// graphql-dice/client: follows a table from a browser or from Node.js.
export { FollowError } from './errors';
export { follow } from './follow';
export type { FollowOptions } from './options';
