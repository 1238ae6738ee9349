import type { BridgeMessage } from '../../schemas/bridge';
import type { Envelope } from '../../schemas/envelope';
import type { Json, JsonObject } from '../../schemas/values';
import type { FunctionLibrary } from './functions';

/** A payment is a write that moves money: if its answer is lost, the borrower must be told. */
export type CallKind = 'read' | 'write' | 'payment';

/** What the engine needs from the place it runs in. The server gives no `device`. */
export interface Host {
  /** The host name and port of this site. */
  ownHost: string;
  /** Never rejects: a network failure is an envelope too. */
  call(endpoint: string, payload: JsonObject, kind: CallKind): Promise<Envelope>;
  libraries: Iterable<FunctionLibrary>;
  device?: Device;
}

export interface Device {
  inMessagingApp: boolean;
  toast(text: string, ms: number): void;
  bridge(message: BridgeMessage, payload: JsonObject): void;
  /** Resolves only if the borrower comes back, so the control that left stays busy. */
  go(href: string, replace: boolean): Promise<void>;
  back(): void;
  /** The step of a form that this entry of the history stands for, counted from 0. */
  currentStep(): number;
  pushStep(step: number): void;
  stepBack(count: number): void;
  isVisible(): boolean;
  /** By the server's clock. */
  now(): number;
  copy(text: string): Promise<boolean>;
  locate(): Promise<JsonObject | null>;
  load(name: string): Json;
  save(name: string, value: Json): void;
  /** Payments that went unanswered. They outlast a refreshed token. */
  doubts: Pick<Device, 'load' | 'save'>;
  /** Values that belong to this entry of the browser's history, and outlive a reload. */
  entry: Pick<Device, 'load' | 'save'>;
}
