// Sign-in, the loan's status, its instalments and the bill, as a developer would write them by hand with Layar's styles.
import { useEffect, useState, type FormEvent, type ReactNode } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { rupiah } from './offer';

type Lines = { text: string; value: string }[];

export interface PageData {
  /** With its query. */
  address: string;
  isSignedOut?: boolean;
  loan?: {
    noticeStatusText: string;
    noticeDesText: string;
    productLogo: string;
    userOrderDetail: { detail: Lines };
  };
  bill?: { amount: number; vcode: string };
  plan?: {
    repayPlanDetail: { repayWaitDetail: { periodNo: number; totalAmount: number; dueTime: string }[] };
  };
}

async function call<Data>(path: string, payload?: object): Promise<Data> {
  const response = await fetch(path, payload && { method: 'POST', body: JSON.stringify(payload) });
  return (await response.json()) as Data;
}

function Page({ title, children, bar }: { title: string; children: ReactNode; bar?: ReactNode }): ReactNode {
  return (
    <main className="screen">
      <header className="header">
        <h1>{title}</h1>
      </header>
      <div className="box box-column box-look-page">
        <div className="box box-column box-look-card">{children}</div>
      </div>
      {bar && <div className="box box-column box-look-bar">{bar}</div>}
    </main>
  );
}

function SignIn({ onDone }: { onDone: () => void }): ReactNode {
  const [phone, setPhone] = useState('');
  const [isReady, setReady] = useState(false);
  useEffect(() => void Promise.resolve(true).then(setReady), []);
  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const typed = event.currentTarget.querySelector('input')?.value ?? '';
    setReady(false);
    if (phone) return call('/api/sms-code-login', { phone, code: typed }).then(onDone);
    await call('/api/send-sms-code-new', { phone: typed });
    setPhone(typed);
    setReady(true);
  }
  return (
    <Page title="Masuk">
      <form key={phone} className="box box-column" onSubmit={(event) => void submit(event)}>
        <input className="field-box" autoComplete={phone ? 'one-time-code' : 'tel'} />
        <button className="button button-primary" disabled={!isReady}>
          {phone ? 'Masuk' : 'Kirim kode'}
        </button>
      </form>
    </Page>
  );
}

function Status({ loan }: Required<Pick<PageData, 'loan'>>): ReactNode {
  const repay = (
    <Link className="button button-primary" to={`/repayment${useLocation().search}`}>
      Bayar
    </Link>
  );
  return (
    <Page title="Detail Pinjaman" bar={repay}>
      <div className="image image-logo">
        <img src={loan.productLogo} alt="" />
      </div>
      <h2 className="text text-title">{loan.noticeStatusText}</h2>
      <p className="text">{loan.noticeDesText}</p>
      <dl className="rows">
        {loan.userOrderDetail.detail.map(({ text, value }) => (
          <div key={text}>
            <dt>{text}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Page>
  );
}

function Instalments({ plan }: Required<Pick<PageData, 'plan'>>): ReactNode {
  const [count, setCount] = useState(1);
  const periods = plan.repayPlanDetail.repayWaitDetail;
  const total = periods.slice(0, count).reduce((sum, { totalAmount }) => sum + Number(totalAmount), 0);
  const pay = (
    <Link className="button button-primary" to={`/that${useLocation().search}&amount=${total}`}>
      Bayar Segera
    </Link>
  );
  return (
    <Page title="Pembayaran" bar={pay}>
      <p className="text text-amount">{rupiah(total)}</p>
      {periods.map(({ periodNo, totalAmount, dueTime }, index) => (
        <label key={periodNo} className="checkbox">
          <input
            type="checkbox"
            checked={index < count}
            onChange={({ target }) => setCount(index + Number(target.checked))}
          />
          <div>{`${dueTime}: ${rupiah(totalAmount)}`}</div>
        </label>
      ))}
    </Page>
  );
}

/** Making a bill is a write, so it is a POST from the phone, unless the server has made it at the tap. */
function Bill({ made }: { made: PageData['bill'] }): ReactNode {
  const { search } = useLocation();
  const [bill, setBill] = useState(made);
  useEffect(() => {
    if (!made) void call<typeof bill>('/api/generate-vcode', { search }).then(setBill);
  }, [made, search]);
  return (
    <Page title="Tagihan">
      <p className="text text-amount">{bill && rupiah(bill.amount)}</p>
      <p className="text text-code">{bill?.vcode}</p>
    </Page>
  );
}

export function RepayApp({ first }: { first: PageData }): ReactNode {
  const { pathname, search } = useLocation();
  const address = pathname + search;
  const [data, setData] = useState(first);
  // The bill needs no read, so a tap goes straight to its call.
  const isBill = pathname === '/that';
  useEffect(() => {
    if (!isBill && data.address !== address) void call<PageData>(`/data${address}`).then(setData);
  }, [address, data, isBill]);
  if (data.isSignedOut) return <SignIn onDone={() => setData({ address: '' })} />;
  if (isBill) return <Bill made={data.bill} />;
  if (data.address !== address) return <Page title="">…</Page>;
  return data.loan ? <Status loan={data.loan} /> : data.plan && <Instalments plan={data.plan} />;
}
