import 'reflect-metadata';
import { Field, ObjectType } from 'type-graphql';
import { PageInfo } from './roll-connection';
import { Table } from './table';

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
