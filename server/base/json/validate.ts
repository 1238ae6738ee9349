import { Ajv, type ErrorObject } from 'ajv';
import { locate, locateKey, type Place } from './places';
import { nearestName, suggest, type ProblemCode, type Report } from './problems';

// Not strict: the schemas carry notes of our own, and formats that the type checker enforces.
const ajv = new Ajv({
  allErrors: true,
  verbose: true,
  strict: false,
  validateFormats: false,
  ownProperties: true,
  // Every start compiles these schemas and runs each a few times, so checking and tuning them costs more than it saves.
  validateSchema: false,
  code: { optimize: false },
});

const kinds: Record<string, string> = {
  string: 'a text in quotes',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list in [ ]',
  object: 'an object in { }',
};

function followPointer(root: object, pointer: string): { place: Place; name: string } {
  let found = { place: locate(root), name: 'This' };
  let current: unknown = root;
  for (const escaped of pointer.split('/').slice(1)) {
    const key = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
    found = {
      place: locate(current as object, key),
      name: Array.isArray(current) ? 'This item' : `"${key}"`,
    };
    current = Reflect.get(current as object, key);
  }
  return found;
}

function listProperties(error: ErrorObject): string[] {
  return Object.keys((error.parentSchema?.properties as object | undefined) ?? {});
}

function explain(error: ErrorObject, root: object): [Place, ProblemCode, string] {
  const { place, name } = followPointer(root, error.instancePath);
  const params = error.params as Record<string, string | undefined>;
  switch (error.keyword) {
    case 'additionalProperties': {
      const key = params.additionalProperty ?? '';
      const message = `There is no property "${key}" here.${suggest(key, listProperties(error))}`;
      return [locateKey(error.data as object, key), 'unknown-property', message];
    }
    case 'propertyNames': {
      const key = params.propertyName ?? '';
      const { enum: options } = error.schema as { enum?: string[] };
      const hint = options ? suggest(key, options) : ' Use letters, digits and _, starting with a letter.';
      return [locateKey(error.data as object, key), 'bad-value', `"${key}" cannot be a name here.${hint}`];
    }
    case 'required':
      return [place, 'missing-property', `${name} needs "${params.missingProperty}".`];
    case 'type':
      return [
        place,
        'bad-value',
        `${name} must be ${String(params.type)
          .split(',')
          .map((kind) => kinds[kind] ?? kind)
          .join(' or ')}.`,
      ];
    case 'minLength':
      return [place, 'bad-value', `${name} ${error.data === '' ? 'cannot be empty' : 'is too short'}.`];
    case 'enum': {
      const hint = suggest(String(error.data), (error.schema as unknown[]).map(String));
      return [place, 'bad-value', `${name} cannot be ${JSON.stringify(error.data)}.${hint}`];
    }
    case 'pattern': {
      const [example] = (error.parentSchema?.examples as string[] | undefined) ?? [];
      return [place, 'bad-value', `${name} must ${example ? `look like "${example}"` : 'be a plain name'}.`];
    }
    default:
      return [place, 'bad-value', `${name} ${error.message}.`];
  }
}

/** A misspelt required property is one mistake, not an unknown one and a missing one. */
function isEcho(error: ErrorObject): boolean {
  if (error.keyword === 'if' || error.propertyName !== undefined) return true;
  if (error.keyword !== 'required') return false;
  const known = listProperties(error);
  const strangers = Object.keys(error.data as object).filter((key) => !known.includes(key));
  return strangers.some((key) => nearestName(key, known) === error.params.missingProperty);
}

/** Validates a parsed value with ajv, and reports each mistake once, in plain words, at its place. */
export function validate(schema: object, value: object, report: Report): boolean {
  const check = ajv.compile(schema);
  if (check(value)) return true;
  for (const error of check.errors ?? []) if (!isEcho(error)) report(...explain(error, value));
  return false;
}
