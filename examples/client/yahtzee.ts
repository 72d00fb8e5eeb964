// One turn of Yahtzee with Apollo Client, watched live. Start the server, then: npm run example:client
import { ApolloClient, HttpLink, InMemoryCache } from '@apollo/client';
import { print } from 'graphql';
import { follow } from 'graphql-dice/client';
import WebSocket from 'ws';
import { graphql } from './generated';
import type { ThrownSubscription } from './generated/graphql';

const NewTable = graphql(`
  mutation NewTable($key: String!) {
    createTable(name: "Yahtzee", hostName: "Ann", idempotencyKey: $key) {
      token
    }
  }
`);

const NewCup = graphql(`
  mutation NewCup($key: String!) {
    createDiceRoller(numberOfDice: 5, sides: 6, throwsPerTurn: 3, idempotencyKey: $key) {
      id
    }
  }
`);

const Throw = graphql(`
  mutation Throw($id: ID!, $hold: [Int!], $key: String!) {
    rollDiceRoller(id: $id, holdDieNumbers: $hold, idempotencyKey: $key) {
      dice {
        face
      }
    }
  }
`);

const Thrown = graphql(`
  subscription Thrown($after: Int) {
    rolled(afterSequence: $after) {
      sequence
      breakdown
      seat {
        name
      }
    }
  }
`);

const url = process.env.DICE_URL ?? 'http://127.0.0.1:4000/graphql';
const THROWS = 3;

const connect = (headers?: Record<string, string>) =>
  new ApolloClient({ link: new HttpLink({ uri: url, headers }), cache: new InMemoryCache() });

/** The numbers, from 1, of the dice that show the commonest face. */
function bestHold(faces: number[]): number[] {
  const showing = (face: number) => faces.flatMap((each, at) => (each === face ? [at + 1] : []));
  return faces
    .map(showing)
    .reduce((best, numbers) => (numbers.length > best.length ? numbers : best));
}

async function playTurn(token: string): Promise<void> {
  const client = connect({ authorization: `Bearer ${token}` });
  const cup = await client.mutate({ mutation: NewCup, variables: { key: crypto.randomUUID() } });
  const { id } = cup.data!.createDiceRoller!;
  let hold: number[] = [];
  for (let throws = 0; throws < THROWS; throws++) {
    const variables = { id, hold, key: crypto.randomUUID() };
    const { data } = await client.mutate({ mutation: Throw, variables });
    hold = bestHold(data!.rollDiceRoller!.dice.map(({ face }) => face));
  }
}

async function watchTurn(token: string): Promise<void> {
  const options = { url, token, query: print(Thrown), after: 0, webSocketImpl: WebSocket };
  for await (const { rolled } of follow<ThrownSubscription>(options)) {
    console.log(`${rolled.seat!.name}: ${rolled.breakdown}`);
    if (rolled.sequence === THROWS) break;
  }
}

async function main(): Promise<void> {
  const variables = { key: crypto.randomUUID() };
  // Apollo Client throws when an answer has errors, so here the results are not null.
  const { token } = (await connect().mutate({ mutation: NewTable, variables })).data!.createTable!;
  await Promise.all([playTurn(token), watchTurn(token)]);
}

void main();
