import { useAtomValue } from 'jotai';
import { ArrowUp, Trash2 } from 'lucide';
import { useState, type ReactNode } from 'react';
import { actions } from '../../../../schemas/language/actions';
import type { ActionDefinition } from '../../../../schemas/language/actions/definition';
import type { JsonPath } from '../../../authoring/jsonEdits';
import { inWords } from '../../../authoring/names';
import { filesOfKind, listLeaves, readValue, textIn } from '../../../authoring/project';
import { asList, asObject, own, text, type Json, type JsonObject } from '../../../../schemas/values';
import { Field } from '../fields/Field';
import type { FieldProps } from '../fields/form';
import { passedParams } from '../model/lenderData';
import { paramsSchema } from '../model/newThings';
import { Button } from '../parts/Button';
import { Select } from '../parts/Labelled';
import { sourcesAtom, statusAtom } from '../state/draft';
import { layoutFileAtom } from '../state/view';
import { endpointOptions, vocabularyAtom } from '../state/vocabulary';
import { PassedValues } from './PassedValues';

/** The steps that have a form, each with its name and its first values. */
const offered: Record<string, [name: string, first?: JsonObject]> = {
  validate: ['Check the form'],
  call: ['Send to the lender', { endpoint: '' }],
  toast: ['Show a message', { kind: 'success', text: 'Thank you' }],
  reset: ['Empty the form'],
  navigate: ['Open a page', { to: '' }],
  back: ['Go back'],
};

/** Steps that are only shown, where their own names would say nothing to staff. */
const otherTitles: Record<string, string> = {
  set: 'Remember a value on this page',
  store: 'Remember a value on the phone',
  bridge: 'Tell the app',
  open: 'Open an address',
  if: 'Choose between steps',
};

const stepTitle = ({ do: action }: JsonObject): string =>
  own(offered, textIn(action))?.[0] ?? own(otherTitles, textIn(action)) ?? inWords(textIn(action));

type ChainProps = Pick<FieldProps, 'value' | 'onChange'>;

function StepForm({ value, onChange }: ChainProps): ReactNode {
  const [sources, file] = [useAtomValue(sourcesAtom), useAtomValue(layoutFileAtom)];
  const [{ endpoints }, { screens }] = [useAtomValue(vocabularyAtom), useAtomValue(statusAtom)];
  const step = asObject(value);
  if (step.do === 'toast')
    return (
      <Field
        label="Message"
        schema={text}
        value={step.text}
        isRequired
        onChange={(words) => onChange(words, ['text'])}
      />
    );
  if (step.do !== 'call' && step.do !== 'navigate')
    return (
      <p className="hint">
        {own<ActionDefinition>(actions, textIn(step.do))?.description.replace(/(?<=\.) .*|`/g, '')}
      </p>
    );

  const isCall = step.do === 'call';
  const key = isCall ? 'endpoint' : 'to';
  const findSchema = (name: string): FieldProps['schema'] =>
    isCall ? (own(endpoints, name)?.request ?? {}) : paramsSchema(sources, 'screen', name);
  const pages = screens
    .map(({ name }): [string, string] => [name, inWords(name)])
    .toSorted(([a], [b]) => a.localeCompare(b));
  return (
    <>
      <Select
        label={isCall ? 'What to send' : 'Page'}
        value={textIn(step[key])}
        options={[['', 'Choose one'], ...(isCall ? endpointOptions(endpoints, 'write') : pages)]}
        onChange={(name) =>
          onChange({
            do: textIn(step.do),
            [key]: name,
            ...passedParams(sources[file] ?? '', findSchema(name)),
          })
        }
      />
      <PassedValues
        key={textIn(step[key])}
        schema={findSchema(textIn(step[key]))}
        value={step.with}
        onChange={(changed, inside = []) => onChange(changed, ['with', ...inside])}
      />
    </>
  );
}

/** The descriptions of the calls that move money in some steps, or in the named actions that they run. */
export function usePayments(): (steps: Json | undefined) => string[] {
  const [sources, file, { endpoints }] = [
    useAtomValue(sourcesAtom),
    useAtomValue(layoutFileAtom),
    useAtomValue(vocabularyAtom),
  ];
  // A fragment may run an action of any screen that uses it.
  const owners = file.startsWith('fragments/')
    ? filesOfKind(sources, 'screen', 'fragment')
    : [file, ...filesOfKind(sources, 'fragment')];
  function paymentsIn(steps: Json | undefined, seen: string[] = []): string[] {
    return listLeaves(steps).flatMap(([path, value]) => {
      const name = textIn(value);
      const endpoint = path.at(-1) === 'endpoint' ? own(endpoints, name) : undefined;
      if (endpoint?.movesMoneyFor) return [endpoint.description];
      if (path.at(-1) !== 'action' || seen.includes(name)) return [];
      return owners.flatMap((owner) =>
        paymentsIn(readValue(sources, owner, 'actions', name), [...seen, name]),
      );
    });
  }
  return paymentsIn;
}

/** A chain of actions as a list. One that moves money is only shown, since any of its steps may guard the payment. */
export function Steps({ value, onChange }: ChainProps): ReactNode {
  const steps = asList(value).map(asObject);
  // It stays out of the draft until it has its endpoint or page, or it would be an error from the start.
  const [unfinished, setUnfinished] = useState<JsonObject>();
  const paymentsIn = usePayments();
  if (paymentsIn(steps).length > 0)
    return (
      <div className="notice stack">
        <strong>These steps move money, so they are changed only in the JSON tab.</strong>
        <ol className="steps">
          {steps.map((step, index) => (
            <li key={index}>{[stepTitle(step), ...new Set(paymentsIn([step]))].join(': ')}</li>
          ))}
        </ol>
      </div>
    );

  const moveUp = (index: number): void =>
    onChange(steps.toSpliced(index - 1, 2, ...steps.slice(index - 1, index + 1).toReversed()));
  function change(index: number, changed: Json | undefined, inside: JsonPath = []): void {
    if (index === steps.length) setUnfinished(undefined);
    if (index < steps.length || changed !== undefined) onChange(changed, [index, ...inside]);
  }
  function add(action: string): void {
    const step = { do: action, ...own(offered, action)?.[1] };
    if (Object.values(step).includes('')) setUnfinished(step);
    else change(steps.length, step);
  }
  return (
    <>
      {(unfinished ? [...steps, unfinished] : steps).map((step, index) => (
        <article key={index} className="card stack" aria-label={`Step ${index + 1}`}>
          <div className="line">
            <strong className="grow">{`${index + 1}. ${stepTitle(step)}`}</strong>
            <Button
              look="icon"
              icon={ArrowUp}
              label={`Move step ${index + 1} up`}
              disabled={index === 0 || step === unfinished}
              onClick={() => moveUp(index)}
            />
            <Button
              look="icon"
              icon={Trash2}
              label={`Remove step ${index + 1}`}
              onClick={() => change(index, undefined)}
            />
          </div>
          <StepForm value={step} onChange={(changed, inside) => change(index, changed, inside)} />
        </article>
      ))}
      <Select
        label="Add a step"
        hint="Steps run in order. One that fails ends the list."
        value=""
        options={[
          ['', 'Choose a step'],
          ...Object.entries(offered).map(([action, [name]]): [string, string] => [action, name]),
        ]}
        onChange={add}
      />
    </>
  );
}
