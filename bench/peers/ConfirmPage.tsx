// The confirm screen as a developer would write it by hand, on the same libraries and with Layar's styles.
import { atom, useAtom } from 'jotai';
import { Fragment, useEffect, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { consentLabel, rupiah, type Offer } from './offer';

const consentAtom = atom(true);

function Fact({ label, value }: { label: string; value: string }): ReactNode {
  return (
    <div className="box box-column box-gap-none">
      <p className="text text-caption">{label}</p>
      <p className="text text-strong">{value}</p>
    </div>
  );
}

export function ConfirmPage({ offer }: { offer: Offer }): ReactNode {
  const [hasConsent, setConsent] = useAtom(consentAtom);
  const navigate = useNavigate();
  useEffect(() => document.documentElement.setAttribute('data-interactive', ''), []);
  const confirm = (): unknown => fetch('/confirm', { method: 'POST' }).then(() => navigate('/details'));
  return (
    <main className="screen">
      <header className="header">
        <button className="header-back" aria-label="Kembali" onClick={() => void navigate(-1)}>
          ←
        </button>
        <h1>Konfirmasi Pinjaman</h1>
      </header>
      <div className="box box-column box-look-page">
        <div className="box box-column box-look-hero">
          <div className="box box-row">
            <div className="image image-logo">
              <img src={offer.productLogo} alt="" />
            </div>
            <h2 className="text text-heading">{offer.productName}</h2>
          </div>
          <p className="text text-body">Jumlah pinjaman</p>
          <p className="text text-amount">{rupiah(offer.amount)}</p>
          <div className="box box-grid">
            <Fact label="Tenor" value={`${offer.periods} hari`} />
            <Fact label="Suku bunga" value={offer.pRateDsc} />
          </div>
        </div>
        <div className="box box-column box-look-card">
          <h2 className="text text-heading">Rincian pinjaman</h2>
          <dl className="rows">
            {[...offer.detail1, ...offer.detail2].map(({ text, value }) => (
              <div key={text}>
                <dt>{text}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        </div>
        <div className="box box-column box-look-card">
          <h2 className="text text-heading">Jadwal pembayaran</h2>
          {offer.repay_plans.map(({ title, pay_time: day, description, amount }) => (
            <Fragment key={title}>
              <div className="box box-row">
                <p className="text text-strong text-grow">{title}</p>
                <p className="text text-strong">{rupiah(amount)}</p>
              </div>
              <p className="text text-caption">Jatuh tempo {day}</p>
              <p className="text text-caption">{description}</p>
            </Fragment>
          ))}
        </div>
        <p className="text text-caption">{offer.note}</p>
      </div>
      <div className="box box-column box-look-bar box-gap-tight">
        <div className="box box-wrap">
          {offer.agreements.map(({ title }, index) => (
            <button
              key={title}
              className="button button-link"
              onClick={() => void navigate(`/agreement/${index}`)}
            >
              {title}
            </button>
          ))}
        </div>
        <label className="checkbox">
          <input type="checkbox" checked={hasConsent} onChange={({ target }) => setConsent(target.checked)} />
          <div>{consentLabel}</div>
        </label>
        <button className="button button-primary" disabled={!hasConsent} onClick={confirm}>
          Konfirmasi
        </button>
      </div>
    </main>
  );
}
