import { render } from 'preact';
import { ignoreClicksOnWhatMoved, ignoreHeldEnter, keepFocus } from './guards';
import { takeToken } from './saved-seats';
import { tab } from './storage';
import { Lobby } from './ui/lobby';
import { Table } from './ui/table';

/** The empty token opens the list of tables. */
function open(token: string): void {
  tab.set('token', token);
  const page = token ? <Table key={token} token={token} open={open} /> : <Lobby open={open} />;
  render(page, document.body);
}

ignoreHeldEnter();
keepFocus();
ignoreClicksOnWhatMoved();
addEventListener('hashchange', () => open(takeToken()));
open(takeToken());
