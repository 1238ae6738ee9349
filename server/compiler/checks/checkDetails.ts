// A market's contact details and terms, as borrowers would meet them.
import { isEmail } from '../../../client/format/identifiers';
import { onlyDigits } from '../../../client/format/text';
import { propertyName } from '../../../client/authoring/names';
import { locate } from '../../base/json/places';
import type { Report } from '../../base/json/problems';
import type { Project } from '../read/readProject';
import { isBlank } from './checkWords';

const isDialable = (value: string): boolean => onlyDigits(value).length >= 3 && !/\p{L}/u.test(value);
const phone = {
  fits: isDialable,
  wanted: 'a telephone number that a borrower can dial, such as 1800 123 4567',
};
const words = { fits: (value: string): boolean => !isBlank(value), wanted: 'filled in' };
const email = { fits: isEmail, wanted: 'an e-mail address, such as care@lender.example' };

const ranges = [
  ['minDays', 'maxDays'],
  ['minAmount', 'maxAmount'],
  ['disbursementMinDays', 'disbursementMaxDays'],
] as const;

export function checkDetails({ markets }: Project, report: Report): void {
  for (const market of markets.values()) {
    if (!market) continue;
    const { company, grievance, terms = {} } = market;
    const details = [
      [market, 'name', words],
      [market, 'appName', words],
      [market.currency, 'symbol', words],
      [company, 'name', words],
      [company, 'address', words],
      [grievance?.officer, 'title', words],
      [grievance?.regulator, 'name', words],
      [market, 'servicePhone', phone],
      [company, 'email', email],
      [grievance?.officer, 'phone', phone],
      [grievance?.officer, 'email', email],
      [grievance?.regulator, 'phone', phone],
    ] as const;
    for (const [holder = {}, key, { fits, wanted }] of details) {
      const value: unknown = Reflect.get(holder, key);
      if (typeof value === 'string' && !fits(value))
        report(
          locate(holder, key),
          'bad-detail',
          `${propertyName(key)} is "${value}". It must be ${wanted}.`,
        );
    }
    for (const [min, max] of ranges) {
      if ((terms[min] ?? 0) > (terms[max] ?? Infinity))
        report(
          locate(terms, min),
          'bad-detail',
          `${propertyName(min)} (${terms[min]}) is above ${propertyName(max)} (${terms[max]}). Lower the one or raise the other.`,
        );
    }
  }
}
