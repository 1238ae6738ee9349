// A live server on a bad day: a slow lender, uploads that stall, and many large ones.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { request } from 'undici';
import type { Host } from '../client/engine/host';
import { withoutMissing } from '../client/engine/payload';
import { findFailure, runReads } from '../client/engine/reads';
import { createScreenState } from '../client/engine/state';
import { isSuccess, type Envelope } from '../schemas/values/envelope';
import { defaultLimits } from '../server/lender/gateway/limits';
import { encodeMultipart } from '../server/lender/gateway/pairs';
import { Upload } from '../server/lender/gateway/readPayload';
import { callRequest, newBorrower, openPage } from './borrowers';
import { takePeakMegabytes } from './processes';
import { printTable } from './report';
import { lenderPath, startCommand, startLender } from './setUp';

const uploadPath = '/api/upload-problem-img';

/** Opens the loan's status, and asks for what the page came without, as the phone does. True if the loan shows. */
async function openLoan(origin: string): Promise<boolean> {
  const { page, ...borrower } = await openPage(origin, '/loanDetails?productId=1&orderId=1');
  const call: Host['call'] = async (endpoint, payload, kind) => {
    const { path, ...sent } = callRequest(borrower, endpoint, withoutMissing(payload), kind);
    return (await (await fetch(origin + path, sent)).json()) as Envelope;
  };
  const state = createScreenState(page, { ownHost: '', libraries: [], call });
  await runReads(state, page.replies);
  return !findFailure(state, page.replies);
}

async function slowLender(): Promise<void> {
  const borrowers = 500;
  const lender = await startLender(10_000);
  const layar = await startCommand(lender);
  const shown = await Promise.all(Array.from({ length: borrowers }, () => openLoan(layar.origin)));
  const calls = (await (await fetch(`${lender.origin}/calls`)).json()) as Record<string, number>;
  printTable(
    [
      'borrowers, with a lender that takes 10 s',
      'see their loan',
      'limit',
      "the lender's calls for it",
      'peak MB',
    ],
    [
      [
        borrowers,
        shown.filter(Boolean).length,
        defaultLimits.callsPerEndpoint,
        calls[lenderPath('loan-details')] ?? 0,
        takePeakMegabytes(layar),
      ],
    ],
  );
}

/** Gives what sends a photo of this size, each time as a new borrower, and says whether it was taken. */
function uploader(origin: string, bytes: number): () => Promise<boolean> {
  const photo = new Upload('photo.jpg', 'image/jpeg', [randomBytes(bytes)]);
  const [type, body] = encodeMultipart([['problemImage', photo]]);
  const headers = { 'content-type': type, 'idempotency-key': 'key' };
  return async () => {
    const answer = await request(`${origin}${uploadPath}?${newBorrower().query}`, {
      method: 'POST',
      headers,
      body,
    });
    return isSuccess(((await answer.body.json()) as Envelope).code);
  };
}

/** Sends an upload's headers and no more. Resolves when the server has refused it or hung up. */
async function stall(origin: string, query: string): Promise<void> {
  const socket = connect(Number(new URL(origin).port), '127.0.0.1');
  socket.write(
    `POST ${uploadPath}?${query} HTTP/1.1\r\nHost: 127.0.0.1\r\nIdempotency-Key: key\r\n` +
      'Content-Length: 9000\r\nContent-Type: multipart/form-data; boundary=x\r\n\r\n',
  );
  await once(socket, 'readable');
  socket.destroy();
}

async function uploads(): Promise<void> {
  const { uploads: count, uploadBytes } = defaultLimits;
  const layar = await startCommand(await startLender(100));
  const started = Date.now();
  const stalled = Array.from({ length: count }, (_, index) =>
    stall(layar.origin, index % 2 ? newBorrower().query : 'type=2'),
  );
  await Promise.race(stalled);
  const passes = await uploader(layar.origin, 1000)();
  await Promise.all(stalled);
  printTable(
    ['stalled uploads, half without a token', 'another passes', 'all are gone after, s'],
    [[count, passes ? 'yes' : 'no', ((Date.now() - started) / 1000).toFixed(1)]],
  );

  const upload = uploader(layar.origin, uploadBytes);
  const rows = [['before', 0, takePeakMegabytes(layar)]];
  for (let round = 1; round <= 3; round++) {
    const taken = await Promise.all(Array.from({ length: count }, upload));
    rows.push([`round ${round}`, taken.filter(Boolean).length, takePeakMegabytes(layar)]);
  }
  console.log();
  printTable([`${count} uploads of 10 MiB at once`, 'taken', 'peak MB'], rows);
}

export async function stress(): Promise<void> {
  await slowLender();
  console.log();
  await uploads();
}
