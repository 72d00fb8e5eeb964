import type { ApolloClient } from '@apollo/client';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Roll, Viewer } from '../follow';

interface Seated {
  client: ApolloClient;
  token: string;
  viewer: Viewer;
  table: Viewer['table'];
  isHost: boolean;
  /** The sequence of the roll that was last made from this page. */
  ownRoll: number | undefined;
  /** Adds a roll that was made from this page to the log, and brings it into view. */
  showOwnRoll: (roll: Roll) => void;
}

export const SeatedContext = createContext<Seated | null>(null);

export const useSeated = () => useContext(SeatedContext)!;
