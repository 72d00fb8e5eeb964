// The seats that this browser holds. The server shows a token only once, so they outlive the tab.
import { browser, tab } from './storage';

export interface SavedSeat {
  token: string;
  tableName: string;
  name: string;
  /** Known once the seat has been opened. */
  id?: string;
  role?: string;
  openedAt: number;
  isGone?: boolean;
}

const PREFIX = 'dice-seat:';
const MONTH_MS = 30 * 24 * 3600_000;

/** The one opened last comes first. */
export const savedSeats = () =>
  browser
    .keys()
    .flatMap((key) => (key.startsWith(PREFIX) && browser.get<SavedSeat>(key)) || [])
    .sort((a, b) => b.openedAt - a.openedAt);

/** Gives false if the seat will be lost with this tab. */
export const saveSeat = (seat: SavedSeat) => browser.set(PREFIX + seat.token, seat);

/** Also forgets what was kept under the seat's id, unless a newer link holds the same seat. */
export function forgetSeat({ token, id }: SavedSeat): void {
  browser.remove(PREFIX + token);
  if (!id || savedSeats().some((other) => other.id === id)) return;
  for (const key of browser.keys()) if (key.endsWith(id)) browser.remove(key);
}

/** The server may be on the wrong database for a while, so a recent token is set aside, not lost. */
export function markAsGone(token: string): void {
  const seat = browser.get<SavedSeat>(PREFIX + token);
  if (!seat) return;
  if (Date.now() - seat.openedAt > MONTH_MS) forgetSeat(seat);
  else saveSeat({ ...seat, isGone: true });
}

/** A link carries its token after the #, which browsers do not send to the page's server. */
export const linkTo = (token: string) => `${location.origin}${location.pathname}#${token}`;

/** The token of the link just opened, or else this tab's, or else the one used last. */
export function takeToken(): string {
  // A chat program may have run the link into a full stop or a bracket.
  const linked = /[\w-]+/.exec(location.hash)?.[0];
  // It leaves the address bar, so that nobody shares their own seat by copying the address.
  history.replaceState(history.state, '', location.pathname);
  return linked ?? tab.get('token') ?? savedSeats().find(({ isGone }) => !isGone)?.token ?? '';
}
