import type { FromSchema } from 'json-schema-to-ts';
import { about, choiceOf, integer, list, object, text } from '../values';
import { anyObject, mapOf } from './shapes';

const colour = { type: 'string', pattern: '^#[0-9a-fA-F]{6}$', examples: ['#0b6b5d'] } as const;
const digits = { type: 'string', pattern: '^[0-9]*$', examples: ['62'] } as const;
const count = { ...integer, minimum: 1 } as const;

export const themeSchema = object({
  accent: about(colour, 'Buttons, links and the hero card.'),
  onAccent: about(colour, 'Text on the accent colour.'),
  background: colour,
  surface: about(colour, 'Cards, bars and dialogs.'),
  text: colour,
  muted: about(colour, 'Secondary text.'),
  line: about(colour, 'Dividers.'),
  positive: colour,
  warning: colour,
  danger: colour,
});

export const phoneSchema = object(
  {
    countryCode: about(digits, 'Understood when typed with a plus sign.'),
    trunkPrefix: about(digits, 'What a national number starts with in its place.'),
    startsWith: about(list(digits), 'How a mobile number may begin.'),
    minLength: count,
    maxLength: count,
    groups: about(list(count), 'How the digits are spaced; the last group takes the rest.'),
  },
  ['countryCode', 'trunkPrefix', 'startsWith', 'minLength', 'maxLength', 'groups'],
);

export const marketSchema = object(
  {
    name: text,
    type: about(integer, 'The value of the launch parameter `type` that picks this market.'),
    language: about(text, 'Its language, unless the address has `lang`.'),
    currency: object(
      {
        symbol: text,
        groupSeparator: text,
        decimalSeparator: text,
        grouping: about(choiceOf('thousands', 'lakhs'), '150,000 or 1,50,000.'),
      },
      ['symbol', 'groupSeparator', 'decimalSeparator', 'grouping'],
    ),
    phone: phoneSchema,
    appName: text,
    servicePhone: about(text, 'Shown when the lender sends no telephone number.'),
    company: about(anyObject, 'Company details, read as `market.company`.'),
    grievance: about(anyObject, 'The grievance officer and the regulator, read as `market.grievance`.'),
    terms: about(anyObject, "The loan's figures, read as `market.terms`."),
    theme: about(themeSchema, "Colours that differ from app.json's."),
    text: about(mapOf(mapOf(text)), 'Wording that differs here: language → text key → text.'),
  },
  ['name', 'type', 'language', 'currency', 'phone', 'appName', 'servicePhone'],
);

export type Theme = FromSchema<typeof themeSchema>;
export type MarketFile = FromSchema<typeof marketSchema>;
