import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { timer } from '../../schemas/language/widgets/payments';
import type { WidgetProps } from '../engine/widget';
import { toTimestamp } from '../format/zones';

function asClock(seconds: number): string {
  const hours = Math.floor(seconds / 3600);
  const rest = new Date(seconds * 1000).toISOString().slice(14, 19);
  return hours ? `${hours}:${rest}` : rest;
}

export function Timer({ control, until = '', label }: WidgetProps<typeof timer>): ReactNode {
  const { clock, locale, on, interactive } = control;
  const end = toTimestamp(until, locale.timeZone ?? 'UTC');
  // The server's reading first, so that hydration finds the same text.
  const [now, setNow] = useState(clock.drawnAt);
  useEffect(() => {
    const ticking = setInterval(() => setNow(clock.now()), 250);
    return () => clearInterval(ticking);
  }, [clock]);

  const seconds = end === null ? undefined : Math.max(0, Math.ceil((end - now) / 1000));
  const announced = useRef<number | null>(null);
  useEffect(() => {
    if (seconds !== 0 || !interactive || announced.current === end) return;
    announced.current = end;
    void on.onEnd?.();
  }, [seconds, interactive, end, on]);

  if (seconds === undefined) return null;
  return (
    <p className="text" role="timer">
      {label && `${label} `}
      <b>{asClock(seconds)}</b>
    </p>
  );
}
