import type { TypedDocumentNode } from '@apollo/client';
import { connect, newKey } from './client';
import { InviteDocument, ReissueTokenDocument, RemoveSeatDocument } from './generated/graphql';
import { forgetSeat, type SavedSeat, saveSeat } from './saved-seats';

export const SPARE_NAME = 'Spare host';

async function send<Data, Variables extends { key: string }>(
  token: string,
  mutation: TypedDocumentNode<Data, Variables>,
  variables: Omit<Variables, 'key'>,
): Promise<Data> {
  const keyed = { ...variables, key: newKey() } as Variables;
  return (await connect(token).mutate({ mutation, variables: keyed })).data as Data;
}

/**
 * Gives a host's new token. A request that ends its own token cannot be sent again, so one lost
 * response would lock the host out. A spare seat asks instead, and is then removed.
 */
export async function replaceOwnLink(seat: SavedSeat): Promise<string> {
  const { createSeat } = await send(seat.token, InviteDocument, { name: SPARE_NAME, role: 'HOST' });
  const spare = { ...seat, name: SPARE_NAME, id: createSeat!.seat.id, token: createSeat!.token };
  saveSeat(spare);

  const { reissueToken } = await send(spare.token, ReissueTokenDocument, { seatId: seat.id! });
  const { token } = reissueToken!;
  saveSeat({ ...seat, token });
  forgetSeat(seat);

  await send(token, RemoveSeatDocument, { id: spare.id });
  forgetSeat(spare);
  return token;
}
