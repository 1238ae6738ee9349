import type { ReactNode } from 'react';
import type { rows } from '../../schemas/widgets/content';
import type { WidgetProps } from '../engine/widget';
import './Rows.css';

export function Rows({ rows: lines = [] }: WidgetProps<typeof rows>): ReactNode {
  if (!lines.length) return null;
  return (
    <dl className="rows">
      {lines.map(({ text, value }, index) => (
        <div key={index}>
          <dt>{text}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
