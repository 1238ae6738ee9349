import { icons } from 'lucide';

/** Lucide's icons, by the names that screens use: `rotate-cw`. */
export const iconShapes = new Map(
  Object.entries(icons).map(([name, shapes]) => [
    name.replace(/(?<=.)[A-Z]|(?<=[a-z])\d/g, '-$&').toLowerCase(),
    shapes,
  ]),
);

export const iconNames = (): string[] => [...iconShapes.keys()];
