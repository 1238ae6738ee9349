import type { Words } from '../../schemas/compiled';
import type { Envelope, GatewayCode } from '../../schemas/envelope';
import { own } from '../../schemas/values';
import type { ScreenState } from './state';

export const shortToastMs = 2000;
export const defaultToastMs = 3000;

// The gateway's own messages are for developers; the borrower gets these, in their language.
const gatewayWords: Partial<Record<GatewayCode, keyof Words>> = {
  'layar.bad-reply': 'badReply',
  'layar.outcome-unknown': 'outcomeUnknown',
  'layar.signed-out': 'signedOut',
  'layar.too-large': 'tooLarge',
  'layar.busy': 'busy',
  'layar.rate-limited': 'busy',
};

function failureText(
  reply: Envelope,
  words: Words,
  fallback?: string,
  otherwise = words.networkError,
): string {
  if (!reply.code.startsWith('layar.')) return reply.message || fallback || otherwise;
  const word = own(gatewayWords, reply.code);
  return word ? words[word] : otherwise;
}

/** The shared reaction to a failed call. */
export function reportFailure(state: ScreenState, reply: Envelope, fallback?: string): void {
  const { device } = state.host;
  // That a payment may have gone through takes longer to read, and matters more.
  const ms = reply.code === 'layar.outcome-unknown' ? 8000 : shortToastMs;
  device?.toast(failureText(reply, state.page.screen.words, fallback), ms);
  if (reply.code === 'layar.signed-out') device?.bridge('backToLogin', {});
}

/** Replaces a screen that is not yet showing with its failure panel. */
export function showFailure(state: ScreenState, reply: Envelope, fallback?: string): void {
  const { words } = state.page.screen;
  const error = failureText(reply, words, fallback, words.loadFailed);
  state.send({ type: 'failed', error, canRetry: reply.code !== 'layar.signed-out' });
}
