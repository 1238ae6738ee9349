import type { Registry } from '../../client/engine/widget';
import { coreWidgets } from '../../client/widgets/core';
import { extraWidgets } from '../../client/widgets/extras';

/** The components of the shipped widgets. The server has them all, where a phone loads what its screen needs. */
export const shippedWidgets: Registry = { ...coreWidgets, ...extraWidgets };
