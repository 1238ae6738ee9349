import { useAtomValue } from 'jotai';
import { useContext, type ReactNode } from 'react';
import { inWords } from '../../../schemas/sources/names';
import { textIn } from '../../../schemas/sources/project';
import type { OutlineItem } from '../../../schemas/sources/variants';
import { asList, asObject, type JsonObject } from '../../../schemas/values';
import { Field, Fields } from '../fields/Field';
import { ScreenFormContext } from '../fields/form';
import { paramsSchemaOf } from '../model/newThings';
import { Select } from '../parts/Labelled';
import { asOneStep, sourcesAtom, statusAtom } from '../state/draft';
import { setInside } from './selection';

/** What a tap does: open a screen or an address, or go back. Longer chains of actions are a developer's. */
export function TapField({ item }: { item: OutlineItem }): ReactNode {
  const [sources, { screens }] = [useAtomValue(sourcesAtom), useAtomValue(statusAtom)];
  const names = useContext(ScreenFormContext)?.names ?? [];
  const link = asObject(item.node.link);
  const actions = asList(item.node.onTap).map((step) => textIn(asObject(step).do));
  if (actions.length > 0 && actions.join() !== 'back')
    return (
      <p className="notice">When tapped, it runs: {actions.join(', ')}. That is changed in the JSON tab.</p>
    );

  /** The next screen gets those of this screen's params that it has too. */
  function linkTo(screen: string): JsonObject {
    const wanted = Object.keys(paramsSchemaOf(sources, 'screen', screen).properties ?? {});
    const passed = wanted.filter((param) => names.some(({ expression }) => expression === `params.${param}`));
    return {
      to: screen,
      ...(passed.length > 0 && {
        with: Object.fromEntries(passed.map((param) => [param, `{{ params.${param} }}`])),
      }),
    };
  }

  function choose(choice: string): void {
    const newLink =
      choice === 'url' ? { url: '' } : choice.startsWith('to:') ? linkTo(choice.slice(3)) : undefined;
    asOneStep(() => {
      setInside(item, ['link'], newLink);
      setInside(item, ['onTap'], choice === 'back' ? [{ do: 'back' }] : undefined);
    });
  }

  const to = textIn(link.to);
  const current = to ? `to:${to}` : link.url === undefined ? actions.join() : 'url';
  const toScreens = screens
    .map(({ name }): [string, string] => [`to:${name}`, `Open “${inWords(name)}”`])
    .toSorted(([a], [b]) => a.localeCompare(b));
  return (
    <>
      <Select
        label="When tapped"
        value={current}
        options={[['', 'Nothing'], ['back', 'Go back'], ['url', 'Open a web address'], ...toScreens]}
        onChange={choose}
      />
      {current === 'url' && (
        <Field
          label="Web address"
          schema={{ type: 'string', format: 'url' }}
          value={link.url}
          isRequired
          onChange={(url) => setInside(item, ['link', 'url'], url)}
        />
      )}
      {to && (
        <Fields
          schema={paramsSchemaOf(sources, 'screen', to)}
          value={link.with}
          onChange={(value, inside = []) => setInside(item, ['link', 'with', ...inside], value)}
        />
      )}
    </>
  );
}
