import { useId, type ComponentProps, type ReactNode } from 'react';

interface Props {
  label: string;
  hint?: ReactNode;
  /** Stands at the end of the label's line. */
  tools?: ReactNode;
  children: (id: string) => ReactNode;
}

export function Labelled({ label, hint, tools, children }: Props): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <div className="line">
        <label htmlFor={id} className="grow">
          {label}
        </label>
        {tools}
      </div>
      {children(id)}
      {hint && <p className="hint">{typeof hint === 'string' ? hint.replaceAll('`', '') : hint}</p>}
    </div>
  );
}

type Label = Omit<Props, 'children'>;

export const Input = ({ label, hint, tools, ...input }: Label & ComponentProps<'input'>): ReactNode => (
  <Labelled {...{ label, hint, tools }}>{(id) => <input id={id} {...input} />}</Labelled>
);

export const TextArea = ({ label, hint, tools, ...area }: Label & ComponentProps<'textarea'>): ReactNode => (
  <Labelled {...{ label, hint, tools }}>{(id) => <textarea id={id} rows={1} {...area} />}</Labelled>
);

interface SelectProps extends Label {
  value: string;
  options: [value: string, name: string][];
  onChange: (value: string) => void;
}

/** A value that is not among the options is added to them. */
export function Select({ value, options, onChange, ...labelled }: SelectProps): ReactNode {
  const all = options.some(([option]) => option === value) ? options : [[value, value], ...options];
  return (
    <Labelled {...labelled}>
      {(id) => (
        <select id={id} value={value} onChange={({ target }) => onChange(target.value)}>
          {all.map(([option, name]) => (
            <option key={option} value={option}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

export function Tick({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}): ReactNode {
  return (
    <label className="tick">
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  );
}
