// Plays another company's page, such as for KYC or e-signing, which sends the borrower back to `returnUrl`.
import type { FastifyInstance } from 'fastify';
import type { ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { readQuery } from '../../lender/profile/binding';

const style =
  'body{max-width:26rem;margin:0 auto;padding:2rem 1rem;font:1rem/1.5 system-ui;color:#1b1f3b;background:#f1f2fb}' +
  'a,button{display:block;box-sizing:border-box;width:100%;margin-top:.75rem;padding:.75rem;border:1px solid #3b45a8;' +
  'border-radius:.5rem;font:inherit;font-weight:600;text-align:center;text-decoration:none;color:#3b45a8;background:#fff}';

/** The sandbox gives the page an origin of its own, so a browser treats the way back as cross-site. */
const policy = "default-src 'none'; style-src 'unsafe-inline'; sandbox allow-forms";

function WaysBack({ returnUrl }: { returnUrl: string }): ReactNode {
  const withStatus = (status: string): string => {
    const url = new URL(returnUrl);
    url.searchParams.append('status', status);
    return url.href;
  };
  return (
    <>
      <p>A real provider would check an identity or take a signature here.</p>
      <a href={withStatus('success')}>Finish and return</a>
      <form method="post" action={returnUrl}>
        <button name="status" value="success">
          Finish and return by POST
        </button>
      </form>
      <a href={withStatus('cancelled')}>Cancel</a>
    </>
  );
}

export async function provider(app: FastifyInstance): Promise<void> {
  app.get('/_mock/provider', (request, reply) => {
    const returnUrl = readQuery(request).get('returnUrl') ?? '';
    const canReturn = /^https?:\/\//.test(returnUrl) && URL.canParse(returnUrl);
    const main = renderToStaticMarkup(
      <main>
        <h1>Sample provider</h1>
        {canReturn ? (
          <WaysBack returnUrl={returnUrl} />
        ) : (
          <p>This page needs an http or https address in returnUrl.</p>
        )}
      </main>,
    );
    return reply
      .code(canReturn ? 200 : 400)
      .type('text/html')
      .header('content-security-policy', policy)
      .send(
        '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">' +
          `<title>Sample provider</title><style>${style}</style>${main}`,
      );
  });
}
