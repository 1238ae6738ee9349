// A form made from a schema.
import { useAtomValue } from 'jotai';
import { Plus, Trash2 } from 'lucide';
import { useContext, useState, type ReactNode } from 'react';
import { inWords, propertyName } from '../../../authoring/names';
import { textIn } from '../../../authoring/project';
import { asList, asObject, asText, type Json, type ValueSchema } from '../../../../schemas/values';
import { withPlainDigits } from '../../../format/text';
import { documentNames, firstValue } from '../model/newThings';
import { Button } from '../parts/Button';
import { Input, Select, Tick } from '../parts/Labelled';
import { sourcesAtom } from '../state/draft';
import { dataOptions, isExpression, ScreenFormContext, type FieldProps } from './form';
import { IconField, ImageField } from './PictureFields';
import { InsertData, TextField } from './TextField';

/** A field for each property of an object. */
export function Fields({ schema, value, onChange }: Omit<FieldProps, 'label'>): ReactNode {
  return Object.entries(schema.properties ?? {}).map(([name, property]) => (
    <div key={name} data-key={name} className="contents">
      <Field
        label={propertyName(name)}
        schema={property}
        value={asObject(value)[name]}
        isRequired={schema.required?.includes(name)}
        onChange={(changed, inside = []) => onChange(changed, [name, ...inside])}
      />
    </div>
  ));
}

/** A list of fixed choices, and of the data that fits. */
export function ChoiceField({
  label,
  schema,
  value,
  onChange,
  choices,
}: FieldProps & { choices: [string, string][] }): ReactNode {
  const names = useContext(ScreenFormContext)?.names ?? [];
  const options = [...choices, ...(schema.enum || schema.format ? [] : dataOptions(names, schema))];
  const read = (picked: string): string | boolean | undefined =>
    (picked === 'true' && schema.type === 'boolean') || picked || undefined;
  const shown = value === true ? 'true' : textIn(value);
  return (
    <Select
      label={label}
      hint={schema.description}
      value={shown}
      options={options}
      onChange={(picked) => onChange(read(picked))}
    />
  );
}

function ListField(props: FieldProps): ReactNode {
  const { label, schema, value, onChange } = props;
  const [sources, form] = [useAtomValue(sourcesAtom), useContext(ScreenFormContext)];
  const [items, itemSchema] = [asList(value), schema.items ?? {}];
  const newItem = (): ReturnType<typeof firstValue> => firstValue(itemSchema, 'item', sources);
  const isFromData = isExpression(value);
  return (
    <fieldset className="stack">
      <legend>{label}</legend>
      {form && (
        <Select
          label="Taken from"
          value={isFromData ? value : ''}
          options={[['', 'The items below'], ...dataOptions(form.names, schema)]}
          onChange={(picked) => onChange(picked || [newItem()])}
        />
      )}
      {items.map((item, index) => (
        <div key={index} data-key={index} className="line top-aligned">
          <div className="grow">
            <Field
              label={`${index + 1}`}
              schema={itemSchema}
              value={item}
              isRequired
              onChange={(changed, inside = []) => onChange(changed, [index, ...inside])}
            />
          </div>
          <Button
            look="icon"
            icon={Trash2}
            label={`Remove item ${index + 1} of ${label}`}
            onClick={() => onChange(undefined, [index])}
          />
        </div>
      ))}
      {!isFromData && (
        <Button
          look="quiet"
          icon={Plus}
          label="Add an item"
          onClick={() => onChange(newItem(), [items.length])}
        />
      )}
    </fieldset>
  );
}

/** `100000`, `1,00,000` or `100.000`. */
const wholeNumber = /^-?(\d{1,15}|[1-9]\d{0,2}([., ])(\d{2,3}\2){0,4}\d{3})$/;

/** Other input than a whole number is saved as typed, so that the checker refuses the publish. */
function NumberField({ label, schema, value, isRequired, onChange }: FieldProps): ReactNode {
  const form = useContext(ScreenFormContext);
  const [typed, setTyped] = useState('');
  function read(text: string): Json | undefined {
    const plain = withPlainDigits(text).trim();
    if (!plain && !isRequired) return undefined;
    return wholeNumber.test(plain) ? Number(plain.replace(/[., ]/g, '')) : text;
  }
  const isUnreadable = typeof value === 'string';
  return (
    <Input
      label={label}
      hint={isUnreadable ? <span role="alert">Type a whole number.</span> : schema.description}
      tools={form && <InsertData label={label} options={dataOptions(form.names, schema)} onPick={onChange} />}
      inputMode="numeric"
      aria-invalid={isUnreadable}
      value={read(typed) === value ? typed : asText(value)}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(read(target.value));
      }}
    />
  );
}

const named = (options: ValueSchema['enum'] = []): [string, string][] =>
  options.map((option) => [String(option), inWords(String(option))]);

export function Field(props: FieldProps): ReactNode {
  const { label, schema, value, isRequired, onChange } = props;
  const [sources, form] = [useAtomValue(sourcesAtom), useContext(ScreenFormContext)];
  const none: [string, string][] = isRequired ? [] : [['', 'Default']];
  if (schema.type === 'array') return <ListField {...props} />;
  if (schema.enum) return <ChoiceField {...props} choices={[...none, ...named(schema.enum)]} />;
  if (schema.format === 'document') return <ChoiceField {...props} choices={named(documentNames(sources))} />;
  if (schema.type === 'boolean') {
    const change: FieldProps['onChange'] = (picked) =>
      onChange(picked ?? (isRequired || !form ? false : undefined));
    if (form)
      return (
        <ChoiceField
          {...props}
          onChange={change}
          choices={[
            ['', 'No'],
            ['true', 'Yes'],
          ]}
        />
      );
    return <Tick label={label} checked={value === true} onChange={onChange} />;
  }
  if (schema.format === 'image') return <ImageField {...props} />;
  if (isExpression(value)) return <TextField {...props} />;
  if (schema.format === 'icon') return <IconField {...props} />;
  if (schema.type === 'integer') return <NumberField {...props} />;
  if (schema.type !== 'object' && typeof value !== 'object') return <TextField {...props} />;
  // Where the schema allows anything, what is there says which fields to show.
  const properties =
    schema.properties ?? Object.fromEntries(Object.keys(asObject(value)).map((name) => [name, {}]));
  return (
    <fieldset className="stack">
      <legend>{label}</legend>
      <Fields {...props} schema={{ ...schema, properties }} />
    </fieldset>
  );
}
