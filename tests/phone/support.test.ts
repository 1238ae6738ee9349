import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { listLeaves, parseSource } from '../../client/authoring/project';
import { attributesOf, textsOf } from '../support/markup';
import { openPhone } from '../support/phone';
import { newToken, startServer } from '../support/servers';
import { en, id, inOrder, zh } from '../support/texts';

const server = await startServer();
const contact = (query: string) => openPhone(`${server.origin}/customerService?token=${newToken()}&${query}`);

test("shows the lender's telephone and e-mail, to dial and to write to", async () => {
  const phone = await contact('type=1');
  expect(phone.props('support@layar.example').href).toBe('mailto:support@layar.example');
  await phone.tap('+91 60000 00102');
  expect(phone.bridged).toEqual([['callTelephone', { phone: '+91 60000 00102' }]]);
  expect(phone.props(en('contact.whatsApp')).href).toBe('https://wa.me/916000000102');
});

test('has a top image for each market and links to /phenomenon', async () => {
  const pages = { india: await contact('type=1'), indonesia: await contact('type=2') };
  for (const [market, phone] of Object.entries(pages)) {
    const served = await fetch(`${server.origin}${attributesOf(phone.html(), 'img', 'src')[0]}`);
    expect(await served.text()).toBe(readFileSync(`screens/assets/support/contact-${market}.svg`, 'utf8'));
  }
  const { indonesia } = pages;
  await indonesia.tap(id('contact.complaint'));
  expect(indonesia.address()).toMatchObject({ path: '/phenomenon', type: '2' });
  expect(indonesia.screen()).toBe('complaint-start');
});

test('falls back to the configured service phone and e-mail', async () => {
  const text = (await contact('type=2&scenario=empty-contact')).text();
  expect(text).toContain('021 0000 0000');
  expect(text).toContain('cs@layar.example');
});

test('while the lender is down, the configured contacts show, WhatsApp too', async () => {
  const phone = await contact('type=1&scenario=error-contact');
  expect(phone.text()).toMatch(
    inOrder('1800 000 0000', 'care@layar.example', 'grievance@layar.example', 'Reserve Bank of India'),
  );
  expect(phone.props(en('contact.whatsApp')).href).toBe('https://wa.me/916000000000');
  await phone.tap(en('chat.topicsTitle'));
  expect(phone.address()).toMatchObject({ path: '/complainNewPage', type: '1' });
});

test.each([
  ['1', 'grievance@layar.example', 'https://cms.rbi.org.in/', '14448'],
  ['2', 'aduan@layar.example', 'https://kontak157.ojk.go.id/', '157'],
])(
  'type %s names its grievance officer and regulator, who gets no token',
  async (type, email, url, number) => {
    const phone = await contact(`type=${type}`);
    const links = attributesOf(phone.html(), 'a', 'href');
    expect(links).toEqual(expect.arrayContaining([`mailto:${email}`, `tel:${number}`, url]));
  },
);

test('about us shows the company without a token', async () => {
  const text = (await openPhone(`${server.origin}/aboutUs`)).text();
  for (const fact of [
    en('about.description', { app: 'Layar Credit', company: 'Layar Sample Finance Private Limited' }),
    'U00000MH0000PTC000000',
    'N-00.00000',
    '1 Sample Road, Mumbai',
    '1800 000 0000',
    'care@layar.example',
    '© 2026 Layar Sample Finance Private Limited',
  ])
    expect(text).toContain(fact);
});

test.each(['/privacy', '/privacyPolicy'])('%s has its sections in order', async (path) => {
  const phone = await openPhone(server.origin + path);
  expect(textsOf(phone.html(), 'h2')).toEqual([
    'Use your Information',
    'Disclosure of Personal Information',
    'Cookies',
    'Data Security',
    'Statement on the Use of Safety Discrimination Factors',
    'What are your Rights',
    'Protection of Minors',
    'Changes to the Privacy Notice',
    'Contacts',
  ]);
  expect(phone.text()).toContain('adults of legal age');
});

test("the Indonesian policy has that market's company, e-mail and website", async () => {
  const phone = await openPhone(`${server.origin}/privacy?type=2`);
  expect(attributesOf(phone.html(), 'article', 'lang')).toEqual(['id']);
  expect(textsOf(phone.html(), 'h2')).toHaveLength(9);
  expect(phone.text()).toMatch(
    /Perusahaan: PT Layar Contoh Indonesia.*cs@layar\.example.*https:\/\/indonesia\.layar\.example/s,
  );
});

test('a policy that is not in the language of the page says so', async () => {
  const textIn = async (lang: string) =>
    (await openPhone(`${server.origin}/privacy?type=1&lang=${lang}`)).text();
  expect(await textIn('zh')).toContain(zh('privacy.englishOnly'));
  expect(await textIn('en')).not.toContain(en('privacy.englishOnly'));
  expect(await textIn('hi')).not.toContain('Use your Information');
});

test.each([
  [
    'en',
    [
      en('loan.amount'),
      en('loan.term'),
      en('loan.interestRate'),
      en('loan.repaymentDate'),
      en('loan.days'),
      en('common.apply'),
      en('details.repay'),
      en('details.borrowAgain'),
      en('details.extend'),
      en('rating.label'),
      en('contact.title'),
      en('about.title'),
      en('privacy.title'),
    ],
  ],
  [
    'id',
    [
      id('loan.amount'),
      id('loan.term'),
      id('loan.interestRate'),
      id('loan.repaymentDate'),
      id('loan.days'),
      id('common.apply'),
      id('details.repay'),
      id('details.borrowAgain'),
      id('details.extend'),
      id('rating.label'),
      id('contact.title'),
      id('about.title'),
      id('privacy.title'),
    ],
  ],
])('the %s bundle has the shared labels', (language, labels) => {
  const bundle = readdirSync('screens/text', { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith(`${language}.json`))
    .map((file) => readFileSync(`screens/text/${file}`, 'utf8'))
    .join();
  for (const label of labels) expect(bundle).toContain(`: "${label}"`);
});

test('Hindi has every text that English has', () => {
  const keysIn = (language: string) =>
    listLeaves(parseSource(readFileSync(`screens/text/${language}.json`, 'utf8'))).map(([path]) =>
      path.join('.').replace(/\.(one|other)$/, ''),
    );
  expect(new Set(keysIn('hi'))).toEqual(new Set(keysIn('en')));
});
