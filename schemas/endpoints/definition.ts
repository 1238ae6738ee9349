import { list, object, text, type ValueSchema } from '../values';

export interface Endpoint {
  readonly description: string;
  readonly method: 'GET' | 'POST';
  /** The lender-side path when the profile names no other. */
  readonly path: string;
  /** How the payload travels. `image` is a JSON client whose answer is a picture. */
  readonly client: 'form' | 'json' | 'multipart' | 'image';
  /** A read has no side effect, so the server may fetch it while rendering. A write is sent once. */
  readonly kind: 'read' | 'write';
  readonly request: ValueSchema;
  /** A `required` field that is missing makes the whole reply a failure; others get an empty value. */
  readonly response: ValueSchema;
  /** Goes under the profile's `prefix`. */
  readonly older?: true;
  /** Carries `userId` and `sessionId` too. */
  readonly session?: true;
  /** Needs no token. */
  readonly public?: true;
  /** The payload goes in the query although the method is POST. */
  readonly payloadInQuery?: true;
  /** The code that this family answers on success, `'00'` by default. */
  readonly success?: 0 | '0';
  /** Moves money. Names the payload field that says which loan, so that a doubtful call can hold it. */
  readonly movesMoneyFor?: string;
  /** What has not been confirmed with a lender. */
  readonly assumed?: 'path' | 'contract';
  /** Whether the proxy forwards it; always, by default. */
  readonly forwarded?: 'if-mapped' | 'never';
}

export const nothing = object({});
export const detailLines = list(object({ text, value: text }));
