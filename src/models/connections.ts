import { Field, Int, ObjectType } from 'type-graphql';
import { LogEntry } from './log-entry';
import { Roll } from './roll';
import { Table } from './table';

@ObjectType({ description: 'A roll and its place in a list.' })
export class RollEdge {
  @Field(() => String, { description: 'Pass it as `after` or `before` to the same list.' })
  cursor!: string;

  @Field(() => Roll, { description: 'The roll.' })
  node!: Roll;
}

@ObjectType({ description: 'Where a page lies in its list.' })
export class PageInfo {
  @Field(() => Boolean, { description: 'True when the list goes on after this page.' })
  hasNextPage!: boolean;

  @Field(() => Boolean, { description: 'True when the list starts before this page.' })
  hasPreviousPage!: boolean;

  @Field(() => String, { nullable: true, description: "The cursor of the page's first item." })
  startCursor!: string | null;

  @Field(() => String, { nullable: true, description: "The cursor of the page's last item." })
  endCursor!: string | null;
}

@ObjectType({
  description:
    'Oldest first; `last: 20` gives the newest twenty. A page of very large rolls may come back short.',
})
export class RollConnection {
  @Field(() => [RollEdge], { description: 'The same rolls as `nodes`, with their cursors.' })
  edges!: RollEdge[];

  @Field(() => [Roll], { description: "The page's rolls that the caller may see." })
  nodes!: Roll[];

  @Field(() => [LogEntry], {
    description:
      'The whole page: `nodes`, with a HiddenRoll in place of each roll that the caller may not see.',
  })
  entries!: LogEntry[];

  @Field(() => PageInfo, { description: 'How to go on.' })
  pageInfo!: PageInfo;

  @Field(() => Int, { description: 'The number of rolls in the whole list, hidden ones included.' })
  totalCount!: number;
}

@ObjectType({ description: 'A table and its place in a list.' })
export class TableEdge {
  @Field(() => String, { description: 'Pass it as `after` to `tables`.' })
  cursor!: string;

  @Field(() => Table, { description: 'The table.' })
  node!: Table;
}

@ObjectType({ description: 'A page of tables, in order of external id.' })
export class TableConnection {
  @Field(() => [TableEdge], { description: 'The same tables as `nodes`, with their cursors.' })
  edges!: TableEdge[];

  @Field(() => [Table], { description: "The page's tables." })
  nodes!: Table[];

  @Field(() => PageInfo, { description: 'How to go on.' })
  pageInfo!: PageInfo;
}
