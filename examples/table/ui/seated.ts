import type { ApolloClient } from '@apollo/client';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Follower, Roll, View } from '../follow';
import type { NameOf } from '../names';
import type { Hiding } from './use-hiding';

export interface Seated extends View {
  follower: Follower;
  client: ApolloClient;
  isHost: boolean;
  nameOf: NameOf;
  hiding: Hiding;
  /** Gives a function that writes a request in the journal. */
  recordAs: (mutation: 'rollNotation' | 'reroll') => (variables: { key: string }) => void;
  /** For a host. The page opens again under the new link. */
  replaceLink: () => void;
  /** The sequence of the roll that was last made from this page. */
  ownRoll: number | undefined;
  /** Adds a roll that was made from this page to the log, and brings it into view. */
  showOwnRoll: (roll: Roll) => void;
}

export const SeatedContext = createContext<Seated | null>(null);

export const useSeated = () => useContext(SeatedContext)!;
