export const isPostgresUrl = (location: string) => /^postgres(ql)?:\/\//i.test(location);

/** Taken for a path, it would put its password into messages and into the name of a file. */
export const isUnusableUrl = (location: string) =>
  !isPostgresUrl(location) &&
  /:\/\/|^postgres(ql)?(:|\/\/)|^(file|sqlite3?):|password=/i.test(location);

/** For messages. A URL may hold a password, so none of it is shown. */
export const nameOf = (location: string) =>
  isPostgresUrl(location) ? 'the PostgreSQL database' : `the database ${location}`;
