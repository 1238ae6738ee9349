import { useAtomValue } from 'jotai';
import { useImperativeHandle, useRef, useState, type ReactNode, type Ref } from 'react';
import type { Audience } from '../../../../schemas/messages/editor';
import { clockAt, toTimestamp } from '../../../format/zones';
import { Input, Select } from '../parts/Labelled';
import { zoneAtom, zonesAtom } from './releases';

export const shares = [1, 5, 10, 25, 50];

export interface AudienceCheck {
  /** False if a field is wrong, which then says so and has the focus. */
  validate(): boolean;
}

interface Props {
  audience: Audience;
  onChange: (audience: Audience) => void;
  ref: Ref<AudienceCheck>;
}

/** Folded away unless something is chosen, since most changes go to everyone at once. */
export function AudienceFields({ audience, onChange, ref }: Props): ReactNode {
  const zones = useAtomValue(zonesAtom);
  const [zone, setZone] = useState(useAtomValue(zoneAtom));
  const [isOpen, setOpen] = useState(Object.values(audience).some(Boolean));
  const [faults, setFaults] = useState<{ version?: string; time?: string }>({});
  const [wallTime, setWallTime] = useState(
    audience.at ? clockAt(Date.parse(audience.at), zone.timeZone).slice(0, 16) : '',
  );
  const details = useRef<HTMLDetailsElement>(null);
  const versionInput = useRef<HTMLInputElement>(null);
  const timeInput = useRef<HTMLInputElement>(null);

  function setTime(wall: string, { timeZone } = zone): void {
    const moment = toTimestamp(wall, timeZone);
    setWallTime(wall);
    setFaults({});
    onChange({ ...audience, at: moment === null ? undefined : new Date(moment).toISOString() });
  }

  function findTimeFault(): string | undefined {
    // A half-filled time has the value '', as an empty one does.
    if (timeInput.current?.validity.badInput || (wallTime && !audience.at))
      return 'Fill in both the date and the time, or clear them.';
    return audience.at && Date.parse(audience.at) <= Date.now() ? 'That time is past already.' : undefined;
  }

  useImperativeHandle(ref, () => ({
    validate() {
      const time = findTimeFault();
      const isVersion = /^\d+(\.\d+){0,3}$/.test(audience.minVersion ?? '0');
      setFaults({
        ...(time && { time }),
        ...(!isVersion && { version: 'Write a version such as 3.2.0, or nothing.' }),
      });
      if (isVersion && !time) return true;
      details.current?.setAttribute('open', '');
      (isVersion ? timeInput : versionInput).current?.focus();
      return false;
    },
  }));
  const hint = (fault: string | undefined, otherwise: string): ReactNode =>
    fault ? (
      <strong role="alert" className="notice danger" style={{ display: 'block' }}>
        {fault}
      </strong>
    ) : (
      otherwise
    );

  return (
    <details ref={details} open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Send it to a few first, or later</summary>
      <div className="form">
        <Select
          label="Share of borrowers"
          value={audience.gradual ? 'gradual' : String(audience.percent ?? '')}
          options={[
            ['', 'All'],
            ['gradual', 'Gradually'],
            ...shares.map((share): [string, string] => [String(share), `${share}%`]),
          ]}
          onChange={(share) =>
            onChange({
              ...audience,
              percent: Number(share) || undefined,
              gradual: share === 'gradual' || undefined,
            })
          }
        />
        <Input
          label="From app version"
          hint={hint(faults.version, 'Such as 3.2.0. Empty for every version.')}
          ref={versionInput}
          aria-invalid={!!faults.version}
          defaultValue={audience.minVersion}
          onChange={({ target }) => onChange({ ...audience, minVersion: target.value.trim() || undefined })}
        />
        <Input
          label="From this time"
          hint={hint(faults.time, `In ${zone.name} (${zone.marketName}). Empty for now.`)}
          ref={timeInput}
          type="datetime-local"
          aria-invalid={!!faults.time}
          defaultValue={wallTime.replace(' ', 'T')}
          onChange={({ target }) => setTime(target.value)}
        />
        {zones.length > 1 && (
          <Select
            label="By the clock in"
            value={zone.market}
            options={zones.map(({ market, marketName, name }) => [market, `${marketName} (${name})`])}
            onChange={(market) => {
              const chosen = zones.find((one) => one.market === market) ?? zone;
              setZone(chosen);
              setTime(wallTime, chosen);
            }}
          />
        )}
      </div>
    </details>
  );
}
