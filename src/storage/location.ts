export const isPostgresUrl = (location: string) => /^postgres(ql)?:\/\//i.test(location);

/**
 * Taken for a path, a URL would put its password into messages and into the name of a file. A `~`
 * that no shell has filled in, or a line break, would make a new database in an unexpected place.
 */
export const isUnusableUrl = (location: string) =>
  !isPostgresUrl(location) &&
  /:\/\/|^postgres(ql)?(:|\/\/)|^(file|sqlite3?):|password=|^~[/\\]|[\r\n]/i.test(location);

/** For messages. A URL may hold a password, so none of it is shown. */
export const nameOf = (location: string) =>
  isPostgresUrl(location) ? 'the PostgreSQL database' : `the database ${location}`;
