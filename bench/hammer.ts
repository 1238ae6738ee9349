// Load from autocannon, which runs in the benchmark's own process.
import autocannon, { type Request } from 'autocannon';

export type { Request };

export interface Load {
  origin: string;
  /** Sent again and again, each connection taking its share. A function makes every request anew. */
  requests: Request[] | (() => Request);
}

export const connections = 32;

const asBrowser = (request: Request): Request => ({
  ...request,
  headers: { 'accept-encoding': 'gzip, deflate, br', ...request.headers },
});

export async function hammer(
  { origin, requests }: Load,
  seconds: number,
): Promise<{ count: number; rate: number }> {
  let opened = 0;
  const result = await autocannon({
    url: origin,
    connections,
    duration: seconds,
    setupClient(client) {
      if (typeof requests === 'function')
        return client.setRequests([{ setupRequest: (usual) => ({ ...usual, ...asBrowser(requests()) }) }]);
      const share = opened++ % requests.length;
      client.setRequests(requests.filter((_, index) => index % connections === share).map(asBrowser));
    },
  });
  const failures = result.non2xx + result.errors;
  if (failures > 0) throw new Error(`${failures} requests to ${origin} failed.`);
  return { count: result['2xx'], rate: result['2xx'] / result.duration };
}

/** Sends one request, and gives its answer, which must hold `expected`. */
export async function sendChecked(
  origin: string,
  { path, ...request }: Request,
  expected: string,
): Promise<string> {
  const answer = await (await fetch(origin + path, request)).text();
  if (answer.includes(expected)) return answer;
  throw new Error(`${path} answered without "${expected}": ${answer.slice(0, 300)}`);
}
