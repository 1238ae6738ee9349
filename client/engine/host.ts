import type { BridgeMessage } from '../../schemas/bridge';
import type { Envelope } from '../../schemas/envelope';
import type { Json, JsonObject } from '../../schemas/values';

/** A payment is a write that moves money: if its answer is lost, the borrower must be told. */
export type CallKind = 'read' | 'write' | 'payment';

/** What the engine needs from the place it runs in. The server gives only `call` and `ownHost`. */
export interface Host {
  /** The host name and port of this site. */
  ownHost: string;
  /** Never rejects: a network failure is an envelope too. */
  call(endpoint: string, payload: JsonObject, kind: CallKind): Promise<Envelope>;
  device?: Device;
}

export interface Device {
  inMessagingApp: boolean;
  toast(text: string, ms: number): void;
  bridge(message: BridgeMessage, payload: JsonObject): void;
  /** Resolves only if the borrower comes back, so the control that left stays busy. */
  go(href: string, replace: boolean): Promise<void>;
  back(): void;
  copy(text: string): Promise<boolean>;
  locate(): Promise<JsonObject | null>;
  load(name: string): Json;
  save(name: string, value: Json): void;
  /** A note that belongs to this entry of the browser's history, and outlives a reload. */
  recall(): Json;
  remember(note: Json): void;
}
