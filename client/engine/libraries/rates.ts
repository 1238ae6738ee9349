import { asList, asObject, asText, own } from '../../../schemas/values';
import { annualRate } from '../../format/apr';
import type { FunctionLibrary } from '../functions';

export const rates: FunctionLibrary = ({ currency }) => ({
  apr: (received, payoutDate, payments, amount, date) =>
    annualRate(
      { amount: asText(received), date: asText(payoutDate) },
      asList(payments)
        .map(asObject)
        .map((payment) => ({
          amount: asText(own(payment, asText(amount))),
          date: asText(own(payment, asText(date))),
        })),
    ),
  percentage: (rate) =>
    rate
      ? `${asText(rate)
          .replace(/\s*%\s*$/, '')
          .replace('.', currency.decimalSeparator)}%`
      : null,
});
