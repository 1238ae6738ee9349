import { useAtomValue } from 'jotai';
import { ArrowDown, ArrowUp, Eye, EyeOff, Trash2 } from 'lucide';
import type { ReactNode } from 'react';
import { nameOfFile } from '../../../../schemas/files/folder';
import { findFragmentName } from '../../../authoring/fragments';
import { itemCaption, kindName } from '../../../authoring/labels';
import { inWords, propertyName } from '../../../authoring/names';
import { listPatches } from '../../../authoring/outline';
import { fileNamed, readValue, textIn } from '../../../authoring/project';
import { flatten, type OutlineItem } from '../../../authoring/variants';
import { asObject, type ValueSchema } from '../../../../schemas/values';
import { ConditionField } from '../fields/ConditionField';
import { ChoiceField, Fields } from '../fields/Field';
import { ScreenFormContext, type FieldProps } from '../fields/form';
import { ShowTimes } from '../fields/ShowTimes';
import { paramsSchema } from '../model/newThings';
import { Button } from '../parts/Button';
import { Select } from '../parts/Labelled';
import { sourcesAtom } from '../state/draft';
import { layoutFileAtom, layoutMarketAtom, look, marketsAtom } from '../state/view';
import { findWidget, vocabularyAtom } from '../state/vocabulary';
import { FieldRules } from './FieldRules';
import { nudge } from './Outline';
import { holdsChildren, move, outlineAtom, remove, setInside, getSiblings } from './selection';
import { TapField } from './TapField';
import { useNamesInScope } from './useNamesInScope';

function Tools({ item }: { item: OutlineItem }): ReactNode {
  const [sources, outline] = [useAtomValue(sourcesAtom), useAtomValue(outlineAtom)];
  const siblings = getSiblings(item);
  const groups = flatten(outline).filter(
    (one) => holdsChildren(one) && one !== item.parent && !flatten([item]).includes(one),
  );
  function moveInto(picked: string): void {
    const anchor = groups[Number(picked)] ?? outline.at(-1);
    if (anchor) move(item, { anchor, where: picked === 'top' ? 'after' : 'into' });
  }
  const isHidden = !!item.node.hidden;
  return (
    <div className="line wrap">
      <Button
        look="icon"
        icon={ArrowUp}
        label="Move up"
        disabled={item === siblings[0]}
        onClick={() => nudge(item, -1)}
      />
      <Button
        look="icon"
        icon={ArrowDown}
        label="Move down"
        disabled={item === siblings.at(-1)}
        onClick={() => nudge(item, 1)}
      />
      <select
        className="quiet"
        aria-label="Move into"
        value=""
        onChange={({ target }) => moveInto(target.value)}
      >
        <option value="">Move into</option>
        {item.parent && <option value="top">The screen itself</option>}
        {groups.map((group, index) => (
          <option key={index} value={index}>
            {kindName(group.node)} {itemCaption(group, sources)}
          </option>
        ))}
      </select>
      <span className="grow" />
      <Button
        look="icon"
        icon={isHidden ? Eye : EyeOff}
        label={isHidden ? 'Show' : 'Hide'}
        onClick={() => setInside(item, ['hidden'], isHidden ? undefined : true)}
      />
      <Button look="icon" icon={Trash2} label="Remove" onClick={() => remove(item)} />
    </div>
  );
}

/** Says where a change for all markets would not show. */
function Exceptions({ item }: { item: OutlineItem }): ReactNode {
  const [sources, file, markets] = [
    useAtomValue(sourcesAtom),
    useAtomValue(layoutFileAtom),
    useAtomValue(marketsAtom),
  ];
  return markets.map(({ id, name }) => {
    const own = listPatches(sources, file, id).flatMap(({ change, set }) =>
      change && change === item.node.id ? Object.keys(asObject(set)) : [],
    );
    return (
      own.length > 0 && (
        <p key={id} className="notice warning">
          {name} has its own {own.map(propertyName).join(', ').toLowerCase()}.{' '}
          <Button
            look="quiet"
            label={`Change it for ${name}`}
            onClick={() => look({ isForOneMarket: true, market: id, language: '' })}
          />
        </p>
      )
    );
  });
}

export function Properties({ item }: { item: OutlineItem }): ReactNode {
  const [sources, file, market] = [
    useAtomValue(sourcesAtom),
    useAtomValue(layoutFileAtom),
    useAtomValue(layoutMarketAtom),
  ];
  const names = useNamesInScope(item);
  const { node } = item;
  const definition = findWidget(node.widget);
  const fragment = findFragmentName(node, useAtomValue(vocabularyAtom).widgets) ?? '';
  const isLongForm = node.widget === 'fragment';
  const changeAt =
    (...path: string[]): FieldProps['onChange'] =>
    (value, inside = []) =>
      setInside(item, [...path, ...inside], value);
  const { properties = {}, required = [] } = definition?.props ?? {};
  const propsThat = (areRequired: boolean): ValueSchema => ({
    required,
    properties: Object.fromEntries(
      Object.entries(properties).filter(([name]) => required.includes(name) === areRequired),
    ),
  });
  const fields = Object.keys(asObject(readValue(sources, file, 'fields')));
  const description =
    definition?.description ??
    textIn(readValue(sources, fileNamed(sources, 'fragment', fragment) ?? '', 'description'));

  const form = { names, market, group: nameOfFile(file) };
  // A part can't repeat for a list inside its own item.
  const ownItem = `${textIn(node.as) || 'item'}.`;
  const outerNames = names.filter(({ expression }) => !node.each || !expression.startsWith(ownItem));

  return (
    <ScreenFormContext value={form}>
      <div>
        <h3>{fragment ? inWords(fragment) : kindName(node)}</h3>
        <p className="hint">{description.replaceAll('`', '')}</p>
      </div>
      <Tools item={item} />
      {!market && <Exceptions item={item} />}
      {fragment && (
        <Button label="Open this shared part" onClick={() => look({ fragment, selection: undefined })} />
      )}
      {fragment && (
        <Fields
          schema={paramsSchema(sources, 'fragment', fragment)}
          value={isLongForm ? node.with : node}
          onChange={isLongForm ? changeAt('with') : changeAt()}
        />
      )}
      <Fields schema={propsThat(true)} value={node} onChange={changeAt()} />
      {definition?.tappable && <TapField item={item} />}
      <Fields schema={propsThat(false)} value={node} onChange={changeAt()} />
      {definition?.field && (
        <Select
          label="Keeps the answer in"
          value={textIn(node.field)}
          options={fields.map((name) => [name, inWords(name)])}
          onChange={changeAt('field')}
        />
      )}
      {node.field && <FieldRules name={textIn(node.field)} />}
      <ConditionField label={propertyName('when')} value={node.when} onChange={changeAt('when')} />
      <ScreenFormContext value={{ ...form, names: outerNames }}>
        <ChoiceField
          label={propertyName('each')}
          schema={{ type: 'array' }}
          value={node.each}
          choices={[['', 'Show it once']]}
          onChange={changeAt('each')}
        />
      </ScreenFormContext>
      <ShowTimes node={node} changeAt={changeAt} />
    </ScreenFormContext>
  );
}
