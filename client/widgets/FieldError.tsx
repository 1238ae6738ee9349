import { useEffect, useRef, type ReactNode } from 'react';
import type { FieldBinding } from '../engine/widget';

const errorId = ({ name }: FieldBinding): string => `${name}-error`;

/** For the element that takes the entry. */
export function describedByError(field: FieldBinding | undefined): {
  'aria-invalid'?: boolean;
  'aria-describedby'?: string;
} {
  return field?.error ? { 'aria-invalid': true, 'aria-describedby': errorId(field) } : {};
}

/** What is wrong with a field. It goes last inside its widget, whose first control takes the focus when asked. */
export function FieldError({ field }: { field: FieldBinding | undefined }): ReactNode {
  const ref = useRef<HTMLParagraphElement>(null);
  const onFocused = field?.onFocused;
  useEffect(() => {
    const widget = ref.current?.parentElement;
    if (!onFocused || !widget) return;
    widget.querySelector<HTMLElement>('input, select, textarea, button')?.focus();
    // The bar at the bottom could cover it.
    widget.scrollIntoView({ block: 'center' });
    onFocused();
  }, [onFocused]);
  if (!field?.error) return null;
  return (
    <p ref={ref} id={errorId(field)} className="field-error" role="alert">
      {field.error}
    </p>
  );
}
