import { createElement, type ReactNode } from 'react';

type Shapes = [tag: string, attributes: Record<string, string>][];

/** The compiler has replaced an icon's name by its shapes. */
export function Glyph({ shapes }: { shapes: unknown }): ReactNode {
  if (!Array.isArray(shapes)) return null;
  return (
    <svg className="glyph" viewBox="0 0 24 24" aria-hidden>
      {(shapes as Shapes).map(([tag, attributes], key) => createElement(tag, { ...attributes, key }))}
    </svg>
  );
}
