import type { ReactNode } from 'react';
import type { box } from '../../schemas/widgets/layout';
import type { WidgetProps } from '../engine/widget';
import { classes } from './classes';
import { Tappable } from './Tappable';
import './Box.css';

export function Box({
  control,
  children,
  label,
  disabled,
  layout = 'column',
  ...looks
}: WidgetProps<typeof box>): ReactNode {
  return (
    <Tappable
      control={control}
      label={label}
      disabled={disabled}
      className={classes('box', { [layout]: true, ...looks })}
    >
      {children}
    </Tappable>
  );
}
