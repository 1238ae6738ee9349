// The confirm screen as DivKit's JSON, which its server fills with the borrower's data.
import { consentLabel, rupiah, type Offer } from './offer';

const [accent, muted, white] = ['#0b6b5d', '#55635f', '#ffffff'];
const all = (size: number): object => ({ left: size, right: size, top: size, bottom: size });
const fill = (color: string): object => ({ background: [{ type: 'solid', color }] });

const text = (words: string, more: object = {}): object => ({
  type: 'text',
  text: words,
  font_size: 15,
  ...more,
});
const caption = (words: string): object => text(words, { font_size: 13, text_color: muted });
const heading = (words: string, more: object = {}): object =>
  text(words, { font_size: 17, font_weight: 'bold', ...more });
const column = (items: object[], more: object = {}): object => ({ type: 'container', items, ...more });
const row = (...items: object[]): object => column(items, { orientation: 'horizontal' });
const card = (color: string, ...items: object[]): object =>
  column(items, { ...fill(color), paddings: all(16), margins: all(8), border: { corner_radius: 16 } });
const value = (words: string): object =>
  text(words, { font_weight: 'bold', text_alignment_horizontal: 'right' });
const tap = (url: string): object => ({ actions: [{ log_id: 'tap', url }] });

export function divkitCard(offer: Offer): object {
  const light = { text_color: white };
  const logoSize = { type: 'fixed', value: 40 };
  const div = column([
    row(text('←', tap('app://back')), heading('Konfirmasi Pinjaman')),
    card(
      accent,
      row(
        { type: 'image', image_url: offer.productLogo, width: logoSize, height: logoSize },
        heading(offer.productName, light),
      ),
      text('Jumlah pinjaman', light),
      heading(rupiah(offer.amount), { ...light, font_size: 36 }),
      row(text('Tenor', light), text('Suku bunga', light)),
      row(text(`${offer.periods} hari`, light), text(offer.pRateDsc, light)),
    ),
    card(
      white,
      heading('Rincian pinjaman'),
      ...[...offer.detail1, ...offer.detail2].map((line) => row(text(line.text), value(line.value))),
    ),
    card(
      white,
      heading('Jadwal pembayaran'),
      ...offer.repay_plans.map((plan) =>
        row(
          column([text(plan.title), caption(`Jatuh tempo ${plan.pay_time}`), caption(plan.description)]),
          value(rupiah(plan.amount)),
        ),
      ),
    ),
    caption(offer.note),
    row(
      ...offer.agreements.map(({ title }, index) =>
        text(title, { text_color: accent, ...tap(`app://agreement/${index}`) }),
      ),
    ),
    text(
      `@{consent ? '☑' : '☐'} ${consentLabel}`,
      tap('div-action://set_variable?name=consent&value=@{!consent}'),
    ),
    text('Konfirmasi', {
      ...light,
      ...fill(accent),
      paddings: all(14),
      alpha: '@{consent ? 1.0 : 0.4}',
      ...tap('app://confirm'),
    }),
  ]);
  return {
    card: {
      log_id: 'confirm',
      variables: [{ type: 'boolean', name: 'consent', value: true }],
      states: [{ state_id: 0, div }],
    },
  };
}
