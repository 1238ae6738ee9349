import { useAtomValue } from 'jotai';
import { useContext, useState, type ReactNode } from 'react';
import { own } from '../../../../schemas/values';
import {
  comparisonsFor,
  conditionInWords,
  listNamedConditions,
  readCondition,
  writeCondition,
  type Condition,
} from '../../../authoring/conditions';
import { textIn, withChanges } from '../../../authoring/project';
import { addRead, canRead } from '../model/lenderData';
import { Input, Select } from '../parts/Labelled';
import { asOneStep, edit, sourcesAtom } from '../state/draft';
import { layoutFileAtom } from '../state/view';
import { vocabularyAtom } from '../state/vocabulary';
import { optionName, ScreenFormContext, type FieldProps } from './form';

type Props = Omit<FieldProps, 'schema'>;

/** A condition picked from lists: a value, how it compares, and with what. */
function Comparison({ value, onChange }: Omit<Props, 'label'>): ReactNode {
  const names = (useContext(ScreenFormContext)?.names ?? []).filter(
    ({ kind }) => comparisonsFor(kind).length > 0,
  );
  const condition = readCondition(textIn(value));
  const subject = names.find(({ expression }) => expression === condition?.subject);
  const findKind = (expression: string): string =>
    names.find((name) => name.expression === expression)?.kind ?? '';
  const change = (changed: Condition): void => onChange(writeCondition(changed, findKind(changed.subject)));

  function pickSubject(expression: string): void {
    const [first] = comparisonsFor(findKind(expression));
    if (first) change({ subject: expression, comparison: first.name, value: '' });
  }

  const comparisons = comparisonsFor(subject?.kind ?? '');
  const takesValue = comparisons.some(
    ({ name, form }) => name === condition?.comparison && form.includes('V'),
  );
  return (
    <>
      <Select
        label="Value to compare"
        value={subject?.expression ?? ''}
        options={[
          ['', 'Choose a value'],
          ...names.map((name): [string, string] => [name.expression, optionName(name)]),
        ]}
        onChange={pickSubject}
      />
      {subject && condition && (
        <Select
          label="Comparison"
          value={condition.comparison}
          options={comparisons.map(({ name }) => [name, name])}
          onChange={(comparison) => change({ ...condition, comparison })}
        />
      )}
      {subject && condition && takesValue && (
        <Input
          label="Compared with"
          hint={subject.sample && `In the preview it is ${subject.sample}.`}
          key={subject.expression}
          defaultValue={condition.value}
          onChange={({ target }) => change({ ...condition, value: target.value })}
        />
      )}
    </>
  );
}

/** The project's named conditions first, and then a comparison of any value. */
export function ConditionField({ label, value, onChange }: Props): ReactNode {
  const [sources, file] = [useAtomValue(sourcesAtom), useAtomValue(layoutFileAtom)];
  const { endpoints } = useAtomValue(vocabularyAtom);
  // Stays open while a typed comparison happens to equal a named condition.
  const [wantsComparison, setWantsComparison] = useState(false);
  const named = listNamedConditions(sources, file).filter(({ endpoint, expression }) => {
    const read = own(endpoints, endpoint);
    return expression || (read && canRead(sources, file, read));
  });

  function choose(choice: string): void {
    setWantsComparison(choice === 'compare');
    const picked = named.find(({ name }) => `named:${name}` === choice);
    if (!choice) onChange(undefined);
    if (!picked) return;
    const read = picked.expression ? undefined : own(endpoints, picked.endpoint);
    // Optional, so that the page still opens when a read that only a condition needs fails.
    const changes = read
      ? { [file]: addRead(sources[file] ?? '', picked.endpoint, read, { optional: true }) }
      : {};
    asOneStep(() => {
      edit(changes);
      onChange(
        listNamedConditions(withChanges(sources, changes), file).find(({ name }) => name === picked.name)
          ?.expression,
      );
    });
  }

  const match = named.find(({ expression }) => expression && expression === value);
  let choice = match ? `named:${match.name}` : value === undefined ? '' : 'written';
  if (wantsComparison || (!match && readCondition(textIn(value)))) choice = 'compare';
  const options: [string, string][] = [
    ['', 'Always'],
    ...named.map(({ name }): [string, string] => [`named:${name}`, name]),
    ['compare', 'Compare a value…'],
  ];
  if (choice === 'written') options.push([choice, conditionInWords(value, sources, file)]);
  return (
    <div className="stack" data-key="when">
      <Select label={label} value={choice} options={options} onChange={choose} />
      {choice === 'compare' && (
        <Comparison
          value={value}
          onChange={(written) => {
            setWantsComparison(true);
            onChange(written);
          }}
        />
      )}
    </div>
  );
}
