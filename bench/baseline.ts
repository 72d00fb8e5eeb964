// What the server is measured against: stock Apollo standalone and type-graphql over a Map. It
// checks nothing, and does not even read the notation. Given a database, it is the server that a
// user would write instead of ours: it commits each roll of a die there before it answers.
import 'reflect-metadata';
import { randomInt, randomUUID } from 'node:crypto';
import { ApolloServer } from '@apollo/server';
import { startStandaloneServer } from '@apollo/server/standalone';
import {
  Arg,
  buildSchemaSync,
  Field,
  ID,
  Int,
  Mutation,
  ObjectType,
  Query,
  Resolver,
} from 'type-graphql';
import { connect } from './sql';

@ObjectType()
class Die {
  @Field(() => ID) id = randomUUID();
  @Field(() => Int) sides = 6;
  @Field(() => Int) dots = 0;
}

@ObjectType()
class Roll {
  @Field(() => ID) id!: string;
  @Field(() => Int) total!: number;
}

const dice = new Map<string, Die>();
const [location] = process.argv.slice(2);
const database = location ? connect(location) : undefined;

@Resolver()
class DiceResolver {
  @Mutation(() => Die)
  createDie(): Die {
    const die = new Die();
    dice.set(die.id, die);
    return die;
  }

  @Query(() => Die)
  die(@Arg('id', () => ID) id: string) {
    return dice.get(id);
  }

  @Mutation(() => Roll)
  rollDie(
    @Arg('id', () => ID) id: string,
    @Arg('idempotencyKey', () => String, { nullable: true }) key?: string,
  ): Roll | Promise<Roll> {
    const roll = { id: randomUUID(), total: (dice.get(id)!.dots = randomInt(1, 7)) };
    if (!database) return roll;
    const row = [roll.id, id, key ?? null, roll.total];
    return database.query('insert into rolls values ($1, $2, $3, $4)', row).then(() => roll);
  }

  @Mutation(() => Roll)
  rollNotation(@Arg('notation', () => String) notation: string): Roll {
    return { id: randomUUID(), total: notation ? randomInt(3, 19) : 0 };
  }
}

async function start(): Promise<void> {
  await database?.query(
    'create table rolls (id text primary key, die_id text, idempotency_key text unique, total integer)',
  );
  const server = new ApolloServer({ schema: buildSchemaSync({ resolvers: [DiceResolver] }) });
  const { url } = await startStandaloneServer(server, { listen: { host: '127.0.0.1', port: 0 } });
  console.log(url);
}

void start();
