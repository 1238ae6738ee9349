import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { shippedVocabulary } from '../../schemas/endpoints/shippedVocabulary';
import { loadFixtures } from '../../server/mock/fixtures/fixtures';
import { fixtureFolders } from '../../server/compiler/project/project';
import { anonymise } from '../../server/mock/verify/anonymise';
import { layar } from '../support/cli';
import { readOwnEndpoints } from '../support/ownEndpoints';
import { projectWith } from '../support/projects';
import { startRecordingLender } from '../support/recordingLender';
import { loan } from '../support/replies';

const { endpoints: shipped } = shippedVocabulary;
function recorded(response: object, data: object, secrets: string[] = []) {
  const endpoints = readOwnEndpoints({ mine: { kind: 'read', method: 'GET', path: '/a', response } });
  return anonymise(new Map([['mine', data as never]]), endpoints, secrets).get('mine');
}

test.each([
  ['fullName', 'text', 'Sari Dewi', 'Xxxx Xxxb'],
  ['name', 'text', 'आशा', 'xb'],
  ['address', 'text', 'Jl. Melati 12, Bandung', 'Xx. Xxxxxx 01, Xxxxxxb'],
  ['pan', 'text', 'ABCPE1234F', 'XXXXX0001B'],
  ['aadhaar', 'text', '2345 6789 0123', '0000 0000 0001'],
  ['ktp', 'id', '3171234567890001', '0000000000000001'],
  ['id', 'id', '3171234567890001', '0000000000000001'],
  ['pinCode', 'integer', 560034, 100001],
  ['dob', 'date', '1991-07-23', '2000-01-01'],
  ['date', 'text', '23/07/1991', '01/01/2000'],
  ['monthlyIncome', 'money', '85000.50', '10000.01'],
  ['maritalStatus', 'text', 'MARRIED', 'XXXXXXB'],
  ['isPoliticallyExposed', 'boolean', true, false],
  ['note', 'text', 'Call +62 812-3456-7890', 'Xxxb +00 000-0000-0001'],
  ['contact', 'text', 'sari@bank.example', 'person1@mail.example'],
  [
    'statement',
    'text',
    'https://files.example/sari.pdf?X-Amz-Signature=ab12',
    'https://lender.example/recorded/1',
  ],
  ['productLogo', 'text', 'https://files.example/a.png?sig=1', '/_mock/files/logo-sail.svg'],
  ['accessToken', 'text', 'other', 'xxxxb'],
  ['status', 'text', 'Sent to 081234567890', 'Xxxx xb 000000000001'],
  ['status', 'text', 'For a+b/c', 'Xxx x+x/b'],
  ['status', 'text', 'OVERDUE', 'OVERDUE'],
  ['amountDue', 'money', '1500000000', '1500000000'],
  ['interest_rate', 'decimal', '0.123456789', '0.123456789'],
  ['dueDate', 'date', '2027-01-31 10:30', '2027-01-31 10:30'],
  ['createdAt', 'text', '1800000000000', '1800000000000'],
  ['productName', 'text', 'Dana Cepat', 'Dana Cepat'],
])('a recorded %s (%s) of %j is kept as %j', (name, type, real, kept) => {
  expect(recorded({ [name]: type }, { [name]: real }, ['a+b/c'])).toEqual({ [name]: kept });
});

test('one value gets one stand-in, and what is personal in one place is so in all', () => {
  const response = { status: 'text', people: ['text'], income: { amount: 'money' } };
  expect(
    recorded(response, { status: 'Ask Sari', people: ['Sari', 'Budi', 'Sari'], income: { amount: '900' } }),
  ).toEqual({ status: 'Xxx Xxxe', people: ['Xxxb', 'Xxxc', 'Xxxb'], income: { amount: '103' } });
});

test('a shipped reply keeps its labels and loses its values, and an open one loses personal keys too', () => {
  const detail = [{ text: 'Account holder', value: 'Sari' }];
  const replies = anonymise(
    new Map<string, never>([
      ['loan-details', { orderStatus: 174, noticeDesText: 'Hi Budi', userOrderDetail: { detail } } as never],
      ['home-page', { contacts: { '0812345678': { title: 'Ibu Ani' } } } as never],
    ]),
    shipped,
    [],
  );
  expect(replies.get('loan-details')).toEqual({
    orderStatus: 174,
    noticeDesText: 'Xx Xxxb',
    userOrderDetail: { detail: [{ text: 'Account holder', value: 'Xxxc' }] },
  });
  expect(replies.get('home-page')).toEqual({ contacts: { '0000000003': { title: 'Xxx Xxe' } } });
});

test('verify runs the hooks, masks the token in a dry run, and records reads in our names', async () => {
  const lender = await startRecordingLender();
  onTestFinished(() => lender.close());
  lender.answer('loan-details', loan({ st: 175, h5Url: '/next?tk=the-token', telephone: '0812345678' }));
  const { root, screens } = projectWith({
    'layar.config.js':
      "export default { beforeSend: (request) => ({ ...request, headers: { ...request.headers, 'X-For': request.endpoint } }) };",
    'profile.json': {
      baseUrl: lender.origin,
      tokenHeader: { name: 'Authorization', prefix: 'Bearer ' },
      endpoints: { 'loan-details': { response: { orderStatus: 'st' } } },
    },
  });
  const verify = (flag: string) =>
    layar(['verify', '--profile', 'profile.json', '--token', 'the-token', '--market', 'india', flag], {
      cwd: root,
    });
  const dry = await verify('--dry-run');
  expect(dry.output).toContain('authorization: Bearer ***');
  expect(lender.received).toEqual([]);

  const { output } = await verify('--record');
  const { endpoints } = shippedVocabulary;
  expect(new Set(lender.received.map(({ headers }) => endpoints[String(headers['x-for'])]?.kind))).toEqual(
    new Set(['read']),
  );
  const file = readFileSync(join(root, 'fixtures/endpoints/loan-details.json'), 'utf8');
  expect(JSON.parse(file).india.orderStatus).toBe(175);
  expect(file + output + dry.output).not.toMatch(/the-token|0812345678/);

  const load = (skipsRecordings: boolean) =>
    loadFixtures(fixtureFolders(screens, undefined), endpoints, new Map(), skipsRecordings);
  const [served, walked] = [await load(false), await load(true)];
  expect(served.problems).toEqual([]);
  expect(served.fixtures.recorded).toContain('loan-details india');
  expect([
    walked.fixtures.recorded.size,
    JSON.stringify(walked.fixtures.getData('loan-details', 'india')),
  ]).toEqual([0, expect.not.stringContaining('/next')]);
});
