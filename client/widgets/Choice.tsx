import type { ReactNode } from 'react';
import { asList, asText, isObject, own, type Json } from '../../schemas/values';
import type { choice } from '../../schemas/widgets/controls';
import type { WidgetProps } from '../engine/widget';
import { classes } from './classes';
import { useEarlyInput } from './useEarlyInput';
import './Choice.css';

export function Choice(props: WidgetProps<typeof choice>): ReactNode {
  const { control, label, valueFrom = 'value', labelFrom = 'label', look = 'list', disabled } = props;
  const { field, on } = control;
  const options = asList(props.options as Json).map((option) =>
    isObject(option)
      ? { value: own(option, valueFrom) ?? null, text: asText(own(option, labelFrom)) }
      : { value: option, text: asText(option) },
  );
  const picked = options.findIndex(({ value }) => value === field?.value);
  const pick = (position: string | undefined): void => {
    const option = position ? options[Number(position)] : undefined;
    if (!option || option === options[picked]) return;
    field?.set(option.value);
    void on.onChange?.();
  };
  const group = useEarlyInput<HTMLFieldSetElement & HTMLLabelElement>((element) =>
    pick(element.querySelector<HTMLInputElement>('input:checked, select')?.value),
  );
  const labelClass = props.hideLabel ? 'unseen' : 'field-label';

  if (look === 'dropdown') {
    return (
      <label ref={group} className="choice-dropdown">
        <span className={labelClass}>{label}</span>
        <select
          className="field-box"
          value={picked}
          disabled={disabled}
          aria-invalid={field?.invalid}
          onChange={(event) => pick(event.target.value)}
        >
          <option value={-1} disabled>
            {props.placeholder}
          </option>
          {options.map(({ text }, index) => (
            <option key={index} value={index}>
              {text}
            </option>
          ))}
        </select>
      </label>
    );
  }
  return (
    <fieldset ref={group} className={classes('choice', { [look]: true })} disabled={disabled}>
      <legend className={labelClass}>{label}</legend>
      <div>
        {options.map(({ text }, index) => (
          <label key={index}>
            <input
              type="radio"
              name={field?.name}
              value={index}
              checked={index === picked}
              onChange={(event) => pick(event.target.value)}
            />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
