import type { ReactNode } from 'react';
import type { button } from '../../schemas/widgets/controls';
import type { WidgetProps } from '../engine/widget';
import { classes } from './classes';
import { Glyph } from './Glyph';
import { Tappable } from './Tappable';
import './Button.css';

export function Button({
  control,
  label,
  look = 'primary',
  icon,
  iconOnly,
  disabled,
}: WidgetProps<typeof button>): ReactNode {
  return (
    <Tappable
      control={control}
      disabled={disabled}
      label={iconOnly ? label : undefined}
      className={classes('button', { [look]: true, round: iconOnly, off: disabled })}
    >
      <Glyph shapes={icon} />
      {!iconOnly && <span>{label}</span>}
    </Tappable>
  );
}
