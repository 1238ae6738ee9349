import { setFlagsFromString } from 'node:v8';

/** On a large machine V8 lets the heap grow to four times what is live. It reads this flag at each collection. */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=20');
}
